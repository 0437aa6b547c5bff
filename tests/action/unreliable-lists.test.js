// Lists lag and omit, so absence from one never justifies a write.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  ACTIONS_BOT,
  assertFails,
  assertGreen,
  assertOutputs,
  assertRefuses,
  CLOSED,
  countsOf,
  DAY,
  DISPATCH,
  HOUR,
  isSeed,
  LEDGER,
  ledger,
  MINUTE,
  markedIssue,
  mergeParent,
  parent,
  range,
  repositoryWith,
  runAction,
  runAfter,
  runAgain,
  SECOND,
  seededParents,
  seedFor,
  settledRepository,
  several,
  triggerFor,
} from "../support/index.js";

const isFiltered = (query) => Boolean(query.anyLabel);
const isOfIssues = (query) => query.kind === "issues";

/** Ways in which the lists can hide an issue that exists, by number. */
const BLIND_SPOTS = {
  "every list omits": (number) => ({ omit: (item) => item.number === number }),
  "filtered lists omit": (number) => ({
    omit: (item, query) => item.number === number && isFiltered(query),
  }),
  "an empty page hides": () => ({ emptyPage: (query) => isOfIssues(query) && isFiltered(query) }),
};

for (const [blindSpot, faultsFor] of Object.entries(BLIND_SPOTS)) {
  test(`an old seed that ${blindSpot} is not made again`, async (t) => {
    const issues = [ledger(), parent(7), seedFor(7, { number: 8 }), ...several(9, 400, CLOSED)];
    const github = await repositoryWith(t, issues);
    Object.assign(github.faults, faultsFor(8));

    assertGreen(await runAction(github));
    assert.deepEqual(seededParents(github), []);
  });

  test(`a ledger that ${blindSpot} is not made again`, async (t) => {
    const github = await repositoryWith(t, [ledger(), ...several(2, 5)]);
    Object.assign(github.faults, faultsFor(LEDGER));

    const run = await runAction(github);

    assertGreen(run);
    assertOutputs(run, { "ledger-issue": LEDGER });
  });
}

test("five old seeds that the lists omit cause no false refusal", async (t) => {
  const seeds = range(2, 5).map((number) => seedFor(number, { number: number + 5 }));
  const issues = [ledger(), ...several(2, 5, parent()), ...seeds, ...several(12, 400, CLOSED)];
  const github = await repositoryWith(t, issues);
  github.faults.omit = (item) => isSeed(github, item.number);

  const run = await runAction(github);

  assertGreen(run);
  assertOutputs(run, { spawned: [], backlog: [] });
});

test("a seed is found behind hundreds of other mentions of its parent", async (t) => {
  const mentions = several(8, 250, { body: "Like #7." });
  const issues = [ledger(), parent(7), ...mentions, seedFor(7, { number: 258 })];
  const github = await repositoryWith(t, [...issues, ...several(259, 400)]);
  github.faults.omit = (item) => item.number === 258;

  assertOutputs(await runAction(github), { spawned: [] });
});

for (const [lag, milliseconds] of [
  ["listLag", 8 * MINUTE],
  ["filteredListLag", 3 * DAY],
]) {
  test(`runs in quick succession make one ledger and one seed under ${lag}`, async (t) => {
    const github = await repositoryWith(t, [parent(7)]);
    github.faults[lag] = milliseconds;

    for (const pause of [0, SECOND, MINUTE, HOUR]) assertGreen(await runAfter(pause, github));

    assert.equal(github.repository.issuesLabelled("ace:ledger").length, 1);
    assert.deepEqual(seededParents(github), [7]);
  });
}

test("a new seed is found beyond many numbers that no list shows yet", async (t) => {
  const github = await settledRepository(t, [parent(7, { labels: [] })]);
  github.repository.addLabels(7, "growth:spawn");
  github.clock.advance(HOUR);
  github.faults.listLag = 8 * MINUTE;
  for (const _ of range(0, 40)) github.repository.openIssue();
  github.repository.takeNumber();
  // It does not mention its parent, so it can be found only by its number.
  github.repository.openIssue(seedFor(7, { body: "spawned-from:pr-7" }));

  assertOutputs(await runAction(github), { spawned: [] });
});

test("a parent that a stale list still shows with its label gets no seed", async (t) => {
  const github = await repositoryWith(t, [ledger(), parent(7)]);
  github.faults.listLag = 8 * MINUTE;
  github.repository.removeLabel(7, "growth:spawn");

  assertOutputs(await runAgain(github), { spawned: [] });
});

test("an issue that the lists show ten minutes late is labelled and counted once", async (t) => {
  const github = await settledRepository(t);
  github.faults.listLag = 10 * MINUTE;
  const late = github.repository.openIssue(markedIssue());

  await runAfter(9 * MINUTE, github, { trigger: { event: "issue_comment" } });
  assert.ok(!isSeed(github, late));
  await runAfter(HOUR, github);

  assert.ok(isSeed(github, late));
  assert.equal(countsOf(github)["issues:opened"], 1);
});

test("the issue that started the run is handled before any list shows it", async (t) => {
  const github = await settledRepository(t);
  github.faults.listLag = 8 * MINUTE;
  const number = github.repository.openIssue(markedIssue());

  const run = await runAction(github, { trigger: triggerFor(github, "opened", number) });
  await runAfter(10 * MINUTE, github);

  assertOutputs(run, { labelled: [number] });
  assert.deepEqual(countsOf(github), { "issues:opened": 1 });
});

test("a ledger that the lists show out of date counts each issue and star once", async (t) => {
  const github = await settledRepository(t);
  github.faults.listLag = 8 * MINUTE;

  for (const _ of range(0, 4)) {
    const trigger = triggerFor(github, "opened", github.repository.openIssue());
    github.repository.stars++;
    await runAfter(3 * MINUTE, github, { trigger });
  }
  await runAfter(HOUR, github);

  assert.deepEqual(countsOf(github), { "issues:opened": 4, "watch:star": 4 });
});

test("a ledger that the lists show out of date loses no update", async (t) => {
  const github = await settledRepository(t);
  github.faults.listLag = 8 * MINUTE;

  for (const commit of ["a".repeat(40), "b".repeat(40)]) {
    github.repository.push(commit);
    await runAgain(github, { trigger: DISPATCH });
  }

  assert.deepEqual(countsOf(github), { "push:main": 2 });
});

test("a run whose own issue was transferred meanwhile goes on", async (t) => {
  const github = await repositoryWith(t, [ledger(), parent(7), markedIssue({ number: 8 })]);
  const trigger = triggerFor(github, "opened", 8);
  github.repository.transfer(8);

  const run = await runAction(github, { trigger });

  assertGreen(run);
  assertOutputs(run, { labelled: [], spawned: [9] });
});

test("when every list of issues comes back empty, neither ledger nor seed is made again", async (t) => {
  const issues = [ledger(), parent(7), seedFor(7, { number: 8 }), ...several(9, 400)];
  const github = await repositoryWith(t, issues);
  github.faults.emptyPage = isOfIssues;

  assertOutputs(await runAction(github), { "ledger-issue": LEDGER, spawned: [] });
});

test("a ledger that is not found behind empty pages is not presumed absent", async (t) => {
  const issues = [...several(1, 2500), ledger({ number: 2501 }), ...several(2502, 2500)];
  const github = await repositoryWith(t, issues);
  github.faults.emptyPage = isOfIssues;

  assertRefuses(await runAction(github), "lists-inconsistent");
});

test("the watermark does not pass issues that an empty page hid", async (t) => {
  const github = await settledRepository(t);
  const hidden = github.repository.openIssue(markedIssue());
  github.faults.emptyPage = (query) => query.orderBy === "updatedAt";
  await runAfter(HOUR, github, { trigger: { event: "issue_comment" } });

  github.faults.emptyPage = null;
  await runAfter(HOUR, github);

  assert.ok(isSeed(github, hidden));
  assert.equal(countsOf(github)["issues:opened"], 1);
});

test("a fifth parent that no list shows yet still stops the other four", async (t) => {
  const github = await settledRepository(t);
  for (const _ of range(0, 4)) mergeParent(github);
  github.clock.advance(10 * MINUTE);
  github.faults.listLag = 8 * MINUTE;
  mergeParent(github);

  assertFails(await runAction(github), "backlog-too-large");
  assert.deepEqual(seededParents(github), []);
});

test("a closed ledger that the filtered list omits is reopened, not replaced", async (t) => {
  const github = await settledRepository(t, several(2, 400));
  github.repository.close(LEDGER, ACTIONS_BOT);
  github.faults.omit = (item, query) => item.number === LEDGER && isFiltered(query);

  assertOutputs(await runAgain(github), { "ledger-issue": LEDGER });
});
