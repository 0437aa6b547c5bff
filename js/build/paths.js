// Where the build reads and writes.

import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const DIST = join(ROOT, "dist");

/** The core with its simulator, which package.json's `imports` names `#core`. */
export const FULL_CORE = core("wasm", "ace_growth.wasm");

/** The core as the Action runs it, `#action-core`. */
export const ACTION_CORE = core("wasm-action", "action.wasm");

export const CORE_TYPES = join(FULL_CORE.folder, "ace_growth.d.ts");
export const CORE_NOTICES = join(FULL_CORE.folder, "notices.json");

/**
 * @param {string} name wasm-pack's output folder, under target/
 * @param {string} distName the wasm's name in dist/, beside each script that loads it
 */
function core(name, distName) {
  const folder = join(ROOT, "target", name);
  return { folder, wasm: join(folder, "ace_growth_bg.wasm"), distName };
}
