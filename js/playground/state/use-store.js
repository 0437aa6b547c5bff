import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { addressOf, followed } from "./address.js";
import { loadState, saveState } from "./storage.js";

/** Browsers limit how often the address may change, and a slider changes the state faster. */
const PAUSE_MS = 250;

/**
 * Holds the state, and keeps the address and the tab's storage in step with it.
 *
 * @returns {import("./state.js").Store & { isAddressWhole: boolean }}
 */
export function useStore() {
  const [state, update] = useState(loadState);
  const [isAddressWhole, setAddressWhole] = useState(true);

  useEffect(() => {
    /** @param {HashChangeEvent} change */
    const follow = ({ newURL }) => update((current) => followed(current, new URL(newURL).hash));
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  useLayoutEffect(() => {
    const pause = setTimeout(() => {
      const { fragment, isWhole } = addressOf(state);
      history.replaceState(null, "", fragment);
      setAddressWhole(isWhole);
      saveState(state);
    }, PAUSE_MS);

    /** @param {Event} leaving */
    function saveOrAsk(leaving) {
      clearTimeout(pause);
      if (!saveState(state)) leaving.preventDefault();
    }
    addEventListener("beforeunload", saveOrAsk);
    return () => {
      clearTimeout(pause);
      removeEventListener("beforeunload", saveOrAsk);
    };
  }, [state]);

  return { state, update, isAddressWhole };
}
