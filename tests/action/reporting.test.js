// What a run tells people and later steps: outputs, the summary and the log.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertClose,
  assertFails,
  assertGreen,
  assertMentions,
  assertNoWrites,
  assertOutputs,
  connectionReset,
  LEDGER,
  ledger,
  markedIssue,
  parent,
  readManifest,
  refused,
  repositoryWith,
  runAction,
  SEED_MARKER,
  serve,
  settledRepository,
  several,
  stateBlock,
  stateOf,
  TOKEN,
} from "../support/index.js";

const BUSY = [
  ledger({ state: { credit: 3 } }),
  parent(7),
  markedIssue({ number: 8 }),
  markedIssue({ number: 9, author_association: "CONTRIBUTOR" }),
];

test("the outputs are those of action.yml, and agree with the repository", async (t) => {
  const github = await repositoryWith(t, BUSY);

  const run = await runAction(github);

  assert.deepEqual(Object.keys(run.outputs).sort(), Object.keys(readManifest().outputs).sort());
  assert.equal(run.outputs.mode, "EXPLORE");
  assertOutputs(run, { "ledger-issue": LEDGER, labelled: [8], spawned: [10], backlog: [] });
  assertClose(Number(run.outputs.credit), stateOf(github).credit);
  assertClose(Number(run.outputs["review-load"]), stateOf(github).review_load);
});

test("a run that writes nothing still has outputs and a summary", async (t) => {
  const github = await settledRepository(t);

  const run = await runAction(github);

  assertNoWrites(run);
  assertOutputs(run, { "ledger-issue": LEDGER, labelled: [], spawned: [], backlog: [] });
  assertMentions(run.summary, "DORMANT");
});

test("the summary says what was done, what was skipped, and why", async (t) => {
  const { summary } = await runAction(await repositoryWith(t, BUSY));

  assertMentions(summary, LEDGER, /#8\b.*growth-seed|growth-seed.*#8\b/, /#7\b.*merged/, 10);
  assertMentions(summary, /#9\b.*CONTRIBUTOR/);
});

test("the summary says which half of the gate holds a parent back", async (t) => {
  const github = await repositoryWith(t, BUSY, { repository: { protected: false } });

  assertMentions((await runAction(github)).summary, 7, /not protected|unprotected/);
});

test("the summary carries a failure and its remedy", async (t) => {
  const github = await repositoryWith(t, [ledger({ state: { credit: -4 } })]);

  assertMentions((await runAction(github)).summary, "ledger-invalid", LEDGER, "ACE_STATE");
});

test("a dry run shows the same work and writes nothing", async (t) => {
  const github = await repositoryWith(t, BUSY, { inputs: { "dry-run": "true" } });

  const run = await runAction(github);

  assertGreen(run);
  assertNoWrites(run);
  assertMentions(run.summary, /dry run/i, LEDGER, 7, 8, /#9\b.*CONTRIBUTOR/);
  assertOutputs(run, { labelled: [], spawned: [], backlog: [7] });
});

test("a dry run needs only read access, even where labels and ledger are missing", async (t) => {
  const github = await serve(t, { inputs: { "dry-run": "true" } });
  github.permissions.issues = "read";

  const run = await runAction(github);

  assertGreen(run);
  assertNoWrites(run);
  assertMentions(run.summary, "growth:spawn", "growth-seed", "ace:ledger");
});

test("a backlog of thousands leaves the summary within the runner's 1 MiB", async (t) => {
  const outsiders = several(5000, 3000, markedIssue({ author_association: "NONE" }));
  const github = await repositoryWith(t, [ledger(), ...several(2, 3000, parent()), ...outsiders]);

  const run = await runAction(github);

  assertFails(run, "backlog-too-large", /3,?000/);
  assert.ok(Buffer.byteLength(run.summary) < 1024 * 1024);
});

const HOSTILE = "`\n::add-path::x\r::stop-commands::x ##[add-path]x <img src=x>\n# Heading";

/** Each place from which other people's text can reach a message. */
const SOURCES = {
  "an issue": (github) => {
    const body = `${SEED_MARKER}\n${HOSTILE}`;
    github.repository.openIssue({ title: HOSTILE, body, labels: [HOSTILE] });
  },
  "the state block": (github) => {
    github.repository.edit(LEDGER, { body: stateBlock({ counts: { [HOSTILE]: 1 } }) });
  },
  "an error from GitHub": (github) => {
    github.intercept("issues/update", refused(422, HOSTILE));
  },
  "an input": (github) => {
    github.fixture.inputs["actuation-enabled"] = HOSTILE;
  },
  "the workflow": ({ repository }) => {
    repository.workflow = repository.workflow.replace(
      /group: .*/,
      `group: ${JSON.stringify(HOSTILE)}`,
    );
  },
};
for (const [source, plant] of Object.entries(SOURCES)) {
  test(`text from ${source} becomes no workflow command and no markup`, async (t) => {
    const github = await repositoryWith(t, [ledger()]);
    plant(github);

    const run = await runAction(github);

    assert.notEqual([...run.errors, ...run.warnings, ...run.notices].length, 0);
    const expected = ["error", "warning", "notice", "add-mask"];
    assert.deepEqual(
      run.commands.filter(({ name }) => !expected.includes(name)),
      [],
    );
    assert.doesNotMatch(run.log, /##\[|^::/m);
    assert.doesNotMatch(run.summary, /<img|^# Heading/m);
  });
}

const OUTCOMES = {
  succeeds: (perform) => perform(),
  "loses its connection": connectionReset(),
  "is shown its own token in an error": refused(422, `Cannot use ${TOKEN}`),
};
for (const [outcome, fault] of Object.entries(OUTCOMES)) {
  test(`the token is never printed by a run that ${outcome}`, async (t) => {
    const github = await repositoryWith(t, BUSY);
    github.intercept("issues/update", fault, { times: Infinity });

    const run = await runAction(github, { env: { RUNNER_DEBUG: "1" } });

    assertMentions(run.requests[0].headers.authorization, TOKEN);
    const shown = [run.log, run.summary, run.outputs, run.writes.map((write) => write.body)];
    assert.doesNotMatch(JSON.stringify(shown), new RegExp(TOKEN));
  });
}
