// Rate limits are obeyed in all their forms, for two minutes at most.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertFails,
  assertGreen,
  assertOutputs,
  assertRefuses,
  graphqlRateLimited,
  HOUR,
  ledger,
  MINUTE,
  markedIssue,
  NOW,
  parent,
  rateLimited,
  repositoryWith,
  requestsOf,
  runAction,
  runAfter,
  SECOND,
} from "../support/index.js";

const PENDING = [ledger(), parent(7), markedIssue({ number: 8 })];

/** No request of this kind followed the first one until `pause` had passed. */
function assertWaited(run, operation, pause) {
  assertGreen(run);
  assertOutputs(run, { labelled: [8], spawned: [9] });
  const [limited, next] = requestsOf(run, operation);
  const waited = next.at - limited.at;
  assert.ok(waited >= pause && waited <= pause + 2 * SECOND, `waited ${waited} ms, not ${pause}`);
}

for (const [form, operation, fault, pause] of [
  ["403 with retry-after", "repos/get-branch", rateLimited({ retryAfter: 7 }), 7 * SECOND],
  [
    "429 with retry-after",
    "issues/update",
    rateLimited({ status: 429, retryAfter: 9 }),
    9 * SECOND,
  ],
  ["403 with no time", "issues/add-labels", rateLimited(), MINUTE],
  ["429 with no time", "repos/get-branch", rateLimited({ status: 429 }), MINUTE],
  ["403 with retry-after", "graphql", rateLimited({ retryAfter: 20 }), 20 * SECOND],
  ["200 with RATE_LIMITED", "graphql", graphqlRateLimited("RATE_LIMITED"), MINUTE],
  ["200 with RATE_LIMIT", "graphql", graphqlRateLimited("RATE_LIMIT"), MINUTE],
]) {
  test(`${form} on ${operation} is waited out`, async (t) => {
    const github = await repositoryWith(t, PENDING);
    github.intercept(operation, fault);

    assertWaited(await runAction(github), operation, pause);
  });
}

for (const [budget, operation] of [
  ["core", "repos/get-branch"],
  ["graphql", "graphql"],
]) {
  test(`a spent ${budget} budget is waited out until its reset`, async (t) => {
    const github = await repositoryWith(t, PENDING);
    github.budgets[budget].leave(0, { resetsIn: 75 * SECOND });

    assertWaited(await runAction(github), operation, 75 * SECOND);
  });

  test(`a ${budget} budget that resets too late fails at once, and says when`, async (t) => {
    const github = await repositoryWith(t, PENDING);
    github.budgets[budget].leave(0, { resetsIn: 40 * MINUTE });

    const run = await runAction(github);

    assertRefuses(run, "rate-limited", "12:40");
    assert.deepEqual(run.waits, []);
  });
}

test("a limit that never lifts is waited on for two minutes in all", async (t) => {
  const github = await repositoryWith(t, PENDING);
  github.intercept("graphql", rateLimited({ retryAfter: 50 }), { times: Infinity });

  assertRefuses(await runAction(github), "rate-limited");
  assert.ok(github.clock.now - Date.parse(NOW) <= 2 * MINUTE);
});

test("a limit on one label stops all writes, and the next run does the rest", async (t) => {
  const github = await repositoryWith(t, [...PENDING, markedIssue({ number: 9 })]);
  github.intercept("issues/add-labels", rateLimited({ retryAfter: 600 }));

  const limited = await runAction(github);
  assertFails(limited, "rate-limited", "12:10");
  assert.equal(limited.writes.length, 1);

  assertOutputs(await runAfter(HOUR, github), { labelled: [8, 9], spawned: [10] });
});
