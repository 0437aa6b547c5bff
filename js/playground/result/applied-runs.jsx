import { counted } from "../ui/words.js";

/** @param {{ runs: import("../state/bench.js").Bench["applied"] }} props */
export function AppliedRuns({ runs }) {
  return (
    <ol class="applied-runs" aria-label="Applied runs">
      {runs.map(({ writes, hasFailed }, index) => (
        <li key={index} class={`pill ${hasFailed ? "bad" : "good"}`}>
          Run {index + 1} made {counted(writes, "write")}
          {hasFailed && " and failed"}
        </li>
      ))}
    </ol>
  );
}
