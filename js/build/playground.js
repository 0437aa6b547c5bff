// Bundles the playground: a static page around the very wasm that the Action runs.

import { copyFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { CORE_WASM, ROOT, WASM_NAME } from "./paths.js";

const SOURCE = join(ROOT, "js", "playground");

/**
 * @param {string} outdir
 * @returns {Promise<import("esbuild").Metafile[]>}
 */
export async function bundlePlayground(outdir) {
  if (!existsSync(SOURCE)) return [];
  const { metafile } = await build({
    absWorkingDir: ROOT,
    bundle: true,
    entryPoints: ["index.html", "main.js", "worker.js", "style.css"].map((f) => join(SOURCE, f)),
    format: "esm",
    loader: { ".html": "copy" },
    metafile: true,
    minify: true,
    outdir,
    target: "es2022",
  });
  copyFileSync(CORE_WASM, join(outdir, WASM_NAME));
  return [metafile];
}
