import { useRef } from "preact/hooks";
import { Previews } from "../preview/previews.jsx";
import { Disclosure } from "../ui/disclosure.jsx";
import { Sentence } from "../ui/prose.jsx";
import { Section } from "../ui/section.jsx";
import { AppliedRuns } from "./applied-runs.jsx";
import { BriefForm } from "./brief-form.jsx";
import { Diagnostics } from "./diagnostics.jsx";
import { LedgerChange } from "./ledger-change.jsx";
import { Parents } from "./parents.jsx";
import { Verdict } from "./verdict.jsx";
import { Writes } from "./writes.jsx";

/** @import { Actions } from "../fixture/actions.js" */
/** @import { Plan } from "../fixture/use-plan.js" */
/** @import { State } from "../state/state.js" */

/**
 * The core's report on a planned run, the most urgent part first.
 *
 * @param {object} props
 * @param {Plan} props.plan
 * @param {Plan | undefined} props.lastGood The same, unless the input has an error.
 * @param {import("../state/bench.js").Bench["applied"]} props.applied
 * @param {Error | undefined} props.failure Of the last thing that the person asked for.
 * @param {boolean} props.isStale
 * @param {State} props.state
 * @param {Actions} props.actions
 */
export function Result({ plan, lastGood, applied, failure, isStale, state, actions }) {
  const { report, isBadInput } = plan.outcome;
  const errors = report.diagnostics.filter(({ severity }) => severity === "error");
  const top = useRef(/** @type {HTMLDivElement | null} */ (null));

  function showErrors() {
    top.current?.focus({ preventScroll: true });
    top.current?.scrollIntoView();
  }

  return (
    <>
      <Verdict plan={plan} failure={failure} onApply={actions.apply} onWhy={showErrors} />
      <div class="result" ref={top} tabIndex={-1} aria-busy={isStale}>
        {applied.length > 0 && <AppliedRuns runs={applied} />}
        {errors.length > 0 && <Diagnostics diagnostics={errors} />}
        {isBadInput && lastGood && <p class="hint">The rest is the plan from before the error.</p>}
        {lastGood && (
          <Details plan={lastGood} state={state} mayAct={!isBadInput} actions={actions} />
        )}
        <Disclosure summary="The report as JSON" text={() => JSON.stringify(report, null, 2)} />
      </div>
    </>
  );
}

/**
 * @param {object} props
 * @param {Plan} props.plan
 * @param {State} props.state
 * @param {boolean} props.mayAct
 * @param {Actions} props.actions
 */
function Details({ plan: { outcome, given, references }, state, mayAct, actions }) {
  const { writes, parents, ledger, diagnostics } = outcome.report;
  const remarks = diagnostics.filter(({ severity }) => severity !== "error");
  return (
    <>
      {ledger?.gateAdvice && (
        <p class="gate-advice callout wary">
          <Sentence text={ledger.gateAdvice} />
        </p>
      )}
      {writes.length > 0 && (
        <Section
          heading="h3"
          title="Writes"
          hint={given?.dryRun ? "that a real run would make" : "in order, each with its reason"}
        >
          <Writes writes={writes} />
        </Section>
      )}
      {remarks.length > 0 && (
        <Section heading="h3" title="Ignored or noted, and why">
          <Diagnostics diagnostics={remarks} />
        </Section>
      )}
      {ledger && (
        <Section heading="h3" title="On GitHub" hint="the issues as people would see them">
          <BriefForm writes={writes} body={state.comment} isDisabled={!mayAct} actions={actions} />
          <Previews
            ledger={ledger}
            writes={writes}
            references={references}
            parent={state.previewedParent}
            onChoose={actions.preview}
            onToggleBox={mayAct && !given?.dryRun ? actions.toggleLedgerBox : undefined}
          />
        </Section>
      )}
      {parents.length > 0 && (
        <Section heading="h3" title="Parents" hint="merged with growth:spawn; each gets one seed">
          <Parents parents={parents} />
        </Section>
      )}
      {ledger && (
        <Section heading="h3" title="Ledger state" hint="before and after">
          <LedgerChange ledger={ledger} />
        </Section>
      )}
    </>
  );
}
