// The workflow to copy and our own, run unchanged by a real workflow runner.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { CI_WORKFLOW_FILE, WORKFLOW_FILE } from "./documented-workflow.js";
import { needs } from "./tools.js";

const OPTED_IN = { ACE_AUTONOMOUS_ACTUATION_ENABLED: "true" };
const LEDGER = "[ACE] Community Growth Ledger";

const parent = (number, merged_at) => ({
  number,
  labels: ["growth:spawn"],
  pull_request: { merged_at },
});

/** Two merges and a maintainer's seed, whose own runs were all dropped. Then comes a star. */
const fixture = {
  repository: { protected: true, stars: 1 },
  trigger: { event: "watch", payload: { action: "started" } },
  issues: [
    parent(1, "2025-03-02T10:00:00Z"),
    parent(2, "2025-03-01T10:00:00Z"),
    { number: 3, title: "Port the guide", body: "<!-- ACE_SEED -->", author_association: "OWNER" },
  ],
};

const BACKLOG = [1, 2, 3, 4, 5].map((number) => parent(number, "2025-03-01T10:00:00Z"));

function runJob(settings) {
  const namespaces = process.getuid() === 0 ? ["--net"] : ["--net", "--map-root-user"];
  const withLoopback = ["sh", "-c", 'PATH=$PATH:/usr/sbin ip link set lo up && exec "$@"', "sh"];
  const script = fileURLToPath(new URL("run-under-act.js", import.meta.url));
  const command = [process.execPath, script, JSON.stringify(settings)];
  const run = JSON.parse(execFileSync("unshare", [...namespaces, ...withLoopback, ...command]));
  assert.deepEqual(run.complaints, []);
  return run;
}

function runWorkflow(vars, changes) {
  return runJob({ file: WORKFLOW_FILE, job: "growth", fixture: { ...fixture, ...changes }, vars });
}

function assertPasses({ exitCode, log }) {
  assert.equal(exitCode, 0, log);
}

describe("the workflow to copy, under act", needs("act", "unshare"), () => {
  test("labels the seed, opens the ledger and recovers both descendants", () => {
    const run = runWorkflow(OPTED_IN);

    assertPasses(run);
    const generated = [2, 1].map((number) => `[Growth Seed] Reproduce or extend PR #${number}`);
    assert.deepEqual(run.ledgers, [LEDGER]);
    assert.deepEqual(run.seeds, ["Port the guide", ...generated]);
    assert.deepEqual(run.starters, generated);
  });

  test("makes no descendant with no variable set", () => {
    const run = runWorkflow({});

    assertPasses(run);
    assert.deepEqual(run.ledgers, [LEDGER]);
    assert.deepEqual(run.seeds, ["Port the guide"]);
  });

  test("writes nothing under ACE_PAUSED", () => {
    const run = runWorkflow({ ...OPTED_IN, ACE_PAUSED: "true" });

    assertPasses(run);
    assert.ok(run.reads > 0);
    assert.equal(run.writes, 0);
  });

  test("does not run in a fork", () => {
    const trigger = { event: "schedule", payload: { repository: { fork: true } } };

    const run = runWorkflow(OPTED_IN, { trigger });

    assertPasses(run);
    assert.equal(run.reads + run.writes, 0);
  });

  const STARTED_BY_ANYONE = {
    watch: { action: "started" },
    fork: { repository: { fork: false }, forkee: { fork: true } },
    issues: { action: "opened" },
  };
  for (const [event, payload] of Object.entries(STARTED_BY_ANYONE)) {
    test(`stays green on ${event} during a backlog, though the Action's step fails`, () => {
      const run = runWorkflow(OPTED_IN, { issues: BACKLOG, trigger: { event, payload } });

      assertPasses(run);
      assert.match(run.log, /error\[backlog-too-large\]/);
      assert.match(run.log, /Failure - Main OWNER\/ace-growth/);
    });
  }

  for (const event of ["schedule", "workflow_dispatch"]) {
    test(`fails on ${event} during a backlog`, () => {
      const run = runWorkflow(OPTED_IN, { issues: BACKLOG, trigger: { event } });

      assert.equal(run.exitCode, 1);
      assert.match(run.log, /error\[backlog-too-large\]/);
    });
  }
});

describe("this project's dry run on itself, under act", needs("act", "unshare"), () => {
  const settings = {
    file: CI_WORKFLOW_FILE,
    job: "dry-run",
    fixture: { ...fixture, trigger: { event: "push", payload: { ref: "refs/heads/main" } } },
  };

  test("passes and writes nothing", () => {
    const run = runJob(settings);

    assertPasses(run);
    assert.equal(run.writes, 0);
  });

  for (const field of ["stargazerCount", "closedByPullRequestsReferences"]) {
    test(`fails when GitHub does not know ${field}`, () => {
      const run = runJob({ ...settings, faults: { lackedFields: [field] } });

      assert.equal(run.exitCode, 1, run.log);
      assert.ok(run.log.includes(field), run.log);
    });
  }
});
