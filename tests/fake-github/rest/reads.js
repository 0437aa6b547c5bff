import { BadCursor } from "../lists.js";
import { reply, restError } from "../reply.js";
import { REPOSITORY_ID } from "./shapes.js";

const DEEPEST_ISSUE_OFFSET = 10_000;
const STATES = { open: ["OPEN"], closed: ["CLOSED", "MERGED"], all: undefined };

export function getBranch({ repository, request, shapes }) {
  const exists = repository.head && request.parameters.branch === repository.defaultBranch;
  return exists ? reply(200, shapes.branch()) : restError(404, "Branch not found");
}

export function getLabel({ repository, request, shapes }) {
  const label = repository.findLabel(request.parameters.label);
  return label ? reply(200, shapes.label(label)) : restError(404, "Not Found");
}

export function getIssue({ repository, request, shapes }) {
  return reply(200, shapes.issue(repository.item(request.parameters.number)));
}

export function listIssues({ github, repository, request, shapes }) {
  const { query, paging, search } = readListing("both", request);
  if (paging.after == null && paging.offset >= DEEPEST_ISSUE_OFFSET) {
    return restError(422, "Pagination with the page parameter is not supported for large datasets");
  }
  const labels = search.get("labels")?.split(",");
  query.everyLabel = labels?.map((name) => repository.findLabel(name.trim()));
  const since = search.get("since");
  const where = since && ((item) => Date.parse(item.updatedAt) >= Date.parse(since));
  try {
    const page = github.lists.page(query, { ...paging, where });
    if (page.hasNext) search.set("after", page.cursorOf(page.items.at(-1)));
    const body = page.items.map((item) => shapes.issue(item));
    return reply(200, body, linkToNext(page, "issues", search, shapes));
  } catch (error) {
    if (error instanceof BadCursor) return restError(422, "The cursor is invalid");
    throw error;
  }
}

export function listPulls({ github, request, shapes }) {
  const { query, paging, search } = readListing("pulls", request);
  const page = github.lists.page(query, { ...paging, after: null });
  const body = page.items.map((item) => shapes.pull(item));
  return reply(200, body, linkToNext(page, "pulls", search, shapes));
}

function readListing(kind, { url }) {
  const search = new URLSearchParams(url.search);
  const size = Math.min(Number(search.get("per_page") ?? 30), 100);
  const query = {
    kind,
    states: STATES[search.get("state") ?? "open"],
    orderBy: search.get("sort") === "updated" ? "updatedAt" : "createdAt",
    descending: search.get("direction") !== "asc",
  };
  const paging = { size, after: search.get("after"), offset: (pageNumber(search) - 1) * size };
  return { query, paging, search };
}

function pageNumber(search) {
  return Number(search.get("page") ?? 1);
}

function linkToNext(page, list, search, shapes) {
  if (!page.hasNext) return {};
  search.set("page", pageNumber(search) + 1);
  return { link: `<${shapes.api}/repositories/${REPOSITORY_ID}/${list}?${search}>; rel="next"` };
}
