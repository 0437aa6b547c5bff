import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { NOW, parent, ROOT, readManifest } from "../support/index.js";
import {
  aceGrowth,
  CLI,
  descriptions,
  execute,
  fixture,
  planned,
  scratchFolder,
} from "./command.js";

test("the demo repairs a burst, and the run after it creates nothing", async () => {
  const { stdout, exitCode } = await aceGrowth(["demo"]);

  const [burst, afterwards] = stdout.split("== The hourly run ==");
  assert.equal(exitCode, 0);
  assert.match(burst, /dropped/);
  assert.equal(burst.match(/create a Growth Seed/g).length, 4);
  assert.doesNotMatch(afterwards, /create/);
});

test("a plan gives each write with its reason", async () => {
  const { stdout, stderr, exitCode } = await aceGrowth(["plan", fixture("dropped-runs")]);

  assert.match(stdout, /create a Growth Seed for #12: merged, opted in, no seed yet/);
  assert.deepEqual([stderr, exitCode], ["", 0]);
});

test("standard input, with CRLF and a BOM, plans as the clean file does", async () => {
  const path = fixture("dropped-runs");
  const input = `\ufeff${readFileSync(path, "utf8").replaceAll("\n", "\r\n")}`;

  assert.deepEqual(await planned(["-"], { input }), await planned([path]));
});

test("flags stand over the fixture, bare or with a value, before or after the file", async () => {
  const input = JSON.stringify([parent(12)]);
  const seeds = async (...args) => {
    const { writes } = await planned(["--now", NOW, ...args], { input });
    return writes.filter(({ kind }) => kind === "create-seed").map(({ title }) => title);
  };

  assert.deepEqual(await seeds("--actuation-enabled", "-"), []);
  assert.deepEqual(await seeds("-", "--protected", "--actuation-enabled=false"), []);
  assert.deepEqual(
    await seeds("--protected", "-", "--actuation-enabled", "true", "--seed-title", "On {{number}}"),
    ["On 12"],
  );
});

test("a listing as PowerShell saves it, in UTF-16, plans as the clean file does", async () => {
  const path = fixture("dropped-runs");
  const input = Buffer.from(`\ufeff${readFileSync(path, "utf8")}`, "utf16le");

  assert.deepEqual(await planned(["-"], { input }), await planned([path]));
});

test("--workflow gives the inputs, under the flags, and the guard judges it", async (t) => {
  const path = join(scratchFolder(t), "growth.yml");
  const step = "{ uses: a/ace-growth@v1, with: { actuation-enabled: true, seed-title: Written } }";
  const jobs = `jobs: { books: { steps: [${step}] } }`;
  const args = ["-", "--protected", "--now", NOW, "--workflow", path];
  const input = JSON.stringify([parent(12)]);
  const title = async (...flags) =>
    (await planned([...args, ...flags], { input })).writes.at(-1).title;

  writeFileSync(path, `concurrency: ace-community-growth\n${jobs}`);
  assert.deepEqual([await title(), await title("--seed-title", "Given")], ["Written", "Given"]);

  writeFileSync(path, `concurrency: other\n${jobs}`);
  const { stderr, exitCode } = await aceGrowth(["plan", ...args], { input });
  assert.match(stderr, /^error\[workflow-group\] .*growth\.yml:1`/);
  assert.equal(exitCode, 1);

  writeFileSync(path, "jobs:\n\tbooks:");
  const broken = await aceGrowth(["plan", ...args], { input });
  assert.match(broken.stderr, /growth\.yml:2`: the workflow is not valid YAML/);
  assert.equal(broken.exitCode, 2);
});

test("output that cannot be written is an error", { skip: !existsSync("/dev/full") }, async () => {
  const command = [process.execPath, CLI, "plan", "--json", fixture("dropped-runs")];

  const { stderr, exitCode } = await execute("sh", ["-c", '"$@" >/dev/full', "sh", ...command]);

  assert.match(stderr, /cannot write the output: ENOSPC/);
  assert.equal(exitCode, 2);
});

test("a reader that has gone away is no error", async () => {
  const command = [process.execPath, CLI, "plan", "--json", fixture("dropped-runs")];

  const { stderr } = await execute("sh", ["-c", '{ "$@"; echo $? >&2; } | true', "sh", ...command]);

  assert.equal(stderr, "0\n");
});

test("--event replaces the trigger", async () => {
  const { ledger } = await planned([fixture("gate-shut"), "--event", "push"]);
  assert.equal(ledger.events["push:main"], 1);
});

test("a refusal exits with 1 and still prints its plan", async () => {
  const { stdout, exitCode } = await aceGrowth(["plan", fixture("backlog-too-large"), "--json"]);

  assert.equal(exitCode, 1);
  assert.deepEqual(descriptions(JSON.parse(stdout)), ["update the ledger #1"]);
});

for (const [args, expected, input] of [
  [["deploy"], /"deploy" is not a command/],
  [["plan"], /either one FILE or --repo/],
  [["plan", "a.json", "--repo", "a/b"], /either one FILE or --repo/],
  [["plan", "--repo", "a/b", "--protected"], /--protected goes with a FILE/],
  [["plan", "-", "--jsno"], /Unknown option '--jsno'/],
  [["plan", "no-such-file.json"], /cannot read the fixture: ENOENT/],
  [["plan", "-", "--workflow", "no-such.yml"], /cannot read the workflow: ENOENT/, "{}"],
  [["plan", ROOT], /cannot read the fixture: EISDIR/],
  [["plan", "-", "--review-capacity", "lots"], /input-invalid.*`lots`/, "{}"],
  [["plan", "-", "--now", "noon"], /input-invalid.*`noon`/, "{}"],
  [["plan", "-"], /line 2, .*`repository`: unknown key `star`/, '{\n"repository": {"star": 1}}'],
  [["playground", "--port", "http"], /--port is "http"/],
]) {
  test(`bad usage exits with 2, a cause and a remedy: ${expected.source}`, async () => {
    const { stdout, stderr, exitCode } = await aceGrowth(args, { input });

    assert.match(stderr, expected);
    assert.match(stderr, /^error\[[a-z-]+\] .*\n {2}help: .*\n$/);
    assert.deepEqual([stdout, exitCode], ["", 2]);
  });
}

test("a file past the size limit is refused unread", async (t) => {
  const path = join(scratchFolder(t), "huge.json");
  writeFileSync(path, "");
  truncateSync(path, 8e9);

  const { stderr, exitCode } = await aceGrowth(["plan", path]);

  assert.match(stderr, /fixture-too-large.*500 MB/);
  assert.equal(exitCode, 2);
});

test("--help names a flag for each input of the Action", async () => {
  const { stdout, exitCode } = await aceGrowth(["plan", "--help"]);

  assert.equal(exitCode, 0);
  for (const input of Object.keys(readManifest().inputs)) {
    assert.equal(stdout.includes(`--${input} `), input !== "github-token", input);
  }
});

test("the published schema takes every fixture, and refuses a misspelt key", () => {
  const read = (path) => JSON.parse(readFileSync(join(ROOT, path), "utf8"));
  const isValid = new Ajv({ validateFormats: false }).compile(read("docs/fixture.schema.json"));

  for (const name of readdirSync(join(ROOT, "tests/fixtures"))) {
    assert.ok(isValid(read(`tests/fixtures/${name}`)), JSON.stringify([name, isValid.errors]));
  }
  assert.equal(isValid({ repository: { protcted: true } }), false);
  assert.equal(isValid({ inputs: { dry_run: "true" } }), false);
});
