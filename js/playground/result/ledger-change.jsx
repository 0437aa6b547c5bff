/** @import { Figures, LedgerReport } from "#core" */

/** @type {Record<string, (figures: Figures) => string>} */
const FIGURES = {
  Credit: ({ credit }) => credit.toFixed(2),
  "Review load": ({ reviewLoad }) => reviewLoad.toFixed(2),
  Events: ({ totalEvents }) => String(totalEvents),
};

/** @param {{ ledger: LedgerReport }} props */
export function LedgerChange({ ledger: { before, after, events, mode, modeReason } }) {
  return (
    <div class="ledger-change card">
      <dl class="figures">
        {Object.entries(FIGURES).map(([name, read]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              {before && read(before) !== read(after) && (
                <span class="hint">{read(before)} → </span>
              )}
              {read(after)}
            </dd>
          </div>
        ))}
      </dl>
      <p>
        Mode <b>{mode}</b>, because {modeReason}.
      </p>
      <p>
        Newly counted:{" "}
        {Object.entries(events).map(([key, count]) => (
          <span key={key}>
            <code>
              +{count} {key}
            </code>{" "}
          </span>
        ))}
        {Object.keys(events).length === 0 && "nothing."}
      </p>
    </div>
  );
}
