import { mergeCommitOf, stateOf } from "../item.js";
import { arrayConnection, refuseArguments } from "./connection.js";
import { notModelled } from "./errors.js";

/** An `Issue` or a `PullRequest`. The schema decides which of the fields can be asked of it. */
export function itemNode(item, github) {
  const { repository, viewer } = github;
  return {
    __typename: item.isPull ? "PullRequest" : "Issue",
    number: item.number,
    title: item.title,
    body: item.body ?? "",
    state: stateOf(item),
    closed: item.state === "closed",
    locked: item.locked,
    isDraft: item.draft,
    createdAt: item.createdAt,
    updatedAt: item.updatedAt,
    closedAt: item.closedAt,
    mergedAt: item.mergedAt,
    merged: item.mergedAt !== null,
    mergedBy: () => (item.mergedAt ? actorNode(item.closedBy) : null),
    mergeCommit: () => (item.mergedAt ? { oid: mergeCommitOf(item) } : null),
    author: () => actorNode(item.author),
    authorAssociation: item.association,
    viewerDidAuthor: item.author?.login === viewer.login,
    labels: (page) => arrayConnection(repository.labelsOf(item), page),
    timelineItems: ({ itemTypes, since, skip, ...page }) => {
      refuseArguments({ since, skip });
      if (!itemTypes) throw notModelled("a whole timeline");
      const events = itemTypes.flatMap((type) => timelineEvents(type, item, github));
      return arrayConnection(events, page);
    },
  };
}

/** GraphQL names a bot without the `[bot]` that REST gives it. */
export function actorNode(account) {
  return account && { __typename: account.type, login: account.login.replace(/\[bot\]$/, "") };
}

function timelineEvents(type, item, github) {
  switch (type) {
    case "CLOSED_EVENT":
      return item.closedAt || item.closedBy
        ? [{ __typename: "ClosedEvent", actor: actorNode(item.closedBy) }]
        : [];
    case "CROSS_REFERENCED_EVENT":
      return github.repository.mentionsOf(item.number).map(({ source, isCrossRepository }) => ({
        __typename: "CrossReferencedEvent",
        isCrossRepository,
        source: () => itemNode(source, github),
      }));
    default:
      throw notModelled(`${type} in a timeline`);
  }
}
