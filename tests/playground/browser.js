// Runs stories in Chromium, against the playground as `ace-growth playground` serves it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, before, test } from "node:test";
import { launch } from "./launch.js";
import { Playground } from "./playground.js";

export const PHONE = { width: 360, height: 740 };
export const LAPTOP = { width: 1280, height: 720 };
const DESKTOP = { width: 1440, height: 900 };

let stage;
export let servedUrl;

before(async () => {
  stage = await launch();
  servedUrl = stage.url;
});

after(() => stage?.close());

/**
 * A test on a fresh page. It also fails on any console error, and any request beyond the folder.
 *
 * `site` starts another server and gives the page's address there; the other options are
 * Playwright's, for the browser context.
 */
export function story(name, tell, { site = () => servedUrl, ...options } = {}) {
  test(name, async (t) => {
    const url = await site(t);
    const context = await stage.browser.newContext({ viewport: DESKTOP, ...options });
    t.after(() => context.close());

    const faults = [];
    context.on("weberror", (fault) => faults.push(fault.error().stack));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await context.route(
      ({ href }) => !href.startsWith(url),
      (route) => {
        faults.push(`a request for ${route.request().url()}`);
        return route.abort();
      },
    );

    const page = await context.newPage();
    await page.goto(url);
    await tell(await new Playground(page).settled(), t);
    assert.deepEqual(faults, []);
  });
}

/** Serves `respond` on loopback for the length of a test, and returns its origin. */
export async function listen(t, respond) {
  const listener = createServer(respond).listen(0, "127.0.0.1");
  await once(listener, "listening");
  t.after(() => listener.close().closeAllConnections());
  return `http://127.0.0.1:${listener.address().port}`;
}
