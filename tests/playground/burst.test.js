// The burst simulator.

import assert from "node:assert/strict";
import { story } from "./browser.js";

const OURS = "ace-growth";
const TRIGGER_ONLY = "Rejected: trigger only";
const GROUP_PER_PULL = "Rejected: a group per PR";
const NO_DAMAGE = {
  "Seeds lost": "0",
  "Seeds duplicated": "0",
  "Events uncounted": "0",
  "Updates overwritten": "0",
};

function burstStory(name, tell) {
  story(name, async (playground) => {
    await playground.visit("Watch dropped runs recover");
    const verdict = (design) => playground.region(design).locator(".callout").textContent();
    await tell(playground, verdict);
  });
}

burstStory("ours loses nothing where the other two do", async (playground, verdict) => {
  assert.equal(await verdict(OURS), "Nothing lost Of 6 runs, 4 dropped and 0 failed.");
  assert.deepEqual(await playground.figures(OURS), {
    "Seeds created": "4",
    "Seeds waiting": "0",
    ...NO_DAMAGE,
  });

  const triggerOnly = await playground.figures(TRIGGER_ONLY);
  assert.ok(triggerOnly["Seeds lost"] > 0 && triggerOnly["Events uncounted"] > 0);
  assert.equal(triggerOnly["Updates overwritten"], "0");
  assert.match(await verdict(TRIGGER_ONLY), /^Silent damage/);
  assert.match((await playground.entries(TRIGGER_ONLY)).join(), /no seed/);

  const groupPerPull = await playground.figures(GROUP_PER_PULL);
  assert.ok(groupPerPull["Seeds duplicated"] > 0 && groupPerPull["Updates overwritten"] > 0);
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

burstStory("seven merges at once name the cap, and the way out", async (playground, verdict) => {
  await playground.set("Merged", 7);
  await playground.set("All within", 1);

  assert.match(await verdict(OURS), /^Over the cap, nothing lost .* at most 4 seeds/);
  assert.match(await verdict(OURS), /ticks one box in the ledger, and 7 seeds follow in 2 runs/);
  assert.equal(await playground.region(OURS).getByText("seed waits").count(), 7);
  assert.deepEqual(await playground.figures(OURS), {
    "Seeds created": "0",
    "Seeds waiting": "7",
    ...NO_DAMAGE,
  });
  assert.match(await verdict(GROUP_PER_PULL), /^Damage, and failed runs/);
});

burstStory(
  "each slider has a unit, and the verdicts are announced",
  async (playground, verdict) => {
    const settings = {
      Merged: "6 pull requests",
      Opened: "1 issue",
      "All within": "300 seconds",
      "A run takes": "5 seconds",
    };
    const announced = playground.page.getByRole("status");
    assert.match(await announced.textContent(), /trigger only: Silent damage/);

    for (const [label, value] of Object.entries(settings)) {
      await playground.set(label, Number.parseInt(value, 10));
      assert.equal(await playground.control(label).getAttribute("aria-valuetext"), value);
    }
    assert.equal(await verdict(OURS), "Nothing lost Of 7 runs, 0 dropped and 0 failed.");
    assert.match(await announced.textContent(), /trigger only: Nothing lost/);
  },
);

burstStory("shuffling gives another burst", async (playground) => {
  const first = await playground.entries(OURS);
  await playground.press("Shuffle the timing");

  assert.notDeepEqual(await playground.entries(OURS), first);
});
