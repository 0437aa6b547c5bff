// The result in one line, the button that applies it, and the runs applied so far.

import { counted } from "../ui/words.js";

/** @import { Outcome } from "#core" */
/** @typedef {{ outcome: Outcome, applied: Outcome[], onApply: () => void }} VerdictProps */

/** @param {VerdictProps} props */
export function Verdict({ outcome, applied, onApply }) {
  const { tone, headline, detail } = describe(outcome);
  return (
    <div class={`verdict callout ${tone}`}>
      <p role="status">
        <strong>{headline}</strong> {detail}
      </p>
      <button type="button" class="primary" disabled={outcome.isBadInput} onClick={onApply}>
        Apply and run again
      </button>
      {applied.length > 0 && (
        <ol aria-label="Applied runs">
          {applied.map(({ report, exitCode }, index) => (
            <li key={index} class={`pill ${exitCode === 0 ? "good" : "bad"}`}>
              Run {index + 1} made{" "}
              {counted(report.writes.filter(({ status }) => status === "done").length, "write")}
              {exitCode !== 0 && " and failed"}
            </li>
          ))}
        </ol>
      )}
    </div>
  );
}

/** @param {Outcome} outcome */
function describe({ report, exitCode, isBadInput }) {
  const writes = counted(report.writes.length, "write");
  if (isBadInput) {
    return { tone: "bad", headline: "Nothing to run", detail: "The input has an error." };
  }
  if (exitCode !== 0) {
    const detail = report.writes.length > 0 ? `It makes ${writes} first.` : "It writes nothing.";
    return { tone: "bad", headline: "This run refuses, and fails", detail };
  }
  if (report.writes.length === 0) {
    return report.parents.some(({ status }) => status === "withheld")
      ? { tone: "wary", headline: "Waiting for the gate", detail: "Nothing else is left to write." }
      : { tone: "good", headline: "Converged", detail: "This run finds nothing to write." };
  }
  const detail = "Apply it to see what is left for the next.";
  return { tone: "info", headline: `This run makes ${writes}`, detail };
}
