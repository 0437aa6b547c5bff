// Each seed has one stage, and some open ones need a maintainer.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  ago,
  assertGreen,
  BY_MAINTAINER,
  BY_OUTSIDER,
  by,
  CLOSED,
  comment,
  DAY,
  HOUR,
  ledger,
  mergedPull,
  operationsOf,
  outcomesOf,
  range,
  repositoryWith,
  runAction,
  seed,
} from "../support/index.js";

const SEED = 9;
const NOTHING = {
  available: [],
  claimed: [],
  in_review: [],
  needs_reply: [],
  stalled: [],
  untouched: [],
  finished: 0,
  finished_by_outsiders: 0,
  dropped: 0,
  came_back: 0,
};

const [OPEN_PULL, DRAFT, ABANDONED, OUTSIDERS_MERGE, MEMBERS_MERGE, BOTS_MERGE] = range(2, 6);
const BY_BOT = by("helper[bot]");
const PULLS = [
  { number: OPEN_PULL, pull_request: {}, body: `Like #${SEED}.` },
  { number: DRAFT, pull_request: {}, draft: true },
  { number: ABANDONED, pull_request: {}, ...CLOSED },
  mergedPull(OUTSIDERS_MERGE, by("regular", "CONTRIBUTOR"), DAY),
  mergedPull(MEMBERS_MERGE, by("member", "MEMBER"), DAY),
  mergedPull(BOTS_MERGE, BY_BOT, DAY),
];

const claim = (age) => comment("/claim", BY_OUTSIDER, age);
const thread = (...comments) => ({ comments });
const linkedTo = (...pulls) => ({ closing_pull_requests: pulls });
const assigned = (age) => ({ assignees: [{ login: "newcomer" }], assigned_at: ago(age) });
const closedAs = (state_reason) => ({ closed_at: ago(DAY), state_reason });
const OLD = { created_at: ago(60 * DAY) };

/** For each outcome, the seeds that have it: a description and the seed's fields. */
function testEach(outcome, expected, seeds) {
  for (const [description, fields] of Object.entries(seeds)) {
    test(`${outcome}: ${description}`, async (t) => {
      const github = await repositoryWith(t, [ledger(), ...PULLS, seed(SEED, fields)]);

      const run = await runAction(github);

      assertGreen(run);
      assert.deepEqual(outcomesOf(run), { ...NOTHING, ...expected });
      assert.deepEqual(operationsOf(run.writes), ["issues/update"], "only the ledger is written");
    });
  }
}

testEach(
  "in review",
  { in_review: [SEED] },
  {
    "an open pull request would close it": linkedTo(OPEN_PULL),
    "a draft would close it": linkedTo(DRAFT),
    "it is also claimed": { ...linkedTo(OPEN_PULL), ...thread(claim()) },
    "a second attempt is open": linkedTo(ABANDONED, OPEN_PULL),
    "its claim is old": { ...OLD, ...linkedTo(OPEN_PULL), ...assigned(30 * DAY) },
  },
);

testEach(
  "claimed",
  { claimed: [SEED] },
  {
    "it is assigned": assigned(DAY),
    "someone wrote /claim": thread(claim()),
    "a maintainer wrote /claim": thread(comment("/claim", BY_MAINTAINER)),
    "words follow /claim": thread(comment("/claim I can do this by Friday", BY_OUTSIDER)),
    "someone else wrote /unclaim": thread(claim(DAY), comment("/unclaim", by("passer-by"))),
    "it was claimed again": thread(claim(DAY), comment("/unclaim", BY_OUTSIDER, 2 * HOUR), claim()),
    "its pull request was abandoned": { ...linkedTo(ABANDONED), ...thread(claim()) },
    "it was assigned 13 days ago": { ...OLD, ...assigned(13 * DAY) },
    "an old claim has a recent comment": {
      ...OLD,
      ...thread(claim(30 * DAY), comment("How is it going?", BY_MAINTAINER, 13 * DAY)),
    },
  },
);

testEach(
  "available",
  { available: [SEED] },
  {
    "a pull request merely mentions it": {},
    "its only pull request was abandoned": linkedTo(ABANDONED),
    "the claim was withdrawn": thread(claim(DAY), comment("/unclaim", BY_OUTSIDER)),
    "/claim is not the first word": thread(comment("May I /claim this?", BY_OUTSIDER)),
    "/claim is quoted": thread(comment("> /claim", BY_OUTSIDER)),
    "the word is /claimed": thread(comment("/claimed", BY_OUTSIDER)),
    "the claim is hidden": thread({ ...claim(), minimized: true }),
    "a bot wrote /claim": thread(comment("/claim", BY_BOT)),
    "its assignee was removed": { assigned_at: ago(DAY) },
    "a question is under two days old": thread(comment("How?", BY_OUTSIDER, 47 * HOUR)),
    "a question was answered": thread(
      comment("How?", BY_OUTSIDER, 5 * DAY),
      comment("Like so.", by("ally", "COLLABORATOR"), 4 * DAY),
    ),
    "it is 29 days old": { created_at: ago(29 * DAY) },
    "it is old, but has a comment": { ...OLD, ...thread(comment("Hint", BY_MAINTAINER, 50 * DAY)) },
  },
);

testEach(
  "finished by an outsider",
  { finished: 1, finished_by_outsiders: 1 },
  {
    "their pull request closed it": { ...closedAs("completed"), ...linkedTo(OUTSIDERS_MERGE) },
    "it was completed after their claim": { ...closedAs("completed"), ...thread(claim(3 * DAY)) },
  },
);

testEach(
  "finished",
  { finished: 1 },
  {
    "a member's pull request closed it": { ...closedAs("completed"), ...linkedTo(MEMBERS_MERGE) },
    "a bot's pull request closed it": { ...closedAs("completed"), ...linkedTo(BOTS_MERGE) },
    "a commit closed it": { ...closedAs("completed"), closed_by_commit: true },
    "it was completed after a maintainer's claim": {
      ...closedAs("completed"),
      ...thread(comment("/claim", BY_MAINTAINER, 3 * DAY)),
    },
  },
);

testEach(
  "dropped",
  { dropped: 1 },
  {
    "it was completed, but never claimed": closedAs("completed"),
    "it was claimed, but closed as not planned": {
      ...closedAs("not_planned"),
      ...thread(claim(3 * DAY)),
    },
    "it was a duplicate": { ...closedAs("duplicate"), ...assigned(3 * DAY) },
    "its pull request was abandoned": { ...closedAs("completed"), ...linkedTo(ABANDONED) },
  },
);

const QUESTION = comment("Where do I start?", BY_OUTSIDER, 49 * HOUR);

testEach(
  "needs reply",
  { available: [SEED], needs_reply: [SEED] },
  {
    "an outsider's comment is over two days old": thread(QUESTION),
    "only a bot has answered": thread(QUESTION, comment("Thanks for your comment!", BY_BOT)),
    "a past contributor asked": thread({ ...QUESTION, author_association: "CONTRIBUTOR" }),
  },
);

testEach(
  "needs reply",
  { in_review: [SEED], needs_reply: [SEED] },
  {
    "it is in review": { ...linkedTo(OPEN_PULL), ...thread(QUESTION) },
  },
);

testEach(
  "stalled",
  { claimed: [SEED], stalled: [SEED] },
  {
    "it was assigned 15 days ago": { ...OLD, ...assigned(15 * DAY) },
    "the thread went quiet 15 days ago": {
      ...OLD,
      ...thread(claim(20 * DAY), comment("It is yours.", BY_MAINTAINER, 15 * DAY)),
    },
    "only a bot has commented since": {
      ...OLD,
      ...assigned(15 * DAY),
      ...thread(comment("Still there?", BY_BOT)),
    },
  },
);

testEach(
  "untouched",
  { available: [SEED], untouched: [SEED] },
  {
    "it has had no comment in 31 days": { created_at: ago(31 * DAY) },
    "only a bot has commented": { ...OLD, ...thread(comment("Is this stale?", BY_BOT)) },
  },
);
