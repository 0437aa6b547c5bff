// How the Action's tests begin, and the steps that many of them take.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { HOUR, MINUTE, SECOND, startFakeGitHub } from "../fake-github/index.js";
import { ledger, NOW } from "./entries.js";
import { assertGreen } from "./expectations.js";
import { approvalBoxOf, editState, ledgerOf } from "./inspect.js";
import { runAction } from "./run-action.js";

const LABELS = ["growth:spawn", "growth-seed", "ace:ledger", "help wanted"];

/** A fake GitHub that lasts as long as the test. */
export async function serve(t, fixture, options) {
  const github = await startFakeGitHub(fixture, options);
  t.after(() => github.close());
  return github;
}

/** A repository with these issues, ACE's labels and an open gate, unless told otherwise. */
export function repositoryWith(t, issues, { repository, inputs, now = NOW, ...options } = {}) {
  const fixture = {
    now,
    issues,
    inputs: { "actuation-enabled": "true", ...inputs },
    repository: { protected: true, labels: LABELS, ...repository },
  };
  return serve(t, fixture, options);
}

/** The same with a ledger, an hour after a run that left nothing to do and no sweep due. */
export async function settledRepository(t, issues = [], settings = {}) {
  const github = await repositoryWith(t, [ledger(), ...issues], settings);
  assertGreen(await runAction(github));
  github.clock.advance(HOUR);
  return github;
}

export function runAfter(milliseconds, github, options) {
  github.clock.advance(milliseconds);
  return runAction(github, options);
}

/** Runs again a minute later. */
export function runAgain(github, options) {
  return runAfter(MINUTE, github, options);
}

export function runForNewIssue(github) {
  const number = github.repository.openIssue();
  return runAction(github, { trigger: triggerFor(github, "opened", number) });
}

/** Opens and merges a pull request that carries `growth:spawn`, and returns its number. */
export function mergeParent({ repository }) {
  const number = repository.openPull({ labels: ["growth:spawn"] });
  repository.merge(number);
  return number;
}

/** Holds the first two requests until both have come, or a second has shown that they will not. */
export function answerFirstTwoTogether(github) {
  let release;
  const second = new Promise((resolve) => {
    release = resolve;
  });
  github.before(
    () => true,
    () => Promise.race([second, sleep(SECOND, null, { ref: false })]),
  );
  github.before(() => true, release, { skip: 1 });
}

/** Edits the ledger's text, as a maintainer would. */
export function editLedger(github, edit) {
  const { number, body } = ledgerOf(github);
  github.repository.edit(number, { body: edit(body) });
}

export function tickApprovalBox(github) {
  const box = approvalBoxOf(github);
  assert.ok(box, "the ledger has a box to tick");
  editLedger(github, (body) => body.replace(box, box.replace("[ ]", "[x]")));
}

/** Drops all that ACE remembers beyond the inline workflow's state. */
export function loseRecovery(github) {
  editState(github, (state) => delete state.recovery);
}

/** The trigger that GitHub sends for an issue or pull request, as that stands now. */
export function triggerFor({ repository }, action, number) {
  const item = repository.item(number);
  const common = {
    number,
    title: item.title,
    body: item.body,
    user: item.author,
    created_at: item.createdAt,
    closed_at: item.closedAt,
  };
  if (!item.isPull) return { event: "issues", payload: { action, issue: common } };
  const pull = { ...common, merged: item.mergedAt !== null, merged_at: item.mergedAt };
  return { event: "pull_request_target", payload: { action, pull_request: pull } };
}

export function pushTrigger(commit, branch = "main") {
  return { event: "push", payload: { ref: `refs/heads/${branch}`, after: commit } };
}

export const STAR = { event: "watch", payload: { action: "started" } };
export const FORK = { event: "fork" };
export const DISPATCH = { event: "workflow_dispatch" };
