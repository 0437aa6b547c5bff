// A backlog takes one tick, and `max-open-seeds` holds seeds back. Both feed one queue.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  approvalBoxOf,
  assertFails,
  assertGreen,
  assertMentions,
  assertNoWrites,
  assertOutputs,
  assertRefuses,
  BY_MAINTAINER,
  dashboardOf,
  editLedger,
  HOUR,
  LEDGER,
  ledger,
  loseRecovery,
  MINUTE,
  mergeParent,
  parent,
  range,
  repositoryWith,
  runAction,
  runAfter,
  runAgain,
  STAR,
  seed,
  seededParents,
  settledRepository,
  several,
  tickApprovalBox,
} from "../support/index.js";

/** A repository whose run has just refused this many parents, numbered from 2. */
async function refusedBacklog(t, size, settings) {
  const github = await repositoryWith(t, [ledger(), ...several(2, size, parent())], settings);
  assertFails(await runAction(github), "backlog-too-large");
  return github;
}

/** The parents that one more run seeds. It must pass. */
async function seededByNextRun(github, options) {
  const earlier = seededParents(github).length;
  assertGreen(await runAfter(HOUR, github, options));
  return seededParents(github).slice(earlier);
}

function parentsInBox(github) {
  return [...approvalBoxOf(github).matchAll(/#(\d+)/g)].map(([, number]) => Number(number));
}

function closeSeeds({ repository }, count) {
  const open = repository.issuesLabelled("growth-seed").filter(({ state }) => state === "open");
  for (const { number } of open.slice(0, count)) repository.close(number);
}

test("the refusal leads with the box, and links to the ledger", async (t) => {
  const github = await refusedBacklog(t, 6);

  const run = await runAgain(github);

  const link = `${github.serverUrl}/example/project/issues/${LEDGER}`;
  assertRefuses(run, "backlog-too-large", /help: .*\bbox\b/, link);
  assert.deepEqual(parentsInBox(github), range(2, 6));
});

for (const [size, hasBox] of [
  [4, false],
  [5, true],
  [20, true],
  [21, false],
]) {
  test(`a backlog of ${size} has ${hasBox ? "a" : "no"} box`, async (t) => {
    const inputs = { "actuation-enabled": "false" };
    const github = await settledRepository(t, several(2, size, parent()), { inputs });

    assert.equal(approvalBoxOf(github) !== undefined, hasBox);
  });
}

test("one tick serves the backlog in merge order, four seeds a run", async (t) => {
  const mergedFirst = parent(11, { merged_at: "2026-01-01T00:00:00Z" });
  const github = await repositoryWith(t, [ledger(), ...several(2, 9, parent()), mergedFirst]);
  await runAction(github);
  tickApprovalBox(github);

  assert.deepEqual(await seededByNextRun(github), [11, 2, 3, 4]);
  assert.equal(approvalBoxOf(github), undefined);
  assert.deepEqual(await seededByNextRun(github), [5, 6, 7, 8]);
  assert.deepEqual(await seededByNextRun(github), [9, 10]);
  assertNoWrites(await runAgain(github));
});

test("a tick that was saved in a browser counts", async (t) => {
  const github = await refusedBacklog(t, 5);
  tickApprovalBox(github);
  editLedger(github, (body) => body.replace("- [x]", "- [X]").replaceAll("\n", "\r\n"));

  assert.deepEqual(await seededByNextRun(github), [2, 3, 4, 5]);
});

test("a tick approves only the parents that the box named", async (t) => {
  const github = await refusedBacklog(t, 5);
  tickApprovalBox(github);
  const later = range(0, 5).map(() => mergeParent(github));

  for (const _ of range(0, 3)) assertFails(await runAfter(HOUR, github), "backlog-too-large");

  assert.deepEqual(parentsInBox(github), later);
  assertMentions(approvalBoxOf(github), "- [ ]");
  assert.ok(seededParents(github).every((number) => !later.includes(number)));
});

test("a run makes four seeds in all, queued and new together", async (t) => {
  const github = await refusedBacklog(t, 6);
  tickApprovalBox(github);
  await runAgain(github);
  const later = range(0, 3).map(() => mergeParent(github));

  assert.deepEqual(await seededByNextRun(github), [6, 7, later[0], later[1]]);
  assert.deepEqual(await seededByNextRun(github), [later[2]]);
});

test("no other box counts, not even a copy of ours in the notes", async (t) => {
  const github = await refusedBacklog(t, 5);
  const copy = approvalBoxOf(github).replace("[ ]", "[x]");
  editLedger(github, (body) => `- [x] Approve #2, #3, #4, #5, #6\n${copy}\n\n${body}`);
  github.repository.comment(LEDGER, { body: copy, ...BY_MAINTAINER });

  assertFails(await runAgain(github), "backlog-too-large");
  assert.deepEqual(seededParents(github), []);
});

test("a tick does not open the gate, and is kept until the gate opens", async (t) => {
  const github = await refusedBacklog(t, 5);
  tickApprovalBox(github);

  assert.deepEqual(await seededByNextRun(github, { inputs: { "actuation-enabled": "" } }), []);
  assert.deepEqual(await seededByNextRun(github), [2, 3, 4, 5]);
});

test("a tick that a lagging list does not show yet is not overwritten", async (t) => {
  const github = await refusedBacklog(t, 5);
  github.clock.advance(HOUR);
  github.faults.listLag = 8 * MINUTE;
  tickApprovalBox(github);
  github.repository.stars++;

  await runAgain(github, { trigger: STAR });
  await runAfter(HOUR, github);
  await runAfter(HOUR, github);

  assert.deepEqual(seededParents(github), range(2, 5));
});

test("a parent that loses its label leaves the queue", async (t) => {
  const github = await refusedBacklog(t, 6);
  tickApprovalBox(github);
  await runAgain(github);
  github.repository.removeLabel(6, "growth:spawn");

  assert.deepEqual(await seededByNextRun(github), [7]);
});

test("when the queue is lost, its parents are new again", async (t) => {
  const github = await refusedBacklog(t, 10);
  tickApprovalBox(github);
  await runAgain(github);
  loseRecovery(github);

  assertFails(await runAgain(github), "backlog-too-large");
  assert.deepEqual(parentsInBox(github), range(6, 6));
});

test("max-open-seeds fills the room that there is, and serves the rest as seeds close", async (t) => {
  const issues = [ledger(), ...several(2, 4, parent()), seed(6)];
  const github = await repositoryWith(t, issues, { inputs: { "max-open-seeds": "2" } });

  assertOutputs(await runAction(github), { spawned: [7], backlog: [3, 4, 5] });
  assertMentions(dashboardOf(github), /Queued.*#3, #4, #5\b/);
  assertNoWrites(await runAfter(HOUR, github));

  closeSeeds(github, 2);
  assert.deepEqual(await seededByNextRun(github), [3, 4]);
});

test("twelve merges an hour apart stay within the limit, and no run fails", async (t) => {
  const github = await settledRepository(t, [], { inputs: { "max-open-seeds": "3" } });
  const parents = [];
  for (const _ of range(0, 12)) {
    parents.push(mergeParent(github));
    assertGreen(await runAfter(HOUR, github));
  }
  assert.deepEqual(seededParents(github), parents.slice(0, 3));

  const unlimited = { inputs: { "max-open-seeds": "" } };
  assert.deepEqual(await seededByNextRun(github, unlimited), parents.slice(3, 7));
});

test("max-open-seeds does not let five new parents past the cap", async (t) => {
  const github = await refusedBacklog(t, 5, { inputs: { "max-open-seeds": "2" } });
  assert.deepEqual(seededParents(github), []);

  tickApprovalBox(github);

  assert.deepEqual(await seededByNextRun(github), [2, 3]);
});

test("the queue holds a hundred, and the parents beyond stay new", async (t) => {
  const github = await settledRepository(t, [seed(2)], { inputs: { "max-open-seeds": "1" } });
  for (const _ of range(0, 5)) {
    for (const _ of range(0, 20)) mergeParent(github);
    await runAgain(github);
    tickApprovalBox(github);
    assertGreen(await runAgain(github));
  }

  for (const _ of range(0, 4)) mergeParent(github);
  assertGreen(await runAgain(github));
  mergeParent(github);

  assertFails(await runAgain(github), "backlog-too-large");
});
