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
