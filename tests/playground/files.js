// The files that the playground's tests draw on, and the command line that they compare it with.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const FIXTURES = new URL("../fixtures/", import.meta.url);

export const DIST = new URL("../../dist/", import.meta.url);
export const CLI = fileURLToPath(new URL("cli.js", DIST));
export const FIXTURE_NAMES = readdirSync(FIXTURES).filter((name) => name.endsWith(".json"));

export const fixturePath = (name) => fileURLToPath(new URL(name, FIXTURES));
export const fixture = (name) =>
  JSON.parse(new TextDecoder().decode(readFileSync(fixturePath(name))));

/** The report of `ace-growth plan FILE --json`. `input` is what the file `-` holds. */
export function cliReport(file, input) {
  const { stdout } = spawnSync(process.execPath, [CLI, "plan", file, "--json"], { input });
  return JSON.parse(stdout);
}

/** A fixture of one merged parent, whose seed has this title and body. */
export function withSeed(title, body) {
  const base = fixture("first-run.json");
  return { ...base, inputs: { ...base.inputs, "seed-title": title, "seed-body": body } };
}
