// The Action's tests are only as strict as the fake, so its refusals are pinned here.

import assert from "node:assert/strict";
import { test } from "node:test";
import { MINUTE, startFakeGitHub } from "./index.js";

const REPOSITORY = "/repos/example/project";

async function start(t, fixture, options) {
  const github = await startFakeGitHub(fixture, options);
  t.after(() => github.close());
  const send = (method, url, body) =>
    fetch(url.startsWith("/") ? github.apiUrl + url : url, {
      method,
      headers: { authorization: "token test" },
      body: JSON.stringify(body),
      redirect: "manual",
    });
  const ask = async (fields) => {
    const query = `{ repository(owner: "example", name: "project") { ${fields} } }`;
    return (await send("POST", github.graphqlUrl, { query })).json();
  };
  return { github, send, ask };
}

const numbered = (count) => Array.from({ length: count }, (_, index) => ({ number: index + 1 }));
const numbersOf = ({ nodes }) => nodes.map((node) => node.number);

const REFUSED_QUERIES = {
  MISSING_PAGINATION_BOUNDARIES: "issues { nodes { number } }",
  EXCESSIVE_PAGINATION: "issues(first: 101) { nodes { number } }",
  INVALID_CURSOR_ARGUMENTS: 'issues(first: 1, after: "nonsense") { nodes { number } }',
  FORBIDDEN: "stargazers(first: 1) { totalCount }",
  MAX_NODE_LIMIT_EXCEEDED: `issues(first: 100) { nodes { labels(first: 100) { nodes {
    issues(first: 100) { nodes { number } } } } } }`,
};
for (const [type, fields] of Object.entries(REFUSED_QUERIES)) {
  test(`GraphQL refuses with ${type}`, async (t) => {
    const { ask } = await start(t);
    const { data, errors } = await ask(fields);
    assert.equal(errors[0].type, type);
    assert.ok(!data?.repository);
  });
}

test("a field outside the schema, or outside the model, is a complaint", async (t) => {
  const { github, ask } = await start(t);
  await ask("starCount");
  await ask("diskUsage");
  assert.match(github.complaints[0], /Cannot query field "starCount"/);
  assert.match(github.complaints[1], /does not model Repository.diskUsage/);
});

test("a missing number is an error beside intact data", async (t) => {
  const { ask } = await start(t, { issues: numbered(1) }, { enterprise: true });
  const { data, errors } = await ask(
    "a: issue(number: 1) { number } b: pullRequest(number: 1) { number }",
  );
  assert.deepEqual(data.repository, { a: { number: 1 }, b: null });
  assert.deepEqual([errors[0].type, errors[0].path], ["NOT_FOUND", ["repository", "b"]]);
});

test("a lagging list catches up, and a read by number never lags", async (t) => {
  const { github, ask } = await start(t, { issues: numbered(1) });
  const fields = "issues(first: 9) { nodes { number } } issue(number: 2) { number }";
  github.faults.listLag = 8 * MINUTE;
  github.repository.openIssue();

  const early = (await ask(fields)).data.repository;
  github.clock.advance(8 * MINUTE);
  const late = (await ask(fields)).data.repository;

  assert.deepEqual([numbersOf(early.issues), early.issue], [[1], { number: 2 }]);
  assert.deepEqual(numbersOf(late.issues), [1, 2]);
});

test("an item edited during a walk by update time jumps to a page already read", async (t) => {
  const { github, ask } = await start(t, { issues: numbered(4) });
  const page = async (after) => {
    const { data } = await ask(`issues(first: 2, after: ${JSON.stringify(after)},
      orderBy: { field: UPDATED_AT, direction: DESC }) { nodes { number } pageInfo { endCursor } }`);
    return data.repository.issues;
  };
  const first = await page(null);
  github.repository.edit(2, { body: "edited" });
  const second = await page(first.pageInfo.endCursor);
  assert.deepEqual([numbersOf(first), numbersOf(second)], [[4, 3], [1]]);
});

test("several labels mean any in GraphQL and all in REST", async (t) => {
  const issues = [
    { number: 1, labels: ["a"] },
    { number: 2, labels: ["a", "b"] },
  ];
  const { ask, send } = await start(t, { issues });
  const { data } = await ask(
    'any: issues(labels: ["a", "b"]) { totalCount } none: issues(labels: []) { totalCount }',
  );
  const all = await (await send("GET", `${REPOSITORY}/issues?labels=a,b`)).json();
  assert.deepEqual(data.repository, { any: { totalCount: 2 }, none: { totalCount: 0 } });
  assert.deepEqual(numbersOf({ nodes: all }), [2]);
});

test("REST pages by Link past the depth at which it refuses a page number", async (t) => {
  const { send } = await start(t, { issues: numbered(10_001) });
  const listing = `${REPOSITORY}/issues?per_page=100&page=`;
  const link = (await send("GET", `${listing}100`)).headers.get("link");
  const last = await send("GET", /<(.+)>; rel="next"/.exec(link)[1]);
  assert.deepEqual(numbersOf({ nodes: await last.json() }), [1]);
  assert.equal((await send("GET", `${listing}101`)).status, 422);
});

test("a REST body that breaks the OpenAPI description is refused", async (t) => {
  const { github, send } = await start(t);
  const response = await send("POST", `${REPOSITORY}/issues`, { title: "t", labels: "bug" });
  assert.equal(response.status, 422);
  assert.deepEqual(github.complaints, ["issues/create: body/labels must be array"]);
  assert.deepEqual(github.repository.items, []);
});

test("an oversized update succeeds and keeps the old body", async (t) => {
  const { send } = await start(t, { issues: [{ number: 1, body: "old" }] });
  const response = await send("PATCH", `${REPOSITORY}/issues/1`, { body: "x".repeat(65_537) });
  assert.deepEqual([response.status, (await response.json()).body], [200, "old"]);
});

test("a transferred issue gives 301 and a deleted one 410", async (t) => {
  const { github, send } = await start(t, { issues: numbered(2) });
  github.repository.transfer(1);
  github.repository.delete(2);
  assert.equal((await send("GET", `${REPOSITORY}/issues/1`)).status, 301);
  assert.equal((await send("GET", `${REPOSITORY}/issues/2`)).status, 410);
});

test("a spent budget refuses until it resets", async (t) => {
  const { github, ask } = await start(t);
  github.budgets.graphql.leave(0, { resetsIn: MINUTE });
  assert.equal((await ask("forkCount")).errors[0].type, "RATE_LIMITED");
  github.clock.advance(MINUTE);
  assert.deepEqual(await ask("forkCount"), { data: { repository: { forkCount: 0 } } });
});

test("a merge closes the issues linked to it, and is their closer", async (t) => {
  const issues = [{ number: 1 }, ...[2, 3].map((number) => ({ number, pull_request: {} }))];
  const { github, ask } = await start(t, { issues });
  github.repository.link(2, 1);
  github.repository.link(3, 1);
  github.repository.close(2);
  github.repository.merge(3);

  const { data } = await ask(`issue(number: 1) { stateReason
    closedByPullRequestsReferences(first: 5) { nodes { number } }
    timelineItems(last: 1, itemTypes: [CLOSED_EVENT]) {
      nodes { ... on ClosedEvent { closer { ... on PullRequest { number } } } } } }`);

  assert.deepEqual(data.repository.issue, {
    stateReason: "COMPLETED",
    closedByPullRequestsReferences: { nodes: [{ number: 3 }] },
    timelineItems: { nodes: [{ closer: { number: 3 } }] },
  });
});

test("comments page backwards from the newest", async (t) => {
  const comments = ["a", "b", "c"].map((body) => ({ body }));
  const { ask } = await start(t, { issues: [{ number: 1, comments }] });
  const page = async (before) => {
    const { data } = await ask(`issue(number: 1) { comments(last: 2, before: ${before}) {
      nodes { body } pageInfo { hasPreviousPage startCursor } } }`);
    return data.repository.issue.comments;
  };
  const newer = await page(null);
  const older = await page(`"${newer.pageInfo.startCursor}"`);
  assert.deepEqual([newer.nodes, newer.pageInfo.hasPreviousPage], [comments.slice(1), true]);
  assert.deepEqual([older.nodes, older.pageInfo.hasPreviousPage], [comments.slice(0, 1), false]);
});

test("an error in a field that cannot be null takes the whole item with it", async (t) => {
  const { github, ask } = await start(t, { issues: numbered(2) });
  github.faults.failingField = (item, field) => item.number === 1 && field === "title";
  const { data, errors } = await ask("issues(first: 2) { nodes { number title } }");
  assert.deepEqual(data.repository.issues.nodes, [null, { number: 2, title: "" }]);
  assert.deepEqual(errors[0].path, ["repository", "issues", "nodes", 0, "title"]);
});

test("a field that the server lacks fails the whole document", async (t) => {
  const { github, ask } = await start(t);
  github.faults.lackedFields = ["stateReason"];
  const { data, errors } = await ask("forkCount issues(first: 1) { nodes { stateReason } }");
  assert.equal(data, undefined);
  assert.equal(errors[0].message, "Field 'stateReason' doesn't exist on type 'Issue'");
});

test("a connection inside a page costs a point for each hundred items", async (t) => {
  const { github, ask } = await start(t);
  await ask(`issues(first: 100) { nodes {
    labels(first: 9) { nodes { name } } comments(last: 50) { nodes { body } } } }`);
  assert.equal(github.requests[0].points, 2);
});

test("a former name redirects in REST, and still works in GraphQL", async (t) => {
  const { github, send, ask } = await start(t, { issues: numbered(1) });
  github.repository.rename("example/renamed");
  assert.equal((await send("GET", `${REPOSITORY}/issues/1`)).status, 301);
  assert.equal((await send("PATCH", `${REPOSITORY}/issues/1`, {})).status, 307);
  assert.equal((await ask("nameWithOwner")).data.repository.nameWithOwner, "example/renamed");
});
