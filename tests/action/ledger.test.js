// Which issue is the ledger, what is kept in it, and what people see there.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  ago,
  assertClose,
  assertGreen,
  assertMentions,
  assertNoWrites,
  assertOutputs,
  BY_MAINTAINER,
  CLOSED,
  countsOf,
  DAY,
  DISPATCH,
  dashboardOf,
  editLedger,
  HOUR,
  LEDGER,
  ledger,
  ledgerOf,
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
  seedFor,
  settledRepository,
  several,
  stateBlock,
  stateOf,
} from "../support/index.js";

const REMEMBERED = { counts: { "watch:star": 4 } };

test("of several closed ledgers, the most recently closed is reopened", async (t) => {
  const github = await repositoryWith(t, [
    ledger({ number: 1, closed_at: "2026-12-01T00:00:00Z", state: REMEMBERED }),
    ledger({ number: 2, closed_at: "2026-11-01T00:00:00Z", updated_at: ago(HOUR) }),
    ledger({ number: 3, labels: [], ...BY_MAINTAINER }),
  ]);

  assertGreen(await runAction(github));

  assert.equal(ledgerOf(github).number, 1);
  assert.deepEqual(countsOf(github), REMEMBERED.counts);
});

test("closing the ledger and removing its label starts afresh", async (t) => {
  const github = await repositoryWith(t, [ledger({ labels: [], state: REMEMBERED, ...CLOSED })]);

  assertGreen(await runAction(github));

  assert.equal(ledgerOf(github).number, 2);
  assert.deepEqual(countsOf(github), {});
});

test("a maintainer's unlabelled ledger is adopted, however many issues lie above it", async (t) => {
  const unlabelled = ledger({ labels: [], state: REMEMBERED, ...BY_MAINTAINER });
  const github = await repositoryWith(t, [unlabelled, ...several(2, 450)]);

  assertGreen(await runAction(github));

  assert.equal(ledgerOf(github).number, LEDGER);
  assert.deepEqual(countsOf(github), REMEMBERED.counts);
});

test("an outsider's imitation of the ledger is ignored", async (t) => {
  const imitation = ledger({ labels: [], state: { credit: 1000 }, user: { login: "visitor" } });
  const github = await repositoryWith(t, [imitation]);

  assertOutputs(await runAction(github), { "ledger-issue": 2, credit: 0 });
  assert.equal(github.repository.item(1).body, imitation.body);
});

test("keys that we do not know are kept, and cannot end the block early", async (t) => {
  const body = stateBlock({ theirs: { arrow: "ARROW" } }).replace("ARROW", "ACE_STATE --\\u003e");
  const github = await repositoryWith(t, [ledger({ body })]);

  assertGreen(await runAction(github));

  assert.deepEqual(stateOf(github).theirs, { arrow: "ACE_STATE -->" });
  assert.equal(ledgerOf(github).body.split("ACE_STATE -->").length, 2);
});

test("a ledger dated a little ahead is accepted, and gains no credit from that", async (t) => {
  const state = { updated_at: ago(-4 * MINUTE), credit: 5 };
  const github = await repositoryWith(t, [ledger({ state })]);

  assertGreen(await runAction(github));
  assertClose(stateOf(github).credit, 5);
});

test("all that we add to the state stands under one versioned key", async (t) => {
  const { recovery, ...shared } = stateOf(await settledRepository(t));

  assert.equal(typeof recovery.version, "number");
  assert.deepEqual(Object.keys(shared).sort(), [
    "counts",
    "credit",
    "review_load",
    "review_load_components",
    "total_events",
    "updated_at",
    "version",
  ]);
});

test("the dashboard shows mode, gate, credit, load, counts, seeds and a link to run", async (t) => {
  const github = await repositoryWith(t, [
    ledger({ state: { updated_at: ago(SECOND), credit: 9.25, counts: { "watch:star": 41 } } }),
    ...several(2, 3, { pull_request: {} }),
    { number: 5, pull_request: {}, draft: true },
    parent(7),
    seedFor(7, { number: 8 }),
  ]);

  assertGreen(await runAction(github));

  const workflowPage = `${github.serverUrl}/example/project/actions/workflows/ace-community-growth.yml`;
  assertMentions(dashboardOf(github), "GROW", /protected/i, /opt.in|actuation/i, "9.25", "3.75");
  assertMentions(dashboardOf(github), /ready/i, /draft/i, /star.*\b41\b/i, 8, workflowPage);
});

test("the dashboard flags an open seed whose parent has lost its label", async (t) => {
  const issues = [parent(6), parent(7, { labels: [] }), seedFor(6, { number: 8 })];
  const github = await settledRepository(t, [...issues, seedFor(7, { number: 9 })]);

  assertMentions(dashboardOf(github), /#9\b.*growth:spawn/);
  assert.doesNotMatch(dashboardOf(github), /#8\b[^#\n]*growth:spawn/);
});

test("the dashboard lists only some of a great many open seeds", async (t) => {
  const github = await settledRepository(t, several(2, 400, { labels: ["growth-seed"] }));

  assertMentions(dashboardOf(github), "400");
  assert.ok(dashboardOf(github).match(/#\d+/g).length < 100);
});

test("behind a shut gate the dashboard shows who waits, and when opening would be refused", async (t) => {
  const inputs = { "actuation-enabled": "false" };
  const github = await settledRepository(t, several(2, 4, parent()), { inputs });
  assertMentions(dashboardOf(github), ...range(2, 4));
  assert.doesNotMatch(dashboardOf(github), /refus/i);

  const fifth = mergeParent(github);
  assertGreen(await runAgain(github));

  assertMentions(dashboardOf(github), fifth, /refus/i);
});

test("the chart has credit and load for the last thirty days, and no more", async (t) => {
  const github = await settledRepository(t, several(2, 3, { pull_request: {} }));
  const lines = () => {
    const [, chart] = /```mermaid\n([\s\S]*?)```/.exec(dashboardOf(github));
    return [...chart.matchAll(/(?:line|bar).*?(\[.*\])/g)].map(([, points]) => JSON.parse(points));
  };

  for (const days of [1, 1, 20, 20]) await runAfter(days * DAY, github, { trigger: DISPATCH });

  const lastPoints = lines().map((points) => points.at(-1));
  assert.equal(lastPoints.length, 2);
  assert.ok(lastPoints.includes(3), "one line ends at the load");
  assert.ok(lastPoints.some((point) => Math.abs(point - stateOf(github).credit) < 0.05));
  assert.ok(lines().every((points) => points.length > 1 && points.length <= 30));
});

test("the dashboard mentions nobody and quotes no title", async (t) => {
  const canary = { title: "canary-title", user: { login: "canary-author" } };
  const github = await settledRepository(t, [
    parent(7, canary),
    markedIssue({ number: 8, ...canary }),
  ]);

  assertMentions(dashboardOf(github), 8);
  assert.doesNotMatch(ledgerOf(github).body, /canary|@\w/);
});

test("a maintainer's words in place of the dashboard and its first comment are kept", async (t) => {
  const github = await settledRepository(t);
  const words = "# How we grow\n\nAsk in the chat before closing this.";
  editLedger(github, (body) => `${words}\n\n${body.slice(body.indexOf("<!-- ACE_STATE"))}`);

  for (const _ of range(0, 2)) {
    github.repository.openIssue();
    assertGreen(await runAgain(github));
  }

  assert.deepEqual(countsOf(github), { "issues:opened": 2 });
  assert.ok(ledgerOf(github).body.startsWith(words));
  assert.equal(ledgerOf(github).body.split(words).length, 2);
});

test("words that a maintainer adds below the state block are kept", async (t) => {
  const github = await settledRepository(t);
  editLedger(github, (body) => `${body}\n\nReviewed in January.`);

  assertGreen(await runAgain(github));

  assert.equal(stateOf(github).version, 1);
  assertMentions(dashboardOf(github), "Reviewed in January.");
});

test("a dashboard that lost only its first comment is not kept as notes", async (t) => {
  const github = await settledRepository(t);
  editLedger(github, (body) => body.replace(/^<!--.*-->/, ""));
  github.repository.openIssue();

  assertGreen(await runAgain(github));
  assert.equal(dashboardOf(github).match(/^## Activity/gm).length, 1);
});

test("a save in the browser is put right by the next run, though nothing else changed", async (t) => {
  const github = await settledRepository(t, [], { repository: { stars: 3 } });
  editLedger(github, (body) => body.replaceAll("\n", "\r\n"));

  assertGreen(await runAgain(github));

  assert.equal(stateOf(github).review_load, 0);
  assertNoWrites(await runAgain(github));
});

test("a seed that names an open, labelled pull request is not said to have lost its label", async (t) => {
  const open = { number: 7, labels: ["growth:spawn"], pull_request: {} };
  const github = await settledRepository(t, [open, seedFor(7, { number: 8 })]);

  assertMentions(dashboardOf(github), 8);
  assert.doesNotMatch(dashboardOf(github), /no longer|lost/);
});
