import { account } from "../item.js";
import { BadCursor } from "../lists.js";
import { WORKFLOW_PATH } from "../repository.js";
import { arrayConnection, connection, refuseArguments } from "./connection.js";
import { forbidden, invalidCursor, notFound, notModelled } from "./errors.js";
import { actorNode, itemNode } from "./item-node.js";

const MAX_BLOB_TEXT = 512 * 1024;
const SORT_KEYS = { CREATED_AT: "createdAt", UPDATED_AT: "updatedAt" };
const PERMISSIONS = { issues: "issues", pulls: "pull_requests" };

export const queryRoot = {
  viewer: (_, { github }) => actorNode(account(github.viewer.login)),
  repository({ owner, name }, context) {
    const asked = `${owner}/${name}`;
    if (asked.toLowerCase() !== context.github.repository.name.toLowerCase()) {
      throw notFound(`a Repository with the name '${asked}'`);
    }
    return repositoryNode(context);
  },
};

function repositoryNode(context) {
  const { github } = context;
  const { repository } = github;
  return {
    nameWithOwner: repository.name,
    isArchived: repository.archived,
    hasIssuesEnabled: repository.hasIssues,
    stargazerCount: repository.stars,
    forkCount: repository.forks,
    stargazers() {
      throw forbidden();
    },
    defaultBranchRef: () => defaultBranchNode(github),
    object: ({ expression }) => blobNode(github, expression),
    label: ({ name }) => findLabel(github, name) ?? null,
    labels: ({ query, ...page }) => arrayConnection(searchLabels(repository, query ?? ""), page),
    issues: (args) => listConnection("issues", args, context),
    pullRequests: (args) => listConnection("pulls", args, context),
    issue: ({ number }) => numberedNode(github, number, ["issues"]),
    pullRequest: ({ number }) => numberedNode(github, number, ["pulls"]),
    issueOrPullRequest: ({ number }) => numberedNode(github, number, ["issues", "pulls"]),
  };
}

function mustRead(github, permission) {
  if (!github.allows(permission, "read")) throw forbidden();
}

function defaultBranchNode(github) {
  mustRead(github, "contents");
  const { defaultBranch, head } = github.repository;
  if (!head) return null;
  const target = { __typename: "Commit", oid: head.oid, committer: { name: head.committer } };
  return { name: defaultBranch, target };
}

function blobNode(github, expression) {
  mustRead(github, "contents");
  const text = expression.endsWith(`:${WORKFLOW_PATH}`) ? github.repository.workflow : null;
  if (text === null) return null;
  return {
    __typename: "Blob",
    byteSize: Buffer.byteLength(text),
    isBinary: false,
    isTruncated: text.length > MAX_BLOB_TEXT,
    text: text.slice(0, MAX_BLOB_TEXT),
  };
}

function findLabel({ repository, faults }, name) {
  const label = repository.findLabel(name);
  return faults.caseSensitiveLabels && label?.name !== name ? undefined : label;
}

/** The search is fuzzy: any one word of the query, in a name or a description, is a match. */
function searchLabels(repository, query) {
  const words = query.toLowerCase().match(/\w+/g) ?? [""];
  return repository.labels.filter(({ name, description }) =>
    words.some((word) => `${name} ${description ?? ""}`.toLowerCase().includes(word)),
  );
}

function numberedNode(github, number, kinds) {
  const item = github.repository.item(number);
  const kind = item?.isPull ? "pulls" : "issues";
  if (!item || !kinds.includes(kind)) {
    throw notFound(`an issue or pull request with the number of ${number}`);
  }
  mustRead(github, PERMISSIONS[kind]);
  return itemNode(item, github);
}

function listConnection(kind, args, { github, request }) {
  const { labels, states, orderBy, filterBy, first, after, ...unsupported } = args;
  const { since, createdBy, viewerSubscribed: _, ...otherFilters } = filterBy ?? {};
  refuseArguments({ ...unsupported, ...otherFilters });
  mustRead(github, PERMISSIONS[kind]);

  const query = {
    kind,
    states: states ?? undefined,
    anyLabel: labels?.map((name) => findLabel(github, name)).filter(Boolean),
    orderBy: SORT_KEYS[orderBy?.field ?? "CREATED_AT"],
    descending: orderBy?.direction === "DESC",
  };
  if (!query.orderBy) throw notModelled(`ordering by ${orderBy.field}`);
  const size = first ?? 0;
  request.lists.push({ ...query, size, after });
  try {
    const where = filterBy && unindexedFilter(since, createdBy);
    const page = github.lists.page(query, { size, after, where });
    return connection({ ...page, hasPrevious: after != null }, (item) => itemNode(item, github));
  } catch (error) {
    throw error instanceof BadCursor ? invalidCursor(after) : error;
  }
}

/** `createdBy` finds nothing that a bot wrote. */
function unindexedFilter(since, createdBy) {
  return ({ updatedAt, author }) =>
    (!since || Date.parse(updatedAt) >= Date.parse(since)) &&
    (!createdBy || (author?.type === "User" && author.login === createdBy));
}
