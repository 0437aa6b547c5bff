// The package's library.

import * as core from "./core.js";
import { bytesOf, planOf } from "./library/source.js";

/** @typedef {import("#core").Report} Report */
/** @typedef {import("#core").Options} Options */
/** @typedef {import("#core").Diagnostic} Diagnostic */

/**
 * Plans a run on a fixture, with the loop that the Action runs. Nothing is written or requested.
 *
 * A refusal, such as an oversized backlog, is part of the report.
 *
 * @template {boolean} [Next=false]
 * @param {object | string} fixture A fixture or a `gh api` issue listing: parsed, as JSON text,
 *   or as the bytes of a file.
 * @param {Options & { next?: Next }} [options] What to change in the fixture first. With `next`,
 *   the report also holds the fixture as this run would leave it, to plan the run after it.
 * @returns {Next extends true ? Report & { next: Record<string, any> } : Report}
 * @throws {Error} If the fixture or an input is invalid. Its `cause` holds the diagnostics.
 */
export function plan(fixture, { next, ...options } = {}) {
  const now = Date.now();
  const { report, isBadInput, text } = planOf(fixture, options, now);
  if (isBadInput) throw new Error(text, { cause: report.diagnostics });
  const following = next ? core.apply(bytesOf(fixture), options, now).fixture : undefined;
  return /** @type {any} */ (following ? { ...report, next: JSON.parse(following) } : report);
}
