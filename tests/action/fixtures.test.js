// The Action over HTTP and the command line in memory run one loop, so they must agree.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { codesOf, ROOT, runAction, serve } from "../support/index.js";

const FIXTURES = join(ROOT, "tests/fixtures");

const OPERATIONS = {
  "create-label": "issues/create-label",
  "label-seed": "issues/add-labels",
  "adopt-ledger": "issues/add-labels",
  "create-ledger": "issues/create",
  "update-ledger": "issues/update",
  "create-seed": "issues/create",
};

async function planOf(path) {
  const command = [join(ROOT, "dist/cli.js"), "plan", path, "--json"];
  // A refusal exits with a failure and prints its plan all the same.
  const { stdout } = await promisify(execFile)(process.execPath, command, { env: {} }).catch(
    (failure) => failure,
  );
  return JSON.parse(stdout);
}

/** Links differ by right: only the Action knows its server and the name of its workflow. */
function withoutLinks(body) {
  return body?.replace(/https?:\/\/[^/]+|\/workflows\/[\w.-]+/g, "");
}

function asPlanned({ kind, issue, labels, title, body }) {
  return { operation: OPERATIONS[kind], issue, labels, title, body: withoutLinks(body) };
}

function asSent({ operation, parameters, body: sent }) {
  return {
    operation,
    issue: parameters.number,
    labels: sent.labels ?? (sent.name ? [sent.name] : []),
    title: sent.title,
    body: withoutLinks(sent.body),
  };
}

for (const name of readdirSync(FIXTURES).filter((file) => file.endsWith(".json"))) {
  test(`the Action writes what the command line plans for ${name}`, async (t) => {
    const path = join(FIXTURES, name);
    const github = await serve(t, JSON.parse(readFileSync(path, "utf8")));

    const [plan, run] = await Promise.all([planOf(path), runAction(github)]);

    assert.deepEqual(run.writes.map(asSent), plan.writes.map(asPlanned));
    const errors = plan.diagnostics.filter(({ severity }) => severity === "error");
    assert.deepEqual(
      codesOf(run.errors),
      errors.map(({ code }) => code),
    );
  });
}
