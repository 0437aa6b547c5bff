// A runner can die at any moment. Whatever it had written, the next run finishes the job.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  ago,
  assertGreen,
  assertOutputs,
  countsOf,
  HOUR,
  isSeed,
  ledger,
  MINUTE,
  markedIssue,
  parent,
  range,
  repositoryWith,
  runAction,
  runAfter,
  SECOND,
  seededParents,
} from "../support/index.js";

const WORK = [parent(2), parent(3), markedIssue({ number: 4 }), markedIssue({ number: 5 })];
const BARE = { repository: { labels: ["help wanted"] } };

const SCENARIOS = {
  // Two labels, two seed labels, the ledger, two descendants and their record.
  "a first run": { writes: 8, counts: {}, start: (t) => repositoryWith(t, WORK, BARE) },
  // One label, two seed labels, the ledger, two descendants and their record.
  "a takeover": {
    writes: 7,
    counts: { "issues:opened": 1 },
    start: (t) =>
      repositoryWith(t, [ledger(), ...WORK, { number: 6, created_at: ago(MINUTE) }], BARE),
  },
};

async function runUntilKilled(github, writesStored) {
  const killer = new AbortController();
  const kill = async (perform) => {
    await perform();
    killer.abort();
    return { delivery: "reset" };
  };
  github.intercept((request) => request.isWrite, kill, { skip: writesStored - 1 });
  return runAction(github, { signal: killer.signal });
}

for (const [scenario, { writes, counts, start }] of Object.entries(SCENARIOS)) {
  test(`${scenario} makes ${writes} writes when it is left alone`, async (t) => {
    assert.equal((await runAction(await start(t))).writes.length, writes);
  });

  for (const writesStored of range(1, writes)) {
    test(`${scenario} killed after write ${writesStored} is completed while lists lag`, async (t) => {
      const github = await start(t);
      github.faults.listLag = 8 * MINUTE;
      const killed = await runUntilKilled(github, writesStored);
      assert.deepEqual([killed.exitCode, killed.writes.length], [null, writesStored]);

      assertGreen(await runAfter(5 * SECOND, github));
      assert.deepEqual(seededParents(github), [2, 3]);
      assert.ok(isSeed(github, 4) && isSeed(github, 5));

      assertOutputs(await runAfter(HOUR, github), { labelled: [], spawned: [], backlog: [] });
      assert.deepEqual(countsOf(github), counts);
    });
  }
}
