// Measures the built dist/, and prints the tables of docs/performance.md.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, loadavg, tmpdir, type } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "../support/runner-environment.js";
import { benchAction } from "./action.js";
import { benchCommands } from "./commands.js";
import { benchStartUp } from "./start-up.js";

const PARTS = { action: benchAction, "start-up": benchStartUp, commands: benchCommands };
const PAGE = join(ROOT, "docs/performance.md");
const USAGE = `Usage: npm run bench -- [${Object.keys(PARTS).join("] [")}] [--max-items N] [--write]

  --max-items N  leave out larger repositories
  --write        also put the tables in docs/performance.md`;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  strict: false,
  options: { "max-items": { type: "string", default: "Infinity" }, write: { type: "boolean" } },
});
const { "max-items": maxItems, write, ...unknownFlags } = flags;
const parts = positionals.length > 0 ? positionals : Object.keys(PARTS);
if (Object.keys(unknownFlags).length > 0 || !(maxItems > 0) || !parts.every((p) => p in PARTS)) {
  console.error(USAGE);
  process.exit(2);
}

const system = `Node ${process.versions.node} on ${type()}`;
const processor = `${availableParallelism()} cores of ${cpus()[0].model}`;
const load = `a load average of ${loadavg()[0].toFixed(1)} at the start`;
publish({ machine: `Measured with ${system}, ${processor}, and ${load}.` });

const scratch = mkdtempSync(join(tmpdir(), "ace-growth-bench-"));
try {
  for (const part of parts) publish(await PARTS[part]({ scratch, maxItems: Number(maxItems) }));
} finally {
  rmSync(scratch, { recursive: true });
}

function publish(sections) {
  for (const [name, markdown] of Object.entries(sections)) {
    const section = `<!-- bench: ${name} -->\n${markdown}\n\n`;
    console.log(section.trimEnd(), "\n");
    if (!write) continue;
    const old = new RegExp(`<!-- bench: ${name} -->\n(?:.+\n)*\n`);
    writeFileSync(PAGE, readFileSync(PAGE, "utf8").replace(old, section));
  }
}
