// Keeps the state in the tab's own storage, where it outlasts a reload and a visit elsewhere.

import { followed } from "./address.js";
import { hasChanges } from "./bench.js";
import { FIRST_STATE } from "./state.js";

/** @import { Bench } from "./bench.js" */
/** @import { State } from "./state.js" */

/** The number changes with the shape of `State`, so that no page reads another version's. */
const KEY = "ace-growth-playground-1";

/** The state that this tab last had, taken to the present address. */
export function loadState() {
  const { state, fragment } = readStored() ?? { state: FIRST_STATE };
  // The address trails the state by a moment, so it only counts if the person went to a new one.
  const isReturning = fragment === location.hash || (fragment !== undefined && isReload());
  return isReturning ? state : followed(state, location.hash);
}

function isReload() {
  const [visit] = performance.getEntriesByType("navigation");
  return visit instanceof PerformanceNavigationTiming && visit.type === "reload";
}

/** @returns {{ state: State, fragment?: string } | null} */
function readStored() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  } catch {
    // The browser may deny storage altogether.
    return null;
  }
}

/**
 * @param {State} state
 * @returns {boolean} Whether every change that the person made is now safe.
 */
export function saveState(state) {
  const changed = [state.bench, ...state.drafts.map(({ bench }) => bench)].filter(hasChanges);
  const storable = {
    ...state,
    bench: isText(state.bench) ? state.bench : FIRST_STATE.bench,
    drafts: state.drafts.filter(({ bench }) => isText(bench)),
  };
  // With no fragment, the next load follows the address, which says what was left out.
  const fragment = isText(state.bench) ? location.hash : undefined;
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ state: storable, fragment }));
    return changed.every(isText);
  } catch {
    // Storage is denied, or full.
    return changed.length === 0;
  }
}

/** @param {Bench} bench */
function isText({ original, content }) {
  return typeof original === "string" && typeof content === "string";
}
