// `ace-growth playground`: serves dist/playground/ to this computer alone.

import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { UsageError } from "./arguments.js";

const FOLDER = new URL("playground/", import.meta.url);

/** @type {Record<string, string>} */
const CONTENT_TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** @param {number} port 0 for any that is free. */
export async function servePlayground(port) {
  // A request is only ever compared with these names, so it can reach no other file.
  const names = readdirSync(FOLDER);
  const server = createServer((request, response) => {
    const wanted = request.url?.split("?")[0].slice(1) || "index.html";
    const name = names.find((name) => name === wanted);
    if (!name) return void response.writeHead(404).end("Not found\n");
    response.writeHead(200, { "content-type": CONTENT_TYPES[extname(name)] ?? "text/plain" });
    response.end(readFileSync(new URL(name, FOLDER)));
  });

  await once(server.listen(port, "127.0.0.1"), "listening").catch((error) => {
    throw new UsageError(`cannot serve the playground: ${error.message}`, "choose another --port");
  });
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`The playground is at http://127.0.0.1:${address.port}/ (Ctrl+C stops it)`);
}
