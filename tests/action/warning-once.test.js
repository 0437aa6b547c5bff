// A warning that needs no action is given once. After that it stands in the ledger.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  ago,
  assertMentions,
  assertSilent,
  assertWarns,
  BY_OUTSIDER,
  DAY,
  DISPATCH,
  HOUR,
  markedIssue,
  parent,
  runAfter,
  runAgain,
  sectionOf,
  seedFor,
  settledRepository,
  several,
} from "../support/index.js";

const ODDITIES = {
  "marker-ignored": markedIssue(BY_OUTSIDER),
  "seed-by-outsider": seedFor(7, BY_OUTSIDER),
};

for (const [code, entry] of Object.entries(ODDITIES)) {
  test(`${code} warns once, and is listed while its issue is open`, async (t) => {
    const github = await settledRepository(t, [parent(7)]);
    const issue = github.repository.openIssue(entry);
    github.repository.delete(8);
    assertWarns(await runAgain(github), code, issue);

    github.repository.comment(issue, { body: "Any news?", ...BY_OUTSIDER });
    assertSilent(await runAfter(HOUR, github));
    assertSilent(await runAfter(DAY, github, { trigger: DISPATCH }));
    assertMentions(sectionOf(github, "Needs you"), issue);

    github.repository.close(issue);
    assertSilent(await runAfter(HOUR, github));
    assertSilent(await runAfter(DAY, github));
    assert.doesNotMatch(sectionOf(github, "Needs you"), new RegExp(`#${issue}\\b`));
  });
}

test("a second stranger's marker gets its own warning", async (t) => {
  const github = await settledRepository(t, [markedIssue({ number: 2, ...BY_OUTSIDER })]);
  const second = github.repository.openIssue(markedIssue(BY_OUTSIDER));

  const run = await runAgain(github);

  assertWarns(run, "marker-ignored", second);
  assert.doesNotMatch(run.warnings.join(), /#2\b/);
  assertMentions(sectionOf(github, "Needs you"), 2, second);
});

test("an ignored marker leaves the list once a maintainer adds the label", async (t) => {
  const created_at = ago(DAY);
  const github = await settledRepository(t, [
    markedIssue({ number: 2, created_at, ...BY_OUTSIDER }),
  ]);
  github.repository.addLabels(2, "growth-seed");

  assertSilent(await runAgain(github));
  assert.doesNotMatch(sectionOf(github, "Needs you"), /#2\b/);
});

test("hundreds of pasted markers do not bring the warning back", async (t) => {
  const github = await settledRepository(t, several(2, 300, markedIssue(BY_OUTSIDER)));

  assert.deepEqual((await runAfter(DAY, github)).warnings, []);
});
