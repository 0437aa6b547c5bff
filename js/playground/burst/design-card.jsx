// What a burst came to under one design.

import { Sentence } from "../ui/prose.jsx";
import { Section } from "../ui/section.jsx";
import { counted } from "../ui/words.js";
import { DESIGNS, VERDICTS } from "./names.js";
import { Timeline } from "./timeline.jsx";

/** @param {{ result: import("#core").BurstResult, seconds: number }} props */
export function DesignCard({ result, seconds }) {
  const { name, isRejected, hint } = DESIGNS[result.design];
  const title = isRejected ? `Rejected: ${name}` : name;
  const { tone, words } = VERDICTS[result.verdict];
  const figures = [
    { label: "Seeds created", count: result.seedsCreated },
    { label: "Seeds waiting", count: result.seedsRefused, alarm: "wary" },
    { label: "Seeds lost", count: result.seedsLost, alarm: "bad" },
    { label: "Seeds duplicated", count: result.seedsDuplicated, alarm: "bad" },
    { label: "Events uncounted", count: result.eventsUncounted, alarm: "bad" },
    { label: "Updates overwritten", count: result.updatesOverwritten, alarm: "bad" },
  ];

  return (
    <Section heading="h3" class="design card" title={title} hint={hint}>
      <div class={`callout ${tone}`}>
        <p>
          <strong>{words}</strong> Of {counted(result.runs.length, "run")}, {result.runsDropped}{" "}
          dropped and {result.runsFailed} failed.
        </p>
        {result.wayOut && (
          <p>
            <Sentence text={result.wayOut} />
          </p>
        )}
      </div>
      <dl class="figures">
        {figures.map(({ label, count, alarm }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd class={count > 0 ? alarm : undefined}>{count}</dd>
          </div>
        ))}
      </dl>
      <Timeline result={result} seconds={seconds} />
    </Section>
  );
}
