// Turns what a program passes as a fixture into the bytes of a JSON file.

/** Address space only: memory is taken as it is written. The core's own limit is lower. */
const MAX_BYTES = 2 ** 31 - 1;

/** The most that one UTF-16 unit takes in UTF-8. */
const BYTES_PER_UNIT = 3;

/** What JSON can hold. It would write any other object, such as a Promise or a Map, as `{}`. */
const DATA = ["Object", "Array", "String", "Number", "Boolean", "Date", "Null", "Undefined"];

/**
 * @param {unknown} fixture
 * @returns {Uint8Array}
 */
export function bytesOf(fixture) {
  if (typeof fixture === "string") return new TextEncoder().encode(fixture);
  if (ArrayBuffer.isView(fixture)) {
    return new Uint8Array(fixture.buffer, fixture.byteOffset, fixture.byteLength);
  }
  switch (kindOf(fixture)) {
    case "ArrayBuffer":
      return new Uint8Array(/** @type {ArrayBuffer} */ (fixture));
    case "Array":
      return encode(valuePieces(fixture, "the listing"));
    case "Object":
      return encode(objectPieces(/** @type {object} */ (fixture)));
    default:
      throw notData("the fixture", fixture);
  }
}

// One `JSON.stringify` of a large fixture is four times slower than one for each item, and holds
// the whole text in memory twice. So the JSON is made in pieces.

/** @param {object} fixture */
function* objectPieces(fixture) {
  const entries = Object.entries(fixture).filter(([, value]) => value !== undefined);
  yield "{";
  for (const [index, [key, value]] of entries.entries()) {
    yield `${index > 0 ? "," : ""}${JSON.stringify(key)}:`;
    yield* valuePieces(value, `\`${key}\``);
  }
  yield "}";
}

/**
 * @param {unknown} value
 * @param {string} name
 * @returns {Generator<string>}
 */
function* valuePieces(value, name) {
  if (!DATA.includes(kindOf(value))) throw notData(name, value);
  if (!Array.isArray(value)) return yield JSON.stringify(value ?? null);
  const entryName = `an entry of ${name}`;
  yield "[";
  for (const [index, entry] of value.entries()) {
    if (index > 0) yield ",";
    yield* valuePieces(entry, entryName);
  }
  yield "]";
}

/** @param {Iterable<string>} pieces */
function encode(pieces) {
  const encoder = new TextEncoder();
  const buffer = new ArrayBuffer(0, { maxByteLength: MAX_BYTES });
  let length = 0;
  for (const piece of pieces) {
    const room = piece.length * BYTES_PER_UNIT;
    if (length + room > buffer.byteLength) buffer.resize(Math.min(2 * (length + room), MAX_BYTES));
    length += encoder.encodeInto(piece, new Uint8Array(buffer, length, room)).written;
  }
  return new Uint8Array(buffer, 0, length);
}

/**
 * Unlike `instanceof`, this also knows the values of another realm, such as a test runner's.
 *
 * @param {unknown} value
 */
function kindOf(value) {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function notData(name, value) {
  const kind = kindOf(value);
  const remedy =
    kind === "Promise" ? "await it first" : "pass a parsed fixture, its text or its bytes";
  return new TypeError(`${name} is of type ${kind}, which cannot be planned: ${remedy}`);
}
