import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../support/runner-environment.js";
import { CI_WORKFLOW_FILE, WORKFLOW_FILE } from "./documented-workflow.js";
import { needs } from "./tools.js";

const WORKFLOWS = [WORKFLOW_FILE, CI_WORKFLOW_FILE];

function assertPasses(linter, ...args) {
  const { status, stdout, stderr } = spawnSync(linter, args, { encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
}

test("actionlint accepts the workflow to copy and our own", needs("actionlint"), () => {
  assertPasses("actionlint", ...WORKFLOWS);
});

test("zizmor finds nothing in them, nor in action.yml", needs("zizmor"), () => {
  const manifest = join(ROOT, "action.yml");
  assertPasses("zizmor", "--offline", "--strict-collection", ...WORKFLOWS, manifest);
});
