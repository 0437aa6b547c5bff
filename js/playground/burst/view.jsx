// The burst view: one burst of activity through GitHub's queue, under three designs.

import { withCore } from "../core.js";
import { CoreStatus } from "../ui/core-status.jsx";
import { Section } from "../ui/section.jsx";
import { useLatest } from "../ui/use-latest.js";
import { DesignCard } from "./design-card.jsx";
import { Sliders } from "./sliders.jsx";
import { Summary } from "./summary.jsx";
import { Legend } from "./timeline.jsx";

/** @param {import("#core").Burst} burst */
const simulate = (burst) => withCore((core) => core.simulate(burst));

/** @param {import("../state/state.js").Store & { onRetry: () => void }} props */
export function BurstView({ state, update, onRetry }) {
  const simulated = useLatest(simulate, state.burst);
  const results = simulated.answer ?? [];
  // One scale for all three, so that they can be compared by eye.
  const seconds = Math.max(...results.flatMap(({ runs }) => runs.map((run) => run.endedAt)));

  return (
    <div class="burst">
      <Section
        title="A burst of activity"
        hint="Each event queues a run. In a concurrency group GitHub keeps one run active and one
          waiting, and a newer run replaces the one that waits."
      >
        <div class="card">
          <Sliders burst={state.burst} onChange={(burst) => update((it) => ({ ...it, burst }))} />
          <Summary results={results} />
        </div>
      </Section>
      <CoreStatus reply={simulated} onRetry={onRetry} />
      <Legend />
      <div class="designs" aria-busy={simulated.isStale}>
        {results.map((result) => (
          <DesignCard key={result.design} result={result} seconds={seconds} />
        ))}
      </div>
    </div>
  );
}
