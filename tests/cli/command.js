import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { ROOT, TOKEN } from "../support/index.js";

export const CLI = join(ROOT, "dist/cli.js");

export function fixture(name) {
  return join(ROOT, "tests/fixtures", `${name}.json`);
}

/** A folder that lasts as long as the test. */
export function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "ace-growth-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Runs a program without blocking, since the fake GitHub answers from this process. */
export async function execute(program, args, { input = "", ...options } = {}) {
  const child = spawn(program, args, options);
  child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr, [exitCode]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { stdout, stderr, exitCode };
}

/** `ace-growth`, with no variables but those given: it can find no real token. */
export function aceGrowth(args, { env = {}, input } = {}) {
  return execute(process.execPath, [CLI, ...args], { env, input });
}

export async function planned(args, options) {
  return JSON.parse((await aceGrowth(["plan", "--json", ...args], options)).stdout);
}

export function descriptions(report) {
  return report.writes.map((write) => write.description);
}

/** The variables with which `ace-growth` and `gh` reach this fake GitHub, and nothing else. */
export function variablesFor(github, home) {
  return {
    PATH: process.env.PATH,
    HOME: home,
    GITHUB_API_URL: github.apiUrl,
    GH_TOKEN: TOKEN,
    GH_ENTERPRISE_TOKEN: TOKEN,
    GH_HOST: new URL(github.apiUrl).host,
    GH_NO_UPDATE_NOTIFIER: "1",
    GH_TELEMETRY: "0",
    DO_NOT_TRACK: "1",
    // The fake speaks plain HTTP, so anything bound for the internet ends at a closed local port.
    HTTPS_PROXY: "http://127.0.0.1:1",
  };
}
