// A ledger that an earlier build of the Action wrote is continued, with all that it remembers.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  assertGreen,
  assertMentions,
  assertOutputs,
  assertSilent,
  countsOf,
  dashboardOf,
  HOUR,
  ledgerOf,
  MINUTE,
  pushTrigger,
  runAfter,
  runAgain,
  SECOND,
  STAR,
  serve,
  stateOf,
  sweepPagesOf,
} from "../support/index.js";

const STORED = JSON.parse(
  readFileSync(new URL("stored/recovery-v1.json", import.meta.url), "utf8"),
);
const [PARENT, SEED] = [2, 3];

test("its counts, credit, notes and chart go on, and nothing is counted again", async (t) => {
  const github = await serve(t, STORED);
  const stored = stateOf(github);
  github.repository.stars++;

  assertSilent(await runAfter(SECOND, github, { trigger: STAR }));

  const { counts, credit, recovery } = stateOf(github);
  assert.deepEqual([stored.recovery.version, recovery.version], [1, 2]);
  assert.deepEqual(counts, { ...stored.counts, "watch:star": 3 });
  assert.ok(credit > stored.credit && credit < stored.credit + 0.35);
  assertMentions(ledgerOf(github).body, /^Ask in the chat before closing this\.\n\n<!--/);
  assertMentions(dashboardOf(github), "5.43, 6.85, 8.54");
});

test("what happened since its last run is counted, stars and forks included", async (t) => {
  const github = await serve(t, STORED);
  const { counts } = stateOf(github);
  github.clock.advance(MINUTE);
  github.repository.openIssue();
  github.repository.stars += 5;
  github.repository.forks += 2;

  assertGreen(await runAfter(HOUR, github));

  const since = { "issues:opened": 3, "watch:star": 7, "fork:created": 3 };
  assert.deepEqual(countsOf(github), { ...counts, ...since });
});

test("a re-run of a push that it counted earns nothing", async (t) => {
  const github = await serve(t, STORED);
  const { counts } = stateOf(github);

  assertGreen(await runAgain(github, { trigger: pushTrigger(github.repository.head.oid) }));
  assert.deepEqual(countsOf(github), counts);
});

test("the seed that it remembers is mended", async (t) => {
  const github = await serve(t, STORED);
  github.repository.edit(SEED, { body: "Better words.", labels: [] });

  assertOutputs(await runAgain(github), { labelled: [SEED], spawned: [], backlog: [] });
  assertMentions(github.repository.item(SEED).body, `spawned-from:pr-${PARENT}`);
});

test("its finished sweep is not repeated", async (t) => {
  const github = await serve(t, STORED);

  assert.deepEqual(sweepPagesOf(await runAfter(HOUR, github)), []);
});
