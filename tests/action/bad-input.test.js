// Each mistake gets one clear error with its remedy, no stack trace and no write.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  ago,
  assertFails,
  assertMentions,
  assertNoWrites,
  assertRefuses,
  BY_MAINTAINER,
  LEDGER,
  ledger,
  MINUTE,
  markedIssue,
  parent,
  refused,
  repositoryWith,
  runAction,
  several,
  stateBlock,
} from "../support/index.js";

/** Work of every kind, so that "no write" means something. */
const PENDING = [parent(7), markedIssue({ number: 8 })];

const INVALID_STATES = [
  ["version", 2],
  ["updated_at", "yesterday"],
  ["updated_at", ago(-6 * MINUTE)],
  ["credit", -4],
  ["review_load", "high"],
  ["total_events", 1.5],
  ["total_events", 2 ** 53],
  ["counts", { "Not A Key": 1 }],
  ["counts", { "push:main": -1 }],
];
for (const [field, value] of INVALID_STATES) {
  test(`a ledger whose ${field} is ${JSON.stringify(value)} is never reset`, async (t) => {
    const github = await repositoryWith(t, [ledger({ state: { [field]: value } }), ...PENDING]);

    assertRefuses(await runAction(github), "ledger-invalid", LEDGER, field);
  });
}

const INVALID_BODIES = {
  "no state block": "Someone replaced all of this.",
  "no body": null,
  "two state blocks": `${stateBlock()}\n\n${stateBlock()}`,
  "broken JSON": stateBlock().replace("}", ""),
};
for (const [flaw, body] of Object.entries(INVALID_BODIES)) {
  test(`a ledger with ${flaw} stops the run, even before a missing label`, async (t) => {
    const issues = [ledger({ body }), ...PENDING];
    const github = await repositoryWith(t, issues, { repository: { labels: [] } });

    assertRefuses(await runAction(github), "ledger-invalid", LEDGER);
  });
}

test("two open ledgers are both named", async (t) => {
  const github = await repositoryWith(t, [ledger(), ledger({ number: 2 }), ...PENDING]);

  assertRefuses(await runAction(github), "ledger-doubled", LEDGER, 2);
});

test("two issues that could each be adopted as the ledger are both named", async (t) => {
  const candidates = several(1, 2, ledger({ labels: [], ...BY_MAINTAINER }));
  const github = await repositoryWith(t, [...candidates, ...PENDING]);

  assertRefuses(await runAction(github), "ledger-ambiguous", 1, 2);
});

const INVALID_INPUTS = [
  ["dry-run", "yes"],
  ["full-scan", "1"],
  ["seed-title", "Follow up on {{title}}"],
  ["seed-body", "Thanks, {{author}}"],
  ["seed-body", "Unclosed {{number"],
  ["seed-body", "spawned-from:pr-12"],
  ["seed-body", "spawned-from:pr-{{number}}0"],
  ["max-open-seeds", "0"],
  ["max-open-seeds", "-1"],
  ["max-open-seeds", "2.5"],
  ["max-open-seeds", "many"],
  ["seed-labels", "good first issue, growth:spawn"],
  ["seed-labels", "ACE:Ledger"],
  ["seed-labels", "ace:cohort-observer"],
  ["spawn-since", "last week"],
  ["spawn-since", "2026-02-30"],
  ["review-capacity", "0"],
  ["review-capacity", "Infinity"],
];
for (const [input, value] of INVALID_INPUTS) {
  test(`${input}: "${value}" is refused before any request`, async (t) => {
    const github = await repositoryWith(t, PENDING, { inputs: { [input]: value } });

    const run = await runAction(github);

    assertFails(run, "input-invalid", input);
    assert.equal(run.requests.length, 0);
  });
}

test("a seed-body that is an issue template is refused for its front matter", async (t) => {
  const inputs = { "seed-body": "---\nname: Seed\nlabels: help wanted\n---\nStart from {{url}}" };
  const github = await repositoryWith(t, PENDING, { inputs });

  assertRefuses(await runAction(github), "input-invalid", "seed-body", "front matter");
});

test("all bad inputs are reported together", async (t) => {
  const inputs = { "dry-run": "maybe", "seed-title": "{{title}}", "review-capacity": "-1" };
  const github = await repositoryWith(t, PENDING, { inputs });

  const run = await runAction(github);

  assert.equal(run.exitCode, 1);
  assertMentions(run.errors.join("\n"), ...Object.keys(inputs));
  assertNoWrites(run);
});

test("a missing token is named", async (t) => {
  const github = await repositoryWith(t, PENDING, { inputs: { "github-token": "" } });

  assertRefuses(await runAction(github), "token-missing", "github-token");
});

test("a token that GitHub rejects is not tried again", async (t) => {
  const github = await repositoryWith(t, PENDING);
  github.intercept(() => true, refused(401, "Bad credentials"), { times: Infinity });

  const run = await runAction(github);

  assertRefuses(run, "token-rejected");
  assert.deepEqual(run.waits, []);
});

test("a repository with issues disabled is explained", async (t) => {
  const github = await repositoryWith(t, [parent(7)], { repository: { has_issues: false } });

  assertRefuses(await runAction(github), "issues-disabled");
});

test("an archived repository is explained", async (t) => {
  const github = await repositoryWith(t, PENDING, { repository: { archived: true } });

  assertRefuses(await runAction(github), "repository-archived");
});

test("a repository that the token cannot see is explained", async (t) => {
  const github = await repositoryWith(t, PENDING);

  const run = await runAction(github, { env: { GITHUB_REPOSITORY: "example/hidden" } });

  assertRefuses(run, "request-failed");
});

test("a run that is not told its repository says what it expects", async (t) => {
  const github = await repositoryWith(t, PENDING);

  const run = await runAction(github, { env: { GITHUB_REPOSITORY: undefined } });

  assertRefuses(run, "environment-invalid", "OWNER/NAME");
});

for (const [permission, missing] of [
  ["contents", "contents: read"],
  ["issues", "issues: write"],
  ["pull_requests", "pull-requests: read"],
]) {
  test(`a token without ${missing} is told so`, async (t) => {
    const github = await repositoryWith(t, [ledger(), ...PENDING]);
    github.permissions[permission] = "none";

    assertRefuses(await runAction(github), "permission-missing", missing);
  });
}
