// The burst view: one burst of activity through GitHub's queue, under three designs.

import { useState } from "preact/hooks";
import { withCore } from "../core.js";
import { Failure } from "../ui/failure.jsx";
import { Section } from "../ui/section.jsx";
import { useLatest } from "../ui/use-latest.js";
import { DesignCard } from "./design-card.jsx";
import { Sliders } from "./sliders.jsx";
import { Legend } from "./timeline.jsx";

/** @import { Burst } from "#core" */

/** @type {Burst} */
const FIRST_BURST = { seed: 113, merges: 4, issues: 2, spreadSeconds: 45, runSeconds: 40 };

/** @param {Burst} burst */
const simulate = (burst) => withCore((core) => core.simulate(burst));

export function BurstView() {
  const [burst, setBurst] = useState(FIRST_BURST);
  const { answer: results = [], failure, isStale } = useLatest(simulate, burst);
  // One scale for all three, so that they can be compared by eye.
  const seconds = Math.max(...results.flatMap(({ runs }) => runs.map((run) => run.endedAt)));

  return (
    <div class="burst">
      <Section
        title="A burst of activity"
        hint="Each event queues a run. In a concurrency group GitHub keeps one run active and one
          waiting, and a newcomer replaces the one that waits."
      >
        <Sliders burst={burst} onChange={setBurst} />
      </Section>
      <Legend />
      <Failure error={failure} />
      <div class="designs" aria-busy={isStale}>
        {results.map((result) => (
          <DesignCard key={result.design} result={result} seconds={seconds} />
        ))}
      </div>
    </div>
  );
}
