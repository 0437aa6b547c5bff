// GitHub's published example payloads, for every trigger that the Action supports.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import {
  assertGreen,
  countsOf,
  HOUR,
  ledger,
  ledgerOf,
  MINUTE,
  NOW,
  parent,
  repositoryWith,
  runAction,
  seededParents,
  stateOf,
} from "../support/index.js";

const EXAMPLES = createRequire(import.meta.url)("@octokit/webhooks-examples");

const examplesOf = (event) => EXAMPLES.find(({ name }) => name === event).examples;
const onePerAction = (payloads) => [...new Map(payloads.map((p) => [p.action, p])).values()];
const earnsCredit = ({ action }) => ["opened", "closed"].includes(action);
const pullKey = ({ action, pull_request: pull }) =>
  `pull_request:${pull.merged ? "merged" : action}`;

/** The event, its payloads, and the key under which each is counted. */
const TRIGGERS = [
  ["issues", examplesOf("issues").filter(earnsCredit), ({ action }) => `issues:${action}`],
  ["push", examplesOf("push").filter(({ ref }) => ref === "refs/heads/master"), () => "push:main"],
  ["watch", examplesOf("watch"), () => "watch:star"],
  ["fork", examplesOf("fork"), () => "fork:created"],
  ["pull_request_target", onePerAction(examplesOf("pull_request")).filter(earnsCredit), pullKey],
];

const OTHER_TRIGGERS = [
  ["issues", onePerAction(examplesOf("issues"))],
  ["pull_request_target", onePerAction(examplesOf("pull_request"))],
  ["workflow_dispatch", examplesOf("workflow_dispatch").slice(0, 1)],
].flatMap(([event, payloads]) =>
  payloads.filter((payload) => !earnsCredit(payload)).map((payload) => ({ event, payload })),
);

/** The repository that sent a payload, a minute later. It also has a parent, #101, to recover. */
function senderOf(t, { repository, issue, pull_request: pull, after }) {
  const subject = issue ?? (pull && { ...pull, pull_request: { merged_at: pull.merged_at } });
  const times = [subject?.updated_at ?? NOW, subject?.closed_at].filter(Boolean);
  const sent = Math.max(...times.map(Date.parse));
  const state = { updated_at: new Date(sent - HOUR).toISOString() };
  const past = { created_at: "2010-01-01T00:00:00Z" };
  const issues = [
    ledger({ number: 100, state, ...past }),
    parent(101, { merged_at: past.created_at, ...past }),
    ...(subject ? [subject] : []),
  ];
  return repositoryWith(t, issues, {
    now: new Date(sent + MINUTE).toISOString(),
    repository: {
      name: repository.full_name,
      default_branch: repository.default_branch,
      head: pull ? undefined : after,
    },
  });
}

for (const [event, payloads, keyOf] of TRIGGERS) {
  for (const [index, payload] of payloads.entries()) {
    test(`${event} example ${index + 1} counts once as ${keyOf(payload)}`, async (t) => {
      const github = await senderOf(t, payload);

      assertGreen(await runAction(github, { trigger: { event, payload } }));

      assert.equal(countsOf(github)[keyOf(payload)], 1);
      assert.deepEqual(seededParents(github), [101]);
    });
  }
}

for (const trigger of OTHER_TRIGGERS) {
  const { event, payload } = trigger;
  test(`${event} ${payload.action ?? "by hand"} recovers work, and has no count`, async (t) => {
    const github = await senderOf(t, payload);

    assertGreen(await runAction(github, { trigger }));

    // The example's own item may have been opened or closed within the hour, which does count.
    const keys = Object.keys(countsOf(github));
    assert.deepEqual(
      keys.filter((key) => !/:(opened|closed|merged)$/.test(key)),
      [],
    );
    assert.deepEqual(seededParents(github), [101]);
  });
}

const tagPushes = examplesOf("push").filter(({ ref }) => ref.startsWith("refs/tags/"));
for (const [index, payload] of tagPushes.entries()) {
  test(`tag push example ${index + 1} is no push to the default branch`, async (t) => {
    const github = await senderOf(t, { repository: payload.repository });

    assertGreen(await runAction(github, { trigger: { event: "push", payload } }));

    assert.equal(countsOf(github)["push:main"], undefined);
    assert.deepEqual(seededParents(github), [101]);
  });
}

test("a schedule, whose payload names no repository, recovers work and counts nothing", async (t) => {
  const github = await repositoryWith(t, [ledger(), parent(7)]);
  const trigger = { event: "schedule", payload: { schedule: "17 * * * *" } };

  assertGreen(await runAction(github, { trigger }));

  assert.deepEqual(countsOf(github), {});
  assert.deepEqual(seededParents(github), [7]);
});

test("free text in a dispatch's action does not enter the ledger", async (t) => {
  const github = await repositoryWith(t, [ledger()]);
  const trigger = { event: "repository_dispatch", payload: { action: "Ship it! ".repeat(11) } };

  assertGreen(await runAction(github, { trigger }));
  assert.doesNotMatch(ledgerOf(github).body, /ship/i);
  assert.equal(stateOf(github).total_events, 0);
});
