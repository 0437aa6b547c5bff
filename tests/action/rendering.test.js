// The ledger and a seed as people see them: through a GFM renderer, and Mermaid's own parser.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  ago,
  assertMentions,
  BY_OUTSIDER,
  comment,
  DAY,
  ledgerOf,
  parent,
  range,
  runAfter,
  seed,
  settledRepository,
  several,
} from "../support/index.js";
import { linksOf, parseDiagram, render, textsOf } from "../support/rendering.js";

const SEEDS = [
  seed(2),
  seed(3, { comments: [comment("/claim", BY_OUTSIDER, 3 * DAY)] }),
  seed(4, { closing_pull_requests: [5] }),
  { number: 5, pull_request: {} },
  seed(6, { closed_at: ago(DAY), closed_by_commit: true }),
];

/** The ledger of a project with seeds at each stage and a backlog behind a shut gate. */
async function busyLedger(t) {
  const issues = [...SEEDS, ...several(7, 5, parent())];
  const github = await settledRepository(t, issues, { inputs: { "actuation-enabled": "false" } });
  await runAfter(DAY, github);
  await runAfter(DAY, github);
  return render(ledgerOf(github).body);
}

async function builtInSeed(t, repository) {
  const github = await settledRepository(t, [parent(7)], { repository });
  return { github, page: render(github.repository.item(8).body) };
}

/** Markdown that shows as text was not understood, and a comment that shows was not hidden. */
function assertNoStrayMarkup(page) {
  const prose = page.cloneNode(true);
  for (const block of prose.querySelectorAll("pre")) block.remove();
  assert.doesNotMatch(prose.textContent, /\*\*|`|\||\]\(|<!--|-->|^#+ |ACE_STATE|ACE_SEED/m);
}

test("the ledger reads in its order, with no stray markup", async (t) => {
  const page = await busyLedger(t);

  assert.deepEqual(textsOf(page, "h1, h2"), [
    "ACE Community Growth Ledger",
    "Needs you",
    "Open seeds",
    "Is it working?",
    "Activity",
  ]);
  assertNoStrayMarkup(page);
});

test("each open seed starts a list item, where GitHub shows its title", async (t) => {
  const items = textsOf(await busyLedger(t), "li");

  for (const number of [2, 3, 4]) {
    assert.ok(
      items.some((item) => new RegExp(`^#${number}\\b`).test(item)),
      items.join("\n"),
    );
  }
});

test("the approval box is the ledger's only checkbox, and the shut gate says how to open it", async (t) => {
  const page = await busyLedger(t);

  const boxes = page.querySelectorAll("input[type=checkbox]");
  assert.equal(boxes.length, 1);
  assertMentions(boxes[0].closest("li").textContent, ...range(7, 5));
  assertMentions(page.textContent, /ACE_AUTONOMOUS_ACTUATION_ENABLED[\s\S]*Open seeds/);
});

test("Mermaid parses the chart, and would not parse a broken one", async (t) => {
  const [chart] = textsOf(await busyLedger(t), "code.language-mermaid");

  assert.equal(await parseDiagram(chart), "xychart");
  await assert.rejects(parseDiagram(chart.replace(/\]$/, "")));
});

test("Mermaid parses the chart of a project where nothing has happened", async (t) => {
  const github = await settledRepository(t);
  await runAfter(DAY, github);

  const [chart] = textsOf(render(ledgerOf(github).body), "code.language-mermaid");

  assert.equal(await parseDiagram(chart), "xychart");
});

test("a built-in seed tells a newcomer where to look, how to take it and when it is done", async (t) => {
  const contributing = "https://github.example/example/project/blob/main/CONTRIBUTING.md";

  const { github, page } = await builtInSeed(t, { contributing });

  assert.ok(
    textsOf(page, "li").some((item) => /^#7\b/.test(item)),
    "GitHub shows the title",
  );
  assert.ok(linksOf(page).includes(`${github.serverUrl}/example/project/pull/7/files`));
  assert.ok(linksOf(page).includes(contributing));
  assertMentions(page.textContent, "/claim", /\bdone\b/i);
  assertNoStrayMarkup(page);
});

test("a seed shows no advice to maintainers, and no guide that does not exist", async (t) => {
  const { github, page } = await builtInSeed(t);

  assert.doesNotMatch(page.textContent, /delet|contributing/i);
  assertMentions(github.repository.item(8).body, /<!--[^>]*delet[^>]*-->/i);
});
