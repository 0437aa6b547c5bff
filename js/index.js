// The package's library.

import * as core from "./core.js";

/** @typedef {import("#core").Report} Report */
/** @typedef {import("#core").Options} Options */
/** @typedef {import("#core").Diagnostic} Diagnostic */

/**
 * Plans a run on a fixture, with the loop that the Action runs. Nothing is written or requested.
 *
 * A refusal, such as an oversized backlog, is part of the report.
 *
 * @param {object | string | Uint8Array} fixture A fixture or a `gh api` issue listing: parsed, as
 *   JSON text, or as the bytes of a file.
 * @param {Options} [options] What to change in the fixture first.
 * @returns {Report}
 * @throws {Error} If the fixture or an input is invalid. Its `cause` holds the diagnostics.
 */
export function plan(fixture, options = {}) {
  const { outcome } = core.plan(bytesOf(fixture), options, Date.now());
  if (outcome.isBadInput) throw new Error(outcome.text, { cause: outcome.report.diagnostics });
  return outcome.report;
}

/** @param {object | string | Uint8Array} fixture */
function bytesOf(fixture) {
  if (fixture instanceof Uint8Array) return fixture;
  return new TextEncoder().encode(typeof fixture === "string" ? fixture : JSON.stringify(fixture));
}
