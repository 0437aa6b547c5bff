// What a burst came to under one design.

import { Section } from "../ui/section.jsx";
import { counted } from "../ui/words.js";
import { Timeline } from "./timeline.jsx";

/** @import { BurstResult, Design } from "#core" */

/** @type {Record<Design, { title: string, hint: string }>} */
const DESIGNS = {
  converging: {
    title: "ace-growth",
    hint: "One group. Every run does all outstanding work.",
  },
  "trigger-only": {
    title: "Rejected: trigger only",
    hint: "One group. A run acts only on its own event.",
  },
  "group-per-pull": {
    title: "Rejected: a group per PR",
    hint: "No merge's run is dropped, but runs race each other.",
  },
};

/** @param {{ result: BurstResult, seconds: number }} props */
export function DesignCard({ result, seconds }) {
  const losses = Object.entries({
    "Seeds lost": result.seedsLost,
    "Seeds duplicated": result.seedsDuplicated,
    "Ledger updates lost": result.ledgerUpdatesLost,
  });
  const hasLosses = losses.some(([, count]) => count > 0);
  const { tone, verdict } = describe(result, hasLosses);

  return (
    <Section heading="h3" class="design card" {...DESIGNS[result.design]}>
      <p class={`callout ${tone}`}>
        <strong>{verdict}</strong> {result.runsDropped} of {counted(result.runs.length, "run")}{" "}
        dropped
      </p>
      <dl class="figures">
        {losses.map(([name, count]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd class={count > 0 ? "bad" : undefined}>{count}</dd>
          </div>
        ))}
      </dl>
      <Timeline result={result} seconds={seconds} />
    </Section>
  );
}

/**
 * @param {BurstResult} result
 * @param {boolean} hasLosses
 */
function describe({ seedsRefused }, hasLosses) {
  const refusal = `${counted(seedsRefused, "seed")} refused, loudly`;
  if (hasLosses) {
    return { tone: "bad", verdict: seedsRefused > 0 ? `Damage, and ${refusal}` : "Silent damage" };
  }
  if (seedsRefused > 0) return { tone: "wary", verdict: `Over the cap: ${refusal}` };
  return { tone: "good", verdict: "Nothing lost" };
}
