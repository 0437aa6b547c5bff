import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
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

const stepWith = (inputs, group = "ace-community-growth") =>
  `concurrency: ${group}\njobs: { books: { steps: [{ uses: a/ace-growth@v1, with: ${inputs} }] } }`;
const BACKLOG = [2, 3, 4, 5, 6].map((number) => parent(number));

/** Plans a repository with five parents, whose only workflow is `workflow`. */
async function planUnder(t, workflow, ...flags) {
  const github = await repositoryWith(t, BACKLOG, { repository: { workflow } });
  const env = { GITHUB_API_URL: github.apiUrl, GH_TOKEN: TOKEN };
  const result = await aceGrowth(["plan", "--repo", "example/project", ...flags], { env });
  assert.deepEqual(github.complaints, []);
  return result;
}

test("the inputs are those of ACE's step, and flags stand over them", async (t) => {
  const workflow = stepWith("{ actuation-enabled: true, spawn-since: 2099-01-01 }");

  const asWritten = await planUnder(t, workflow);
  const overridden = await planUnder(t, workflow, "--spawn-since", "2000-01-01");

  assert.match(asWritten.stdout, /Gate: open/);
  assert.match(overridden.stdout, /error\[backlog-too-large\]/);
  assert.deepEqual([asWritten.exitCode, overridden.exitCode], [0, 1]);
});

test("the expressions of the workflow to copy are named, each with its flag", async (t) => {
  const { stdout, exitCode } = await planUnder(t, undefined);

  assert.match(stdout, /input-unknown.*`actuation-enabled`.*\n.*--actuation-enabled VALUE/);
  assert.match(stdout, /input-unknown.*`dry-run`/);
  assert.equal(exitCode, 0);
});

test("what the Action would reject, the preview rejects", async (t) => {
  const template = await planUnder(t, stepWith("{ seed-title: '{{nope}}' }"));
  const group = await planUnder(t, stepWith("{}", "other"));

  assert.match(template.stderr, /^error\[input-invalid\] `.github\/workflows\/.*:2`.*`seed-title`/);
  assert.match(group.stderr, /^error\[workflow-group\] `.github\/workflows\/.*:1`/);
  assert.deepEqual([template.exitCode, group.exitCode], [2, 1]);
});

test("--workflow replaces the repository's own, for the inputs and for the guard", async (t) => {
  const path = join(scratchFolder(t), "mended.yml");
  writeFileSync(path, stepWith("{ actuation-enabled: true, spawn-since: 2099-01-01 }"));

  const { stdout, exitCode } = await planUnder(t, stepWith("{}", "other"), "--workflow", path);

  assert.match(stdout, /Gate: open/);
  assert.equal(exitCode, 0);
});

test("a repository without the workflow is planned with the defaults", async (t) => {
  for (const workflow of [null, "jobs: { test: { steps: [{ run: make }] } }"]) {
    const { stdout, exitCode } = await planUnder(t, workflow);

    assert.match(stdout, /Gate: shut[\s\S]*notice\[step-not-found\]/);
    assert.equal(exitCode, 0);
  }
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

    assert.deepEqual(descriptions(fromListing), descriptions(fromFixture));
    assert.deepEqual(fromListing.writes.at(-1), fromFixture.writes.at(-1));
    assert.deepEqual(fromListing.ledger.after, fromFixture.ledger.after);
    // A listing cannot show which pull requests would close a seed, and the report says so.
    assert.deepEqual(
      fromListing.diagnostics.map(({ code }) => code),
      ["outcomes-partial"],
    );
    assert.deepEqual(descriptions(fromListing).slice(-3), WRITES);
  });
}
