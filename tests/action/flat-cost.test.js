// An ordinary run does not reread closed seeds and served parents, and still misses no change.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SIZES, settledRepository as weightyRepository } from "../bench/repository.js";
import {
  answerFirstTwoTogether,
  assertGreen,
  assertOutcomes,
  assertOutputs,
  BY_OUTSIDER,
  CLOSED,
  comment,
  DAY,
  HOUR,
  mergeParent,
  operationsOf,
  outcomesOf,
  parent,
  range,
  runAction,
  runAfter,
  runAgain,
  runForNewIssue,
  seed,
  seededParents,
  seedFor,
  serve,
  settledRepository,
  several,
} from "../support/index.js";

const MAX_BYTES = 120_000;

function assertOrdinary(run) {
  assertGreen(run);
  assert.deepEqual(operationsOf(run.requests).sort(), [
    "graphql",
    "issues/update",
    "repos/get-branch",
  ]);
}

// The largest size takes several runs to sweep, and is left to the benchmark.
for (const size of SIZES.filter(({ items }) => items <= 10_000)) {
  test(`${size.items} items with ${size.parents} served parents cost 3 requests and 120 kB`, async (t) => {
    const github = await serve(t, weightyRepository(size));
    assertGreen(await runAction(github));
    github.clock.advance(HOUR);

    const run = await runForNewIssue(github);

    assertOrdinary(run);
    const bytes = run.requests.reduce((sum, request) => sum + request.bytes, 0);
    assert.ok(bytes <= MAX_BYTES, `${bytes} bytes were read`);
    assert.ok(outcomesOf(run).finished > 0, "outcomes are included");
  });
}

test("fifty open seeds with long threads cost 3 requests, 2 round trips and 8 points", async (t) => {
  const comments = Array(40).fill(comment("/claim", BY_OUTSIDER));
  const github = await settledRepository(t, several(2, 50, seed(0, { comments })));
  answerFirstTwoTogether(github);

  const run = await runForNewIssue(github);

  assertOrdinary(run);
  assertOutcomes(run, { claimed: range(2, 50) });
  assert.equal(new Set(run.requests.map((request) => request.round)).size, 2);
  assert.ok(run.points <= 8, `${run.points} points were spent`);
});

const SERVED = 250;
const [OLD_PARENT, OTHER_PARENT] = [20, 30];
const seedOf = (parentNumber) => parentNumber + SERVED;
const [OLD_PULL, OLD_ISSUE, OPEN_SEED] = range(2 + 2 * SERVED, 3);
const FILLER = several(OPEN_SEED + 1, 100, { closed_at: "2026-09-01T00:00:00Z" });
const NEXT = OPEN_SEED + FILLER.length + 1;

/** More served parents than two pages hold, all long out of sight of the newest changes. */
function longHistory(t) {
  return settledRepository(t, [
    ...several(2, SERVED, parent()),
    ...range(2, SERVED).map((number) => seedFor(number, { number: seedOf(number), ...CLOSED })),
    parent(OLD_PULL, { labels: [], merged_at: "2021-01-01T00:00:00Z" }),
    { number: OLD_ISSUE, ...CLOSED },
    seed(OPEN_SEED),
    ...FILLER,
  ]);
}

test("a comment on an open seed is ordinary", async (t) => {
  const github = await longHistory(t);
  github.repository.comment(OPEN_SEED, { body: "/claim", ...BY_OUTSIDER });

  const run = await runAgain(github);

  assertOrdinary(run);
  assertOutcomes(run, { claimed: [OPEN_SEED] });
});

test("runs are ordinary again after one that created a seed", async (t) => {
  const github = await longHistory(t);
  mergeParent(github);
  assertOutputs(await runAgain(github), { spawned: [NEXT + 1] });
  await runAfter(HOUR, github);
  github.clock.advance(HOUR);

  assertOrdinary(await runForNewIssue(github));
});

const labelOldPull = (repository) => repository.addLabels(OLD_PULL, "growth:spawn");
const deleteOldSeed = (repository) => repository.delete(seedOf(OLD_PARENT));
const unlabelParent = (repository) => repository.removeLabel(OTHER_PARENT, "growth:spawn");
const labelOldIssue = (repository) => repository.addLabels(OLD_ISSUE, "growth-seed");
const unlabelOldSeed = (repository) => repository.removeLabel(seedOf(OLD_PARENT), "growth-seed");

/** What changes, and the parents that the next run must seed. */
const CHANGES = {
  "a label on a years-old pull request": [[labelOldPull], [OLD_PULL]],
  "an old seed's deletion": [[deleteOldSeed], [OLD_PARENT]],
  "a label that moved between old pull requests": [[unlabelParent, labelOldPull], [OLD_PULL]],
  "a deleted seed beside a newly labelled one": [[deleteOldSeed, labelOldIssue], [OLD_PARENT]],
  "a deleted seed beside a new open one": [
    [deleteOldSeed, (repository) => repository.openIssue({ labels: ["growth-seed"] })],
    [OLD_PARENT],
  ],
  "a deleted seed beside an unlabelled parent": [[deleteOldSeed, unlabelParent], [OLD_PARENT]],
};
for (const [change, [steps, expected]] of Object.entries(CHANGES)) {
  test(`the next run finds ${change}`, async (t) => {
    const github = await longHistory(t);
    for (const step of steps) step(github.repository);

    assertGreen(await runAgain(github));
    assert.deepEqual(seededParents(github), expected);
  });
}

test("the next run mends an old seed whose label moved to another issue", async (t) => {
  const github = await longHistory(t);
  unlabelOldSeed(github.repository);
  labelOldIssue(github.repository);

  assertOutputs(await runAgain(github), { labelled: [seedOf(OLD_PARENT)], spawned: [] });
});

test("the next run notices an old seed that was edited out of serving its parent", async (t) => {
  const github = await longHistory(t);
  github.repository.edit(seedOf(OLD_PARENT), { body: "Withdrawn." });

  const run = await runAgain(github);

  // Whether it is mended depends on whether the ledger still remembers so old a seed.
  const isMended = /spawned-from/.test(github.repository.item(seedOf(OLD_PARENT)).body);
  assertGreen(run);
  assertOutputs(run, { spawned: [], backlog: isMended ? [] : [OLD_PARENT] });
});

test("a change that neither totals nor timestamps show is found within a day", async (t) => {
  const github = await longHistory(t);
  const { repository } = github;
  repository.editSilently(OLD_PULL, { labels: repository.item(OTHER_PARENT).labels });
  repository.editSilently(OTHER_PARENT, { labels: [] });

  assertGreen(await runAfter(DAY, github));
  assert.deepEqual(seededParents(github), [OLD_PULL]);
});

test("a create rests on a full read, so an old seed that names a new parent serves it", async (t) => {
  const github = await longHistory(t);
  const { repository } = github;
  const { body } = repository.item(seedOf(OLD_PARENT));
  repository.editSilently(seedOf(OLD_PARENT), { body: `${body}\nspawned-from:pr-${OLD_PULL}` });
  labelOldPull(repository);

  assertOutputs(await runAgain(github), { spawned: [], backlog: [] });
});
