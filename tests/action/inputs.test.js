// What each input does when it is valid. bad-input.test.js has the mistakes.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertClose,
  assertFails,
  assertGreen,
  assertMentions,
  assertOutputs,
  assertWarns,
  FORK,
  ledger,
  markedIssue,
  parent,
  range,
  repositoryWith,
  runAction,
  runAgain,
  seededParents,
  serve,
  several,
  stateOf,
} from "../support/index.js";

async function seedMadeWith(t, inputs) {
  const github = await repositoryWith(t, [ledger(), parent(7)], { inputs });
  assertGreen(await runAction(github));
  const { title, body } = github.repository.item(8);
  return { github, title, body, labels: github.repository.labelNames(8) };
}

const GENERATED_MARKERS = [
  7,
  "spawned-from:pr-7",
  "<!-- ACE_SEED type=reproduce cohort=automatic -->",
];

test("by default a seed offers four paths, asks for evidence and says how to decline it", async (t) => {
  const { title, body, labels } = await seedMadeWith(t, {});

  assert.equal(title, "[Growth Seed] Reproduce or extend PR #7");
  assert.deepEqual(labels, ["growth-seed", "help wanted"]);
  assertMentions(body, /reproduce/i, /challenge/i, /extend/i, /explain/i, /evidence/i);
  assertMentions(body, ...GENERATED_MARKERS);
  assertMentions(body.trim().split("\n\n").at(-1), /clos/i, /delet/i);
});

test("seed-title and seed-body fill in the number and the URL, and keep the markers", async (t) => {
  const { github, title, body } = await seedMadeWith(t, {
    "seed-title": "After {{number}}",
    "seed-body": "Start from {{url}}",
  });

  assert.equal(title, "After 7");
  assertMentions(body, `Start from ${github.serverUrl}/example/project/pull/7`);
  assertMentions(body, ...GENERATED_MARKERS);
  assertOutputs(await runAgain(github), { spawned: [], backlog: [] });
});

test("a backslash keeps double braces as text", async (t) => {
  const { body } = await seedMadeWith(t, { "seed-body": "Run `docker ps -f '\\{{.Id}}'`." });

  assertMentions(body, "Run `docker ps -f '{{.Id}}'`.");
});

for (const [value, expected] of [
  ["good first issue, docs", ["growth-seed", "good first issue", "docs"]],
  ["good first issue\r\ndocs\n", ["growth-seed", "good first issue", "docs"]],
  ["Growth-Seed, docs, DOCS", ["growth-seed", "docs"]],
  ["[starter]", ["growth-seed", "[starter]"]],
  ["", ["growth-seed"]],
]) {
  test(`seed-labels ${JSON.stringify(value)} gives ${expected.join(", ")}`, async (t) => {
    const { labels } = await seedMadeWith(t, { "seed-labels": value });

    assert.deepEqual(labels, expected);
  });
}

for (const value of ["TRUE", "yes", "1"]) {
  test(`actuation-enabled "${value}" shuts the gate, with a warning that quotes it`, async (t) => {
    const inputs = { "actuation-enabled": value };
    const github = await repositoryWith(t, [ledger(), parent(7)], { inputs });

    assertWarns(await runAction(github), "opt-in-ignored", `\`${value}\``);
    assert.deepEqual(seededParents(github), []);
  });
}

test("with no input the gate is shut, which is no failure whatever the backlog", async (t) => {
  const issues = [ledger(), ...several(2, 9, parent()), markedIssue({ number: 11 })];
  const github = await serve(t, { issues, repository: { protected: true } });

  const run = await runAction(github);

  assertGreen(run);
  assert.deepEqual(run.warnings, []);
  assertOutputs(run, { labelled: [11], spawned: [], backlog: range(2, 9) });
});

for (const [value, expected] of [
  ["True", []],
  ["FALSE", [7]],
  ["", [7]],
]) {
  test(`dry-run "${value}" makes ${expected.length} seeds`, async (t) => {
    const github = await repositoryWith(t, [ledger(), parent(7)], { inputs: { "dry-run": value } });

    assertGreen(await runAction(github));
    assert.deepEqual(seededParents(github), expected);
  });
}

test("spawn-since leaves out earlier merges, and the summary says how many", async (t) => {
  const stale = several(2, 37, parent(0, { merged_at: "2026-11-30T23:59:59Z" }));
  const issues = [ledger(), ...stale, parent(40, { merged_at: "2026-12-01T00:00:00Z" })];
  const github = await repositoryWith(t, issues, { inputs: { "spawn-since": "2026-12-01" } });

  const run = await runAction(github);

  assertGreen(run);
  assert.deepEqual(seededParents(github), [40]);
  assertMentions(run.summary, /\b37\b.*spawn-since|spawn-since.*\b37\b/);
});

test("review-capacity is the load at which an event earns half, and above which to consolidate", async (t) => {
  const issues = [ledger(), ...several(2, 26, { pull_request: {} })];
  const github = await repositoryWith(t, issues, { inputs: { "review-capacity": "26" } });

  const atCapacity = await runAction(github, { trigger: FORK });
  assertClose(stateOf(github).credit, 1.1 / 2);
  assert.equal(atCapacity.outputs.mode, "DORMANT");

  github.repository.openPull();
  assert.equal((await runAgain(github)).outputs.mode, "CONSOLIDATE");
});

test("the summary says when the default review-capacity makes credit vanish", async (t) => {
  const github = await repositoryWith(t, [ledger(), ...several(2, 26, { pull_request: {} })]);

  assertMentions((await runAction(github)).summary, "credit-vanishing", "review-capacity");
});

test("no input raises the cap or widens trust", async (t) => {
  const outsiders = markedIssue({ number: 7, author_association: "CONTRIBUTOR" });
  const github = await repositoryWith(t, [ledger(), ...several(2, 5, parent()), outsiders], {
    inputs: { "review-capacity": "1000", "full-scan": "true", "spawn-since": "2000-01-01" },
  });

  const run = await runAction(github);

  assertFails(run, "backlog-too-large");
  assertOutputs(run, { labelled: [], spawned: [] });
});
