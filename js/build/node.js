// Bundles what runs on Node: the Action, the command line and the library.

import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { ACTION_CORE, FULL_CORE, ROOT } from "./paths.js";

/** @type {import("esbuild").BuildOptions[]} */
const BUNDLES = [
  {
    // CommonJS has no `import.meta` to find the wasm by.
    entryPoints: ["js/action.js"],
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    define: { "import.meta.url": "importMetaUrl" },
    banner: {
      js: '"use strict";const importMetaUrl=require("node:url").pathToFileURL(__filename).href;',
    },
  },
  {
    // Each dynamic import becomes a file, so a command loads only what it uses.
    entryPoints: ["js/cli.js"],
    format: "esm",
    splitting: true,
    chunkNames: "cli-[name]-[hash]",
    // The CommonJS packages in the bundle still `require` Node's own modules.
    banner: {
      js: 'import{createRequire}from"node:module";const require=createRequire(import.meta.url);',
    },
  },
  { entryPoints: ["js/index.js"], format: "esm" },
];

/**
 * @param {string} outdir
 * @returns {Promise<import("esbuild").Metafile[]>}
 */
export function bundleForNode(outdir) {
  for (const { wasm, distName } of [ACTION_CORE, FULL_CORE])
    copyFileSync(wasm, join(outdir, distName));
  return Promise.all(
    BUNDLES.map(async (options) => {
      const { metafile } = await build({
        ...options,
        absWorkingDir: ROOT,
        bundle: true,
        legalComments: "eof",
        metafile: true,
        minify: true,
        outdir,
        platform: "node",
        target: "node20",
      });
      return metafile;
    }),
  );
}
