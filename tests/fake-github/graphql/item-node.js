import { COMMIT, mergeCommitOf, stateOf } from "../item.js";
import { arrayConnection, refuseArguments } from "./connection.js";
import { mustRead, notModelled } from "./errors.js";

/** The key under which a node holds its item, for the faults that befall one item. */
export const ITEM = Symbol("item");

/** An `Issue` or a `PullRequest`. The schema decides which of the fields can be asked of it. */
export function itemNode(item, github) {
  const { repository, viewer } = github;
  return {
    [ITEM]: item,
    __typename: item.isPull ? "PullRequest" : "Issue",
    number: item.number,
    title: item.title,
    body: item.body ?? "",
    state: stateOf(item),
    stateReason: item.stateReason?.toUpperCase() ?? null,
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
    assignees: (page) => arrayConnection(item.assignees, page, actorNode),
    comments: ({ orderBy, ...page }) => {
      refuseArguments({ orderBy });
      return arrayConnection(item.comments, page, (comment) => commentNode(comment, item, github));
    },
    reviews: ({ author, states, ...page }) => {
      refuseArguments({ author, states });
      return arrayConnection(item.reviews, page, (review) => commentNode(review, item, github));
    },
    closedByPullRequestsReferences: (args) => linkedPulls(item, args, github),
    timelineItems: ({ itemTypes, since, skip, ...page }) => {
      refuseArguments({ since, skip });
      if (!itemTypes) throw notModelled("a whole timeline");
      const events = itemTypes.flatMap((type) => timelineEvents(type, item, github));
      return arrayConnection(github.faults.nullInTimeline?.(item) ? [null] : events, page);
    },
  };
}

/** GraphQL names a bot without the `[bot]` that REST gives it. */
export function actorNode(account) {
  return account && { __typename: account.type, login: account.login.replace(/\[bot\]$/, "") };
}

/** An `IssueComment` or a `PullRequestReview`. */
function commentNode(comment, item, { repository, serverUrl }) {
  const position = [...item.comments, ...item.reviews].indexOf(comment) + 1;
  const page = `${serverUrl}/${repository.name}/${item.isPull ? "pull" : "issues"}/${item.number}`;
  const anchor = item.reviews.includes(comment) ? "pullrequestreview" : "issuecomment";
  return {
    body: comment.body,
    createdAt: comment.createdAt,
    submittedAt: comment.createdAt,
    url: comment.url ?? `${page}#${anchor}-${position}`,
    isMinimized: comment.isMinimized,
    author: () => actorNode(comment.author),
    authorAssociation: comment.association,
  };
}

/** Merged pull requests are listed whatever `includeClosedPrs` says. */
function linkedPulls(issue, args, github) {
  const { includeClosedPrs, excludeUserLinked, userLinkedOnly, orderByState, ...page } = args;
  if (excludeUserLinked || userLinkedOnly || orderByState) {
    throw notModelled("filtering or ordering the linked pull requests");
  }
  mustRead(github, "pull_requests");
  const pulls = issue.linkedPulls
    .map((number) => github.repository.item(number))
    .filter((pull) => pull && (includeClosedPrs || stateOf(pull) !== "CLOSED"));
  return arrayConnection(pulls, page, (pull) => itemNode(pull, github));
}

function closerNode({ closer }, github) {
  if (closer === COMMIT) return { __typename: "Commit" };
  const pull = github.repository.item(closer);
  return pull ? itemNode(pull, github) : null;
}

function timelineEvents(type, item, github) {
  switch (type) {
    case "ASSIGNED_EVENT":
      return item.assignedAt ? [{ __typename: "AssignedEvent", createdAt: item.assignedAt }] : [];
    case "CLOSED_EVENT": {
      const event = { actor: actorNode(item.closedBy), closer: () => closerNode(item, github) };
      return item.closedAt || item.closedBy ? [{ __typename: "ClosedEvent", ...event }] : [];
    }
    case "CROSS_REFERENCED_EVENT":
      if (github.faults.hideMentions) return [];
      return github.repository.mentionsOf(item.number).map(({ source, isCrossRepository }) => ({
        __typename: "CrossReferencedEvent",
        isCrossRepository,
        source: () => itemNode(source, github),
      }));
    default:
      throw notModelled(`${type} in a timeline`);
  }
}
