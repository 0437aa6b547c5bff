// A message says what GitHub said, and its remedy works.

import assert from "node:assert/strict";
import { test } from "node:test";
import { execute, scratchFolder, variablesFor } from "../cli/command.js";
import {
  assertFails,
  assertGreen,
  assertMentions,
  assertNoWrites,
  assertOutputs,
  assertRefuses,
  assertWarns,
  CLOSED,
  ipAllowList,
  LEDGER,
  ledger,
  markedIssue,
  parent,
  refused,
  repositoryWith,
  runAction,
  runAgain,
  STAR,
  selfSignedCertificate,
  several,
} from "../support/index.js";
import { needs } from "../workflow/tools.js";

const ALWAYS = { times: Infinity };
const PERMISSION = /contents: read|issues: write|pull-requests: read/;

for (const operation of ["graphql", "repos/get-branch", "issues/update", "issues/create"]) {
  test(`an IP allow list that stops ${operation} is not called a missing permission`, async (t) => {
    const github = await repositoryWith(t, [ledger(), parent(7)]);
    github.intercept(operation, ipAllowList(), ALWAYS);

    const run = await runAction(github);

    assertFails(run, "request-failed", "IP allow list");
    assert.doesNotMatch(run.errors[0], PERMISSION);
  });
}

test("a run that was queued before the repository was renamed says so", async (t) => {
  const github = await repositoryWith(t, [ledger(), parent(7)]);
  github.repository.rename("example/renamed");

  const run = await runAction(github, { env: { GITHUB_REPOSITORY: "example/project" } });

  assertRefuses(run, "request-failed", "301", /renamed/);
  assert.doesNotMatch(run.errors[0], PERMISSION);
  assertOutputs(await runAgain(github), { spawned: [8] });
});

test("no request names a REST version, so none can be retired", async (t) => {
  const github = await repositoryWith(t, [parent(7), markedIssue({ number: 8 })]);
  github.faults.retiredVersions = ["2022-11-28"];

  const run = await runAction(github);

  assertGreen(run);
  assert.deepEqual(
    run.requests.filter(({ headers }) => "x-github-api-version" in headers),
    [],
  );
});

test("a closed ledger that cannot be reopened names the way out, which works", async (t) => {
  const github = await repositoryWith(t, [ledger(CLOSED)]);
  const reopening = ({ body }) => body?.state === "open";
  github.intercept(reopening, refused(410, "This issue was deleted"), ALWAYS);

  const { exitCode, errors } = await runAction(github);

  assert.equal(exitCode, 1);
  assertMentions(errors[0], LEDGER, /help: .*remove.*ace:ledger/);
  github.repository.removeLabel(LEDGER, "ace:ledger");
  assertOutputs(await runAgain(github), { "ledger-issue": 2 });
});

test("the backlog's gh command runs as shown, and clears it", needs("gh"), async (t) => {
  const tls = selfSignedCertificate(t);
  const issues = [ledger(), ...several(2, 6, parent())];
  const github = await repositoryWith(t, issues, { tls, enterprise: true });
  const trusting = { env: { NODE_EXTRA_CA_CERTS: tls.file } };
  const env = { ...variablesFor(github, scratchFolder(t)), SSL_CERT_FILE: tls.file };
  const { errors } = await runAction(github, trusting);
  const [command] = errors[0].match(/^ .*\bgh api .*$/m);

  const { exitCode, stderr } = await execute("bash", ["-e", "-c", command], { env });

  assert.equal(exitCode, 0, `${command}\n${stderr}`);
  const run = await runAgain(github, trusting);
  assertGreen(run);
  assertOutputs(run, { spawned: [], backlog: [] });
});

const REFUSALS = {
  "backlog-too-large": [ledger(), ...several(2, 5, parent())],
  "ledger-invalid": [ledger({ state: { credit: -4 } })],
  "ledger-doubled": several(1, 2, ledger()),
};
for (const [code, issues] of Object.entries(REFUSALS)) {
  test(`a paused run warns of ${code}, and passes`, async (t) => {
    const github = await repositoryWith(t, issues, { inputs: { "dry-run": "true" } });

    const run = await runAction(github);

    assertWarns(run, code);
    assertNoWrites(run);
  });
}

test("the step of a run that a star started still fails during a backlog", async (t) => {
  const github = await repositoryWith(t, REFUSALS["backlog-too-large"]);

  assertFails(await runAction(github, { trigger: STAR }), "backlog-too-large");
});
