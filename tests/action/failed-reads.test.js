// A read that fails in passing is tried again, and one that keeps failing justifies no write.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertFails,
  assertGreen,
  assertOutputs,
  assertRefuses,
  connectionReset,
  countsOf,
  cutOff,
  HOUR,
  hang,
  htmlPage,
  isSeed,
  ledger,
  MINUTE,
  markedIssue,
  mergeParent,
  NOW,
  operationsOf,
  parent,
  partialData,
  range,
  repositoryWith,
  requestsOf,
  runAction,
  runAfter,
  runAgain,
  seededParents,
  seedFor,
  serverError,
  settledRepository,
  several,
  stateOf,
  timeoutAbove,
} from "../support/index.js";

const PENDING = [ledger(), parent(7), markedIssue({ number: 8 })];
const BACKOFF = [500, 1000, 2000, 4000, 8000];

const PASSING_FAULTS = {
  "a 500": serverError(500),
  "a 502 in HTML": htmlPage(502),
  "a 200 in HTML": htmlPage(200),
  "a reset": connectionReset(),
  "a cut-off body": cutOff(),
  "a hang": hang(),
};

for (const operation of ["graphql", "repos/get-branch"]) {
  for (const [name, fault] of Object.entries(PASSING_FAULTS)) {
    test(`${operation} is tried again after ${name}`, async (t) => {
      const github = await repositoryWith(t, PENDING);
      github.intercept(operation, fault, { times: 2 });

      const run = await runAction(github);

      assertGreen(run);
      assertOutputs(run, { labelled: [8], spawned: [9] });
      assert.deepEqual(run.waits, BACKOFF.slice(0, 2));
    });
  }

  test(`${operation} is tried six times, and then nothing is written`, async (t) => {
    const github = await repositoryWith(t, PENDING);
    github.intercept(operation, serverError(503), { times: Infinity });

    const run = await runAction(github);

    assertRefuses(run, "request-failed", "503");
    assert.equal(requestsOf(run, operation).length, 6);
    assert.deepEqual(run.waits, BACKOFF);
  });
}

test("a GitHub that never answers is given up on", async (t) => {
  const github = await repositoryWith(t, PENDING);
  github.intercept(() => true, hang(), { times: Infinity });

  assertRefuses(await runAction(github), "request-failed");
  assert.ok(github.clock.now - Date.parse(NOW) <= 2 * MINUTE);
});

test("a GraphQL time-out is answered with smaller pages", async (t) => {
  const github = await repositoryWith(t, [...PENDING, ...several(9, 120, { pull_request: {} })]);
  github.intercept("graphql", timeoutAbove(30), { times: Infinity });

  const run = await runAction(github);

  assertGreen(run);
  assertOutputs(run, { labelled: [8], spawned: [129] });
  assert.equal(stateOf(github).review_load_components.ready_pull_requests, 120);
});

test("partial data is read again, not believed", async (t) => {
  const github = await repositoryWith(t, [ledger(), parent(7), seedFor(7, { number: 8 })]);
  github.intercept("graphql", partialData(), { times: 2 });

  const run = await runAction(github);

  assertGreen(run);
  assert.deepEqual(operationsOf(run.writes), ["issues/update"]);
});

test("data that stays partial justifies no write", async (t) => {
  const github = await repositoryWith(t, PENDING);
  github.intercept("graphql", partialData(), { times: Infinity });

  assertRefuses(await runAction(github), "request-failed");
});

test("a seed is not created when the reads that would confirm its absence fail", async (t) => {
  const github = await settledRepository(t);
  const pull = mergeParent(github);
  const recover = github.intercept("graphql", serverError(), { skip: 1, times: Infinity });

  assertFails(await runAgain(github), "request-failed");
  assert.deepEqual(seededParents(github), []);

  recover();
  assertGreen(await runAfter(HOUR, github));
  assert.deepEqual(seededParents(github), [pull]);
});

test("the watermark does not pass a page that could not be read", async (t) => {
  const github = await settledRepository(t);
  const buried = github.repository.openIssue(markedIssue());
  for (const _ of range(0, 60)) github.repository.openIssue();
  const recover = github.intercept("graphql", serverError(), { skip: 1, times: Infinity });
  await runAfter(HOUR, github);
  assert.ok(!isSeed(github, buried));

  recover();
  assertOutputs(await runAfter(HOUR, github), { labelled: [buried] });
  assert.deepEqual(countsOf(github), { "issues:opened": 61 });
});
