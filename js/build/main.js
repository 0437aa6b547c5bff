// Builds dist/.
//
//   --reuse-wasm  bundle the wasm files in target/, without compiling the core
//   --check       leave dist/ alone, and fail if a fresh build differs from it

import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { bundleForNode } from "./node.js";
import { writeNotices } from "./notices.js";
import { CORE_NOTICES, DIST, FULL_CORE } from "./paths.js";
import { bundlePlayground } from "./playground.js";
import { staleFiles } from "./stale.js";
import { BuildError } from "./tools.js";
import { writeTypes } from "./types.js";
import { compileCore } from "./wasm.js";

const { values: flags } = parseArgs({
  options: { "reuse-wasm": { type: "boolean" }, check: { type: "boolean" } },
});

try {
  if (!flags["reuse-wasm"]) compileCore();
  if (!existsSync(CORE_NOTICES)) throw new BuildError("no wasm to reuse: run `npm run dist`");
  await assemble(flags.check ? compareWithDist : replaceDist);
} catch (error) {
  if (!(error instanceof BuildError)) throw error;
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}

/**
 * Assembles the distribution beside dist/, so that a failed build leaves the last good one.
 *
 * @param {(fresh: string) => void} use
 */
async function assemble(use) {
  const scratch = mkdtempSync(`${FULL_CORE.folder}-`);
  try {
    const fresh = join(scratch, "dist");
    mkdirSync(fresh);
    const forNode = await bundleForNode(fresh);
    const forBrowser = await bundlePlayground(join(fresh, "playground"));
    writeNotices(fresh, [...forNode, ...forBrowser]);
    writeTypes(fresh);
    use(fresh);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** @param {string} fresh */
function replaceDist(fresh) {
  rmSync(DIST, { force: true, recursive: true });
  renameSync(fresh, DIST);
}

/** @param {string} fresh */
function compareWithDist(fresh) {
  const stale = staleFiles(DIST, fresh);
  if (stale.length > 0) {
    throw new BuildError(["dist/ is stale: run `npm run dist`", ...stale].join("\n  "));
  }
}
