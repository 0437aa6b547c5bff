// Gets a fixture to the core, in whichever form a program passes it.

import * as core from "../core.js";

/** What JSON can hold. It would write any other object, such as a Promise or a Map, as `{}`. */
const DATA = ["Object", "Array", "String", "Number", "Boolean", "Date", "Null", "Undefined"];

/**
 * @param {unknown} fixture
 * @param {import("#core").Options} options
 * @param {number} now
 */
export function planOf(fixture, options, now) {
  const outcome = isParsed(fixture) ? planItemByItem(fixture, options, now) : undefined;
  // Only from the whole text can the core say where a mistake is.
  if (outcome && !outcome.isBadInput) return outcome;
  return core.plan(bytesOf(fixture), options, now).outcome;
}

/**
 * @param {unknown} fixture
 * @returns {Uint8Array}
 */
export function bytesOf(fixture) {
  if (ArrayBuffer.isView(fixture)) {
    return new Uint8Array(fixture.buffer, fixture.byteOffset, fixture.byteLength);
  }
  if (kindOf(fixture) === "ArrayBuffer")
    return new Uint8Array(/** @type {ArrayBuffer} */ (fixture));
  if (typeof fixture === "string") return new TextEncoder().encode(fixture);
  if (isParsed(fixture)) return new TextEncoder().encode(JSON.stringify(fixture));
  throw notData("the fixture", fixture);
}

/**
 * The text of a large fixture takes longer to write than to plan, and several times its memory.
 * So the core reads the items where they are. Undefined, if it could not read one.
 *
 * @param {{ issues?: unknown } | unknown[]} fixture
 * @param {import("#core").Options} options
 * @param {number} now
 */
function planItemByItem(fixture, options, now) {
  for (const [key, value] of Object.entries(fixture)) {
    if (!DATA.includes(kindOf(value))) throw notData(`the fixture's \`${key}\``, value);
  }
  const [issues, rest] = Array.isArray(fixture)
    ? [fixture, []]
    : [fixture.issues, { ...fixture, issues: [] }];
  if (!Array.isArray(issues)) return undefined;

  const items = new core.Items();
  try {
    const areValid = issues.flat().every((item) => items.add(item));
    return areValid ? items.plan(bytesOf(rest), options, now).outcome : undefined;
  } finally {
    items.free();
  }
}

/**
 * @param {unknown} fixture
 * @returns {fixture is object}
 */
function isParsed(fixture) {
  return ["Object", "Array"].includes(kindOf(fixture));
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
