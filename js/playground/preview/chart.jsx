// Draws the ledger's chart.

import { render } from "preact";
import { CLASSES } from "./markdown.js";
import { readChart } from "./xychart.js";

const MAX_DAY_LABELS = 6;

/**
 * Replaces each Mermaid block that it can read with a drawing. Others stay as code.
 *
 * @param {ParentNode} content
 */
export function drawCharts(content) {
  for (const code of content.querySelectorAll(`pre > code.${CLASSES.mermaid}`)) {
    const chart = readChart(code.textContent);
    if (!chart) continue;
    const figure = document.createElement("figure");
    render(<Chart {...chart} />, figure);
    code.parentElement?.replaceWith(figure);
  }
}

/**
 * Lengths are percentages, so that the plot stretches to any width and its text does not.
 *
 * @param {import("./xychart.js").Chart} chart
 */
function Chart({ title, days, top, bars, line }) {
  const slot = 100 / days.length;
  const barWidth = Math.min(0.7 * slot, 8);
  const x = (/** @type {number} */ day, offset = 0) => `${(day + 0.5) * slot + offset}%`;
  const y = (/** @type {number} */ value) => `${100 - (100 * value) / top}%`;
  const labelEvery = Math.ceil(days.length / MAX_DAY_LABELS);
  const latest = `On ${days.at(-1)}, the line is at ${line.at(-1)} and the bar at ${bars.at(-1)}.`;

  return (
    <>
      <figcaption>{title}</figcaption>
      <svg class="chart" role="img" aria-label={latest}>
        {[0, top / 2, top].map((value) => (
          <g key={value} class="level">
            <line x2="100%" y1={y(value)} y2={y(value)} />
            <text x="-6" y={y(value)}>
              {value}
            </text>
          </g>
        ))}
        {days.map((day, index) => (
          <g key={index} class="day">
            <rect
              x={x(index, -barWidth / 2)}
              y={y(bars[index])}
              width={`${barWidth}%`}
              height={y(top - bars[index])}
            />
            {index % labelEvery === 0 && (
              <text x={x(index)} y="100%" dy="16">
                {day}
              </text>
            )}
          </g>
        ))}
        {line.map((value, index) => (
          <g key={index} class="reading">
            {index > 0 && (
              <line x1={x(index - 1)} y1={y(line[index - 1])} x2={x(index)} y2={y(value)} />
            )}
            <circle cx={x(index)} cy={y(value)} r="2.5" />
          </g>
        ))}
      </svg>
    </>
  );
}
