// Figures and tables as docs/performance.md shows them.

const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 }).format;

export const count = new Intl.NumberFormat("en").format;

export function duration(milliseconds) {
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 180_000) return `${threeDigits(milliseconds / 1000)} s`;
  return `${threeDigits(milliseconds / 60_000)} min`;
}

export function size(bytes) {
  const power = Math.floor(Math.log10(bytes) / 3);
  return `${threeDigits(bytes / 1000 ** power)} ${["B", "kB", "MB", "GB"][power]}`;
}

export function ratio(times) {
  return `${threeDigits(times)}x`;
}

/** A figure beside its target, marked when it misses. */
export function against(figure, target, holds) {
  return holds ? `${figure} (${target})` : `**${figure} (misses ${target})**`;
}

/** A Markdown table whose first column names the rows and whose others hold figures. */
export function table(header, rows) {
  const alignment = header.map((_, column) => (column === 0 ? "---" : "---:"));
  return [header, alignment, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
