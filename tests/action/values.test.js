// The ledger's arithmetic, against values that the inline workflow computes.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  ago,
  assertClose,
  assertGreen,
  DAY,
  FORK,
  ledger,
  markedIssue,
  NOW,
  pushTrigger,
  repositoryWith,
  runAction,
  SECOND,
  STAR,
  several,
  stateOf,
  triggerFor,
} from "../support/index.js";

// biome-ignore format: a table
const VALUES = [
  // key, credit before, days, count before, [ready, draft, seeds, other], gate, load, credit, mode
  ["push:main",               0,   0,    0,  [0, 0, 0, 0],   "open", 0,     0.343704827, "DORMANT"],
  ["issues:opened",           1.5, 1,    0,  [1, 0, 1, 3],   "open", 1.8,   2.309611595, "EXPLORE"],
  ["issues:closed",           7.9, 0.25, 8,  [2, 1, 0, 10],  "open", 3.25,  8.166640225, "GROW"],
  ["pull_request:opened",     12,  30,   99, [4, 1, 3, 20],  "open", 7.75,  4.268310208, "EXPLORE"],
  ["pull_request:merged",     7.5, 10,   3,  [3, 2, 3, 21],  "open", 7,     6.498956369, "EXPLORE"],
  ["pull_request:merged",     7.5, 0,    0,  [8, 0, 0, 0],   "open", 8,     9.45,        "GROW"],
  ["pull_request:closed",     3,   2,    1,  [21, 5, 4, 32], "open", 26.25, 2.79720071,  "CONSOLIDATE"],
  ["watch:star",              9,   0,    15, [0, 0, 2, 5],   "shut", 1.5,   9.084233897, "CONSOLIDATE"],
  ["fork:created",            1.2, 365,  0,  [0, 4, 0, 0],   "open", 1,     1.067759943, "DORMANT"],
];

const [READY, DRAFT, SEED, OTHER, OLD_ISSUE, OLD_PULL] = [100, 200, 300, 400, 500, 501];

/** For each key, what happens now and the trigger that reports it. None changes the open work. */
const EVENTS = {
  "push:main": () => pushTrigger("0".repeat(39).concat("1")),
  "issues:opened": (github) => happen(github, "opened", OTHER, "createdAt"),
  "issues:closed": (github) => happen(github, "closed", OLD_ISSUE, "closedAt"),
  "pull_request:opened": (github) => happen(github, "opened", READY, "createdAt"),
  "pull_request:merged": (github) => happen(github, "closed", OLD_PULL, "closedAt", "mergedAt"),
  "pull_request:closed": (github) => happen(github, "closed", OLD_PULL, "closedAt"),
  "watch:star": () => STAR,
  "fork:created": () => FORK,
};

function happen(github, action, number, ...timestamps) {
  github.repository.edit(number, Object.fromEntries(timestamps.map((name) => [name, NOW])));
  return triggerFor(github, action, number);
}

function openWork([ready, draft, seeds, other]) {
  return [
    ...several(READY, ready, { pull_request: {} }),
    ...several(DRAFT, draft, { pull_request: {}, draft: true }),
    ...several(SEED, seeds, { labels: ["growth-seed"] }),
    ...several(OTHER, other),
  ];
}

// What happened in the very second of the last update belongs to that update. So the ledger is
// dated a second earlier, with the credit that decays to the table's in that second.
function ledgerBefore(credit, days, counts) {
  const earlierCredit = credit * Math.exp((0.035 * SECOND) / DAY);
  return ledger({ state: { updated_at: ago(days * DAY + SECOND), credit: earlierCredit, counts } });
}

for (const [key, before, days, count, work, gate, load, credit, mode] of VALUES) {
  test(`${key} takes credit from ${before} to ${credit} at load ${load}`, async (t) => {
    const issues = [
      ledgerBefore(before, days, { [key]: count }),
      ...openWork(work),
      { number: OLD_ISSUE, closed_at: "2020-02-01T00:00:00Z" },
      { number: OLD_PULL, closed_at: "2020-02-01T00:00:00Z", pull_request: {} },
    ];
    const github = await repositoryWith(t, issues, { repository: { protected: gate === "open" } });

    const run = await runAction(github, { trigger: EVENTS[key](github) });

    assertGreen(run);
    const state = stateOf(github);
    assert.deepEqual([state.counts, state.total_events], [{ [key]: count + 1 }, 1]);
    assertClose(state.credit, credit);
    assertClose(state.review_load, load);
    assert.equal(run.outputs.mode, mode);
  });
}

test("the load leaves out the ledger and the observer, and counts a seed labelled now", async (t) => {
  const github = await repositoryWith(t, [
    ledger(),
    { number: 2, labels: ["ace:cohort-observer"] },
    markedIssue({ number: 3 }),
    ...openWork([2, 1, 1, 25]),
  ]);

  assertGreen(await runAction(github));

  const state = stateOf(github);
  assertClose(state.review_load, 2 + 0.25 + 0.5 * 2 + 0.1 * 20);
  assert.deepEqual(state.review_load_components, {
    model: "live-open-work-v1",
    ready_pull_requests: 2,
    draft_pull_requests: 1,
    open_growth_seeds: 2,
    other_open_issues: 25,
    other_open_issues_capped_at: 20,
  });
});
