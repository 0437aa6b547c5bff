import assert from "node:assert/strict";
import { test } from "node:test";
import {
  markedIssue,
  NOW,
  parent,
  refused,
  repositoryWith,
  several,
  TOKEN,
} from "../support/index.js";
import { needs } from "../workflow/tools.js";
import {
  aceGrowth,
  descriptions,
  execute,
  planned,
  scratchFolder,
  variablesFor,
} from "./command.js";

const ISSUES = [parent(2), markedIssue({ number: 3 }), ...several(4, 450, { body: "Text." })];
const WRITES = ["label #3 `growth-seed`", "create the ledger", "create a Growth Seed for #2"];
const PLAN = ["plan", "--repo", "example/project", "--actuation-enabled"];

for (const [where, options, variable] of [
  ["github.com", {}, "GH_TOKEN"],
  ["GitHub Enterprise Server", { enterprise: true }, "GITHUB_TOKEN"],
]) {
  test(`a repository on ${where} is planned, with progress and no write`, async (t) => {
    const github = await repositoryWith(t, ISSUES, options);
    const env = { GITHUB_API_URL: github.apiUrl, [variable]: TOKEN };

    const { stdout, stderr, exitCode } = await aceGrowth([...PLAN, "--json"], { env });

    assert.deepEqual([descriptions(JSON.parse(stdout)), exitCode], [WRITES, 0]);
    assert.match(stderr, /^(read \d+ items\n)+$/);
    assert.deepEqual(
      [github.requests.filter(({ isWrite }) => isWrite), github.complaints],
      [[], []],
    );
  });
}

test("--dry-run=false does not make the command write", async (t) => {
  const github = await repositoryWith(t, [parent(2)]);
  const env = { GITHUB_API_URL: github.apiUrl, GH_TOKEN: TOKEN };

  const { stdout } = await aceGrowth([...PLAN, "--dry-run=false"], { env });

  assert.match(stdout, /create a Growth Seed for #2/);
  assert.ok(github.requests.every(({ isWrite }) => !isWrite));
});

test("a missing token and a bad name are reported together, before any request", async (t) => {
  const github = await repositoryWith(t, []);
  const env = { GITHUB_API_URL: github.apiUrl };

  const { stderr, exitCode } = await aceGrowth(["plan", "--repo", "project"], { env });

  assert.match(stderr, /token-missing[\s\S]*not OWNER\/NAME/);
  assert.deepEqual([exitCode, github.requests], [2, []]);
});

test("a failure at GitHub exits with 3", async (t) => {
  const github = await repositoryWith(t, []);
  github.intercept(() => true, refused(401, "Bad credentials"));
  const env = { GITHUB_API_URL: github.apiUrl, GH_TOKEN: TOKEN };

  const { stderr, exitCode } = await aceGrowth(PLAN, { env });

  assert.match(stderr, /^error\[token-rejected\]/);
  assert.equal(exitCode, 3);
});

for (const flags of [["--paginate"], ["--paginate", "--slurp"]]) {
  test(`what gh api ${flags.join(" ")} prints is a fixture`, needs("gh"), async (t) => {
    const github = await repositoryWith(t, ISSUES);
    const url = `${github.apiUrl}/repos/example/project/issues?state=all&per_page=100`;
    const env = variablesFor(github, scratchFolder(t));
    const listing = await execute("gh", ["api", ...flags, url], { env });
    assert.deepEqual([listing.stderr, github.requests.length], ["", 5]);

    const args = ["-", "--protected", "--actuation-enabled", "--now", NOW];
    const [fromListing, fromFixture] = await Promise.all([
      planned(args, { input: listing.stdout }),
      planned(args, { input: JSON.stringify({ issues: ISSUES }) }),
    ]);

    assert.deepEqual(fromListing, fromFixture);
    assert.deepEqual(descriptions(fromListing).slice(-3), WRITES);
  });
}
