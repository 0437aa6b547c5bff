// Each event is counted once, whichever runs were dropped, delayed, reordered or repeated.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  ACTIONS_BOT,
  ago,
  assertClose,
  assertGreen,
  assertOutputs,
  BY_ACE,
  BY_OUTSIDER,
  by,
  countsOf,
  DAY,
  DISPATCH,
  editState,
  FORK,
  HOUR,
  LEDGER,
  ledger,
  ledgerOf,
  MINUTE,
  parent,
  pushTrigger,
  range,
  repositoryWith,
  runAction,
  runAfter,
  runAgain,
  SECOND,
  STAR,
  seededParents,
  settledRepository,
  stateOf,
  triggerFor,
} from "../support/index.js";

/** A little of everything, a minute apart. After each event, `report` gets its trigger. */
async function burst(github, report = () => {}) {
  const { repository } = github;
  const [issue, merged, abandoned] = [2, 3, 4];
  const steps = [
    [() => repository.openIssue(), () => triggerFor(github, "opened", issue)],
    [() => repository.openPull(), () => triggerFor(github, "opened", merged)],
    [() => repository.openPull(), () => triggerFor(github, "opened", abandoned)],
    [() => repository.close(issue), () => triggerFor(github, "closed", issue)],
    [() => repository.merge(merged), () => triggerFor(github, "closed", merged)],
    [() => {}, () => pushTrigger(repository.head.oid)],
    [() => repository.close(abandoned), () => triggerFor(github, "closed", abandoned)],
    [() => repository.stars++, () => STAR],
    [() => repository.stars++, () => STAR],
    [() => repository.forks++, () => FORK],
  ];
  for (const [act, trigger] of steps) {
    github.clock.advance(MINUTE);
    act();
    await report(trigger());
  }
}

const BURST_COUNTS = {
  "issues:opened": 1,
  "issues:closed": 1,
  "pull_request:opened": 2,
  "pull_request:merged": 1,
  "pull_request:closed": 1,
  "push:main": 1,
  "watch:star": 2,
  "fork:created": 1,
};

test("when every run executes, each event counts once", async (t) => {
  const github = await settledRepository(t);

  await burst(github, (trigger) => runAction(github, { trigger }));

  assert.deepEqual(countsOf(github), BURST_COUNTS);
  assert.equal(stateOf(github).total_events, 10);
});

test("when every run is dropped, one schedule reaches the same counts", async (t) => {
  const github = await settledRepository(t);
  await burst(github);

  assertGreen(await runAfter(HOUR, github));
  assert.deepEqual(countsOf(github), BURST_COUNTS);
});

test("runs that come late and in reverse order count nothing twice", async (t) => {
  const github = await settledRepository(t);
  const triggers = [];
  await burst(github, (trigger) => triggers.unshift(trigger));

  for (const trigger of triggers) await runAfter(10 * MINUTE, github, { trigger });

  assert.deepEqual(countsOf(github), BURST_COUNTS);
});

test("re-runs weeks later count nothing twice", async (t) => {
  const github = await settledRepository(t);
  const triggers = [];
  await burst(github, (trigger) => triggers.push(trigger));
  await runAgain(github);

  for (const trigger of triggers) {
    await runAfter(2 * DAY, github, { trigger: { ...trigger, attempt: 2 } });
  }

  assert.deepEqual(countsOf(github), BURST_COUNTS);
});

test("a recovered event has decayed from its own time", async (t) => {
  const github = await settledRepository(t, [{ number: 2 }]);
  github.repository.close(2);

  assertGreen(await runAfter(10 * DAY, github));
  assertClose(stateOf(github).credit, (1.1 / (1 + Math.exp(-4))) * Math.exp(-0.035 * 10));
});

test("a new ledger starts now, and earns nothing from the past", async (t) => {
  const issues = [{ number: 1, created_at: ago(MINUTE) }];
  const github = await repositoryWith(t, issues, { repository: { stars: 500, forks: 40 } });

  await runAction(github);
  await runAgain(github);

  assert.deepEqual(countsOf(github), {});
});

test("starring again after unstarring earns nothing", async (t) => {
  const github = await settledRepository(t, [], { repository: { stars: 10 } });

  github.repository.stars = 9;
  await runAgain(github);
  github.repository.stars = 10;
  await runAgain(github, { trigger: STAR });

  assert.deepEqual(countsOf(github), {});
});

test("a push to another branch is not push:main, and does not borrow its protection", async (t) => {
  const github = await repositoryWith(t, [ledger(), parent(7)]);

  assertGreen(await runAction(github, { trigger: pushTrigger("a".repeat(40), "feature") }));

  assert.equal(countsOf(github)["push:main"], undefined);
  assert.deepEqual(seededParents(github), [7]);
});

test("what github-actions opens, merges or pushes earns nothing", async (t) => {
  const github = await settledRepository(t);
  const { repository } = github;
  repository.openIssue(BY_ACE);
  repository.merge(repository.openPull(BY_ACE), ACTIONS_BOT);
  await runAgain(github);
  repository.push("a".repeat(40), ACTIONS_BOT);
  await runAgain(github);

  assert.deepEqual(countsOf(github), {});
});

test("under an App token, the run that ACE's own seed starts earns nothing", async (t) => {
  const github = await repositoryWith(t, [ledger(), parent(7)]);
  github.viewer.login = "growth-app[bot]";
  assertOutputs(await runAction(github), { spawned: [8] });

  await runAgain(github, { trigger: triggerFor(github, "opened", 8) });

  assert.deepEqual(countsOf(github), {});
});

test("taking over from the inline workflow, going back and taking over again counts once", async (t) => {
  const github = await repositoryWith(t, [ledger()], { repository: { stars: 7 } });
  const { repository, clock } = github;
  const inlineRun = (key) => {
    clock.advance(10 * SECOND);
    editState(github, (state) => {
      state.counts[key] = (state.counts[key] ?? 0) + 1;
      state.total_events += 1;
      state.updated_at = new Date(clock.now).toISOString();
    });
  };

  for (const _ of ["take over", "take over again"]) {
    repository.openIssue();
    inlineRun("issues:opened");
    repository.stars++;
    inlineRun("watch:star");
    clock.advance(MINUTE);
    repository.openIssue();
    assertGreen(await runAgain(github));
    clock.advance(MINUTE);
  }

  assert.deepEqual(countsOf(github), { "issues:opened": 4, "watch:star": 2 });
});

test("a burst of 5,000 events is counted once, in a state block under 20 kB", async (t) => {
  const github = await settledRepository(t);
  for (const _ of range(0, 5000)) {
    github.clock.advance(100);
    github.repository.openIssue();
  }

  await runAgain(github);
  const { body } = ledgerOf(github);
  await runAgain(github);

  assert.ok(body.length - body.indexOf("<!-- ACE_STATE\n") < 20_000);
  assert.deepEqual(countsOf(github), { "issues:opened": 5000 });
});

test("Dependabot's merges, a stale bot and the Run workflow button earn nothing", async (t) => {
  const github = await settledRepository(t);
  const { repository } = github;

  for (const _ of range(0, 2)) {
    const update = repository.openPull(by("dependabot[bot]"));
    repository.merge(update, "maintainer");
    await runAgain(github, { trigger: pushTrigger(repository.head.oid) });
    repository.close(LEDGER, "stale[bot]");
    await runAgain(github, { trigger: triggerFor(github, "closed", LEDGER) });
    assertGreen(await runAfter(DAY, github, { trigger: DISPATCH }));
  }

  const { credit, counts, total_events: events } = stateOf(github);
  assert.deepEqual({ credit, counts, events }, { credit: 0, counts: {}, events: 0 });
});

test("a person's close of the ledger earns nothing, nor does a bot's close of an issue", async (t) => {
  const github = await settledRepository(t, [{ number: 2 }]);
  github.repository.close(LEDGER);
  github.repository.close(2, "stale[bot]");

  assertGreen(await runAgain(github));
  assert.deepEqual(countsOf(github), {});
});

test("a person's pull request counts when another bot merges it", async (t) => {
  const github = await settledRepository(t, [{ number: 2, pull_request: {} }]);
  github.repository.merge(2, "merge-queue[bot]");

  assertGreen(await runAgain(github));
  assert.equal(countsOf(github)["pull_request:merged"], 1);
});

test("a stranger's copy of a generated seed counts as opened", async (t) => {
  const github = await settledRepository(t, [parent(7)]);
  const { title, body } = github.repository.item(8);
  github.repository.openIssue({ title, body, ...BY_OUTSIDER });

  assertGreen(await runAgain(github));
  assert.deepEqual(countsOf(github), { "issues:opened": 1 });
});
