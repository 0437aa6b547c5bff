// Runs the core off the page's thread. A large fixture travels as a blob, which is not copied.

import { expose } from "comlink";
import init, * as core from "#core";

/** @import { Act, Burst, Options, Reference, Trial } from "#core" */
/** @import { Content } from "./state/bench.js" */

/** A larger fixture is left out of the editor, and so never passes through the page's thread. */
const MAX_EDITABLE_BYTES = 1_000_000;

const ready = init({ module_or_path: new URL("ace_growth.wasm", import.meta.url) });
// Each call reports a failure to load. Until one arrives, it would count as unhandled.
ready.catch(() => {});

const service = {
  /**
   * @param {Blob} file
   * @returns {Promise<Content>}
   */
  async open(file) {
    if (file.size > MAX_EDITABLE_BYTES) return file;
    return core.decode(await read(file)) ?? file;
  },

  /**
   * `clock` stands in for a time that the fixture leaves out.
   *
   * @param {Content} fixture
   * @param {Options} options
   * @returns {Promise<Trial & { clock: number, references: Reference[] }>}
   */
  async plan(fixture, options) {
    await ready;
    const clock = Date.now();
    const refusal = core.refuseSize("browser", new Blob([fixture]).size);
    if (refusal) return { outcome: refusal, clock, references: [] };
    const bytes = await read(fixture);
    // Titles only decorate the previews, and are not worth reading a large fixture twice.
    const references = typeof fixture === "string" ? core.references(bytes) : [];
    return { ...core.plan(bytes, options, clock), clock, references };
  },

  /**
   * @param {Content} fixture
   * @param {Options} options
   */
  async apply(fixture, options) {
    const { outcome, fixture: next } = core.apply(await read(fixture), options, Date.now());
    if (next === undefined) throw new Error("the fixture or a control has an error to correct");
    return { outcome, next: asContent(next) };
  },

  /**
   * @param {Content} fixture
   * @param {Options} options
   * @param {Act} act
   */
  async act(fixture, options, act) {
    return asContent(core.act(await read(fixture), options, act, Date.now()));
  },

  /**
   * The fixture with the options written in, or as it stands if it has an error.
   *
   * @param {Content} fixture
   * @param {Options} options
   * @param {number} clock
   */
  async bake(fixture, options, clock) {
    const baked = core.bake(await read(fixture), options, clock);
    return baked === undefined ? fixture : asContent(baked);
  },

  /** @param {Burst} burst */
  async simulate(burst) {
    await ready;
    return core.simulate(burst);
  },
};

/** @typedef {typeof service} Service */
expose(service);

/** @param {Content} fixture */
async function read(fixture) {
  await ready;
  const blob = new Blob([fixture]);
  const refusal = core.refuseSize("browser", blob.size);
  if (refusal) throw new Error(refusal.report.diagnostics[0].message);
  return new Uint8Array(await blob.arrayBuffer());
}

/**
 * @param {string} json
 * @returns {Content}
 */
function asContent(json) {
  const text = `${json}\n`;
  return text.length > MAX_EDITABLE_BYTES ? new Blob([text]) : text;
}
