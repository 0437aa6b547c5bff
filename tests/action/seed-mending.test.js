// Editing a seed is normal: what ours has lost is put back, and it is never made twice.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertGreen,
  assertMentions,
  assertNoWrites,
  assertOutputs,
  assertSilent,
  CLOSED,
  DAY,
  dashboardOf,
  HOUR,
  ledger,
  MINUTE,
  operationsOf,
  parent,
  repositoryWith,
  requestsOf,
  runAction,
  runAfter,
  runAgain,
  sectionOf,
  seed,
  seededParents,
  seedFor,
  serverError,
  settledRepository,
  several,
} from "../support/index.js";

const OWN_WORDS = { title: "A better title", body: "Better words.\r\n\r\n- [ ] with a list" };

/** A repository in which ACE made #8 for #7 an hour ago. */
function repositoryWithSeed(t, settings) {
  return settledRepository(t, [parent(7)], settings);
}

function assertRestoredAfter(words, { body }) {
  assert.ok(body.startsWith(words), body);
  assert.equal(body.slice(words.length).trim(), "<!-- spawned-from:pr-7 -->");
}

test("a run records the seeds that it made, so the next has nothing to write", async (t) => {
  const github = await repositoryWith(t, [ledger(), parent(6), parent(7)]);

  const run = await runAction(github);

  const [update, create] = ["issues/update", "issues/create"];
  assert.deepEqual(operationsOf(run.writes), [update, create, create, update]);
  assertMentions(sectionOf(github, "Open seeds"), 8, 9);
  assert.doesNotMatch(dashboardOf(github), /#[67]\b/, "no parent is shown as waiting");
  assertNoWrites(await runAgain(github));
  assertNoWrites(await runAfter(HOUR, github));
});

test("seeds whose record was not written are not made again", async (t) => {
  const github = await repositoryWith(t, [ledger(), parent(7)]);
  github.faults.listLag = 8 * MINUTE;
  const recover = github.intercept("issues/update", serverError(), { skip: 1, times: Infinity });
  assertOutputs(await runAction(github), { spawned: [8] });

  recover();

  assertGreen(await runAgain(github));
  assert.deepEqual(seededParents(github), [7]);
});

const LABEL_LOSSES = {
  "lost its label": (repository) => repository.removeLabel(8, "growth-seed"),
  "had its label renamed": (repository) => repository.renameLabel("growth-seed", "starter"),
  "was closed and lost its label": (repository) => {
    repository.close(8);
    repository.removeLabel(8, "growth-seed");
  },
};
for (const [loss, inflict] of Object.entries(LABEL_LOSSES)) {
  test(`a seed that ${loss} gets it back, and nothing else changes`, async (t) => {
    const github = await repositoryWithSeed(t);
    inflict(github.repository);
    const { title, body, state } = github.repository.item(8);

    const run = await runAfter(HOUR, github);

    assertGreen(run);
    assertOutputs(run, { labelled: [8], spawned: [], backlog: [] });
    const mended = github.repository.item(8);
    assert.deepEqual([mended.title, mended.body, mended.state], [title, body, state]);
  });
}

for (const optIn of ["true", "false"]) {
  test(`a rewritten seed gets its marker back, with actuation-enabled ${optIn}`, async (t) => {
    const github = await repositoryWithSeed(t);
    github.repository.edit(8, OWN_WORDS);
    github.fixture.inputs["actuation-enabled"] = optIn;

    const run = await runAgain(github);

    assertSilent(run);
    assertOutputs(run, { spawned: [], backlog: [] });
    assertRestoredAfter(OWN_WORDS.body, github.repository.item(8));
    assert.equal(github.repository.item(8).title, OWN_WORDS.title);
    assertNoWrites(await runAgain(github));
  });
}

test("a seed that lost both its label and its marker gets both back", async (t) => {
  const github = await repositoryWithSeed(t);
  github.repository.edit(8, { ...OWN_WORDS, labels: [] });

  assertOutputs(await runAgain(github), { labelled: [8], spawned: [], backlog: [] });
  assertRestoredAfter(OWN_WORDS.body, github.repository.item(8));
});

test("the marker is added to the newest text, not to what a lagging list shows", async (t) => {
  const github = await repositoryWithSeed(t);
  github.faults.listLag = 8 * MINUTE;
  github.repository.edit(8, { body: "A first draft." });
  github.clock.advance(10 * MINUTE);
  github.repository.edit(8, OWN_WORDS);

  assertGreen(await runAgain(github));
  assertRestoredAfter(OWN_WORDS.body, github.repository.item(8));
});

test("a seed with no room for its marker keeps its words, and gets no twin", async (t) => {
  const github = await repositoryWithSeed(t);
  const body = "x".repeat(65_536);
  github.repository.edit(8, { body });

  assertGreen(await runAgain(github));
  assertGreen(await runAfter(HOUR, github));

  assert.equal(github.repository.item(8).body, body);
  assert.deepEqual(seededParents(github), [7]);
});

test("a seed that the ledger does not remember is ours by its author and its markers", async (t) => {
  const unlabelled = seedFor(7, { number: 8, labels: [] });
  const github = await repositoryWith(t, [ledger(), parent(7), unlabelled]);

  assertOutputs(await runAction(github), { labelled: [8], spawned: [], backlog: [] });
});

test("an unlabelled duplicate of a seed is left alone", async (t) => {
  const duplicate = seedFor(7, { number: 9, labels: [], ...CLOSED });
  const github = await repositoryWith(t, [
    ledger(),
    parent(7),
    seedFor(7, { number: 8 }),
    duplicate,
  ]);

  assertOutputs(await runAction(github), { labelled: [], spawned: [], backlog: [] });
});

const DOUBTFUL = seedFor(2, { number: 8, body: "Build on #2." });

test("a bot's seed that merely names the parent is listed, and neither mended nor doubled", async (t) => {
  const github = await repositoryWith(t, [ledger(), parent(2), DOUBTFUL]);

  const run = await runAction(github);

  assertGreen(run);
  assertOutputs(run, { spawned: [], backlog: [2] });
  assert.equal(github.repository.item(8).body, DOUBTFUL.body);
  assertMentions(sectionOf(github, "Needs you"), 2, 8);
});

test("a parent in doubt does not count toward the cap", async (t) => {
  const github = await repositoryWith(t, [ledger(), ...several(2, 5, parent()), DOUBTFUL]);

  assertGreen(await runAction(github));
  assert.deepEqual(seededParents(github), [3, 4, 5, 6]);
});

test("under a personal token, the owner's own issue that mentions a parent is not its seed", async (t) => {
  const own = seed(8, { body: "See #4." });
  const github = await repositoryWith(t, [ledger(), parent(4), own]);
  github.viewer = { login: "maintainer", association: "OWNER" };

  const run = await runAction(github);

  assertSilent(run);
  assert.deepEqual(seededParents(github), [4]);
  assert.equal(github.repository.item(8).body, own.body);
});

test("a transferred seed still serves its parent", async (t) => {
  const github = await repositoryWithSeed(t);
  github.repository.transfer(8);

  for (const pause of [MINUTE, HOUR, 2 * DAY]) {
    const run = await runAfter(pause, github);
    assertGreen(run);
    assertOutputs(run, { spawned: [], backlog: [] });
  }

  assert.deepEqual(requestsOf(github, "elsewhere"), []);
  assert.equal((await runAfter(HOUR, github)).requests.length, 2, "it is not looked up each hour");
});

test("a seed that may have been deleted or transferred is not made again on a guess", async (t) => {
  const github = await repositoryWithSeed(t);
  github.repository.transfer(8);
  github.intercept("issues/get", serverError(), { times: Infinity });

  await runAgain(github);

  assert.deepEqual(seededParents(github), [7]);
});
