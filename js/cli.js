#!/usr/bin/env node
// The `ace-growth` command. It never writes to GitHub.

import { readFileSync } from "node:fs";
import { parseArguments, UsageError } from "./cli/arguments.js";
import { HELP } from "./cli/help.js";
import { plan } from "./cli/plan.js";
import { print } from "./cli/print.js";
import { demo } from "./core.js";

const MANIFEST = new URL("../package.json", import.meta.url);

/** @param {import("./cli/arguments.js").Invocation} invocation */
async function main(invocation) {
  switch (invocation.command) {
    case "help":
      return print(HELP);
    case "version":
      return print(JSON.parse(readFileSync(MANIFEST, "utf8")).version);
    case "demo":
      return print(demo());
    case "playground":
      return (await import("./cli/serve.js")).servePlayground(invocation.port);
    case "plan":
      return plan(invocation);
  }
}

try {
  await main(parseArguments(process.argv.slice(2)));
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  console.error(`error[usage] ${error.message}\n  help: ${error.help}`);
  process.exitCode = 2;
}
