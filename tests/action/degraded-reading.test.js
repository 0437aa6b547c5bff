// A passing fault loses no event, and one item that cannot be read stops nothing.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertGreen,
  assertNotices,
  assertNoWrites,
  assertOutputs,
  CLOSED,
  connectionReset,
  countsOf,
  DAY,
  HOUR,
  hang,
  LEDGER,
  ledger,
  MINUTE,
  markedIssue,
  mergeParent,
  onPage,
  parent,
  range,
  rateLimited,
  repositoryWith,
  runAction,
  runAfter,
  runAgain,
  SECOND,
  seededParents,
  seedFor,
  serverError,
  settledRepository,
  several,
  stateOf,
  sweepPagesOf,
  toTimestamp,
} from "../support/index.js";

const ALWAYS = { times: Infinity };

/** A settled repository in which this many issues were then opened, a second apart. */
async function afterBurstOf(t, issues) {
  const github = await settledRepository(t);
  for (const _ of range(0, issues)) {
    github.clock.advance(SECOND);
    github.repository.openIssue();
  }
  return github;
}

async function runHourly(github, hours) {
  for (const _ of range(0, hours)) assertGreen(await runAfter(HOUR, github));
}

function assertQuarterLeft(github) {
  const { remaining } = github.budgets.graphql;
  assert.ok(remaining >= 250, `${remaining} points are left`);
}

test("after five 502s pages grow back, and one run counts all 500 new issues", async (t) => {
  const github = await afterBurstOf(t, 500);
  github.intercept("graphql", serverError(), { times: 5 });

  const run = await runAgain(github);

  assertGreen(run);
  assert.deepEqual(countsOf(github), { "issues:opened": 500 });
  assert.ok(run.requests.length < 30, `${run.requests.length} requests were made`);
});

const INTERRUPTIONS = {
  "a budget that runs low": (github) => github.budgets.graphql.leave(268),
  "an outage": (github) => github.intercept("graphql", serverError(), { skip: 4, ...ALWAYS }),
  "a rate limit": (github) =>
    github.intercept("graphql", rateLimited({ retryAfter: 900 }), { skip: 4 }),
};
for (const [interruption, interrupt] of Object.entries(INTERRUPTIONS)) {
  test(`a scan that ${interruption} interrupts is continued until all is counted`, async (t) => {
    const github = await afterBurstOf(t, 1000);
    const recover = interrupt(github);
    await runAgain(github);
    assert.notDeepEqual(countsOf(github), { "issues:opened": 1000 });

    recover?.();
    github.repository.openIssue();
    await runHourly(github, 3);

    assert.deepEqual(countsOf(github), { "issues:opened": 1001 });
  });
}

test("a budget that is low in every hour only slows the count", async (t) => {
  const github = await afterBurstOf(t, 1000);

  for (const _ of range(0, 8)) {
    github.clock.advance(HOUR);
    github.budgets.graphql.leave(268);
    assertGreen(await runAction(github));
  }

  assert.deepEqual(countsOf(github), { "issues:opened": 1000 });
});

test("more events than one run may read are all counted, once", async (t) => {
  const github = await afterBurstOf(t, 12_000);

  await runHourly(github, 5);

  assert.deepEqual(countsOf(github), { "issues:opened": 12_000 });
});

test("resets of the branch read do not shorten the search for an old seed", async (t) => {
  const mentions = several(8, 60, { body: "Like #7." });
  const issues = [ledger(), parent(7), ...mentions, seedFor(7, { number: 68 })];
  const github = await repositoryWith(t, [...issues, ...several(69, 400)]);
  github.faults.omit = (item) => item.number === 68;
  github.intercept("repos/get-branch", connectionReset(), { times: 4 });

  assertOutputs(await runAction(github), { spawned: [], backlog: [] });
});

test("5,000 open pull requests and five 502s leave a quarter of the budget", async (t) => {
  const github = await settledRepository(t, several(2, 5000, { pull_request: {} }));
  github.intercept("graphql", serverError(), { times: 5 });

  assertOutputs(await runAction(github), { "review-load": 5000 });
  assertQuarterLeft(github);
});

test("open pull requests are not read into the last quarter of the budget", async (t) => {
  const github = await settledRepository(t, several(2, 5000, { pull_request: {} }));
  github.budgets.graphql.leave(280);

  const run = await runAction(github);

  assertGreen(run);
  assertQuarterLeft(github);
  assert.equal(run.outputs.mode, "CONSOLIDATE");
});

const BROKEN_TIMELINES = {
  errors: (broken) => ({
    failingField: ({ number }, field) => number === broken && field === "timelineItems",
  }),
  "answers 500": (broken) => ({
    fatalField: ({ number }, field) => number === broken && field === "timelineItems",
  }),
  "holds a null": (broken) => ({ nullInTimeline: ({ number }) => number === broken }),
};
for (const [flaw, faultsFor] of Object.entries(BROKEN_TIMELINES)) {
  test(`a pull request whose timeline always ${flaw} is counted, and seeds go on`, async (t) => {
    const github = await settledRepository(t);
    const broken = github.repository.openPull();
    github.repository.close(broken);
    const merged = mergeParent(github);
    Object.assign(github.faults, faultsFor(broken));

    await runHourly(github, 2);

    assert.deepEqual(seededParents(github), [merged]);
    assert.deepEqual(countsOf(github), {
      "pull_request:opened": 2,
      "pull_request:closed": 1,
      "pull_request:merged": 1,
      "push:main": 1,
    });
  });
}

/** No ledger yet, an issue due its label in the middle of the history, and a parent. */
const FIRST_RUN = [
  ...several(1, 200, CLOSED),
  markedIssue({ number: 201 }),
  ...several(202, 200, CLOSED),
  parent(402),
];
const ALL_DONE = { labelled: [201], "ledger-issue": 403, spawned: [404] };

for (const fault of ["failingField", "fatalField"]) {
  test(`an issue that ${fault} keeps from every sweep is skipped and reported`, async (t) => {
    const github = await repositoryWith(t, FIRST_RUN);
    github.faults[fault] = ({ number }, field) => number === 150 && field === "body";

    const run = await runAction(github);

    assertNotices(run, "item-unreadable", 150);
    assertOutputs(run, ALL_DONE);
    assert.deepEqual(sweepPagesOf(await runAfter(HOUR, github)), [], "the sweep has ended");
  });
}

for (const [failure, fault] of Object.entries({ "answer 500": serverError(500), hang: hang() })) {
  test(`where large pages ${failure}, smaller ones do all that is due`, async (t) => {
    const github = await repositoryWith(t, FIRST_RUN);
    github.intercept(
      "graphql",
      onPage(({ size }) => size > 30, fault),
      ALWAYS,
    );

    const run = await runAction(github);

    assertGreen(run);
    assertOutputs(run, ALL_DONE);
  });
}

test("a seed that cannot be read is not presumed absent", async (t) => {
  const github = await repositoryWith(t, [ledger(), parent(7), seedFor(7, { number: 8 })]);
  github.faults.failingField = ({ number }, field) => number === 8 && field === "body";

  await runAction(github);

  assert.deepEqual(seededParents(github), []);
});

test("a ledger that cannot be read is not replaced", async (t) => {
  const github = await repositoryWith(t, [ledger(), parent(7)]);
  github.faults.failingField = ({ number }, field) => number === LEDGER && field === "body";

  const run = await runAction(github);

  assert.equal(run.exitCode, 1);
  assertNoWrites(run);
});

test("after discussions took 300 numbers, two quick runs make one ledger and one seed", async (t) => {
  const github = await repositoryWith(t, [parent(7)]);
  for (const _ of range(0, 300)) github.repository.takeNumber();
  Object.assign(github.faults, { listLag: 8 * MINUTE, hideMentions: true });

  assertGreen(await runAction(github));
  assertGreen(await runAfter(20 * SECOND, github));

  assert.equal(github.repository.issuesLabelled("ace:ledger").length, 1);
  assert.deepEqual(seededParents(github), [7]);
});

test("a seed beyond 300 discussions is found, though its run could not record it", async (t) => {
  const github = await settledRepository(t, [parent(7, { labels: [] })]);
  github.repository.addLabels(7, "growth:spawn");
  github.clock.advance(HOUR);
  for (const _ of range(0, 300)) github.repository.takeNumber();
  Object.assign(github.faults, { listLag: 8 * MINUTE, hideMentions: true });
  const crash = new AbortController();
  github.after("issues/create", () => crash.abort());
  await runAction(github, { signal: crash.signal });

  assertGreen(await runAfter(20 * SECOND, github));
  assert.deepEqual(seededParents(github), [7]);
});

test("strangers' bodies that are built to stall a Markdown parser do not stall the run", async (t) => {
  const body = `${">".repeat(32_000)}a\n${"b\n".repeat(16_000)}<!-- ace_seed -->`;
  const issues = [ledger(), ...several(2, 300, { body }), markedIssue({ number: 302 })];
  const github = await repositoryWith(t, issues);

  // Parsing them all would take a quarter of an hour.
  const run = await runAction(github, { signal: AbortSignal.timeout(2 * MINUTE) });

  assertGreen(run);
  assertOutputs(run, { labelled: [302] });
});

test("a paused run reads a few pages, unless it is asked for more", async (t) => {
  const github = await settledRepository(t, several(2, 3000, CLOSED));
  github.fixture.inputs["dry-run"] = "true";

  const paused = await runAfter(2 * DAY, github);
  const asked = await runAgain(github, { inputs: { "full-scan": "true" } });

  assertGreen(paused);
  assert.ok(paused.requests.length <= 6, `${paused.requests.length} requests were made`);
  assert.ok(sweepPagesOf(asked).length >= 30);
});

for (const [error, clockSkew] of Object.entries({ fast: 6 * MINUTE, slow: -6 * MINUTE })) {
  test(`a runner whose clock is six minutes ${error} does no harm`, async (t) => {
    const github = await settledRepository(t);
    github.repository.openIssue();
    assertGreen(await runAgain(github, { clockSkew }));
    assert.equal(toTimestamp(stateOf(github).updated_at), github.clock.timestamp);

    github.repository.openIssue();

    assertGreen(await runAfter(SECOND, github));
    assert.deepEqual(countsOf(github), { "issues:opened": 2 });
  });
}
