import { nameOf } from "../item.js";
import { reply, restError } from "../reply.js";

const MAX_LENGTHS = { title: 256, body: 65_536, name: 50, description: 100 };

export function createLabel({ repository, request: { body }, shapes }) {
  const tooLong = ["name", "description"].find((field) => isTooLong(body, field));
  if (tooLong) return invalid("Label", tooLong);
  if (!/^[0-9a-f]{6}$/i.test(body.color ?? "ededed")) return invalid("Label", "color");
  if (repository.findLabel(body.name)) return invalid("Label", "name", "already_exists");
  return reply(201, shapes.label(repository.ensureLabel(body.name, body)));
}

export function addLabels({ github, repository, request: { parameters, body }, shapes }) {
  if (body.labels.some((label) => repository.findLabel(nameOf(label))?.archived)) {
    return invalid("Label", "name");
  }
  repository.addLabels(parameters.number, ...labelsThatStick(github, body.labels));
  return reply(200, shapes.issue(repository.item(parameters.number)).labels);
}

export function removeLabel({ repository, request: { parameters }, shapes }) {
  const { number, label } = parameters;
  if (!repository.item(number).labels.includes(repository.findLabel(label))) {
    return restError(404, "Label does not exist");
  }
  repository.removeLabel(number, label);
  return reply(200, shapes.issue(repository.item(number)).labels);
}

export function createIssue({ github, repository, request: { body }, shapes }) {
  if (!repository.hasIssues) return restError(410, "Issues are disabled for this repo");
  const title = String(body.title);
  if (title.trim() === "") return invalid("Issue", "title", "missing_field");
  const tooLong = ["title", "body"].find((field) => isTooLong(body, field));
  if (tooLong) return invalid("Issue", tooLong);
  const number = repository.openIssue({
    title,
    body: body.body,
    labels: labelsThatStick(github, body.labels ?? []),
    user: { login: github.viewer.login },
    author_association: github.viewer.association,
  });
  return reply(201, shapes.issue(repository.item(number)));
}

export function updateIssue({ github, repository, request: { parameters, body }, shapes }) {
  const { number } = parameters;
  if (isTooLong(body, "title")) return invalid("Issue", "title");
  const edits = {};
  if (body.title != null) edits.title = String(body.title);
  if ("body" in body && !isTooLong(body, "body") && !github.faults.keepOldBody) {
    edits.body = body.body;
  }
  if (body.labels) {
    edits.labels = labelsThatStick(github, body.labels).map((name) => repository.ensureLabel(name));
  }
  repository.edit(number, edits);

  if (body.state && body.state !== repository.item(number).state) {
    if (body.state === "open") repository.reopen(number);
    else repository.close(number, github.viewer.login);
  }
  return reply(200, shapes.issue(repository.item(number)));
}

function labelsThatStick({ repository, faults }, labels) {
  if (faults.dropLabels) return [];
  return labels.map(nameOf).filter((name) => {
    const label = repository.findLabel(name);
    return label ? !label.archived : !faults.dropUnknownLabels;
  });
}

/** GitHub counts characters, not UTF-16 units. */
function isTooLong(body, field) {
  return [...String(body[field] ?? "")].length > MAX_LENGTHS[field];
}

function invalid(resource, field, code = "invalid") {
  return restError(422, "Validation Failed", { errors: [{ resource, field, code }] });
}
