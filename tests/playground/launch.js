// Starts Chromium, and the playground as `ace-growth playground` serves it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { chromium } from "playwright-core";
import { CLI } from "./files.js";

export async function launch() {
  const browser = await chromium.launch({ executablePath: findChromium() });
  const server = spawn(process.execPath, [CLI, "playground", "--port", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [greeting] = await once(server.stdout, "data");
  const [url] = String(greeting).match(/http:\S+/);

  function close() {
    server.kill();
    return browser.close();
  }
  return { browser, url, close };
}

function findChromium() {
  const name = process.env.CHROMIUM || "chromium";
  const candidates = process.env.PATH.split(delimiter).map((folder) => resolve(folder, name));
  return (
    candidates.find(existsSync) ?? assert.fail(`no ${name} on PATH: install it, or set CHROMIUM`)
  );
}
