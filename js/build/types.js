// Writes the library's type declarations, from its JSDoc and from the types of the Rust core.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CORE_TYPES, ROOT } from "./paths.js";
import { run } from "./tools.js";

const EMITTED = join(ROOT, "target", "types");

/** A top-level declaration, with the doc comment before it. */
const DECLARATION = /^(?:\/\*\*(?:(?!\*\/).)*\*\/\n)?export .*?(?=^\/\*\*|^export |(?!.))/gms;

/** The core's data types. The rest describes wasm-bindgen's glue, and needs the DOM's types. */
const DATA_TYPE = /^export (?:interface|type) (?!(?:Sync)?Init(?:In|Out)put\b)/m;

/** @param {string} outdir */
export function writeTypes(outdir) {
  const tsc = join(ROOT, "node_modules", "typescript", "bin", "tsc");
  const emit = ["--declaration", "--emitDeclarationOnly", "--noCheck", "--outDir", EMITTED];
  const input = ["--ignoreConfig", "--allowJs", "--module", "nodenext", "--rootDir", "js"];
  run(process.execPath, [tsc, ...emit, ...input, "js/index.js"]);
  const library = readFileSync(join(EMITTED, "index.d.ts"), "utf8");
  writeFileSync(join(outdir, "index.d.ts"), library.replaceAll('"#core"', '"./core.js"'));

  const declarations = readFileSync(CORE_TYPES, "utf8").match(DECLARATION) ?? [];
  const dataTypes = declarations.filter((declaration) => DATA_TYPE.test(declaration));
  writeFileSync(join(outdir, "core.d.ts"), dataTypes.join(""));
}
