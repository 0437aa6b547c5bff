// What a maintainer, or the inline workflow, would find in the repository.

import assert from "node:assert/strict";
import { MINUTE } from "../fake-github/index.js";

const STATE_BLOCK = /<!-- ACE_STATE\n([\s\S]*?)\nACE_STATE -->/g;

/** The one open issue labelled `ace:ledger`. */
export function ledgerOf({ repository }) {
  const open = repository.issuesLabelled("ace:ledger").filter(({ state }) => state === "open");
  assert.equal(open.length, 1, "there is one open ledger");
  return open[0];
}

/** The ledger's state, which must be in the exact form that the inline workflow accepts. */
export function stateOf(github) {
  const { body } = ledgerOf(github);
  const blocks = [...body.matchAll(STATE_BLOCK)];
  assert.equal(blocks.length, 1, "the ledger has one state block");
  assert.ok(body.endsWith(blocks[0][0]), "the state block comes last");

  const state = JSON.parse(blocks[0][1]);
  assert.equal(state.version, 1);
  assert.equal(new Date(state.updated_at).toISOString(), state.updated_at);
  assert.ok(Date.parse(state.updated_at) <= github.clock.now + 5 * MINUTE);
  for (const amount of [state.credit, state.review_load]) {
    assert.ok(Number.isFinite(amount) && amount >= 0, `${amount} is a valid amount`);
  }
  for (const [key, count] of Object.entries({ total: state.total_events, ...state.counts })) {
    assert.match(key, /^[a-z0-9:_-]{1,64}$/);
    assert.ok(Number.isSafeInteger(count) && count >= 0, `${count} is a valid count`);
  }
  return state;
}

export function countsOf(github) {
  return stateOf(github).counts;
}

/** The part of the ledger that people see. */
export function dashboardOf(github) {
  return ledgerOf(github).body.replace(/<!--[\s\S]*?-->/g, "");
}

/** What people see under one of the ledger's second-level headings. */
export function sectionOf(github, heading) {
  const sections = dashboardOf(github).split(/^## /m);
  return sections.find((section) => section.startsWith(heading)) ?? "";
}

/** The ledger's line with the box that approves a backlog, if it has one. */
export function approvalBoxOf(github) {
  return ledgerOf(github).body.match(/^- \[[ x]\] .*<!-- ace-growth-approval -->/im)?.[0];
}

export function outcomesOf(run) {
  return JSON.parse(run.outputs.outcomes);
}

/** Rewrites the state in place, as a maintainer or the inline workflow might. */
export function editState(github, edit) {
  const { number, body } = ledgerOf(github);
  const state = stateOf(github);
  edit(state);
  const block = `<!-- ACE_STATE\n${JSON.stringify(state, null, 2)}\nACE_STATE -->`;
  github.repository.edit(number, { body: body.replace(STATE_BLOCK, () => block) });
}

/** The parent of each issue that was created since the fixture, in order of creation. */
export function seededParents({ repository }) {
  return repository.changes
    .filter(({ before }) => !before)
    .map(({ after }) => /spawned-from:pr-(\d+)/.exec(after.body)?.[1])
    .filter(Boolean)
    .map(Number);
}

export function isSeed({ repository }, number) {
  return repository.issuesLabelled("growth-seed").some((issue) => issue.number === number);
}

export function requestsOf(run, operation) {
  return run.requests.filter((request) => request.operation === operation);
}

export function operationsOf(requests) {
  return requests.map((request) => request.operation);
}

/** The pages that a run read of all issues by creation time. */
export function sweepPagesOf(run) {
  return run.requests
    .flatMap((request) => request.lists)
    .filter((list) => list.kind === "issues" && list.orderBy === "createdAt")
    .filter((list) => !list.anyLabel && !list.states);
}
