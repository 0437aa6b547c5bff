// Entries for a fixture's `issues`, named for the part that they play in a story.

import { ACTIONS_BOT, DAY, HOUR } from "../fake-github/index.js";

export const NOW = "2027-01-02T12:00:00Z";
export const LEDGER = 1;
export const LEDGER_TITLE = "[ACE] Community Growth Ledger";
export const SEED_MARKER = "<!-- ACE_SEED type=extend -->";

export const BY_MAINTAINER = { user: { login: "maintainer" }, author_association: "OWNER" };
export const BY_OUTSIDER = by("newcomer");
export const BY_ACE = { user: { login: ACTIONS_BOT } };
export const CLOSED = { closed_at: "2026-06-01T00:00:00Z" };

/** The author's fields of an item or a comment. */
export function by(login, association = "NONE") {
  return { user: { login }, author_association: association };
}

export function ago(milliseconds) {
  return new Date(Date.parse(NOW) - milliseconds).toISOString();
}

/** A state block as the inline workflow writes it: by default, an hour ago and empty. */
export function stateBlock(fields) {
  const empty = { version: 1, updated_at: ago(HOUR), credit: 0, review_load: 0, total_events: 0 };
  const state = { ...empty, counts: {}, ...fields };
  return `<!-- ACE_STATE\n${JSON.stringify(state, null, 2)}\nACE_STATE -->`;
}

export function ledger({ state, ...fields } = {}) {
  const body = `# Growth Ledger\n\n${stateBlock(state)}`;
  return {
    number: LEDGER,
    title: LEDGER_TITLE,
    body,
    labels: ["ace:ledger"],
    ...BY_ACE,
    ...fields,
  };
}

/** A merged pull request that carries `growth:spawn`. */
export function parent(number, { merged_at = "2026-06-01T00:00:00Z", ...fields } = {}) {
  return { number, labels: ["growth:spawn"], pull_request: { merged_at }, ...fields };
}

/** The seed that the inline workflow would have made for a parent. */
export function seedFor(parentNumber, fields) {
  return {
    title: `[Growth Seed] Reproduce or extend PR #${parentNumber}`,
    body: `Build on #${parentNumber}.\n\nspawned-from:pr-${parentNumber}

<!-- ACE_SEED type=reproduce cohort=automatic -->`,
    labels: ["growth-seed", "help wanted"],
    ...BY_ACE,
    ...fields,
  };
}

/** A maintainer's issue that has the seed marker and is due its label. */
export function markedIssue(fields) {
  return { body: `A small task.\n\n${SEED_MARKER}`, ...BY_MAINTAINER, ...fields };
}

/** A seed with no parent, opened a week ago: too new to count as untouched. */
export function seed(number, fields) {
  return { number, labels: ["growth-seed"], created_at: ago(7 * DAY), ...BY_MAINTAINER, ...fields };
}

/** A comment that was written `age` milliseconds ago. */
export function comment(body, author, age = HOUR) {
  return { body, ...author, created_at: ago(age) };
}

/** A pull request that was merged `age` milliseconds ago. */
export function mergedPull(number, author, age) {
  return { number, ...author, pull_request: { merged_at: ago(age) } };
}

export function range(first, count) {
  return Array.from({ length: count }, (_, index) => first + index);
}

/** `count` entries with the same fields, numbered from `first`. */
export function several(first, count, fields) {
  return range(first, count).map((number) => ({ ...fields, number }));
}
