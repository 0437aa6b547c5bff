// By keyboard, in light and dark, and at phone width.

import assert from "node:assert/strict";
import axe from "axe-core";
import { PHONE, story } from "./browser.js";

/** Between them, these show every component in every tone. */
const SCENES = {
  "the opening": async () => {},
  "a seed": (playground) => playground.press("Seed for #12"),
  "a chart": async (playground) => {
    await playground.apply();
    await playground.press("+1 day");
  },
  "a refusal": (playground) => playground.choose("backlog-too-large.json"),
  "a warning": (playground) => playground.choose("seed-markers.json"),
  "a mistake": (playground) => playground.type('{ "now": never }'),
  "a draft": (playground) => playground.choose("first-run.json"),
  "a brief": (playground) => playground.page.getByText("Write a brief").click(),
  "a month of outcomes": (playground) => playground.choose("month-of-outcomes.json"),
  "a burst": async (playground) => {
    await playground.visit("Watch dropped runs recover");
    await playground.set("Merged", 9);
  },
};

const LOOKS = [
  { name: "light, on a desktop", isDark: false, options: { colorScheme: "light" } },
  { name: "dark, on a phone", isDark: true, options: { colorScheme: "dark", viewport: PHONE } },
];

async function seriousFindings() {
  const { violations } = await window.axe.run({ resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

const sidewaysScroll = () => document.documentElement.scrollWidth - innerWidth;
const redOfBackground = () => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/));

for (const { name, isDark, options } of LOOKS) {
  story(
    `${name}: no view has a serious axe finding or overflows`,
    async (playground) => {
      const { page } = playground;
      assert.equal((await page.evaluate(redOfBackground)) < 128, isDark);
      await page.evaluate(axe.source);
      for (const [scene, enter] of Object.entries(SCENES)) {
        await enter(playground);
        assert.deepEqual(await page.evaluate(seriousFindings), [], scene);
        assert.equal(await page.evaluate(sidewaysScroll), 0, scene);
      }
    },
    options,
  );
}

story("the keyboard alone reaches and works every part", async (playground) => {
  const { page } = playground;
  /** Tabs forward to a control and presses a key there. Passing the editor shows it is no trap. */
  async function use(control, key) {
    const isFocused = () => control.evaluate((element) => element === document.activeElement);
    for (let stops = 0; !(await isFocused()); stops += 1) {
      assert.ok(stops < 40, `Tab never reaches ${control}`);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press(key);
    await playground.settled();
  }

  await use(page.getByRole("radio", { checked: true }), "ArrowDown");
  assert.equal(await page.locator(".file-name").textContent(), "briefed-seed.json");
  await use(page.getByRole("radio", { checked: true }), "ArrowUp");

  await use(playground.control("Actuation enabled"), "Space");
  assert.equal(await playground.verdict.textContent(), "This run makes 2 writes");

  await Promise.all([page.waitForEvent("filechooser"), use(playground.control("Open…"), "Space")]);
  await use(playground.button("Apply and run again"), "Enter");
  await page.getByText("Run 1 made 2 writes").waitFor();

  await use(page.getByRole("link", { name: "Watch dropped runs recover" }), "Enter");
  await playground.region("ace-growth").waitFor();
  await use(playground.control("Opened"), "ArrowRight");
  assert.equal((await playground.entries("ace-growth")).length, 7);
});
