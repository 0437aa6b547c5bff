// The Action over HTTP and the command line in memory run one loop, so they must agree.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { codesOf, operationsOf, ROOT, runAction, serve } from "../support/index.js";

const FIXTURES = join(ROOT, "tests/fixtures");

const OPERATIONS = {
  "create-label": "issues/create-label",
  "label-seed": "issues/add-labels",
  "restore-marker": "issues/update",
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

/**
 * Links differ by right: only the Action knows its server and the name of its workflow. So do the
 * ledger's digests of the lines that hold them.
 */
function withoutLinks(body) {
  return body?.replace(/https?:\/\/[^/]+|\/workflows\/[\w.-]+|"lines": "[^"]*"/g, "");
}

function asPlanned({ kind, issue, parent, labels, title, body }, fixture) {
  // A plan has no body for a mended seed, since the run reads it again just before it writes.
  const seed = kind === "restore-marker" && fixture.issues.find(({ number }) => number === issue);
  const text = seed ? `${seed.body}\n\n<!-- spawned-from:pr-${parent} -->` : body;
  return { operation: OPERATIONS[kind], issue, labels, title, body: withoutLinks(text) };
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
    const fixture = JSON.parse(readFileSync(path, "utf8"));
    const github = await serve(t, structuredClone(fixture));

    const [plan, run] = await Promise.all([planOf(path), runAction(github)]);

    // The record of new seeds needs their numbers, so it follows the plan and is no part of it.
    const planned = plan.writes.map((write) => asPlanned(write, fixture));
    const record = plan.writes.at(-1)?.kind === "create-seed" ? ["issues/update"] : [];
    assert.deepEqual(run.writes.slice(0, planned.length).map(asSent), planned);
    assert.deepEqual(operationsOf(run.writes.slice(planned.length)), record);
    const errors = plan.diagnostics.filter(({ severity }) => severity === "error");
    assert.deepEqual(
      codesOf(run.errors),
      errors.map(({ code }) => code),
    );
  });
}
