// What the page calls the simulator's designs and verdicts.

/** @import { Design, Verdict } from "#core" */

/** @type {Record<Design, { name: string, isRejected: boolean, hint: string }>} */
export const DESIGNS = {
  converging: {
    name: "ace-growth",
    isRejected: false,
    hint: "One group. Every run does all outstanding work.",
  },
  "trigger-only": {
    name: "trigger only",
    isRejected: true,
    hint: "One group. A run acts only on its own event.",
  },
  "group-per-pull": {
    name: "a group per PR",
    isRejected: true,
    hint: "No merge's run is dropped, but runs race each other.",
  },
};

/** @type {Record<Verdict, { tone: string, words: string }>} */
export const VERDICTS = {
  "nothing-lost": { tone: "good", words: "Nothing lost" },
  "over-the-cap": { tone: "wary", words: "Over the cap, nothing lost" },
  "silent-damage": { tone: "bad", words: "Silent damage" },
  "damage-and-failure": { tone: "bad", words: "Damage, and failed runs" },
};
