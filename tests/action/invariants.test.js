// The ten invariants, each shown by what the built Action does.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertFails,
  assertGreen,
  assertOutputs,
  assertRefuses,
  BY_MAINTAINER,
  CLOSED,
  LEDGER,
  ledger,
  markedIssue,
  mergeParent,
  operationsOf,
  parent,
  range,
  repositoryWith,
  requestsOf,
  runAction,
  SEED_MARKER,
  seededParents,
  seedFor,
  settledRepository,
  several,
  triggerFor,
} from "../support/index.js";

test("1: a workflow without the one global group writes nothing", async (t) => {
  const github = await repositoryWith(t, [ledger(), parent(7)]);
  const { repository } = github;
  repository.workflow = repository.workflow.replace(/group: .*/, "$&-per-pull-request");

  assertRefuses(await runAction(github), "workflow-group");
});

test("2: a workflow that cancels runs in progress writes nothing", async (t) => {
  const github = await repositoryWith(t, [ledger(), parent(7)]);
  const { repository } = github;
  repository.workflow = repository.workflow.replace("progress: false", "progress: true");

  assertRefuses(await runAction(github), "workflow-cancels");
});

test("3: a run for a pull request fetches nothing from it, and needs no checkout or program", async (t) => {
  const github = await repositoryWith(t, [ledger(), parent(7)]);
  const head = { sha: "c0ffee".padEnd(40, "1"), ref: "visitor-branch" };
  const trigger = triggerFor(github, "closed", 7);
  trigger.payload.pull_request.head = head;

  // The working directory has no checkout in it.
  const run = await runAction(github, { trigger, env: { PATH: "", GITHUB_HEAD_REF: head.ref } });

  assertGreen(run);
  assert.deepEqual(seededParents(github), [7]);
  const sent = JSON.stringify(run.requests.map(({ path, body }) => [path, body]));
  assert.doesNotMatch(sent, /c0ffee|visitor-branch|refs\/pull/);
});

test("4: a seed marker counts only from an owner, a member or a collaborator", async (t) => {
  const trusted = ["OWNER", "MEMBER", "COLLABORATOR"];
  const others = ["CONTRIBUTOR", "FIRST_TIME_CONTRIBUTOR", "FIRST_TIMER", "MANNEQUIN", "NONE"];
  const issues = [...trusted, ...others].map((association, index) =>
    markedIssue({ number: 2 + index, author_association: association }),
  );
  const github = await repositoryWith(t, [ledger(), ...issues]);

  assertGreen(await runAction(github));

  const seeds = github.repository.issuesLabelled("growth-seed");
  assert.deepEqual(
    seeds.map((seed) => seed.association),
    trusted,
  );
});

for (const [isProtected, optIn, expected] of [
  [true, "true", [7]],
  [true, "", []],
  [false, "true", []],
  [false, "false", []],
]) {
  test(`5: protected ${isProtected} and opt-in "${optIn}" make ${expected.length} seeds`, async (t) => {
    const github = await repositoryWith(t, [ledger(), parent(7)], {
      repository: { protected: isProtected },
      inputs: { "actuation-enabled": optIn },
    });

    assertGreen(await runAction(github));
    assert.deepEqual(seededParents(github), expected);
  });
}

test("6: only the label on a merged pull request makes a parent", async (t) => {
  const labels = ["growth:spawn"];
  const github = await repositoryWith(t, [
    ledger(),
    parent(2, { labels: [], title: "growth:spawn", body: `growth:spawn\n\n${SEED_MARKER}` }),
    { number: 3, labels, pull_request: {} },
    { number: 4, labels, pull_request: {}, ...CLOSED },
    { number: 5, labels, ...CLOSED },
    parent(6),
  ]);

  assertGreen(await runAction(github, { trigger: triggerFor(github, "closed", 2) }));
  assert.deepEqual(seededParents(github), [6]);
});

test("7: a parent is served only by an issue with both the label and its marker", async (t) => {
  const github = await repositoryWith(t, [
    ledger(),
    ...range(2, 4).map((number) => parent(number)),
    seedFor(2, { number: 6, ...CLOSED }),
    seedFor(3, { number: 7, labels: [], user: { login: "visitor" } }),
    { number: 8, labels: ["growth-seed"], body: "See #4.", ...BY_MAINTAINER },
    seedFor(5, { number: 9, pull_request: {} }),
  ]);

  assertGreen(await runAction(github));
  assert.deepEqual(seededParents(github), [3, 4, 5]);
});

test("8: no text of a pull request enters anything that is written", async (t) => {
  const github = await settledRepository(t);
  const number = github.repository.openPull({
    title: "canary-title",
    body: "canary-body",
    user: { login: "canary-author" },
    labels: ["growth:spawn", "canary-label"],
  });
  github.repository.merge(number, "canary-merger");
  const trigger = triggerFor(github, "closed", number);
  trigger.payload.pull_request.head = { ref: "canary-branch" };

  const run = await runAction(github, { trigger, env: { GITHUB_HEAD_REF: "canary-branch" } });

  assert.deepEqual(seededParents(github), [number]);
  const written = [run.writes.map((write) => write.body), run.outputs, run.summary, run.log];
  assert.doesNotMatch(JSON.stringify(written), /canary/);
});

test("9: four outstanding parents all get their seeds", async (t) => {
  const github = await repositoryWith(t, [ledger(), ...several(2, 4, parent())]);

  assertGreen(await runAction(github));
  assert.deepEqual(seededParents(github), [2, 3, 4, 5]);
});

test("9: five get none and the run fails, but labels and the ledger are still written", async (t) => {
  const issues = [ledger(), ...several(2, 5, parent()), markedIssue({ number: 7 })];
  const github = await repositoryWith(t, issues);

  const run = await runAction(github);

  assertFails(run, "backlog-too-large", /(?<!#)\b5\b/, ...range(2, 5), "gh ");
  assert.deepEqual(operationsOf(run.writes), ["issues/add-labels", "issues/update"]);
  assertOutputs(run, { spawned: [], backlog: range(2, 5) });
});

test("10: three permissions suffice for the five kinds of write, which come in order", async (t) => {
  const github = await settledRepository(t, [parent(2)]);
  github.repository.deleteLabel("growth-seed");
  github.repository.edit(3, { body: "Better words." });
  mergeParent(github);
  github.permissions = { contents: "read", issues: "write", pull_requests: "read" };

  const run = await runAction(github);

  assertGreen(run);
  assert.deepEqual(
    run.writes.map(({ method, path }) => `${method} ${path}`),
    [
      "POST /repos/example/project/labels",
      "POST /repos/example/project/issues/3/labels",
      "PATCH /repos/example/project/issues/3",
      `PATCH /repos/example/project/issues/${LEDGER}`,
      "POST /repos/example/project/issues",
      `PATCH /repos/example/project/issues/${LEDGER}`,
    ],
  );
  for (const { body } of requestsOf(run, "graphql")) assert.doesNotMatch(body.query, /mutation/);
});
