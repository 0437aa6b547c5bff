// Loads the Rust core on Node.

import { readFileSync } from "node:fs";
import { initSync } from "#core";

initSync({ module: readFileSync(new URL("ace_growth.wasm", import.meta.url)) });

export * from "#core";
