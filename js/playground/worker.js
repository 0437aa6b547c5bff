// Runs the core off the page's thread. Fixtures travel as blobs, which cross without a copy.

import { expose } from "comlink";
import init, * as core from "#core";

/** @import { Burst, Options, Trial } from "#core" */

const ready = init({ module_or_path: new URL("ace_growth.wasm", import.meta.url) });
// Each call reports a failure to load. Until one arrives, it would count as unhandled.
ready.catch(() => {});

const service = {
  /**
   * @param {Blob} fixture
   * @param {Options} options
   * @returns {Promise<Trial>}
   */
  async plan(fixture, options) {
    await ready;
    const refusal = core.refuseSize("browser", fixture.size);
    return refusal ? { outcome: refusal } : core.plan(await read(fixture), options, Date.now());
  },

  /**
   * @param {Blob} fixture
   * @param {Options} options
   */
  async apply(fixture, options) {
    const { outcome, fixture: next } = core.apply(await read(fixture), options, Date.now());
    return { outcome, next: asFile(next) };
  },

  /**
   * @param {Blob} fixture
   * @param {Options} options
   */
  async bake(fixture, options) {
    return asFile(core.bake(await read(fixture), options, Date.now()));
  },

  /** @param {Burst} burst */
  async simulate(burst) {
    await ready;
    return core.simulate(burst);
  },
};

/** @typedef {typeof service} Service */
expose(service);

/** @param {Blob} fixture */
async function read(fixture) {
  await ready;
  const refusal = core.refuseSize("browser", fixture.size);
  if (refusal) throw new Error(refusal.report.diagnostics[0].message);
  return new Uint8Array(await fixture.arrayBuffer());
}

/** @param {string | undefined} json */
function asFile(json) {
  if (json === undefined) throw new Error("the fixture or a control has an error to correct first");
  return new Blob([json, "\n"], { type: "application/json" });
}
