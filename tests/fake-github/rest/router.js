import { NOT_ACCESSIBLE, reply, restError } from "../reply.js";
import { describeOperation } from "./openapi.js";
import { getBranch, getIssue, getLabel, listIssues, listPulls } from "./reads.js";
import { REPOSITORY_ID, Shapes } from "./shapes.js";
import { addLabels, createIssue, createLabel, removeLabel, updateIssue } from "./writes.js";

/** Where transferred issues go. It accepts anything, as a repository that the token can write would. */
const ELSEWHERE = `/repositories/${REPOSITORY_ID + 1}`;

const ROUTES = [
  ["repos/get-branch", "contents", getBranch],
  ["issues/get-label", "issues", getLabel],
  ["issues/get", "issues", getIssue],
  ["issues/list-for-repo", "issues", listIssues],
  ["pulls/list", "pull_requests", listPulls],
  ["issues/create-label", "issues", createLabel],
  ["issues/add-labels", "issues", addLabels],
  ["issues/remove-label", "issues", removeLabel],
  ["issues/create", "issues", createIssue],
  ["issues/update", "issues", updateIssue],
].map(([operation, permission, handle]) => {
  const { path, ...description } = describeOperation(operation);
  return { operation, permission, handle, pattern: patternOf(path), ...description };
});

/** Paging links name the repository by its id, and a branch's name may hold slashes. */
function patternOf(template) {
  const source = template
    .replace(
      "/repos/{owner}/{repo}",
      `(?:/repos/(?<name>[^/]+/[^/]+)|/repositories/${REPOSITORY_ID})`,
    )
    .replace("{issue_number}", "(?<number>\\d+)")
    .replace("{name}", "(?<label>[^/]+)")
    .replace("{branch}", "(?<branch>.+)");
  return new RegExp(`^${source}$`);
}

/** The `{ operation, parameters }` of a request. Two operations are ours: `elsewhere`, `unknown`. */
export function route(method, { pathname }, prefix) {
  const path = pathname.startsWith(prefix) ? pathname.slice(prefix.length) : "";
  if (path.startsWith(`${ELSEWHERE}/`)) return { operation: "elsewhere" };
  const found = ROUTES.find((each) => each.method === method && each.pattern.test(path));
  if (!found) return { operation: "unknown" };
  const { name, number, label, branch } = found.pattern.exec(path).groups;
  const parameters = {
    name,
    number: number && Number(number),
    label: label && decodeURIComponent(label),
    branch: branch && decodeURIComponent(branch),
  };
  return { operation: found.operation, parameters };
}

export function answerRest(github, request) {
  if (request.operation === "elsewhere") return reply(200, { number: 1 });
  const found = ROUTES.find(({ operation }) => operation === request.operation);
  if (!found) {
    github.complaints.push(`The fake GitHub does not model ${request.method} ${request.path}.`);
    return restError(404, "Not Found");
  }
  const shapes = new Shapes(github, request.url.origin);
  return (
    renameRedirect(github, request, shapes) ??
    accessRefusal(github, request, found) ??
    bodyRefusal(github, request, found) ??
    issueRefusal(github, request, shapes) ??
    found.handle({ github, repository: github.repository, request, shapes })
  );
}

function renameRedirect({ repository }, { parameters: { name }, path, isWrite }, shapes) {
  if (!name || !repository.wasNamed(name)) return null;
  const location = `${shapes.api}/repositories/${REPOSITORY_ID}${path.split(`/repos/${name}`)[1]}`;
  return reply(isWrite ? 307 : 301, { message: "Moved Permanently", url: location }, { location });
}

function accessRefusal(github, { parameters, isWrite }, { permission }) {
  const { archived } = github.repository;
  if (parameters.name && !github.repository.isNamed(parameters.name)) {
    return restError(404, "Not Found");
  }
  const level = isWrite ? "write" : "read";
  if (!github.allows(permission, level)) {
    const headers = { "x-accepted-github-permissions": `${permission}=${level}` };
    return restError(403, NOT_ACCESSIBLE, { headers });
  }
  return isWrite && archived ? restError(403, "Repository was archived so is read-only.") : null;
}

function bodyRefusal(github, { operation, body }, { problemWith }) {
  const problem = problemWith(body);
  if (!problem) return null;
  github.complaints.push(`${operation}: ${problem}`);
  return restError(422, `Invalid request.\n\n${problem}`);
}

function issueRefusal({ repository, faults }, { parameters: { number }, path, isWrite }, shapes) {
  if (number === undefined) return null;
  const item = repository.item(number);
  if (item) {
    const isRefused = isWrite && item.locked && faults.enforceLocks;
    return isRefused ? restError(403, "Unable to update because issue is locked.") : null;
  }
  switch (repository.departed.get(number)) {
    case "deleted":
      return restError(410, "This issue was deleted");
    case "transferred": {
      const location = `${shapes.api}${ELSEWHERE}/issues/1${path.endsWith("/labels") ? "/labels" : ""}`;
      return reply(301, { message: "Moved Permanently", url: location }, { location });
    }
    default:
      return restError(404, "Not Found");
  }
}
