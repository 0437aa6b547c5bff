// Reads the little of Mermaid's `xychart-beta` that the ledger uses. Mermaid itself is megabytes.

/**
 * @typedef {object} Chart
 * @property {string} title
 * @property {string[]} days
 * @property {number} top The end of the y axis, which starts at zero.
 * @property {number[]} bars One for each day.
 * @property {number[]} line One for each day.
 */

/**
 * @param {string} source
 * @returns {Chart | undefined} Nothing for any other diagram.
 */
export function readChart(source) {
  const after = (/** @type {string} */ keyword) =>
    source.match(new RegExp(`^ *${keyword} (.+)$`, "m"))?.[1];
  const list = (/** @type {string} */ keyword) => after(keyword)?.match(/[^[\]", ]+/g) ?? [];

  const days = list("x-axis");
  const top = Number(after("y-axis 0 -->"));
  const [bars, line] = [list("bar").map(Number), list("line").map(Number)];
  const fits = (/** @type {number[]} */ series) =>
    series.length === days.length && series.every((value) => value >= 0 && value <= top);

  const isLedgerChart =
    /^xychart-beta$/m.test(source) && days.length > 0 && top > 0 && Number.isFinite(top);
  if (!isLedgerChart || !fits(bars) || !fits(line)) return undefined;
  return { title: after("title")?.replaceAll('"', "") ?? "", days, top, bars, line };
}
