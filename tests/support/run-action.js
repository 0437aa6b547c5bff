import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { ROOT, readManifest, runnerEnvironment } from "./runner-environment.js";
import { readLog, readOutputs } from "./runner-output.js";
import { shareClock, VIRTUAL_TIME_PRELOAD } from "./shared-clock.js";

/**
 * Runs the built Action against a fake GitHub as a runner would, on that GitHub's clock. It fails
 * by itself when the Action sends a request that breaks GitHub's published schemas.
 *
 * - `trigger` (`{ event, payload, attempt }`) and `inputs` default to those of the fixture.
 * - `env` overrides the runner's variables; `undefined` removes one.
 * - `signal` kills the process outright when it aborts.
 * - `clockSkew`: milliseconds by which the runner's clock is ahead of GitHub's.
 * - `main` names another script to run in the Action's place.
 */
export async function runAction(github, options = {}) {
  const { trigger, inputs, env, signal, clockSkew = 0, main } = options;
  const directory = mkdtempSync(join(tmpdir(), "ace-growth-"));
  try {
    const variables = runnerEnvironment(github, directory, {
      trigger: trigger ?? github.fixture.trigger,
      inputs: { ...github.fixture.inputs, ...inputs },
    });
    const firstRequest = github.requests.length;
    const script = main ?? join(ROOT, readManifest().runs.main);
    const ended = await runProcess(github, script, signal, {
      cwd: directory,
      env: { ...variables, VIRTUAL_SKEW: clockSkew, ...env },
    });
    assert.deepEqual(github.complaints, [], "GitHub would have refused a request");

    const { commands, log } = readLog(`${ended.stdout}\n${ended.stderr}`);
    const annotations = (level) =>
      commands.filter(({ name }) => name === level).map((command) => command.text);
    const requests = github.requests.slice(firstRequest);
    return {
      ...ended,
      log,
      commands,
      errors: annotations("error"),
      warnings: annotations("warning"),
      notices: annotations("notice"),
      outputs: readOutputs(readFileSync(variables.GITHUB_OUTPUT, "utf8")),
      summary: readFileSync(variables.GITHUB_STEP_SUMMARY, "utf8"),
      requests,
      points: requests.reduce((sum, request) => sum + request.points, 0),
      writes: requests.filter((request) => request.isWrite),
    };
  } finally {
    rmSync(directory, { recursive: true });
  }
}

async function runProcess(github, script, signal, { cwd, env }) {
  const isVirtual = !github.clock.isReal;
  const child = isVirtual
    ? spawn(process.execPath, ["--require", VIRTUAL_TIME_PRELOAD, script], {
        cwd,
        env: { ...env, VIRTUAL_NOW: github.clock.now },
        stdio: ["ignore", "pipe", "pipe", "ipc"],
      })
    : spawn(process.execPath, [script], { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
  const waits = isVirtual ? shareClock(github, child) : [];
  signal?.addEventListener("abort", () => child.kill("SIGKILL"));
  const [stdout, stderr, [exitCode]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { exitCode, stdout, stderr, waits };
}
