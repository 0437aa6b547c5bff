import { Previews } from "../preview/previews.jsx";
import { Disclosure } from "../ui/disclosure.jsx";
import { Section } from "../ui/section.jsx";
import { Diagnostics } from "./diagnostics.jsx";
import { LedgerChange } from "./ledger-change.jsx";
import { Parents } from "./parents.jsx";
import { Verdict } from "./verdict.jsx";
import { Writes } from "./writes.jsx";

/**
 * The core's report on a planned run, the most urgent part first.
 *
 * @param {import("./verdict.jsx").VerdictProps} props
 */
export function Result(props) {
  const { report } = props.outcome;
  const { writes, parents, ledger, diagnostics } = report;
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  const remarks = diagnostics.filter(({ severity }) => severity !== "error");
  return (
    <>
      <Verdict {...props} />
      {errors.length > 0 && <Diagnostics diagnostics={errors} />}
      {writes.length > 0 && (
        <Section heading="h3" title="Writes" hint="in order, each with its reason">
          <Writes writes={writes} />
        </Section>
      )}
      {remarks.length > 0 && (
        <Section heading="h3" title="Ignored or noted, and why">
          <Diagnostics diagnostics={remarks} />
        </Section>
      )}
      {parents.length > 0 && (
        <Section heading="h3" title="Parents" hint="merged with growth:spawn; each gets one seed">
          <Parents parents={parents} />
        </Section>
      )}
      {ledger && (
        <>
          <Section heading="h3" title="Ledger state" hint="before and after">
            <LedgerChange ledger={ledger} />
          </Section>
          <Section heading="h3" title="On GitHub" hint="the issues as people would see them">
            <Previews ledger={ledger} writes={writes} />
          </Section>
        </>
      )}
      <Disclosure summary="The report as JSON" text={() => JSON.stringify(report, null, 2)} />
    </>
  );
}
