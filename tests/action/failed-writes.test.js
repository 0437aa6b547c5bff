// A write can be lost, half done or done without an answer. None of that makes a duplicate.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertFails,
  assertGreen,
  assertOutputs,
  assertWarns,
  connectionReset,
  countsOf,
  cutOff,
  DAY,
  HOUR,
  hang,
  htmlPage,
  isSeed,
  LEDGER,
  ledger,
  ledgerOf,
  MINUTE,
  markedIssue,
  mergeParent,
  parent,
  range,
  repositoryWith,
  requestsOf,
  runAction,
  runAfter,
  runAgain,
  STAR,
  seededParents,
  serverError,
  settledRepository,
  several,
  storedBut,
} from "../support/index.js";

const LOST_ANSWERS = {
  "answers 502": storedBut(serverError(502)),
  "answers in HTML": storedBut(htmlPage(504)),
  "is reset": storedBut(connectionReset()),
  hangs: storedBut(hang()),
  "is cut off": cutOff(),
};

for (const [fate, fault] of Object.entries(LOST_ANSWERS)) {
  test(`a create that is stored and then ${fate} is found by its number`, async (t) => {
    const github = await repositoryWith(t, [parent(7)]);
    github.faults.listLag = 8 * MINUTE;
    github.intercept("issues/create", fault, { times: Infinity });

    const run = await runAction(github);

    assertGreen(run);
    assert.equal(requestsOf(run, "issues/create").length, 2);
    assertOutputs(run, { "ledger-issue": 8, spawned: [9], backlog: [] });
  });
}

test("a create that was not stored is not sent again until the next run", async (t) => {
  const github = await repositoryWith(t, [ledger(), parent(7)]);
  github.intercept("issues/create", serverError(502));

  const run = await runAction(github);
  assertFails(run, "create-uncertain");
  assert.equal(requestsOf(run, "issues/create").length, 1);

  assertGreen(await runAgain(github));
  assert.deepEqual(seededParents(github), [7]);
});

test("someone else's issue at the next number is not taken for our lost create", async (t) => {
  const github = await repositoryWith(t, [ledger(), parent(7)]);
  github.before("issues/create", () => github.repository.openIssue({ body: "spawned-from:pr-7" }));
  github.intercept("issues/create", storedBut(serverError(502)));

  assertOutputs(await runAction(github), { spawned: [9] });
});

for (const operation of ["issues/create-label", "issues/add-labels", "issues/update"]) {
  test(`${operation} is safe to repeat after its answer is lost`, async (t) => {
    const issues = [ledger(), markedIssue({ number: 2 })];
    const github = await repositoryWith(t, issues, { repository: { labels: [] } });
    github.intercept(operation, storedBut(connectionReset()));

    const run = await runAction(github, { trigger: STAR });

    assertGreen(run);
    assertOutputs(run, { labelled: [2] });
    assert.deepEqual(countsOf(github), { "watch:star": 1 });
  });
}

test("no descendant is created after a failed ledger update, and nothing is lost", async (t) => {
  const github = await settledRepository(t);
  const pull = mergeParent(github);
  const recover = github.intercept("issues/update", serverError(), { times: Infinity });

  assertFails(await runAgain(github), "request-failed");
  assert.deepEqual(seededParents(github), []);

  recover();
  assertGreen(await runAfter(HOUR, github));
  assert.deepEqual(seededParents(github), [pull]);
  assert.equal(countsOf(github)["pull_request:merged"], 1);
});

test("an update that answers 200 and keeps the old body is noticed", async (t) => {
  const github = await repositoryWith(t, [ledger(), parent(7)]);
  github.faults.keepOldBody = true;

  assertFails(await runAction(github), "ledger-not-stored", LEDGER);
  assert.deepEqual(seededParents(github), []);
});

test("a ledger that is transferred during the run is not updated in its new home", async (t) => {
  const github = await repositoryWith(t, [ledger()]);
  github.before("issues/update", () => github.repository.transfer(LEDGER));

  const run = await runAction(github);

  assert.equal(run.exitCode, 1);
  assert.deepEqual(requestsOf(run, "elsewhere"), []);
  assertOutputs(await runAgain(github), { "ledger-issue": 2 });
});

test("a token whose labels are dropped does not breed ledgers", async (t) => {
  const github = await repositoryWith(t, []);
  github.faults.dropLabels = true;

  for (const _ of range(0, 3)) assertFails(await runAgain(github), "label-dropped", "ace:ledger");

  assert.equal(github.repository.items.length, 1);
});

test("a token whose labels are dropped does not breed seeds", async (t) => {
  const github = await repositoryWith(t, [ledger(), parent(7)]);
  github.faults.dropLabels = true;

  assertFails(await runAction(github), "label-dropped", 8, "growth-seed");
  assertWarns(await runAgain(github), "label-refused", 8);
  assertWarns(await runAfter(2 * DAY, github), "label-refused", 8);

  assert.deepEqual(seededParents(github), [7]);
});

test("a seed label that is dropped is not reported as applied", async (t) => {
  const github = await repositoryWith(t, [ledger(), markedIssue({ number: 2 })]);
  github.faults.dropLabels = true;

  const run = await runAction(github);

  assertWarns(run, "label-refused", 2);
  assertOutputs(run, { labelled: [] });
});

test("nothing depends on GitHub creating a label on first use", async (t) => {
  const github = await repositoryWith(t, [parent(7)], { repository: { labels: [] } });
  github.faults.dropUnknownLabels = true;

  assertGreen(await runAction(github));

  assert.equal(ledgerOf(github).number, 8);
  assert.ok(isSeed(github, 9));
});

test("issues that are disabled during the run fail it once", async (t) => {
  const github = await repositoryWith(t, [ledger(), parent(6), parent(7)]);
  github.before("issues/create", () => Object.assign(github.repository, { hasIssues: false }));

  const run = await runAction(github);

  assertFails(run, "request-failed");
  assert.equal(requestsOf(run, "issues/create").length, 1);
});

test("issues whose labelling hangs leave time for the ledger and the descendants", async (t) => {
  const github = await repositoryWith(t, [ledger(), parent(2), ...several(3, 20, markedIssue())]);
  const recover = github.intercept("issues/add-labels", hang(), { times: Infinity });

  const run = await runAction(github);
  assertWarns(run, "label-refused");
  assertOutputs(run, { labelled: [], spawned: [23] });

  recover();
  assertGreen(await runAfter(HOUR, github));
  assert.ok(range(3, 20).every((number) => isSeed(github, number)));
});
