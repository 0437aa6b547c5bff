export type Report = import("./core.js").Report;
export type Options = import("./core.js").Options;
export type Diagnostic = import("./core.js").Diagnostic;
/** @typedef {import("./core.js").Report} Report */
/** @typedef {import("./core.js").Options} Options */
/** @typedef {import("./core.js").Diagnostic} Diagnostic */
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
export declare function plan(fixture: object | string | Uint8Array, options?: Options): Report;
