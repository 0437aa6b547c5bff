import { toTimestamp } from "./clock.js";

export const ACTIONS_BOT = "github-actions[bot]";
export const COMMIT = "commit";

export function account(login, type) {
  return { login, type: type ?? (login.endsWith("[bot]") ? "Bot" : "User") };
}

/**
 * An issue or pull request, from an entry of GitHub's REST issue list in which only `number` is
 * required. Items are never modified, so that a lagging list can go on showing an old one.
 */
export function itemFromListing(entry, { labelNamed, isMerged }) {
  const createdAt = optionalTime(entry.created_at) ?? "2020-01-01T00:00:00Z";
  const mergedAt = optionalTime(entry.pull_request?.merged_at);
  const endedAt = optionalTime(entry.closed_at) ?? mergedAt;
  const updatedAt =
    optionalTime(entry.updated_at) ?? [createdAt, endedAt, mergedAt].filter(Boolean).sort().at(-1);
  const state = entry.state ?? (endedAt ? "closed" : "open");
  const linkedPulls = entry.closing_pull_requests ?? [];
  const closer = entry.closed_by_commit ? COMMIT : linkedPulls.find(isMerged);
  return {
    number: entry.number,
    isPull: Boolean(entry.pull_request),
    title: entry.title ?? "",
    body: entry.body ?? null,
    state,
    draft: entry.draft ?? false,
    locked: entry.locked ?? false,
    labels: (entry.labels ?? []).map((label) => labelNamed(nameOf(label))),
    author: authorOf(entry),
    association: entry.author_association ?? "NONE",
    createdAt,
    updatedAt,
    closedAt: state === "closed" ? (endedAt ?? updatedAt) : null,
    closedBy: optionalAccount(entry.closed_by),
    mergedAt,
    stateReason: entry.state_reason ?? (state === "closed" ? "completed" : null),
    /** What closed it: the number of a pull request, `COMMIT`, or null for a person's click. */
    closer: state === "closed" ? (closer ?? null) : null,
    linkedPulls,
    assignees: (entry.assignees ?? []).map(optionalAccount),
    assignedAt: optionalTime(entry.assigned_at),
    comments: recordsOf(entry.comments).map((record) => commentFrom(record, updatedAt)),
    reviews: recordsOf(entry.reviews).map((record) => commentFrom(record, updatedAt)),
  };
}

/** A comment or a review, from REST's record of it. */
export function commentFrom(record, defaultTime) {
  return {
    body: record.body ?? "",
    author: authorOf(record),
    association: record.author_association ?? "NONE",
    createdAt: optionalTime(record.created_at ?? record.submitted_at) ?? defaultTime,
    url: record.html_url,
    isMinimized: record.minimized ?? false,
  };
}

/** A listing only counts an item's comments, but GitHub has a record of each. */
function recordsOf(comments = []) {
  return Array.isArray(comments) ? comments : Array(comments).fill({ body: "A comment." });
}

function authorOf({ user }) {
  return user === undefined ? account("visitor") : optionalAccount(user);
}

/** REST takes a label as a name or as an object. */
export function nameOf(label) {
  return label.name ?? label;
}

/** The state as GraphQL spells it, which tells a merge from a close. */
export function stateOf(item) {
  return item.mergedAt ? "MERGED" : item.state.toUpperCase();
}

export function mergeCommitOf(item) {
  return item.mergedAt ? item.number.toString(16).padStart(40, "e") : null;
}

function optionalTime(text) {
  return text ? toTimestamp(text) : null;
}

function optionalAccount(user) {
  return user ? account(user.login ?? "visitor", user.type) : null;
}
