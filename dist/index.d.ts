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
 * @template {boolean} [Next=false]
 * @param {object | string} fixture A fixture or a `gh api` issue listing: parsed, as JSON text,
 *   or as the bytes of a file.
 * @param {Options & { next?: Next }} [options] What to change in the fixture first. With `next`,
 *   the report also holds the fixture as this run would leave it, to plan the run after it.
 * @returns {Next extends true ? Report & { next: Record<string, any> } : Report}
 * @throws {Error} If the fixture or an input is invalid. Its `cause` holds the diagnostics.
 */
export declare function plan<Next extends boolean = false>(fixture: object | string, { next, ...options }?: Options & {
    next?: Next;
}): Next extends true ? Report & {
    next: Record<string, any>;
} : Report;
