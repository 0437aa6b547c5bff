import { readFileSync } from "node:fs";
import { account, COMMIT, commentFrom, itemFromListing, mergeCommitOf, nameOf } from "./item.js";

export const WORKFLOW_PATH = ".github/workflows/ace-community-growth.yml";
const DOCUMENTED_WORKFLOW = new URL("../../docs/ace-community-growth.yml", import.meta.url);
const MENTION = /(?<![\w/])#(\d+)\b/g;

/** What is true of one repository, and what people and tokens can do to it. */
export class Repository {
  /** Every change to an item since the fixture, as `{ at, before, after }`. Lists replay it. */
  changes = [];
  /** Numbers that no longer lead to an item here: `"deleted"` or `"transferred"`. */
  departed = new Map();
  /** The texts of the workflow files besides the running one, by path. */
  otherWorkflows = {};
  formerNames = [];

  #clock;
  #workflow;
  #items = new Map();
  #labels = new Map();
  #mentions = new Map();
  #mergedInFixture;
  #lastLabelId = 0;
  #lastNumber = 0;

  constructor({ repository = {}, issues = [] }, clock) {
    this.#clock = clock;
    this.#workflow = repository.workflow;
    this.name = repository.name ?? "example/project";
    this.defaultBranch = repository.default_branch ?? "main";
    this.protected = repository.protected ?? false;
    /** Null in a repository with no commit. */
    this.head = { oid: repository.head ?? "0".repeat(40), committer: "maintainer" };
    this.stars = repository.stars ?? 0;
    this.forks = repository.forks ?? 0;
    this.hasIssues = repository.has_issues ?? true;
    this.archived = repository.archived ?? false;
    /** The address of the contributing guide, or null. */
    this.contributing = repository.contributing ?? null;
    for (const number of repository.transferred ?? []) {
      this.departed.set(number, "transferred");
      this.#lastNumber = Math.max(this.#lastNumber, number);
    }
    const merged = issues.filter((entry) => entry.pull_request?.merged_at);
    this.#mergedInFixture = new Set(merged.map(({ number }) => number));
    for (const label of repository.labels ?? []) this.ensureLabel(nameOf(label));
    this.initialItems = issues.map((entry) => this.#store(this.#fromListing(entry)));
  }

  /** The text of the running workflow, or null when it cannot be read. */
  get workflow() {
    if (this.#workflow === undefined) this.#workflow = readFileSync(DOCUMENTED_WORKFLOW, "utf8");
    return this.#workflow;
  }

  set workflow(text) {
    this.#workflow = text;
  }

  /** Every workflow file's text, by path. */
  get workflows() {
    const running = this.workflow === null ? {} : { [WORKFLOW_PATH]: this.workflow };
    return { ...running, ...this.otherWorkflows };
  }

  rename(name) {
    this.formerNames.push(this.name);
    this.name = name;
  }

  isNamed(name) {
    return this.name.toLowerCase() === name.toLowerCase();
  }

  wasNamed(name) {
    return this.formerNames.some((former) => former.toLowerCase() === name.toLowerCase());
  }

  get labels() {
    return [...this.#labels.values()];
  }

  findLabel(name) {
    return this.#labels.get(name.toLowerCase());
  }

  ensureLabel(name, { color = "ededed", description = null } = {}) {
    if (!this.findLabel(name)) {
      const label = { id: ++this.#lastLabelId, name, color, description, archived: false };
      this.#labels.set(name.toLowerCase(), label);
    }
    return this.findLabel(name);
  }

  /** Like `deleteLabel`, this changes every item that has the label and moves no timestamp. */
  renameLabel(name, newName) {
    const label = this.findLabel(name);
    this.deleteLabel(name);
    label.name = newName;
    this.#labels.set(newName.toLowerCase(), label);
  }

  deleteLabel(name) {
    this.#labels.delete(name.toLowerCase());
  }

  labelsOf(item) {
    return item.labels.filter((label) => this.findLabel(label.name) === label);
  }

  labelNames(number) {
    return this.labelsOf(this.item(number)).map((label) => label.name);
  }

  get items() {
    return [...this.#items.values()];
  }

  item(number) {
    return this.#items.get(number);
  }

  /** The issues, open or closed, that carry a label. */
  issuesLabelled(name) {
    const label = this.findLabel(name);
    return this.items.filter((item) => !item.isPull && item.labels.includes(label));
  }

  /** Whatever has ever mentioned an item, oldest first: `{ source, isCrossRepository }`. */
  mentionsOf(number) {
    return [...(this.#mentions.get(number) ?? [])]
      .map((source) =>
        typeof source === "number"
          ? { source: this.item(source), isCrossRepository: false }
          : { source, isCrossRepository: true },
      )
      .filter(({ source }) => source);
  }

  /** Opens an issue now, from the fields of a fixture's entry, and returns its number. */
  openIssue(entry = {}) {
    const number = this.takeNumber();
    const item = this.#fromListing({ created_at: this.#clock.timestamp, ...entry, number });
    this.#replace(undefined, item);
    return number;
  }

  openPull(entry = {}) {
    return this.openIssue({ pull_request: {}, ...entry });
  }

  /** Uses up a number, as a discussion does. */
  takeNumber() {
    return ++this.#lastNumber;
  }

  edit(number, fields) {
    this.editSilently(number, { ...fields, updatedAt: this.#clock.timestamp });
  }

  /** A change that moves no timestamp, such as the author becoming a collaborator. */
  editSilently(number, fields) {
    const before = this.item(number);
    this.#replace(before, { ...before, ...fields });
  }

  addLabels(number, ...names) {
    const added = names.map((name) => this.ensureLabel(name));
    this.edit(number, { labels: [...new Set([...this.item(number).labels, ...added])] });
  }

  removeLabel(number, name) {
    const removed = this.findLabel(name);
    this.edit(number, { labels: this.item(number).labels.filter((label) => label !== removed) });
  }

  /** Comments now, from the fields of REST's record. */
  comment(number, record) {
    const comment = commentFrom(record, this.#clock.timestamp);
    this.edit(number, { comments: [...this.item(number).comments, comment] });
  }

  review(number, record) {
    const review = commentFrom(record, this.#clock.timestamp);
    this.edit(number, { reviews: [...this.item(number).reviews, review] });
  }

  assign(number, login) {
    const assignees = [...this.item(number).assignees, account(login)];
    this.edit(number, { assignees, assignedAt: this.#clock.timestamp });
  }

  /** The timeline keeps the assignment. */
  unassign(number) {
    this.edit(number, { assignees: [] });
  }

  /** Merging `pull` will close `issue`. GitHub may not move the issue's timestamp, so we do not. */
  link(pull, issue) {
    this.editSilently(issue, { linkedPulls: [...this.item(issue).linkedPulls, pull] });
  }

  /** `reason` is `"completed"`, `"not_planned"` or `"duplicate"`. */
  close(number, by = "maintainer", { reason = "completed", closer = null } = {}) {
    const closing = { closedAt: this.#clock.timestamp, closedBy: account(by), closer };
    this.edit(number, { state: "closed", stateReason: reason, ...closing });
  }

  closeByCommit(number, by) {
    this.close(number, by, { closer: COMMIT });
  }

  reopen(number) {
    this.edit(number, { state: "open", stateReason: "reopened", closedAt: null });
  }

  merge(number, by = "maintainer") {
    this.close(number, by);
    this.edit(number, { mergedAt: this.#clock.timestamp });
    this.push(mergeCommitOf(this.item(number)), "GitHub");
    for (const issue of this.#items.values()) {
      if (issue.state === "open" && issue.linkedPulls.includes(number)) {
        this.close(issue.number, by, { closer: number });
      }
    }
  }

  push(oid, committer = "maintainer") {
    this.head = { oid, committer };
  }

  delete(number) {
    this.#depart(number, "deleted");
  }

  transfer(number) {
    this.#depart(number, "transferred");
  }

  /** An issue of another repository, given as a fixture's entry, mentions an item of this one. */
  mentionFromElsewhere(number, entry) {
    this.#mention(number, this.#fromListing(entry));
  }

  #fromListing(entry) {
    return itemFromListing(entry, {
      labelNamed: (name) => this.ensureLabel(name),
      isMerged: (number) => this.#mergedInFixture.has(number),
    });
  }

  #depart(number, how) {
    this.#replace(this.item(number), undefined);
    this.departed.set(number, how);
  }

  #replace(before, after) {
    this.changes.push({ at: this.#clock.now, before, after });
    if (after) this.#store(after);
    else this.#items.delete(before.number);
  }

  #store(item) {
    this.#items.set(item.number, item);
    this.#lastNumber = Math.max(this.#lastNumber, item.number);
    if (item.body?.includes("#")) {
      for (const [, target] of item.body.matchAll(MENTION)) {
        this.#mention(Number(target), item.number);
      }
    }
    return item;
  }

  // A cross-reference outlives the text that made it, so none is ever removed.
  #mention(target, source) {
    if (!this.#mentions.has(target)) this.#mentions.set(target, new Set());
    this.#mentions.get(target).add(source);
  }
}
