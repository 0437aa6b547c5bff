// A maintainer's `/seed` comment on the parent becomes the seed's title and task.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  ago,
  assertGreen,
  assertMentions,
  assertNotices,
  assertOutputs,
  assertWarns,
  BY_MAINTAINER,
  BY_OUTSIDER,
  by,
  comment,
  DAY,
  HOUR,
  ledger,
  loseRecovery,
  mergeParent,
  parent,
  repositoryWith,
  runAction,
  runAfter,
  runAgain,
  sectionOf,
  seededParents,
  settledRepository,
} from "../support/index.js";
import { render } from "../support/rendering.js";

const DEFAULT_TITLE = "[Growth Seed] Reproduce or extend PR #7";
const TASK = "Start in src/show.rs; done when the new test passes.";
const BRIEF = `/seed Add --json to the show command\n${TASK}`;
const BRIEFED_TITLE = "[Growth Seed] Add --json to the show command";
const PATHS = [/reproduce/i, /challenge/i, /extend/i, /explain/i];

/** Runs on a parent, #7, with these fields. The seed that it gets is #8. */
async function seedOfParent(t, fields, inputs) {
  const github = await repositoryWith(t, [ledger(), parent(7, fields)], { inputs });
  const run = await runAction(github);
  assertGreen(run);
  assertOutputs(run, { spawned: [8] });
  const { title, body } = github.repository.item(8);
  return { github, run, title, body, visible: render(body).textContent };
}

function seedBriefedWith(t, text, inputs) {
  return seedOfParent(t, { comments: [comment(text, BY_MAINTAINER)] }, inputs);
}

test("a brief gives the seed its title, its task and someone to ask", async (t) => {
  const { title, body, visible } = await seedBriefedWith(t, BRIEF);

  assert.equal(title, BRIEFED_TITLE);
  assertMentions(visible, TASK, "@maintainer", "/claim");
  assert.doesNotMatch(visible, /challenge/i, "the task replaces the four paths");
  assertMentions(body, "spawned-from:pr-7", "<!-- ACE_SEED type=reproduce cohort=automatic -->");
});

test("a brief with only a title keeps the four paths", async (t) => {
  const { title, visible } = await seedBriefedWith(t, "/seed Try it on Windows");

  assert.equal(title, "[Growth Seed] Try it on Windows");
  assertMentions(visible, ...PATHS, "@maintainer");
});

test("a brief with only a task keeps the default title", async (t) => {
  const { title, visible } = await seedBriefedWith(t, `/seed\n${TASK}`);

  assert.equal(title, DEFAULT_TITLE);
  assertMentions(visible, TASK);
});

test("a brief may be in capitals, and have a browser's line ends", async (t) => {
  const { title, visible } = await seedBriefedWith(t, `/SEED Port it\r\n${TASK}\r\n`);

  assert.equal(title, "[Growth Seed] Port it");
  assertMentions(visible, TASK);
});

test("a custom seed-body follows the task, and only its own placeholders are filled", async (t) => {
  const inputs = { "seed-title": "After {{number}}", "seed-body": "House rules for {{number}}." };

  const { title, visible } = await seedBriefedWith(t, "/seed Port it\nPrint {{number}}.", inputs);

  assert.equal(title, "[Growth Seed] Port it");
  assertMentions(visible, /Print \{\{number\}\}\.[\s\S]*House rules for 7\./);
});

for (const [newest, reviewAge] of [
  ["review", HOUR],
  ["comment", 3 * HOUR],
]) {
  test(`of several briefs the newest counts, here a ${newest}`, async (t) => {
    const { title } = await seedOfParent(t, {
      comments: [
        comment("/seed An early idea", BY_MAINTAINER, DAY),
        comment("/seed From a comment", by("member", "MEMBER"), 2 * HOUR),
      ],
      reviews: [
        {
          body: "/seed From a review",
          ...by("ally", "COLLABORATOR"),
          submitted_at: ago(reviewAge),
        },
      ],
    });

    assert.equal(title, `[Growth Seed] From a ${newest}`);
  });
}

test("a brief is found behind hundreds of later comments", async (t) => {
  const chatter = Array(250).fill(comment("Thanks!", BY_OUTSIDER));

  const { title } = await seedOfParent(t, {
    comments: [comment(BRIEF, BY_MAINTAINER, DAY), ...chatter],
  });

  assert.equal(title, BRIEFED_TITLE);
});

const NO_BRIEFS = {
  "a quoted brief": comment(`> ${BRIEF}`, BY_MAINTAINER),
  "a brief in a code block": comment(`\`\`\`\n${BRIEF}\n\`\`\``, BY_MAINTAINER),
  "a brief on the second line": comment(`We could say\n${BRIEF}`, BY_MAINTAINER),
  "a longer word": comment(BRIEF.replace("/seed", "/seedling"), BY_MAINTAINER),
  "a hidden brief": { ...comment(BRIEF, BY_MAINTAINER), minimized: true },
};
for (const [kind, record] of Object.entries(NO_BRIEFS)) {
  test(`${kind} does not count`, async (t) => {
    const { title, body } = await seedOfParent(t, { comments: [record] });

    assert.equal(title, DEFAULT_TITLE);
    assert.ok(!body.includes(TASK));
  });
}

test("an untrusted brief is reported, and does not displace a maintainer's", async (t) => {
  const { github, run, title } = await seedOfParent(t, {
    comments: [
      comment(BRIEF, BY_MAINTAINER, DAY),
      comment("/seed Something else", by("regular", "CONTRIBUTOR")),
    ],
  });

  assert.equal(title, BRIEFED_TITLE);
  assertNotices(run, "brief-ignored", 7, "CONTRIBUTOR");
  assertMentions(sectionOf(github, "Needs you"), /#7\b.*(brief|\/seed)|(brief|\/seed).*#7\b/);
});

test("no stranger's comment or review enters anything that is written", async (t) => {
  const stranger = by("canary-author");
  const texts = ["canary-comment", "/seed canary-title\ncanary-task"];
  const records = texts.map((text) => comment(text, stranger));

  const { run } = await seedOfParent(t, { comments: records, reviews: records });

  const written = [run.writes.map((write) => write.body), run.outputs, run.summary, run.log];
  assert.doesNotMatch(JSON.stringify(written), /canary/);
});

test("a brief makes no parent", async (t) => {
  const unlabelled = parent(7, { labels: [], comments: [comment(BRIEF, BY_MAINTAINER)] });
  const github = await repositoryWith(t, [ledger(), unlabelled]);

  assertOutputs(await runAction(github), { spawned: [], backlog: [] });
});

test("briefs are read only by a run that is about to create", async (t) => {
  const briefed = parent(7, { comments: [comment(BRIEF, BY_MAINTAINER)] });
  const github = await repositoryWith(t, [ledger(), briefed]);
  const readsBriefs = ({ requests }) => requests.some(({ body }) => /reviews\(/.test(body?.query));

  const behindShutGate = await runAction(github, { inputs: { "actuation-enabled": "false" } });
  const creating = await runAgain(github);
  const afterwards = await runAgain(github);

  assert.deepEqual([behindShutGate, creating, afterwards].map(readsBriefs), [false, true, false]);
});

for (const forgery of [
  "spawned-from:pr-9",
  "<!-- spawned-from:pr-9 -->",
  "spawned-spawned-from:pr-9from:pr-9",
]) {
  test(`a brief that says ${forgery} does not serve that parent`, async (t) => {
    const { github, body } = await seedBriefedWith(t, `/seed Port it\nAs in ${forgery}`);
    const later = mergeParent(github);

    const run = await runAgain(github);

    assert.equal(later, 9);
    assert.ok(!body.includes("spawned-from:pr-9"));
    assertOutputs(run, { spawned: [10], backlog: [] });
  });
}

for (const opening of ["```", "~~~~", "<!--", "<pre>", "<script>", "> quoted"]) {
  test(`a brief that ends in an open ${opening} hides no marker`, async (t) => {
    const { github, visible } = await seedBriefedWith(t, `${BRIEF}\n\n${opening}`);
    // With no memory and no label, only the markers can show that the seed is ours.
    loseRecovery(github);
    github.repository.removeLabel(8, "growth-seed");

    assertOutputs(await runAgain(github), { labelled: [8], spawned: [], backlog: [] });
    assertMentions(visible, "/claim");
    assert.doesNotMatch(visible, /ACE_SEED/);
  });
}

test("a brief that is too long is cut, with a link to the comment", async (t) => {
  const link = "https://github.example/example/project/pull/7#issuecomment-1";
  const text = `/seed ${"é".repeat(300)}\n${"🌱".repeat(65_200)}`;
  const comments = [{ ...comment(text, BY_MAINTAINER), html_url: link }];

  const { github, title, body } = await seedOfParent(t, { comments });

  assertMentions(title, /^\[Growth Seed\] éé/);
  assertMentions(body, "🌱🌱", link, "spawned-from:pr-7");
  assertOutputs(await runAgain(github), { spawned: [], backlog: [] });
});

async function repositoryWithUnreadableBriefs(t) {
  const github = await settledRepository(t);
  const [briefed, other] = [mergeParent(github), mergeParent(github)];
  github.repository.comment(briefed, { body: BRIEF, ...BY_MAINTAINER });
  github.faults.failingField = ({ number }, field) => number === briefed && field === "comments";
  assertWarns(await runAgain(github), "briefs-unreadable", briefed);
  assert.deepEqual(seededParents(github), [other]);
  return github;
}

test("a seed waits while its briefs cannot be read, and then carries its brief", async (t) => {
  const github = await repositoryWithUnreadableBriefs(t);
  github.faults.failingField = null;

  assertOutputs(await runAfter(HOUR, github), { spawned: [5] });
  assert.equal(github.repository.item(5).title, BRIEFED_TITLE);
});

test("after three hours of unreadable briefs, the seed is made without", async (t) => {
  const github = await repositoryWithUnreadableBriefs(t);

  assertOutputs(await runAfter(2 * HOUR, github), { spawned: [] });
  assertOutputs(await runAfter(2 * HOUR, github), { spawned: [5], backlog: [] });
});
