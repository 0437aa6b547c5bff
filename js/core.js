// Loads the whole Rust core, for the command line and the library.

import { readFileSync } from "node:fs";
import { initSync } from "#core";

initSync({ module: readFileSync(new URL("ace_growth.wasm", import.meta.url)) });

export * from "#core";
