// The single-writer rules live in the user's workflow, so the Action checks the one that runs it.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertGreen,
  assertMentions,
  assertNotices,
  assertNoWrites,
  assertOutputs,
  assertRefuses,
  assertSilent,
  assertWarns,
  ledger,
  parent,
  range,
  repositoryWith,
  requestsOf,
  runAction,
  WORKFLOW_PATH,
} from "../support/index.js";

const GROUP = "ace-community-growth";
const STEPS = "steps: [{ uses: example/ace-growth@main }]";
const expression = (text) => `\${{ ${text} }}`;

/** A workflow with `top` from its second line, and `job` among the keys of the running job. */
function workflow(top, job = "") {
  return `on: push\n${top}\njobs:\n  growth:\n    runs-on: ubuntu-latest\n    ${job}\n    ${STEPS}\n`;
}

async function runUnder(t, text, options) {
  const github = await repositoryWith(t, [ledger(), parent(7)], { repository: { workflow: text } });
  return runAction(github, options);
}

const SHORT = `concurrency: ${GROUP}`;
const MATRIX = "strategy: { matrix: { os: [a, b] } }";

const SAFE = {
  "the documented workflow": undefined,
  "the short form": workflow(SHORT),
  "flow style and quotes": workflow(
    `"concurrency": { group: '${GROUP}', cancel-in-progress: false }`,
  ),
  "a group on the job": workflow("", SHORT),
  "an anchor": workflow(`name: &name ${GROUP}\nconcurrency:\n  group: *name`),
  "another letter case": workflow(
    `concurrency:\n  group: ACE-Community-Growth\n  cancel-in-progress: False`,
  ),
  "a queue and unknown keys": workflow(`future: 1\nconcurrency:\n  group: ${GROUP}\n  queue: max`),
  "CRLF and a BOM": `\ufeff${workflow(SHORT).replaceAll("\n", "\r\n")}`,
  "a matrix of one": workflow(SHORT, "strategy: { matrix: { os: [a] } }"),
  "a matrix that runs one at a time": workflow(SHORT, MATRIX.replace("{", "{ max-parallel: 1,")),
};
for (const [spelling, text] of Object.entries(SAFE)) {
  test(`${spelling} passes`, async (t) => {
    const run = await runUnder(t, text);

    assertGreen(run);
    assert.deepEqual(run.warnings, []);
    assertOutputs(run, { spawned: [8] });
  });
}

const cancelling = (value) => `concurrency:\n  group: ${GROUP}\n  cancel-in-progress: ${value}`;
const PER_PULL = workflow(`${SHORT}-${expression("github.event.number")}`);
const CANCEL_FIX = "cancel-in-progress: false";

/** The workflow, the code, the line that the error names, and the fix that it shows. */
const UNSAFE = {
  "no group": [workflow(""), "workflow-group", "[45]", GROUP],
  "a group for each pull request": [PER_PULL, "workflow-group", 2, GROUP],
  "the group on another job only": [
    `${workflow("")}  other:\n    ${SHORT}\n`,
    "workflow-group",
    "[45]",
    GROUP,
  ],
  cancellation: [workflow(cancelling(true)), "workflow-cancels", 4, CANCEL_FIX],
  "cancellation that can be true": [
    workflow(cancelling(expression("vars.FAST"))),
    "workflow-cancels",
    4,
    CANCEL_FIX,
  ],
  "cancellation on the job": [
    workflow(SHORT, "concurrency: { group: mine, cancel-in-progress: true }"),
    "workflow-cancels",
    6,
    CANCEL_FIX,
  ],
  "cancellation after quoted text that goes on at its key's indent": [
    workflow(`name: "Grow\nthe community"\n${cancelling(true)}`),
    "workflow-cancels",
    6,
    CANCEL_FIX,
  ],
  "cancellation in a file with a bracket left of its key": [
    workflow(cancelling(true), "needs: [\n      build\n  ]"),
    "workflow-cancels",
    4,
    CANCEL_FIX,
  ],
  "a matrix of two": [workflow(SHORT, MATRIX), "workflow-matrix", 6, "matrix"],
};
for (const [flaw, [text, code, line, fix]] of Object.entries(UNSAFE)) {
  test(`${flaw} is refused, with its place and the fix`, async (t) => {
    const place = new RegExp(`${WORKFLOW_PATH}\\D{1,10}${line}\\b`);

    assertRefuses(await runUnder(t, text), code, place, new RegExp(`help: [^]*${fix}`));
  });
}

test("two jobs that both run ACE under the workflow's group are refused", async (t) => {
  const run = await runUnder(t, `${workflow(SHORT)}  second:\n    ${STEPS}\n`);

  assert.equal(run.exitCode, 1);
  assertMentions(run.errors[0], /^error\[workflow-/, "growth", "second", "help: ");
  assertNoWrites(run);
});

const CALL = "jobs:\n  call:\n    uses: ./.github/workflows/shared.yml\n";

test("the caller of a reusable workflow passes in silence when it has the group", async (t) => {
  assertSilent(await runUnder(t, `on: push\n${SHORT}\n${CALL}`));
});

test("a caller without the group gets a notice, since the called workflow may have it", async (t) => {
  const run = await runUnder(t, `on: push\n${CALL}`);

  assertNotices(run, "workflow-unchecked");
  assertOutputs(run, { spawned: [8] });
});

const ALIAS_BOMB = range(1, 30).map(
  (level) => `a${level}: &a${level} [*a${level - 1}, *a${level - 1}]`,
);
const OVERSIZED = {
  "a file past 1 MB": workflow(`${SHORT}\n${"# padding\n".repeat(110_000)}`),
  "an alias bomb": workflow([SHORT, "a0: &a0 [x]", ...ALIAS_BOMB].join("\n")),
};
for (const [flaw, text] of Object.entries(OVERSIZED)) {
  test(`${flaw} is refused`, async (t) => {
    assertRefuses(await runUnder(t, text), "workflow-too-large", WORKFLOW_PATH);
  });
}

const UNSETTLED = {
  "a file that cannot be read": [null],
  "a file that is not YAML": ["jobs: [unclosed"],
  "a file that GitHub truncates": [workflow(`${"# padding\n".repeat(60_000)}${SHORT}`)],
  "a runner that names no workflow": [undefined, { env: { GITHUB_WORKFLOW_REF: undefined } }],
};
for (const [doubt, [text, options]] of Object.entries(UNSETTLED)) {
  test(`${doubt} gets a warning, and the run goes on`, async (t) => {
    const run = await runUnder(t, text, options);

    assertWarns(run, "workflow-unchecked");
    assertOutputs(run, { spawned: [8] });
  });
}

test("a dry run only reports an unsafe workflow", async (t) => {
  const run = await runUnder(t, PER_PULL, { inputs: { "dry-run": "true" } });

  assertWarns(run, "workflow-group");
  assertMentions(run.summary, 7);
});

test("the file is read at the revision that is running, in the first request", async (t) => {
  const revision = "abc123".padEnd(40, "0");

  const run = await runUnder(t, undefined, { env: { GITHUB_WORKFLOW_SHA: revision } });

  const [first] = requestsOf(run, "graphql");
  assertMentions(JSON.stringify(first.body), `${revision}:${WORKFLOW_PATH}`);
});
