import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/index.js";

export const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

export function textOf(page) {
  return readFileSync(join(ROOT, page), "utf8");
}

export function codeBlocks(page, language) {
  const blocks = textOf(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"));
  return Array.from(blocks, ([, code]) => code);
}

/** The cells of the first table after a heading, row by row. */
export function tableUnder(page, heading) {
  const [table] = textOf(page)
    .split(`# ${heading}\n`)[1]
    .match(/(^\|.*\n)+/m);
  const rows = table.trim().split("\n").slice(2);
  return rows.map((row) =>
    row
      .split("|")
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
}
