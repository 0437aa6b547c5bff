// The burst simulator.

import assert from "node:assert/strict";
import { story } from "./browser.js";

const OURS = "ace-growth";
const TRIGGER_ONLY = "Rejected: trigger only";
const GROUP_PER_PULL = "Rejected: a group per PR";
const NO_LOSS = { "Seeds lost": "0", "Seeds duplicated": "0", "Ledger updates lost": "0" };

function burstStory(name, tell) {
  story(name, async (playground) => {
    await playground.visit("Watch dropped runs recover");
    const verdict = (design) => playground.region(design).locator(".callout").textContent();
    await tell(playground, verdict);
  });
}

burstStory("ours loses nothing where the other two do", async (playground, verdict) => {
  assert.equal(await verdict(OURS), "Nothing lost 4 of 6 runs dropped");
  assert.deepEqual(await playground.figures(OURS), NO_LOSS);
  assert.ok((await playground.figures(TRIGGER_ONLY))["Seeds lost"] > 0);
  assert.ok((await playground.figures(GROUP_PER_PULL))["Seeds duplicated"] > 0);
  assert.match(await verdict(TRIGGER_ONLY), /^Silent damage/);
  assert.match((await playground.entries(TRIGGER_ONLY)).join(), /no seed/);
  assert.match((await playground.entries(GROUP_PER_PULL)).join(), /\d seeds/);
});

burstStory("the timeline says which run recovered each dropped merge", async (playground) => {
  const rows = await playground.entries(OURS);
  const droppedMerges = rows.filter((row) => /merged.*dropped at/.test(row));
  assert.equal(droppedMerges.length, 3);
  for (const row of droppedMerges) {
    const [, pull, run] = row.match(/PR (#\d+) merged recovered by run (\d+)/);
    assert.match(rows[run - 1], new RegExp(`seeded .*${pull}\\b`));
  }

  const ours = playground.region(OURS);
  const [first, second] = await Promise.all(
    (await ours.locator(".executing").all()).map((bar) => bar.boundingBox()),
  );
  assert.equal(await ours.locator(".replaced").count(), 4);
  assert.ok(first.width > 100, "a run is drawn as a bar");
  assert.ok(Math.abs(first.x + first.width - second.x) < 1, "the next starts as it ends");
});

burstStory("each slider changes the burst", async (playground, verdict) => {
  await playground.set("Pull requests merged", 6);
  await playground.set("Issues opened", 1);
  await playground.set("All within", 1);
  assert.equal(await verdict(OURS), "Over the cap: 6 seeds refused, loudly 5 of 7 runs dropped");
  assert.equal(await playground.region(OURS).getByText("seed refused").count(), 6);
  assert.deepEqual(await playground.figures(OURS), NO_LOSS);

  await playground.set("All within", 300);
  await playground.set("A run takes", 5);
  assert.equal(await verdict(OURS), "Nothing lost 0 of 7 runs dropped");
});

burstStory("shuffling gives another burst, and a link gives the first", async (playground) => {
  const first = await playground.entries(OURS);
  await playground.press("Shuffle the timing");
  assert.notDeepEqual(await playground.entries(OURS), first);

  await playground.page.reload();
  await playground.settled();
  assert.deepEqual(await playground.entries(OURS), first);
});
