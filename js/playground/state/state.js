// Everything that a person chooses or types, as one value. The rest of the page is worked out
// from it, so that keeping this value keeps the page.

import { benchOfExample, hasChanges, isSameWork } from "./bench.js";

/** @import { Burst } from "#core" */
/** @import { Bench } from "./bench.js" */

/**
 * @typedef {object} State
 * @property {"fixture" | "burst"} view
 * @property {Burst} burst
 * @property {Bench} bench
 * @property {Draft[]} drafts Changed benches that another one replaced, newest first.
 * @property {number} [previewedParent] Whose seed is previewed. Absent for the ledger.
 * @property {string} comment What is typed in the form for a brief.
 * @property {string} [caveat] Why the bench is not the one that an address asked for.
 */

/** @typedef {{ number: number, bench: Bench }} Draft */
/** @typedef {{ state: State, update: (change: (state: State) => State) => void }} Store */

/** @type {State} */
export const FIRST_STATE = {
  view: "fixture",
  burst: { seed: 113, merges: 4, issues: 2, spreadSeconds: 45, runSeconds: 40 },
  bench: benchOfExample(EXAMPLES[0]),
  drafts: [],
  comment: `/seed Add --json to the show command
This pull request did it for \`list\`. Start in \`src/show.rs\`; done when the new test passes.`,
};

/**
 * Puts another fixture on the bench. Every way of doing so comes here, which is why none of them
 * loses an edit: changed work is set aside as a draft.
 *
 * @param {State} state
 * @param {Bench} bench
 * @returns {State}
 */
export function withBenchOpened(state, bench) {
  const { bench: replaced, drafts } = state;
  const number = Math.max(0, ...drafts.map((draft) => draft.number)) + 1;
  const kept = hasChanges(replaced) ? [{ number, bench: replaced }, ...drafts] : drafts;
  return {
    ...state,
    bench,
    drafts: kept.filter((draft) => !isSameWork(draft.bench, bench)),
    caveat: undefined,
  };
}

/**
 * @param {State} state
 * @param {Partial<Bench>} changes
 * @returns {State}
 */
export function withBenchChanged(state, changes) {
  return { ...state, bench: { ...state.bench, ...changes } };
}
