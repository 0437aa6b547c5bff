// Where the build reads and writes.

import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const DIST = join(ROOT, "dist");

/** wasm-pack's output, which package.json's `imports` names `#core`. */
export const CORE = join(ROOT, "target", "wasm");
export const CORE_WASM = join(CORE, "ace_growth_bg.wasm");
export const CORE_TYPES = join(CORE, "ace_growth.d.ts");
export const CORE_NOTICES = join(CORE, "notices.json");

/** The wasm's name in dist/, beside each script that loads it. */
export const WASM_NAME = "ace_growth.wasm";
