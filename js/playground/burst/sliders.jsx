/** @import { Burst } from "#core" */

/** @type {{ key: keyof Burst, label: string, min: number, max: number, unit?: string }[]} */
const SLIDERS = [
  { key: "merges", label: "Pull requests merged", min: 1, max: 12 },
  { key: "issues", label: "Issues opened", min: 0, max: 12 },
  { key: "spreadSeconds", label: "All within", min: 1, max: 300, unit: " s" },
  { key: "runSeconds", label: "A run takes", min: 5, max: 120, unit: " s" },
];

/** @param {{ burst: Burst, onChange: (burst: Burst) => void }} props */
export function Sliders({ burst, onChange }) {
  return (
    <div class="sliders card">
      {SLIDERS.map(({ key, label, min, max, unit }) => (
        <label key={key}>
          {label}
          <b aria-hidden="true">
            {burst[key]}
            {unit}
          </b>
          <input
            type="range"
            min={min}
            max={max}
            value={burst[key]}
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
