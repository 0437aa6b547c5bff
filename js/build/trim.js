// Keeps out of the bundles what the Actions toolkit loads at every start, and we never use.

import { join } from "node:path";
import { ROOT } from "./paths.js";

/** Modules that are bundled empty. */
const UNUSED = [
  // The table behind `octokit.rest`. The core makes its own URLs.
  /plugin-rest-endpoint-methods.dist-src.generated.endpoints\.js$/,
  // It loads node:http2, though undici speaks HTTP/2 only when asked to.
  /undici.lib.dispatcher.client-h2\.js$/,
];

/** @type {import("esbuild").Plugin} */
export const TRIM_TOOLKIT = {
  name: "trim-toolkit",
  setup({ onLoad, onResolve }) {
    onResolve({ filter: /^undici$/ }, () => ({ path: join(ROOT, "js/build/lean-undici.cjs") }));
    for (const filter of UNUSED) onLoad({ filter }, () => ({ contents: "export default {}" }));
  },
};
