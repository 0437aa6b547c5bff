// The ledger and each new seed, as issues.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Disclosure } from "../ui/disclosure.jsx";
import { drawAlerts } from "./alerts.js";
import { drawBoxes } from "./boxes.js";
import { drawCharts } from "./chart.jsx";
import { renderMarkdown } from "./markdown.js";
import { unfoldReferences } from "./references.js";

/** @import { LedgerReport, Reference, WriteReport } from "#core" */
/** @typedef {Pick<WriteReport, "title" | "body" | "labels" | "parent">} Issue */

/**
 * @param {object} props
 * @param {LedgerReport} props.ledger
 * @param {WriteReport[]} props.writes
 * @param {Reference[]} props.references
 * @param {number | undefined} props.parent Whose seed to show. Without one, the ledger is shown.
 * @param {(parent: number | undefined) => void} props.onChoose
 * @param {(index: number) => void} [props.onToggleBox] For the ledger's task lists.
 */
export function Previews({ ledger, writes, references, parent, onChoose, onToggleBox }) {
  /** @type {Issue} */
  const ledgerIssue = { labels: [], body: ledger.body };
  const issues = [ledgerIssue, ...writes.filter(({ kind }) => kind === "create-seed")];
  const chosen = issues.find((issue) => issue.parent === parent) ?? ledgerIssue;
  return (
    <div class="previews card">
      <div class="tabs">
        {issues.map((issue) => (
          <button
            key={issue.parent}
            type="button"
            aria-current={issue === chosen}
            onClick={() => onChoose(issue.parent)}
          >
            {issue === ledgerIssue ? "Ledger" : `Seed for #${issue.parent}`}
          </button>
        ))}
      </div>
      <IssuePreview
        issue={chosen}
        references={references}
        onToggleBox={chosen === ledgerIssue ? onToggleBox : undefined}
      />
    </div>
  );
}

/** @param {{ issue: Issue, references: Reference[], onToggleBox?: (index: number) => void }} props */
function IssuePreview({ issue: { title, labels, body = "" }, references, onToggleBox }) {
  const host = useRef(/** @type {HTMLDivElement | null} */ (null));
  // The boxes outlast a render, and must call the latest handler.
  const toggle = useRef(onToggleBox);
  toggle.current = onToggleBox;

  useLayoutEffect(() => {
    const content = renderMarkdown(body);
    drawAlerts(content);
    drawCharts(content);
    unfoldReferences(content, references);
    drawBoxes(content, onToggleBox && ((index) => toggle.current?.(index)));
    host.current?.replaceChildren(content);
  }, [body, references, Boolean(onToggleBox)]);

  return (
    <article>
      {title && (
        <header>
          <h4>{title}</h4>
          {labels.map((label) => (
            <span key={label} class="pill plain">
              {label}
            </span>
          ))}
        </header>
      )}
      <div class="markdown" ref={host} />
      <Disclosure summary="Its Markdown, with the hidden comments" text={() => body} />
    </article>
  );
}
