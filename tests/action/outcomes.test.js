// What became of the seeds: the funnel, who came back, the bounds, and what it costs to know.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  ago,
  assertMentions,
  assertNotices,
  assertNoWrites,
  assertOutcomes,
  assertOutputs,
  BY_MAINTAINER,
  BY_OUTSIDER,
  by,
  comment,
  DAY,
  dashboardOf,
  HOUR,
  ledger,
  loseRecovery,
  markedIssue,
  mergedPull,
  outcomesOf,
  parent,
  range,
  repositoryWith,
  runAction,
  runAfter,
  runAgain,
  sectionOf,
  seed,
  settledRepository,
  several,
} from "../support/index.js";

/** A seed, and the pull request that closed it `age` ago, which has the next number. */
function finishedBy(author, number, age) {
  const closing = { closed_at: ago(age), closing_pull_requests: [number + 1] };
  return [
    seed(number, { created_at: ago(age + 10 * DAY), ...closing }),
    mergedPull(number + 1, author, age),
  ];
}

const WAITING = seed(2, { comments: [comment("Where do I start?", BY_OUTSIDER, 3 * DAY)] });
const STALLED = seed(3, {
  created_at: ago(40 * DAY),
  assignees: [{ login: "newcomer" }],
  assigned_at: ago(28 * DAY),
});
const UNTOUCHED = seed(4, { created_at: ago(40 * DAY) });

/** A seed's life, as steps a day apart. */
function lifeOfSeed({ repository }) {
  const [issue, pull, laterPull] = [2, 3, 4];
  return [
    [() => repository.openIssue(markedIssue()), { available: [issue] }],
    [() => repository.comment(issue, { body: "/claim", ...BY_OUTSIDER }), { claimed: [issue] }],
    [() => repository.link(repository.openPull(BY_OUTSIDER), issue), { in_review: [issue] }],
    [() => repository.merge(pull), { in_review: [], finished_by_outsiders: 1, came_back: 0 }],
    [() => repository.openPull(BY_OUTSIDER), { came_back: 0 }],
    [() => repository.merge(laterPull), { finished: 1, came_back: 1 }],
  ];
}

test("a seed is followed from its claim to its author's return", async (t) => {
  const github = await settledRepository(t);

  for (const [act, expected] of lifeOfSeed(github)) {
    act();
    assertOutcomes(await runAfter(DAY, github), expected);
  }
});

test("the outcomes are the same when every run was dropped, and after recovery is lost", async (t) => {
  const [watched, unwatched] = [await settledRepository(t), await settledRepository(t)];
  let expected;
  for (const [act] of lifeOfSeed(watched)) {
    act();
    expected = outcomesOf(await runAfter(DAY, watched));
  }
  for (const [act] of lifeOfSeed(unwatched)) {
    act();
    unwatched.clock.advance(DAY);
  }

  assertOutcomes(await runAction(unwatched), expected);
  loseRecovery(watched);
  assertOutcomes(await runAgain(watched), expected);
  assert.equal(sectionOf(watched, "Is it working?"), sectionOf(unwatched, "Is it working?"));
});

test("a link that moves no timestamp is seen by the next run", async (t) => {
  const github = await settledRepository(t, [seed(2), { number: 3, pull_request: {} }]);
  github.repository.link(3, 2);

  assertOutcomes(await runAgain(github), { available: [], in_review: [2] });
});

test("a finished seed that is reopened, or deleted, leaves the totals at once", async (t) => {
  const finished = [...finishedBy(BY_OUTSIDER, 2, DAY), ...finishedBy(BY_OUTSIDER, 4, 2 * DAY)];
  const github = await settledRepository(t, finished);

  github.repository.reopen(2);
  assertOutcomes(await runAgain(github), { available: [2], finished: 1 });

  github.repository.delete(4);
  assertOutcomes(await runAfter(HOUR, github), { finished: 0 });
});

test("came back counts each outsider once, and only for a later merge", async (t) => {
  const [twice, once, earlier, member] = [by("a"), by("b"), by("c"), by("d", "MEMBER")];
  const github = await repositoryWith(t, [
    ledger(),
    ...finishedBy(twice, 2, 20 * DAY),
    ...finishedBy(twice, 4, 15 * DAY),
    mergedPull(6, twice, 10 * DAY),
    ...finishedBy(once, 7, 20 * DAY),
    { number: 9, ...once, pull_request: {}, closed_at: ago(DAY) },
    mergedPull(10, earlier, 30 * DAY),
    ...finishedBy(earlier, 11, 20 * DAY),
    ...finishedBy(member, 13, 20 * DAY),
    mergedPull(15, member, DAY),
    mergedPull(16, by("never-took-a-seed"), DAY),
  ]);

  assertOutcomes(await runAction(github), { finished: 5, finished_by_outsiders: 4, came_back: 1 });
});

test("came back is null when there are too many merges to look through", async (t) => {
  const others = several(4, 3100, mergedPull(0, BY_MAINTAINER, DAY));
  const github = await repositoryWith(t, [
    ledger(),
    ...finishedBy(BY_OUTSIDER, 2, 9 * DAY),
    ...others,
  ]);

  assertOutcomes(await runAction(github), { finished_by_outsiders: 1, came_back: null });
});

test("the ledger gives the median days to a claim and to a finish", async (t) => {
  const took = (number, toClaim, toFinish) =>
    seed(number, {
      created_at: ago(50 * DAY),
      comments: [comment("/claim", BY_OUTSIDER, (50 - toClaim) * DAY)],
      closed_at: ago((50 - toFinish) * DAY),
    });

  const github = await settledRepository(t, [took(2, 1, 11), took(3, 7, 13), took(4, 30, 45)]);

  assertMentions(sectionOf(github, "Is it working?"), /\b7(\.0)? days/, /\b13(\.0)? days/);
});

test("the totals cover the hundred most recently closed seeds", async (t) => {
  const dropped = several(2, 100, seed(0, { closed_at: ago(DAY), state_reason: "not_planned" }));
  // These were closed first, though they have the higher numbers and changed last.
  const earlier = { closed_at: ago(5 * DAY), updated_at: ago(HOUR), closed_by_commit: true };
  const github = await repositoryWith(t, [
    ledger(),
    ...dropped,
    ...several(102, 30, seed(0, earlier)),
  ]);

  assertOutcomes(await runAction(github), { dropped: 100, finished: 0 });
});

test("past a hundred open seeds, the ledger says that it shows only some", async (t) => {
  const github = await repositoryWith(t, [ledger(), ...several(2, 130, seed())]);

  assert.equal(outcomesOf(await runAction(github)).available.length, 100);
  assertMentions(sectionOf(github, "Open seeds"), /\b130\b/, /\b100\b/);
});

test("past fifty comments, the ledger says that it read only the last", async (t) => {
  const comments = Array(51).fill(comment("Me too.", BY_OUTSIDER));
  const github = await settledRepository(t, [seed(2, { comments })]);

  assertMentions(dashboardOf(github), /\b50 comments/);
});

test("the ledger and the summary name the seeds that need a maintainer", async (t) => {
  const github = await repositoryWith(t, [ledger(), WAITING, STALLED, UNTOUCHED, seed(5)]);

  const { summary } = await runAction(github);

  assertMentions(sectionOf(github, "Needs you"), 2, 3, 4);
  assert.doesNotMatch(sectionOf(github, "Needs you"), /#5\b/);
  assertMentions(summary, 2, 3, 4, 5, /reply/i, /stalled/i, /untouched/i);
});

test("no visitor's name or words enter anything that is written", async (t) => {
  const visitor = by("canary-author");
  const comments = [comment("/claim canary-comment", visitor, 3 * DAY)];
  const github = await repositoryWith(t, [
    ledger(),
    seed(2, { title: "canary-title", comments, assignees: [visitor.user] }),
    ...finishedBy(visitor, 3, 9 * DAY),
    mergedPull(5, visitor, DAY),
  ]);

  const run = await runAction(github);

  assertOutcomes(run, { claimed: [2], came_back: 1 });
  assert.doesNotMatch(JSON.stringify([run.writes[0].body, run.summary, run.log]), /canary/);
});

test("ages do not make a quiet hour write", async (t) => {
  const lateInTheDay = seed(5, { created_at: ago(40 * DAY + 18 * HOUR) });
  const github = await settledRepository(t, [WAITING, STALLED, UNTOUCHED, lateInTheDay]);

  for (const _ of range(0, 7)) assertNoWrites(await runAfter(3 * HOUR, github));
});

test("a seed that comes to need a reply is shown so by the next run", async (t) => {
  const asked = seed(2, { comments: [comment("Where do I start?", BY_OUTSIDER, 46 * HOUR)] });
  const github = await settledRepository(t, [asked]);

  assertOutcomes(await runAfter(2 * HOUR, github), { needs_reply: [2] });
  assertMentions(sectionOf(github, "Needs you"), 2);
});

const FAILURES = {
  "lacks closedByPullRequestsReferences": { lackedFields: ["closedByPullRequestsReferences"] },
  "lacks stateReason": { lackedFields: ["stateReason"] },
  "refuses comments' isMinimized": { refusedFields: ["isMinimized"] },
  "refuses assignees": { refusedFields: ["assignees"] },
};
for (const [failure, faults] of Object.entries(FAILURES)) {
  test(`where GitHub ${failure}, seeds and ledger go on`, async (t) => {
    const issues = [
      WAITING,
      ...finishedBy(BY_OUTSIDER, 3, DAY),
      parent(7),
      markedIssue({ number: 8 }),
    ];
    const github = await repositoryWith(t, issues);
    Object.assign(github.faults, faults);

    const run = await runAction(github);

    assertNotices(run, "outcomes-stale");
    assertOutputs(run, { labelled: [8], "ledger-issue": 9, spawned: [10], outcomes: null });
  });
}

test("a seed whose thread always answers 500 is skipped, and the others are shown", async (t) => {
  const github = await repositoryWith(t, [ledger(), seed(2), seed(3), parent(7)]);
  github.faults.fatalField = ({ number }, field) => number === 2 && field === "assignees";

  const run = await runAction(github);

  assertNotices(run, "item-unreadable", 2);
  assertOutputs(run, { spawned: [8] });
  assertOutcomes(run, { available: [3, 8] });
});

test("outcomes that cannot be read stay as they were, with their date, until they can", async (t) => {
  const github = await settledRepository(t, [seed(2)]);
  github.repository.assign(2, "newcomer");
  github.faults.refusedFields = ["assignees"];

  const run = await runAfter(3 * DAY, github);

  assertNotices(run, "outcomes-stale");
  assertOutcomes(run, { available: [2], claimed: [] });
  assertMentions(dashboardOf(github), "2027-01-02");
  assertNoWrites(await runAfter(HOUR, github));

  github.faults.refusedFields = [];
  assertOutcomes(await runAfter(HOUR, github), { available: [], claimed: [2] });
  assert.doesNotMatch(dashboardOf(github), /2027-01-02/);
});
