// Bundles the playground: a static page around the wasm that the command line runs.

import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { FULL_CORE, ROOT } from "./paths.js";

const SOURCE = join(ROOT, "js", "playground");
const ENTRIES = ["index.html", "icon.svg", "main.jsx", "worker.js", "style.css"];

const FIXTURES = join(ROOT, "tests", "fixtures");
/** The gallery leads with what every maintainer meets, and the page opens on the first. */
const LEADING_FIXTURES = [
  "dropped-runs.json",
  "briefed-seed.json",
  "month-of-outcomes.json",
  "backlog-too-large.json",
  "backlog-approved.json",
  "max-open-seeds.json",
];

/**
 * @param {string} outdir
 * @returns {Promise<import("esbuild").Metafile[]>}
 */
export async function bundlePlayground(outdir) {
  const { metafile } = await build({
    absWorkingDir: ROOT,
    bundle: true,
    define: { EXAMPLES: JSON.stringify(examples()) },
    entryPoints: ENTRIES.map((entry) => join(SOURCE, entry)),
    format: "esm",
    loader: { ".html": "copy", ".svg": "copy" },
    metafile: true,
    minify: true,
    outdir,
    target: "es2022",
    tsconfig: "tsconfig.playground.json",
  });
  copyFileSync(FULL_CORE.wasm, join(outdir, FULL_CORE.distName));
  return [metafile];
}

/** The gallery: every test fixture, with the sentence that it gives about itself. */
function examples() {
  const names = readdirSync(FIXTURES).filter((name) => name.endsWith(".json"));
  return [...new Set([...LEADING_FIXTURES, ...names.sort()])].map((name) => {
    // Unlike `readFileSync`, this drops a byte order mark, which `JSON.parse` would refuse.
    const text = new TextDecoder().decode(readFileSync(join(FIXTURES, name)));
    return { name, description: JSON.parse(text).description ?? "", text };
  });
}
