import { toTimestamp } from "./clock.js";

export const ACTIONS_BOT = "github-actions[bot]";

export function account(login, type) {
  return { login, type: type ?? (login.endsWith("[bot]") ? "Bot" : "User") };
}

/**
 * An issue or pull request, from an entry of GitHub's REST issue list in which only `number` is
 * required. Items are never modified, so that a lagging list can go on showing an old one.
 */
export function itemFromListing(entry, labelNamed) {
  const createdAt = optionalTime(entry.created_at) ?? "2020-01-01T00:00:00Z";
  const mergedAt = optionalTime(entry.pull_request?.merged_at);
  const endedAt = optionalTime(entry.closed_at) ?? mergedAt;
  const updatedAt =
    optionalTime(entry.updated_at) ?? [createdAt, endedAt, mergedAt].filter(Boolean).sort().at(-1);
  const state = entry.state ?? (endedAt ? "closed" : "open");
  return {
    number: entry.number,
    isPull: Boolean(entry.pull_request),
    title: entry.title ?? "",
    body: entry.body ?? null,
    state,
    draft: entry.draft ?? false,
    locked: entry.locked ?? false,
    labels: (entry.labels ?? []).map((label) => labelNamed(nameOf(label))),
    author: entry.user === undefined ? account("visitor") : optionalAccount(entry.user),
    association: entry.author_association ?? "NONE",
    createdAt,
    updatedAt,
    closedAt: state === "closed" ? (endedAt ?? updatedAt) : null,
    closedBy: optionalAccount(entry.closed_by),
    mergedAt,
  };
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
