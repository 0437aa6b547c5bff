// The playground as a folder of static files.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { get } from "node:http";
import { listen, servedUrl, story } from "./browser.js";
import { DIST } from "./files.js";

const SUB_PATH = "/project/dist/playground/";

/** Serves the playground only below a path, as GitHub Pages does. */
async function underSubPath(t) {
  const origin = await listen(t, ({ url }, response) => {
    if (!url.startsWith(SUB_PATH)) return response.writeHead(404).end();
    get(servedUrl + url.slice(SUB_PATH.length), (file) => {
      file.pipe(response.writeHead(file.statusCode, file.headers));
    });
  });
  return origin + SUB_PATH;
}

story(
  "it works from a sub-path",
  async (playground) => {
    assert.equal(new URL(playground.page.url()).pathname, SUB_PATH);
    assert.equal(await playground.apply(), "Run 1 made 5 writes");
  },
  { site: underSubPath },
);

story("the wasm that it loads is the command line's, byte for byte", async ({ page }) => {
  const loading = page
    .context()
    .waitForEvent("request", (request) => /\.wasm$/.test(request.url()));
  await page.reload();
  const loaded = await page.request.get((await loading).url());

  assert.ok((await loaded.body()).equals(readFileSync(new URL("ace_growth.wasm", DIST))));
});

story("its content security policy names no other host", async ({ page }) => {
  const policy = await page.locator("[http-equiv=Content-Security-Policy]").getAttribute("content");
  const sources = policy.split("; ").flatMap((directive) => directive.split(" ").slice(1));

  assert.match(policy, /^default-src 'none'; script-src 'self' 'wasm-unsafe-eval';/);
  assert.deepEqual(
    sources.filter((source) => !source.startsWith("'")),
    ["data:"],
  );
});

const FAULTS = {
  "is cut short": {
    serve: (route) => route.fulfill({ contentType: "application/wasm", body: "cut short" }),
    message: /module failed.*WebAssembly/,
  },
  "never arrives": { serve: () => {}, message: /Loading the WebAssembly module/ },
};

for (const [fault, { serve, message }] of Object.entries(FAULTS)) {
  story(`a wasm that ${fault} is reported, and another try loses no edit`, async (playground) => {
    const { page } = playground;
    await page.context().route("**/*.wasm", serve, { times: 1 });
    await page.reload();
    const status = page.locator(".see .core-status", { hasText: message });
    await status.waitFor();

    await playground.editor.fill("[]");
    assert.equal((await playground.download()).text, "[]");
    await playground.press("Try again");

    assert.match(await playground.verdict.textContent(), /^This run makes/);
    assert.equal(await status.count(), 0);
    assert.equal(await playground.text(), "[]");
    await playground.visit("Watch dropped runs recover");
    assert.equal(await page.getByRole("status").locator("strong").count(), 3);
  });
}
