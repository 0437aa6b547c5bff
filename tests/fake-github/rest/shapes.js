import { mergeCommitOf } from "../item.js";

export const REPOSITORY_ID = 1;
const REACTIONS = ["+1", "-1", "laugh", "hooray", "confused", "heart", "rocket", "eyes"];
const NO_REACTIONS = Object.fromEntries(REACTIONS.map((reaction) => [reaction, 0]));

/** REST's resources with their usual fields, so that a listing weighs about what a real one does. */
export class Shapes {
  #repository;
  #origin;
  #repositoryApi;
  #repositoryPage;

  constructor({ repository, restPrefix }, origin) {
    this.api = origin + restPrefix;
    this.#repository = repository;
    this.#origin = origin;
    this.#repositoryApi = `${this.api}/repos/${repository.name}`;
    this.#repositoryPage = `${origin}/${repository.name}`;
  }

  branch() {
    const { defaultBranch, head, protected: isProtected } = this.#repository;
    const self = `${this.#repositoryApi}/branches/${defaultBranch}`;
    return {
      name: defaultBranch,
      commit: {
        sha: head.oid,
        url: `${this.#repositoryApi}/commits/${head.oid}`,
        commit: { committer: { name: head.committer } },
      },
      _links: { self, html: `${this.#repositoryPage}/tree/${defaultBranch}` },
      protected: isProtected,
      // A ruleset protects a branch and leaves this false.
      protection: { enabled: false },
      protection_url: `${self}/protection`,
    };
  }

  label({ id, name, color, description }) {
    const url = `${this.#repositoryApi}/labels/${encodeURIComponent(name)}`;
    return { id, node_id: nodeId("LA", id), url, name, color, default: false, description };
  }

  issue(item) {
    const url = `${this.#repositoryApi}/issues/${item.number}`;
    return {
      url,
      repository_url: this.#repositoryApi,
      labels_url: `${url}/labels{/name}`,
      comments_url: `${url}/comments`,
      events_url: `${url}/events`,
      ...this.#common(item),
      comments: item.comments.length,
      ...(item.isPull && { draft: item.draft, pull_request: this.#pullLinks(item) }),
      closed_by: this.#user(item.closedBy),
      reactions: { url: `${url}/reactions`, total_count: 0, ...NO_REACTIONS },
      timeline_url: `${url}/timeline`,
      performed_via_github_app: null,
      state_reason: item.isPull ? null : item.stateReason,
    };
  }

  /** Lighter than GitHub's, which embeds the whole repository twice. */
  pull(item) {
    return {
      ...this.#common(item),
      ...this.#pullLinks(item),
      draft: item.draft,
      merge_commit_sha: mergeCommitOf(item),
    };
  }

  #common(item) {
    return {
      html_url: `${this.#repositoryPage}/${item.isPull ? "pull" : "issues"}/${item.number}`,
      id: 3_000_000_000 + item.number,
      node_id: nodeId(item.isPull ? "PR" : "I", item.number),
      number: item.number,
      title: item.title,
      user: this.#user(item.author),
      labels: this.#repository.labelsOf(item).map((label) => this.label(label)),
      state: item.state,
      locked: item.locked,
      assignee: this.#user(item.assignees[0]),
      assignees: item.assignees.map((assignee) => this.#user(assignee)),
      milestone: null,
      created_at: item.createdAt,
      updated_at: item.updatedAt,
      closed_at: item.closedAt,
      author_association: item.association,
      active_lock_reason: null,
      body: item.body,
    };
  }

  #pullLinks({ number, mergedAt }) {
    const page = `${this.#repositoryPage}/pull/${number}`;
    return {
      url: `${this.#repositoryApi}/pulls/${number}`,
      html_url: page,
      diff_url: `${page}.diff`,
      patch_url: `${page}.patch`,
      merged_at: mergedAt,
    };
  }

  #user(account) {
    if (!account) return null;
    const url = `${this.api}/users/${account.login}`;
    return {
      login: account.login,
      id: 1_000_000,
      node_id: nodeId("U", 1),
      avatar_url: `${this.#origin}/avatars/u/1000000?v=4`,
      gravatar_id: "",
      url,
      html_url: `${this.#origin}/${account.login}`,
      followers_url: `${url}/followers`,
      following_url: `${url}/following{/other_user}`,
      gists_url: `${url}/gists{/gist_id}`,
      starred_url: `${url}/starred{/owner}{/repo}`,
      subscriptions_url: `${url}/subscriptions`,
      organizations_url: `${url}/orgs`,
      repos_url: `${url}/repos`,
      events_url: `${url}/events{/privacy}`,
      received_events_url: `${url}/received_events`,
      type: account.type,
      user_view_type: "public",
      site_admin: false,
    };
  }
}

function nodeId(prefix, id) {
  return `${prefix}_${String(id).padStart(16, "A")}`;
}
