// Labels, trusted seeds and descendants, beyond what the invariants and the field cases show.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertFails,
  assertGreen,
  assertMentions,
  assertNoWrites,
  assertOutputs,
  assertWarns,
  BY_MAINTAINER,
  CLOSED,
  HOUR,
  LEDGER,
  LEDGER_TITLE,
  ledger,
  ledgerOf,
  markedIssue,
  parent,
  range,
  repositoryWith,
  requestsOf,
  runAction,
  runAfter,
  runAgain,
  SECOND,
  SEED_MARKER,
  seededParents,
  seedFor,
  serve,
  settledRepository,
  several,
} from "../support/index.js";

test("a new repository gets its three labels and a ledger, and then needs nothing", async (t) => {
  const github = await serve(t);

  assertGreen(await runAction(github));

  const colours = github.repository.labels.map(({ name, color }) => [name, color.toUpperCase()]);
  assert.deepEqual(Object.fromEntries(colours), {
    "growth:spawn": "0E8A16",
    "growth-seed": "5319E7",
    "ace:ledger": "1D76DB",
  });
  assert.equal(ledgerOf(github).title, LEDGER_TITLE);
  assertNoWrites(await runAgain(github));
});

test("labels that only resemble ours do not stand in for them", async (t) => {
  const labels = [...range(1, 150).map((area) => `ace:growth-seed-${area}`), "Growth-Seed"];
  const github = await repositoryWith(t, [], { repository: { labels } });
  github.faults.caseSensitiveLabels = true;

  const run = await runAction(github);

  assertGreen(run);
  const created = requestsOf(run, "issues/create-label").map(({ body }) => body.name);
  assert.deepEqual(created.sort(), ["ace:ledger", "growth:spawn"]);
});

test("a label that someone creates just before we do is no failure", async (t) => {
  const github = await serve(t);
  github.before("issues/create-label", ({ body }) => github.repository.ensureLabel(body.name));

  assertGreen(await runAction(github));
  assert.equal(github.repository.labels.length, 3);
});

test("a marker counts in any spelling on any issue, but not quoted, and not on a pull request", async (t) => {
  const github = await repositoryWith(t, [
    ledger(),
    markedIssue({ number: 2, body: "<!--ace_seed\r\n  type=extend\r\n-->" }),
    markedIssue({ number: 3, ...CLOSED }),
    markedIssue({ number: 4, body: `\`\`\`\n${SEED_MARKER}\n\`\`\`` }),
    markedIssue({ number: 5, body: `> ${SEED_MARKER}` }),
    markedIssue({ number: 6, body: "<!-- ACE_SEEDLING -->" }),
    markedIssue({ number: 7, pull_request: {} }),
  ]);

  assertOutputs(await runAction(github), { labelled: [2, 3] });
});

test("a private member's marker is reported with the association seen and the remedy", async (t) => {
  const hidden = markedIssue({ number: 2, author_association: "CONTRIBUTOR" });
  const github = await repositoryWith(t, [ledger(), hidden]);

  const run = await runAction(github);

  assertGreen(run);
  assertMentions(run.log, /marker-ignored.*#2\b.*CONTRIBUTOR/, /help: .*growth-seed/);
});

test("a run labels fifty issues, a second apart after ten, and the next labels the rest", async (t) => {
  const github = await repositoryWith(t, [ledger(), ...several(2, 60, markedIssue())]);

  const run = await runAction(github);

  assertOutputs(run, { labelled: range(2, 50) });
  const gaps = run.writes.slice(1).map((write, index) => write.at - run.writes[index].at);
  assert.deepEqual(gaps, [...Array(9).fill(0), ...Array(41).fill(SECOND)]);
  assert.equal(new Set(run.writes.map((write) => write.round)).size, 51, "one write at a time");
  assertOutputs(await runAfter(HOUR, github), { labelled: range(52, 10) });
});

test("an archived label is a warning, and the ledger is still written", async (t) => {
  const github = await repositoryWith(t, [ledger(), markedIssue({ number: 2 })]);
  github.repository.findLabel("growth-seed").archived = true;

  const run = await runAction(github);

  assertWarns(run, "label-refused", 2);
  assert.equal(requestsOf(run, "issues/update").length, 1);
});

test("a locked issue that refuses its label is not mistaken for a missing permission", async (t) => {
  const issues = [ledger(), markedIssue({ number: 2, locked: true }), markedIssue({ number: 3 })];
  const github = await repositoryWith(t, issues);
  github.faults.enforceLocks = true;

  const run = await runAction(github);

  assertWarns(run, "label-refused", 2);
  assertOutputs(run, { labelled: [3] });
});

test("descendants come in order of merge time, then of number", async (t) => {
  const late = { merged_at: "2026-07-01T00:00:00Z" };
  const github = await repositoryWith(t, [ledger(), parent(2, late), parent(4), parent(3)]);

  assertGreen(await runAction(github));
  assert.deepEqual(seededParents(github), [3, 4, 2]);
});

test("a pull request that is labelled long after its merge becomes a parent", async (t) => {
  const github = await settledRepository(t, [parent(7, { labels: [] })]);
  github.repository.addLabels(7, "growth:spawn");

  assertOutputs(await runAgain(github), { spawned: [8] });
});

test("a trusted issue that is due its label already serves its parent", async (t) => {
  const handWritten = seedFor(7, { number: 8, labels: [], ...BY_MAINTAINER });
  const github = await repositoryWith(t, [ledger(), parent(7), handWritten]);

  assertOutputs(await runAction(github), { labelled: [8], spawned: [], backlog: [] });
});

test("a parent that an outsider's labelled issue serves gets a warning", async (t) => {
  const outsiders = seedFor(7, { number: 8, user: { login: "visitor" } });
  const github = await repositoryWith(t, [ledger(), parent(7), outsiders]);

  assertWarns(await runAction(github), "seed-by-outsider", 7, 8);
  assert.deepEqual(seededParents(github), []);
});

test("a seed in another repository serves nobody here", async (t) => {
  const github = await repositoryWith(t, [ledger(), parent(7)]);
  github.repository.mentionFromElsewhere(7, seedFor(7, { number: 500 }));

  assertOutputs(await runAction(github), { spawned: [8] });
});

test("a closed seed stays closed, and a deleted one is made again", async (t) => {
  const github = await settledRepository(t, [parent(7)]);

  github.repository.close(8);
  assertOutputs(await runAgain(github), { spawned: [] });

  github.repository.delete(8);
  assertOutputs(await runAgain(github), { spawned: [9] });
});

test("a refused backlog is recovered once a maintainer has cut it to four", async (t) => {
  const github = await repositoryWith(t, [ledger(), ...several(2, 5, parent())]);
  assertFails(await runAction(github), "backlog-too-large");

  github.repository.removeLabel(2, "growth:spawn");

  assertGreen(await runAgain(github));
  assert.deepEqual(seededParents(github), [3, 4, 5, 6]);
});

test("a repository with no commit has a shut gate and still gets its ledger", async (t) => {
  const github = await repositoryWith(t, []);
  github.repository.head = null;

  const run = await runAction(github);

  assertGreen(run);
  assert.equal(run.outputs.mode, "CONSOLIDATE");
  assert.equal(ledgerOf(github).number, LEDGER);
});

test("a seed is recognised among a hundred labels", async (t) => {
  const labels = [...range(1, 99).map((area) => `area-${area}`), "growth-seed"];
  const crowded = [seedFor(7, { number: 8, labels }), markedIssue({ number: 9, labels })];
  const github = await repositoryWith(t, [ledger(), parent(7), ...crowded]);

  const run = await runAction(github);

  assertGreen(run);
  assertOutputs(run, { labelled: [], spawned: [], backlog: [] });
});
