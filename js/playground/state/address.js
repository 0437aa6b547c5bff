// The page's address describes the view on screen: `#burst?merges=7`, `#fixture?example=...`.
// All of it is in the fragment, which a browser sends to no server.

import { compressToEncodedURIComponent, decompressFromEncodedURIComponent } from "lz-string";
import { SLIDERS } from "../burst/sliders.jsx";
import { benchOfExample, benchOfFile } from "./bench.js";
import { FIRST_STATE, withBenchOpened } from "./state.js";

/** @import { Bench, Controls } from "./bench.js" */
/** @import { State } from "./state.js" */

/** Browsers take longer addresses, but one should still fit in a comment on GitHub. */
const MAX_PACKED_LENGTH = 16_000;
/** Longer text would hardly ever fit, and packing it at each edit would slow typing. */
const MAX_TEXT_LENGTH = 100_000;

const CAVEATS = {
  tooLarge: "The fixture was too large for this address. To see it, drop its file here.",
  damaged: "The fixture in this address could not be read. It may have been cut short.",
};

/**
 * @param {State} state
 * @returns {{ fragment: string, isWhole: boolean }} It is not whole if the fixture did not fit.
 */
export function addressOf({ view, burst, bench, previewedParent }) {
  const fields = view === "burst" ? burst : { seed: previewedParent, ...fieldsOf(bench) };
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const query = new URLSearchParams(given.map(([key, value]) => [key, String(value)]));
  return { fragment: `#${view}?${query}`, isWhole: !query.has("omitted") };
}

/** @param {Bench} bench */
function fieldsOf({ name, isExample, original, content, controls }) {
  const fields = { [isExample ? "example" : "file"]: name, ...controls };
  if (isExample && content === original) return fields;
  if (typeof content === "string" && content.length <= MAX_TEXT_LENGTH) {
    const text = compressToEncodedURIComponent(JSON.stringify(content));
    if (text.length <= MAX_PACKED_LENGTH) return { ...fields, text };
  }
  return { ...fields, omitted: true };
}

/**
 * The state once `fragment` is followed. The bare name of a view shows that view as it is.
 *
 * @param {State} state
 * @param {string} fragment
 * @returns {State}
 */
export function followed(state, fragment) {
  const [name, query] = fragment.split("?");
  /** @type {State} */
  const turned = { ...state, view: name === "#burst" ? "burst" : "fixture" };
  if (!query || addressOf(turned).fragment === fragment) return turned;

  const fields = new URLSearchParams(query);
  if (turned.view === "burst") return { ...turned, burst: readBurst(fields) };
  const { bench, caveat } = readBench(fields);
  const previewedParent = Number(fields.get("seed")) || undefined;
  return { ...withBenchOpened(turned, bench), previewedParent, caveat };
}

/** @param {URLSearchParams} fields */
function readBurst(fields) {
  const burst = { ...FIRST_STATE.burst };
  const seed = /** @type {const} */ ({ key: "seed", min: 0, max: 2 ** 31 });
  for (const { key, min, max } of [seed, ...SLIDERS]) {
    const value = Number.parseInt(fields.get(key) ?? "", 10);
    if (!Number.isNaN(value)) burst[key] = Math.min(Math.max(value, min), max);
  }
  return burst;
}

/**
 * @param {URLSearchParams} fields
 * @returns {{ bench: Bench, caveat?: string }}
 */
function readBench(fields) {
  const example = EXAMPLES.find(({ name }) => name === fields.get("example"));
  const fallback = example ? benchOfExample(example) : FIRST_STATE.bench;
  if (fields.has("omitted")) return { bench: fallback, caveat: CAVEATS.tooLarge };

  const packed = fields.get("text");
  const content = packed === null ? example?.text : unpack(packed);
  if (content === undefined) return { bench: fallback, caveat: CAVEATS.damaged };

  const opened = example ? fallback : benchOfFile(fields.get("file") ?? "fixture.json", content);
  return { bench: { ...opened, content, controls: readControls(fields) } };
}

/**
 * The text is packed as a JSON string, whose closing quote shows that all of it arrived.
 *
 * @param {string} packed
 */
function unpack(packed) {
  if (packed.length > MAX_PACKED_LENGTH) return undefined;
  try {
    const text = JSON.parse(decompressFromEncodedURIComponent(packed));
    return typeof text === "string" && text.length <= MAX_TEXT_LENGTH ? text : undefined;
  } catch {
    return undefined;
  }
}

/** @param {URLSearchParams} fields */
function readControls(fields) {
  /** @type {Controls} */
  const controls = {};
  for (const [key, value] of fields) {
    if (key === "protected" || key === "enabled") controls[key] = value === "true";
    if (key === "event" || key === "now") controls[key] = value;
  }
  return controls;
}
