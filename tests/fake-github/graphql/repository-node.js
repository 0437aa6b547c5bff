import { account } from "../item.js";
import { BadCursor } from "../lists.js";
import { arrayConnection, connection, refuseArguments } from "./connection.js";
import { forbidden, invalidCursor, mustRead, notFound, notModelled } from "./errors.js";
import { actorNode, itemNode } from "./item-node.js";

const MAX_BLOB_TEXT = 512 * 1024;
const WORKFLOWS_FOLDER = ".github/workflows";
const SORT_KEYS = { CREATED_AT: "createdAt", UPDATED_AT: "updatedAt" };
const PERMISSIONS = { issues: "issues", pulls: "pull_requests" };

export const queryRoot = {
  viewer: (_, { github }) => actorNode(account(github.viewer.login)),
  repository({ owner, name }, context) {
    const asked = `${owner}/${name}`;
    const { repository } = context.github;
    // Unlike REST, GraphQL finds a repository by a former name without a word.
    if (!repository.isNamed(asked) && !repository.wasNamed(asked)) {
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
    contributingGuidelines: () => repository.contributing && { url: repository.contributing },
    object: ({ expression }) => objectNode(github, expression),
    label: ({ name }) => findLabel(github, name) ?? null,
    labels: ({ query, ...page }) => arrayConnection(searchLabels(repository, query ?? ""), page),
    issues: (args) => listConnection("issues", args, context),
    pullRequests: (args) => listConnection("pulls", args, context),
    issue: ({ number }) => numberedNode(github, number, ["issues"]),
    pullRequest: ({ number }) => numberedNode(github, number, ["pulls"]),
    issueOrPullRequest: ({ number }) => numberedNode(github, number, ["issues", "pulls"]),
  };
}

function defaultBranchNode(github) {
  mustRead(github, "contents");
  const { defaultBranch, head } = github.repository;
  if (!head) return null;
  const target = { __typename: "Commit", oid: head.oid, committer: { name: head.committer } };
  return { name: defaultBranch, target };
}

/** The workflows are the only files, and every revision has the same ones. */
function objectNode(github, expression) {
  mustRead(github, "contents");
  const { workflows } = github.repository;
  const path = expression.slice(expression.indexOf(":") + 1);
  if (path !== WORKFLOWS_FOLDER) return path in workflows ? blobNode(workflows[path]) : null;
  const entries = Object.entries(workflows).map(([file, text]) => ({
    name: file.slice(WORKFLOWS_FOLDER.length + 1),
    path: file,
    type: "blob",
    object: blobNode(text),
  }));
  return entries.length > 0 ? { __typename: "Tree", entries } : null;
}

function blobNode(text) {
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
