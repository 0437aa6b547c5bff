// Situations of the kinds that users of similar bots report.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  ACTIONS_BOT,
  assertClose,
  assertFails,
  assertGreen,
  assertOutputs,
  assertWarns,
  BY_MAINTAINER,
  countsOf,
  DISPATCH,
  HOUR,
  isSeed,
  LEDGER,
  ledger,
  ledgerOf,
  MINUTE,
  markedIssue,
  mergeParent,
  operationsOf,
  parent,
  pushTrigger,
  range,
  rateLimited,
  refused,
  repositoryWith,
  requestsOf,
  runAction,
  runAfter,
  runAgain,
  SECOND,
  SEED_MARKER,
  STAR,
  seededParents,
  seedFor,
  serverError,
  settledRepository,
  several,
  stateBlock,
  stateOf,
  storedBut,
} from "../support/index.js";

test("the seed of pull request 71 does not hide pull request 7", async (t) => {
  const issues = [ledger(), parent(7), parent(71), seedFor(71, { number: 72 })];
  const github = await repositoryWith(t, issues);

  assertGreen(await runAction(github));
  assert.deepEqual(seededParents(github), [7]);
});

test("a ledger saved in a browser is read and continued", async (t) => {
  const body = stateBlock({ counts: { "watch:star": 4 } }).replaceAll("\n", " \r\n");
  const github = await repositoryWith(t, [ledger({ body })]);

  assertGreen(await runAction(github, { trigger: STAR }));
  assert.deepEqual(countsOf(github), { "watch:star": 5 });
});

test("a ledger that a stale bot closed is reopened with its state", async (t) => {
  const github = await repositoryWith(t, [ledger({ state: { counts: { "watch:star": 4 } } })]);
  github.repository.close(LEDGER, ACTIONS_BOT);

  assertGreen(await runAgain(github));

  assert.equal(ledgerOf(github).number, LEDGER);
  assert.deepEqual(countsOf(github), { "watch:star": 4 });
});

for (const caseSensitiveLabels of [false, true]) {
  const graphql = caseSensitiveLabels ? "minds" : "ignores";
  test(`labels in another case are the same labels, where GraphQL ${graphql} case`, async (t) => {
    const labels = ["Growth:Spawn", "Growth-Seed", "ACE:ledger", "help wanted"];
    const issues = [ledger(), parent(2), parent(3), seedFor(2, { number: 4 })];
    const github = await repositoryWith(t, issues, { repository: { labels } });
    github.faults.caseSensitiveLabels = caseSensitiveLabels;

    const run = await runAction(github);

    assertGreen(run);
    assert.deepEqual(operationsOf(run.writes), ["issues/update", "issues/create", "issues/update"]);
    assertOutputs(await runAgain(github), { spawned: [], backlog: [] });
    assert.deepEqual(seededParents(github), [3]);
  });
}

for (const branch of ["develop", "release/2.x"]) {
  test(`a default branch named ${branch} is the same as main`, async (t) => {
    const repository = { default_branch: branch, head: "a".repeat(40) };
    const github = await repositoryWith(t, [ledger(), parent(7)], { repository });

    assertGreen(await runAction(github, { trigger: pushTrigger(repository.head, branch) }));

    assert.deepEqual(seededParents(github), [7]);
    assert.deepEqual(countsOf(github), { "push:main": 1 });
  });
}

test("a marker in backticks earns no label", async (t) => {
  const explainer = markedIssue({ number: 2, body: `Write \`${SEED_MARKER}\` to make a seed.` });
  const github = await repositoryWith(t, [ledger(), explainer]);

  assertOutputs(await runAction(github), { labelled: [] });
});

test("a create that is stored but answers 502 leaves one seed, though lists lag", async (t) => {
  const github = await repositoryWith(t, [ledger(), parent(7)]);
  github.faults.listLag = 8 * MINUTE;
  github.intercept("issues/create", storedBut(serverError(502)));

  for (const pause of [0, SECOND, MINUTE, 10 * MINUTE]) assertGreen(await runAfter(pause, github));

  assert.deepEqual(seededParents(github), [7]);
});

test("a token that can only read is told what it lacks, and the next good run catches up", async (t) => {
  const github = await settledRepository(t);
  const pull = mergeParent(github);
  const marked = github.repository.openIssue(markedIssue());
  github.permissions.issues = "read";
  assertFails(await runAction(github), "permission-missing", "issues: write");

  github.permissions.issues = "write";
  assertGreen(await runAfter(HOUR, github));

  assert.deepEqual(seededParents(github), [pull]);
  assert.ok(isSeed(github, marked));
  assert.equal(countsOf(github)["pull_request:merged"], 1);
});

test("a ledger's new title and extra label survive the update", async (t) => {
  const github = await repositoryWith(t, [ledger({ title: "Our growth" })]);
  github.before("issues/update", () => github.repository.addLabels(LEDGER, "pinned"));

  assertGreen(await runAction(github));

  assert.equal(ledgerOf(github).title, "Our growth");
  assert.deepEqual(github.repository.labelNames(LEDGER), ["ace:ledger", "pinned"]);
});

test("a deleted ledger is replaced, and no seed is made twice", async (t) => {
  const github = await settledRepository(t, [parent(7)]);
  github.repository.delete(LEDGER);

  assertGreen(await runAction(github));

  assert.equal(ledgerOf(github).number, 9);
  assert.deepEqual(seededParents(github), [7]);
});

test("an App token finds the ledger and the seeds that GITHUB_TOKEN made", async (t) => {
  const github = await repositoryWith(t, [parent(7)]);
  const first = await runAction(github);
  github.viewer.login = "growth-app[bot]";

  const run = await runAfter(HOUR, github, { trigger: DISPATCH });

  assertGreen(run);
  assert.deepEqual(run.warnings, []);
  assert.equal(run.outputs["ledger-issue"], first.outputs["ledger-issue"]);
  assert.deepEqual(seededParents(github), [7]);
});

test("an issue with no body, a deleted author or half a character is skipped", async (t) => {
  const github = await repositoryWith(t, [
    ledger(),
    { number: 2, body: null, ...BY_MAINTAINER },
    { number: 3, body: SEED_MARKER, user: null },
    { number: 4, title: "\ud83d", body: "cut short \ud83d" },
    markedIssue({ number: 5 }),
  ]);

  const run = await runAction(github);

  assertGreen(run);
  assertOutputs(run, { labelled: [5] });
});

for (const departure of ["transfer", "delete"]) {
  test(`a ${departure} between read and write skips the issue, and writes nowhere else`, async (t) => {
    const github = await repositoryWith(t, [ledger(), ...several(2, 2, markedIssue())]);
    github.before("issues/add-labels", () => github.repository[departure](2));

    const run = await runAction(github);

    assertGreen(run);
    assertOutputs(run, { labelled: [3] });
    assert.deepEqual(requestsOf(run, "elsewhere"), []);
  });
}

test("an issue that keeps refusing its label holds nothing up, and is tried again", async (t) => {
  const issues = [ledger(), ...several(2, 2, markedIssue()), parent(7)];
  const github = await repositoryWith(t, issues);
  const relent = github.intercept(({ path }) => path.endsWith("/2/labels"), refused(422), {
    times: Infinity,
  });

  const run = await runAction(github);
  assertWarns(run, "label-refused", 2);
  assertOutputs(run, { labelled: [3], spawned: [8] });
  assertWarns(await runAfter(HOUR, github), "label-refused", 2);

  relent();
  assertOutputs(await runAfter(HOUR, github), { labelled: [2] });
});

test("a label that a person adds while we add ours remains", async (t) => {
  const github = await repositoryWith(t, [ledger(), markedIssue({ number: 2 })]);
  github.before("issues/add-labels", () => github.repository.addLabels(2, "bug"));

  assertGreen(await runAction(github));
  assert.deepEqual(github.repository.labelNames(2), ["bug", "growth-seed"]);
});

test("when the third of four creates is rate-limited, the next run makes the last two", async (t) => {
  const github = await repositoryWith(t, [ledger(), ...several(2, 4, parent())]);
  github.intercept("issues/create", rateLimited({ retryAfter: 30 }), { skip: 2 });

  const limited = await runAction(github);
  assertFails(limited, "rate-limited");
  assertOutputs(limited, { spawned: [6, 7], backlog: [4, 5] });

  assertGreen(await runAgain(github));
  assert.deepEqual(seededParents(github), [2, 3, 4, 5]);
});

test("300 stale labels on the day of adoption create no seed, and the error says what to do", async (t) => {
  const github = await repositoryWith(t, several(1, 300, parent()));

  const run = await runAction(github);

  assertFails(run, "backlog-too-large", "300", /gh api .*DELETE/);
  assert.doesNotMatch(run.errors[0], /\d{4}-\d\d-\d\d/, "no date is suggested");
  assert.deepEqual(seededParents(github), []);
});

test("a ledger whose label was renamed goes on, with the label restored", async (t) => {
  const github = await repositoryWith(t, []);
  await runAction(github);
  github.repository.stars++;
  await runAgain(github, { trigger: STAR });
  github.repository.renameLabel("ace:ledger", "meta");

  assertGreen(await runAfter(HOUR, github));

  assert.deepEqual(github.repository.labelNames(LEDGER), ["meta", "ace:ledger"]);
  assert.deepEqual(countsOf(github), { "watch:star": 1 });
});

test("notes at the top of the ledger survive the update", async (t) => {
  const github = await settledRepository(t);
  const notes = "## Our notes\n\nAsk before closing this.\n\n";
  github.repository.edit(LEDGER, { body: notes + ledgerOf(github).body });
  github.repository.stars++;

  assertGreen(await runAgain(github, { trigger: STAR }));

  assert.equal(stateOf(github).total_events, 1);
  assert.equal(ledgerOf(github).body.slice(0, notes.length), notes);
});

test("twenty issues that a stale bot closes lower the load and earn no credit", async (t) => {
  const github = await settledRepository(t, several(2, 20));
  assertClose(stateOf(github).review_load, 2);
  for (const number of range(2, 20)) github.repository.close(number, ACTIONS_BOT);

  assertGreen(await runAgain(github));

  const { review_load: load, credit, counts } = stateOf(github);
  assert.deepEqual({ load, credit, counts }, { load: 0, credit: 0, counts: {} });
});

test("a ledger that would pass 65,536 characters loses visible text, never its state", async (t) => {
  const github = await settledRepository(t);
  const { body } = ledgerOf(github);
  const notes = `${"🌱".repeat(65_535 - [...body].length)}\n`;
  github.repository.edit(LEDGER, { body: notes + body });
  mergeParent(github);

  assertGreen(await runAgain(github));

  assert.equal(countsOf(github)["pull_request:merged"], 1);
  assert.ok(ledgerOf(github).body.startsWith("🌱"));
});
