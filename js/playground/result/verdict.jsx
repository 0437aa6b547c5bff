// The result in one line, which stays in view, and the button that applies it.

import { counted } from "../ui/words.js";

/** @import { Plan } from "../fixture/use-plan.js" */

/** @param {{ plan: Plan, failure?: Error, onApply: () => void, onWhy: () => void }} props */
export function Verdict({ plan, failure, onApply, onWhy }) {
  const { tone, headline, detail } = describe(plan);
  const { exitCode, isBadInput } = plan.outcome;
  return (
    <div class={`verdict callout ${tone}`}>
      <div>
        <p role="status">
          <strong>{headline}</strong> {detail}
        </p>{" "}
        {exitCode !== 0 && (
          <button type="button" class="link" onClick={onWhy}>
            See why
          </button>
        )}
      </div>
      <button type="button" class="primary" disabled={isBadInput} onClick={onApply}>
        Apply and run again
      </button>
      {failure && (
        <p class="setback bad" role="alert">
          That did not work: {failure.message}
        </p>
      )}
    </div>
  );
}

/** @param {Plan} plan */
function describe({ outcome: { report, exitCode, isBadInput }, given }) {
  const writes = counted(report.writes.length, "write");
  const hasWrites = report.writes.length > 0;
  const hasFailed = exitCode !== 0;

  if (isBadInput) {
    const line = report.diagnostics.find(({ position }) => position)?.position?.line;
    const detail = line ? `Line ${line} has an error.` : "The input has an error.";
    return { tone: "bad", headline: "Nothing to run", detail };
  }
  if (given?.dryRun) {
    const detail = `A real run would make ${writes}${hasFailed ? ", and fail" : ""}.`;
    return { tone: "wary", headline: "Dry run: nothing is written", detail };
  }
  if (hasFailed) {
    const detail = hasWrites ? `It makes ${writes} first.` : "It writes nothing.";
    return { tone: "bad", headline: "This run refuses, and fails", detail };
  }
  if (hasWrites) {
    // That write needs the seeds' numbers, so no plan lists it.
    const detail = report.writes.some(({ kind }) => kind === "create-seed")
      ? "One more then records new seeds in the ledger."
      : "Apply it to see what is left.";
    return { tone: "info", headline: `This run makes ${writes}`, detail };
  }
  const waiting = report.parents.map(({ status }) => WAITING[status]).find(Boolean);
  return waiting
    ? { tone: "wary", headline: waiting, detail: "Nothing else is left to write." }
    : { tone: "good", headline: "Converged", detail: "This run finds nothing to write." };
}

/** @type {Partial<Record<import("#core").ParentStatus, string>>} */
const WAITING = {
  withheld: "Waiting for the gate",
  queued: "Waiting in the queue",
  doubtful: "Waiting for a maintainer",
};
