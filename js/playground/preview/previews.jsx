// The ledger and each new seed, as issues.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Disclosure } from "../ui/disclosure.jsx";
import { drawCharts } from "./chart.jsx";
import { renderMarkdown } from "./markdown.js";

/** @import { LedgerReport, WriteReport } from "#core" */
/** @typedef {Pick<WriteReport, "title" | "body" | "labels">} Issue */

/** @param {{ ledger: LedgerReport, writes: WriteReport[] }} props */
export function Previews({ ledger, writes }) {
  const [chosenName, choose] = useState("");
  const seeds = writes.filter(({ kind }) => kind === "create-seed");
  const issues = [
    { name: "Ledger", labels: [], body: ledger.body },
    ...seeds.map((seed) => ({ name: `Seed for #${seed.parent}`, ...seed })),
  ];
  const chosen = issues.find(({ name }) => name === chosenName) ?? issues[0];
  return (
    <div class="previews card">
      <div class="tabs">
        {issues.map(({ name }) => (
          <button
            key={name}
            type="button"
            aria-current={name === chosen.name}
            onClick={() => choose(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <IssuePreview issue={chosen} />
    </div>
  );
}

/** @param {{ issue: Issue }} props */
function IssuePreview({ issue: { title, labels, body = "" } }) {
  const host = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => {
    const content = renderMarkdown(body);
    drawCharts(content);
    host.current?.replaceChildren(content);
  }, [body]);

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
