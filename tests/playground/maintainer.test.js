// The page as a maintainer meets ACE: a brief, the ledger's box, and a month of outcomes.

import assert from "node:assert/strict";
import { story } from "./browser.js";
import { cliReport, fixture } from "./files.js";

const BRIEF = "/seed Sort the list\nStart in `src/list.rs`.";

story("a maintainer's brief becomes the seed, and a newcomer's does not", async (playground) => {
  const title = playground.page.locator("article h4");
  await playground.brief({ on: 14, by: "newcomer", text: BRIEF });
  assert.equal(await title.textContent(), "[Growth Seed] Reproduce or extend PR #14");
  assert.match(await playground.diagnostics.textContent(), /brief-ignored/);

  await playground.brief({ on: 14, by: "maintainer", text: BRIEF });
  assert.equal(await title.textContent(), "[Growth Seed] Sort the list");
  assert.match(await playground.preview.textContent(), /Start in src\/list\.rs\..*@maintainer/s);
  assert.deepEqual(cliReport("-", await playground.text()), await playground.report());
});

story("ticking the ledger's box edits the fixture, and two runs serve it", async (playground) => {
  const statuses = async () => (await playground.report()).parents.map(({ status }) => status);
  await playground.choose("backlog-too-large.json");
  assert.doesNotMatch(await playground.text(), /- \[x\]/);

  await playground.tick(/#11/);
  assert.match(await playground.text(), /- \[x\]/);
  assert.deepEqual(await statuses(), ["due", "due", "due", "due", "queued", "queued"]);
  assert.equal((await playground.entries("Parents")).at(-1), "PR #16 waits in the queue");

  await playground.apply();
  await playground.apply();
  assert.deepEqual(await statuses(), Array(6).fill("served"));
  assert.equal(await playground.verdict.textContent(), "Converged");
});

story("a box in the maintainers' notes can be ticked, and approves nothing", async (playground) => {
  const noted = fixture("backlog-too-large.json");
  noted.issues[0].body = `- [ ] Tidy the labels\n\n${noted.issues[0].body}`;
  await playground.open("noted.json", noted);

  await playground.tick("Tidy the labels");
  const boxes = await playground.preview.getByRole("checkbox").all();
  assert.deepEqual(await Promise.all(boxes.map((box) => box.isChecked())), [true, false]);
  assert.equal(await playground.verdict.textContent(), "This run refuses, and fails");
});

story("a parent held back by the limit is not called converged", async (playground) => {
  await playground.choose("max-open-seeds.json");
  await playground.apply();

  assert.equal(await playground.verdict.textContent(), "Waiting in the queue");
});

story("after a month, the ledger names each seed that needs a maintainer", async (playground) => {
  await playground.choose("month-of-outcomes.json");
  const { outcomes } = await playground.report();
  const { issues } = fixture("month-of-outcomes.json");
  const [, needsYou] = (await playground.preview.textContent()).split(/Needs you|Open seeds/);

  for (const need of ["needs_reply", "stalled", "untouched"]) {
    assert.equal(outcomes[need].length, 1, need);
    const { title, number } = issues.find(({ number }) => number === outcomes[need][0]);
    assert.ok(needsYou.includes(`${title} #${number}`), need);
  }
});
