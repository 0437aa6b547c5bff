// A run's cost does not grow with the repository's history, and the saving loses nothing.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  answerFirstTwoTogether,
  assertGreen,
  assertOutputs,
  BY_MAINTAINER,
  CLOSED,
  countsOf,
  DAY,
  DISPATCH,
  editState,
  HOUR,
  isSeed,
  LEDGER,
  ledger,
  ledgerOf,
  markedIssue,
  operationsOf,
  parent,
  range,
  repositoryWith,
  runAction,
  runAfter,
  runAgain,
  runForNewIssue,
  SEED_MARKER,
  seedFor,
  settledRepository,
  several,
  stateOf,
  sweepPagesOf,
} from "../support/index.js";

const OLD_ISSUES = several(2, 450, CLOSED);
const OVERLOOKED = markedIssue({ number: 452, author_association: "CONTRIBUTOR" });

/** A change that moves no timestamp, so that only a sweep can see it. */
function becomeCollaborator(github, number) {
  github.repository.editSilently(number, { association: "COLLABORATOR" });
}

function history({ items, openPulls, parents }) {
  const first = 2 + openPulls + 2 * parents;
  return [
    ...several(2, openPulls, { pull_request: {} }),
    ...range(2 + openPulls, parents).flatMap((number) => [
      parent(number),
      seedFor(number, { number: number + parents, ...CLOSED }),
    ]),
    ...range(first, items - first).map((number) => ({
      number,
      ...CLOSED,
      pull_request: number % 2 === 0 ? {} : undefined,
    })),
  ];
}

for (const [size, requests] of [
  [{ items: 1000, openPulls: 26, parents: 12 }, 3],
  [{ items: 10_000, openPulls: 90, parents: 80 }, 3],
  [{ items: 1000, openPulls: 101, parents: 12 }, 4],
  [{ items: 2000, openPulls: 300, parents: 400 }, 5],
]) {
  const { items, openPulls, parents } = size;
  test(`${items} items, ${openPulls} open pull requests and ${parents} parents cost ${requests} requests`, async (t) => {
    const github = await settledRepository(t, history(size));
    answerFirstTwoTogether(github);

    const run = await runForNewIssue(github);

    assert.deepEqual(countsOf(github), { "issues:opened": 1 });
    assert.equal(run.requests.length, requests);
    assert.equal(new Set(run.requests.map((request) => request.round)).size, requests - 1);
  });
}

test("labels in another case cost one more request", async (t) => {
  const labels = ["growth:spawn", "Growth-Seed", "ACE:ledger"];
  const github = await settledRepository(t, [], { repository: { labels } });

  assert.equal((await runForNewIssue(github)).requests.length, 4);
});

test("a schedule that finds nothing new writes nothing, until a day has passed", async (t) => {
  const github = await settledRepository(t, OLD_ISSUES);

  const idle = await runAfter(22 * HOUR, github);
  assert.deepEqual(operationsOf(idle.requests).sort(), ["graphql", "repos/get-branch"]);

  await runAfter(2 * HOUR, github);
  assert.equal(Date.parse(stateOf(github).updated_at), github.clock.now);
});

test("a marker that is edited into an old issue is found without a sweep", async (t) => {
  const github = await settledRepository(t, several(2, 450, BY_MAINTAINER));
  github.repository.edit(200, { body: SEED_MARKER });

  const run = await runAgain(github);

  assertOutputs(run, { labelled: [200] });
  assert.deepEqual(sweepPagesOf(run), []);
});

test("more updates than a page holds, all in one second, are all read", async (t) => {
  const github = await settledRepository(t, several(2, 450, BY_MAINTAINER));
  for (const number of range(2, 250)) {
    github.repository.edit(number, { body: number % 50 === 2 ? SEED_MARKER : "edited" });
  }

  assertOutputs(await runAfter(HOUR, github), { labelled: [2, 52, 102, 152, 202] });
  assert.equal((await runAfter(HOUR, github)).requests.length, 2, "they are not read again");
});

test("an issue that jumps to a page already read is caught by the next run", async (t) => {
  const github = await settledRepository(t, several(2, 60, BY_MAINTAINER));
  for (const number of range(2, 60)) github.repository.edit(number, { body: "edited" });
  github.after("graphql", () => github.repository.edit(2, { body: SEED_MARKER }));

  assertOutputs(await runAgain(github), { labelled: [] });
  assertOutputs(await runAfter(HOUR, github), { labelled: [2] });
});

const REASONS_TO_SWEEP = {
  "a day has passed": (github) => runAfter(DAY, github),
  "the workflow is run by hand": (github) => runAction(github, { trigger: DISPATCH }),
  "full-scan is true": (github) => runAction(github, { inputs: { "full-scan": "true" } }),
  "a managed label had to be created": (github) => {
    github.repository.deleteLabel("growth:spawn");
    return runAction(github);
  },
  "the recovery key is damaged": (github) => {
    editState(github, (state) => Object.assign(state, { recovery: [null, "nonsense"] }));
    return runAction(github);
  },
  "the recovery key is from a later version": (github) => {
    editState(github, (state) => Object.assign(state.recovery, { version: 99 }));
    return runAction(github);
  },
};
for (const [reason, sweep] of Object.entries(REASONS_TO_SWEEP)) {
  test(`a change that moves no timestamp is repaired when ${reason}`, async (t) => {
    const github = await settledRepository(t, [...OLD_ISSUES, OVERLOOKED, ...several(453, 450)]);
    becomeCollaborator(github, OVERLOOKED.number);
    assertOutputs(await runAction(github), { labelled: [] });

    const run = await sweep(github);

    assertGreen(run);
    assertOutputs(run, { labelled: [OVERLOOKED.number] });
  });
}

/** `count` old issues. The two that are due a label lie near the ends, where no scan reaches. */
function longHistory(count) {
  const due = [100, count - 100];
  const entry = (number) => (due.includes(number) ? markedIssue({ number }) : { number });
  return { due, issues: [ledger(), ...range(2, count).map(entry)] };
}

/** A repository whose first sweep ran short of rate budget, with one of two labels applied. */
async function halfSwept(t) {
  const { due, issues } = longHistory(3000);
  const github = await repositoryWith(t, issues);
  github.budgets.graphql.leave(265);
  assertGreen(await runAction(github));
  assert.equal(due.filter((number) => isSeed(github, number)).length, 1);
  return { github, due };
}

test("a sweep of more than a hundred pages is resumed, not restarted", async (t) => {
  const { due, issues } = longHistory(12_000);
  const github = await repositoryWith(t, issues);

  const first = await runAction(github);
  const second = await runAgain(github, { trigger: DISPATCH });

  assert.ok(sweepPagesOf(first).length <= 100);
  assert.ok(sweepPagesOf(second).length <= 25);
  assert.ok(due.every((number) => isSeed(github, number)));
  assert.deepEqual(sweepPagesOf(await runAgain(github)), []);
});

test("a sweep leaves a quarter of the rate budget alone, and goes on once it is renewed", async (t) => {
  const { github, due } = await halfSwept(t);
  const { remaining } = github.budgets.graphql;
  assert.ok(remaining >= 250, `${remaining} points are left`);

  assertGreen(await runAfter(HOUR, github));
  assert.ok(due.every((number) => isSeed(github, number)));
});

test("a stored cursor that GitHub no longer accepts does not wedge the sweep", async (t) => {
  const { github, due } = await halfSwept(t);
  const { body } = ledgerOf(github);
  const cursor = new RegExp(`"${btoa("cursor")}[^"]*"`);
  assert.match(body, cursor);
  github.repository.edit(LEDGER, { body: body.replace(cursor, '"outdated"') });

  assertGreen(await runAfter(HOUR, github));
  assertGreen(await runAfter(HOUR, github));

  assert.ok(due.every((number) => isSeed(github, number)));
});

test("a scan too long for one run leaves the rest to a sweep", async (t) => {
  const github = await settledRepository(t, several(2, 3000, BY_MAINTAINER));
  for (const number of range(2, 3000)) {
    github.repository.edit(number, { body: number === 2 ? SEED_MARKER : "edited" });
  }
  github.clock.advance(HOUR);
  github.budgets.graphql.leave(260);

  assertOutputs(await runAction(github), { labelled: [] });
  assertOutputs(await runAfter(HOUR, github), { labelled: [2] });
});
