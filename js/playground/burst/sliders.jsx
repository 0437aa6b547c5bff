import { counted } from "../ui/words.js";

/** @import { Burst } from "#core" */

/** @type {{ key: keyof Burst, label: string, min: number, max: number, unit: string }[]} */
export const SLIDERS = [
  { key: "merges", label: "Merged", min: 1, max: 12, unit: "pull request" },
  { key: "issues", label: "Opened", min: 0, max: 12, unit: "issue" },
  { key: "spreadSeconds", label: "All within", min: 1, max: 300, unit: "second" },
  { key: "runSeconds", label: "A run takes", min: 5, max: 120, unit: "second" },
];

/** @param {{ burst: Burst, onChange: (burst: Burst) => void }} props */
export function Sliders({ burst, onChange }) {
  return (
    <div class="sliders">
      {SLIDERS.map(({ key, label, min, max, unit }) => (
        <label key={key}>
          {label}
          <b aria-hidden="true">{counted(burst[key], unit)}</b>
          <input
            type="range"
            min={min}
            max={max}
            value={burst[key]}
            aria-valuetext={counted(burst[key], unit)}
            onInput={(event) => onChange({ ...burst, [key]: event.currentTarget.valueAsNumber })}
          />
        </label>
      ))}
      <button type="button" onClick={() => onChange({ ...burst, seed: burst.seed + 1 })}>
        Shuffle the timing
      </button>
    </div>
  );
}
