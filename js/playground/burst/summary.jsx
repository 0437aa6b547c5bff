import { DESIGNS, VERDICTS } from "./names.js";

/**
 * The three verdicts, beside the sliders and read aloud as they change.
 *
 * @param {{ results: import("#core").BurstResult[] }} props
 */
export function Summary({ results }) {
  return (
    <div class="summary" role="status">
      {results.map(({ design, verdict }) => (
        <p key={design} class={VERDICTS[verdict].tone}>
          <span>{DESIGNS[design].name}:</span> <strong>{VERDICTS[verdict].words}</strong>
        </p>
      ))}
    </div>
  );
}
