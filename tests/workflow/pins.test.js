// Some invariants live in the workflow file, where no test of the Action can see them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { workflow } from "./documented-workflow.js";

const job = workflow.jobs.growth;

test("all runs share one constant group, and none is cancelled", () => {
  assert.deepEqual(workflow.concurrency, {
    group: "ace-community-growth",
    "cancel-in-progress": false,
  });
});

test("the token can write issues and nothing else", () => {
  assert.deepEqual(workflow.permissions, {
    contents: "read",
    issues: "write",
    "pull-requests": "read",
  });
});

test("there is one job, with no group, permissions or matrix of its own", () => {
  assert.deepEqual(Object.keys(workflow.jobs), ["growth"]);
  assert.deepEqual(Object.keys(job), ["if", "runs-on", "timeout-minutes", "steps"]);
});

test("no pull request triggers it", () => {
  const { schedule, ...events } = workflow.on;
  assert.deepEqual(events, {
    issues: { types: ["opened", "closed"] },
    push: { branches: ["main"] },
    watch: { types: ["started"] },
    fork: null,
    workflow_dispatch: null,
  });
  assert.match(schedule.map(({ cron }) => cron).join(), /^\d+ \* \* \* \*$/, "it runs hourly");
});

test("its only step is the Action at a full SHA: no checkout, and no script", () => {
  assert.deepEqual(job.steps.map(Object.keys), [["uses", "continue-on-error", "with"]]);
  assert.match(job.steps[0].uses, /^[\w-]+\/ace-growth@[0-9a-f]{40}$/);
});

test("the opt-in and the pause switch are repository variables", () => {
  const { "actuation-enabled": optIn, "dry-run": pause } = job.steps[0].with;
  assert.match(optIn, /^\$\{\{ vars\.ACE_AUTONOMOUS_ACTUATION_ENABLED \}\}$/);
  assert.match(pause, /^\$\{\{ vars\.ACE_PAUSED \}\}$/);
});
