// Runs a job under act against a fake GitHub, and prints what came of it as JSON.
// act's defaults look outward, so act.test.js starts this in a network namespace of its own.
//
// Its argument is JSON: `{ file, job, fixture, vars, faults }`.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { startFakeGitHub } from "../fake-github/index.js";
import { ROOT, runnerEnvironment, TOKEN } from "../support/runner-environment.js";
import { workflow } from "./documented-workflow.js";

/** The runner's variables that act leaves out, or would point at github.com. */
const GIVEN = /^GITHUB_(API_URL|GRAPHQL_URL|SERVER_URL|REPOSITORY|REF|WORKFLOW_REF|WORKFLOW_SHA)$/;

const { file, job, fixture, vars = {}, faults } = JSON.parse(process.argv[2]);
const github = await startFakeGitHub(fixture, { realTime: true });
Object.assign(github.faults, faults);
const scratch = mkdtempSync(join(tmpdir(), "ace-growth-act-"));
try {
  const { exitCode, log } = await runAct();
  const { repository, requests, complaints } = github;
  const titles = (label) => repository.issuesLabelled(label).map(({ title }) => title);
  const writes = requests.filter(({ isWrite }) => isWrite).length;
  const [seeds, ledgers] = [titles("growth-seed"), titles("ace:ledger")];
  const found = { seeds, ledgers, starters: titles("good first issue") };
  const reads = requests.length - writes;
  console.log(JSON.stringify({ exitCode, log, complaints, reads, writes, ...found }));
} finally {
  await github.close();
  rmSync(scratch, { recursive: true });
}

async function runAct() {
  // These two are all that the Action gets, which shows that it needs nothing installed.
  const action = join(scratch, "action");
  for (const part of ["action.yml", "dist"]) {
    cpSync(join(ROOT, part), join(action, part), { recursive: true });
  }

  const runner = runnerEnvironment(github, scratch, { trigger: fixture.trigger });
  const args = [
    runner.GITHUB_EVENT_NAME,
    `--eventpath=${runner.GITHUB_EVENT_PATH}`,
    `--workflows=${file}`,
    `--job=${job}`,
    "--platform=ubuntu-latest=-self-hosted",
    "--platform=ubuntu-24.04=-self-hosted",
    `--local-repository=${workflow.jobs.growth.steps[0].uses}=${action}`,
    `--secret=GITHUB_TOKEN=${TOKEN}`,
    `--env=SHA_REF=${runner.GITHUB_SHA}`,
    "--action-offline-mode",
    "--container-daemon-socket=-",
    "--no-cache-server",
    ...Object.entries(vars).map(([name, value]) => `--var=${name}=${value}`),
    ...Object.entries(runner)
      .filter(([name]) => GIVEN.test(name))
      .map(([name, value]) => `--env=${name}=${value}`),
  ];
  const env = { PATH: process.env.PATH, HOME: scratch, ACT_DISABLE_VERSION_CHECK: "1" };
  // act answers a checkout step with a copy of its working directory.
  const act = spawn("act", args, { cwd: action, env, stdio: ["ignore", "pipe", "pipe"] });
  const [[exitCode], ...output] = await Promise.all([
    once(act, "close"),
    text(act.stdout),
    text(act.stderr),
  ]);
  return { exitCode, log: output.join("") };
}
