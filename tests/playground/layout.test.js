// What is in view and what is whole, on a laptop, on a phone and in forced colours.

import assert from "node:assert/strict";
import { LAPTOP, PHONE, story } from "./browser.js";

for (const [device, viewport] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  story(
    `on a ${device}, the verdict is in view wherever one is, and leads to its reason`,
    async (playground) => {
      const { page, verdict } = playground;
      assert.ok(await playground.isInView(verdict));

      await page.mouse.wheel(0, 5000);
      await page.waitForFunction(() => scrollY > 500);
      assert.ok(await playground.isInView(verdict));

      await playground.choose("backlog-too-large.json");
      assert.equal(await verdict.textContent(), "This run refuses, and fails");
      assert.ok(await playground.isInView(verdict));

      await playground.press("See why");
      assert.ok(await playground.isInView(playground.diagnostics.locator(".message")));
    },
    { viewport },
  );

  story(
    `on a ${device}, the trigger and the time are whole`,
    async (playground) => {
      const isClipped = (field) => {
        const { width } = field.getBoundingClientRect();
        const free = Object.assign(field.cloneNode(true), { value: field.value });
        free.style = "position: fixed; width: auto; min-width: 0";
        if (field.matches("input")) free.style.fieldSizing = "content";
        field.after(free);
        const needed = free.getBoundingClientRect().width;
        free.remove();
        return needed > width;
      };
      assert.equal(await playground.control("Trigger").evaluate(isClipped), false);
      assert.equal(await playground.control("Time").evaluate(isClipped), false);
    },
    { viewport },
  );
}

story(
  "a stray character keeps the reader's place and the preview's tab",
  async (playground) => {
    const { page } = playground;
    await playground.press("Seed for #14");
    const title = page.locator("article h4");
    await title.evaluate((heading) => heading.scrollIntoView({ block: "center" }));
    await page.locator(".cm-line", { hasText: '"now"' }).click();
    const place = async () => Math.round((await title.boundingBox()).y);
    const before = await place();

    for (const [key, verdict] of [
      ["x", "Nothing to run"],
      ["Backspace", "This run makes"],
    ]) {
      await page.keyboard.press("End");
      await page.keyboard.press(key);
      await playground.verdict.getByText(verdict).waitFor();
      assert.match(await title.textContent(), /#14$/);
      assert.ok(Math.abs((await place()) - before) <= 1, `after ${key}`);
      assert.ok(await playground.isInView(playground.verdict));
    }
  },
  { viewport: LAPTOP },
);

story("a broken file is not shown with another file's plan", async (playground) => {
  await playground.open("broken.json", Buffer.from("{"));

  assert.equal(await playground.region("Writes").count(), 0);
});

story(
  "on a phone, the simulator's sliders and verdicts share one screen",
  async (playground) => {
    await playground.visit("Watch dropped runs recover");
    await playground.set("Merged", 12);
    const verdicts = await playground.page.getByRole("status").locator("strong").all();

    assert.equal(verdicts.length, 3);
    for (const part of [playground.control("Merged"), ...verdicts]) {
      assert.ok(await playground.isInView(part), String(part));
    }
  },
  { viewport: PHONE },
);

story(
  "in forced colours, the selection and the timeline's marks can be seen",
  async (playground) => {
    const { page } = playground;
    /** Whether the screen looks different once `change` is made to the element. */
    async function shows(locator, change) {
      await locator.scrollIntoViewIfNeeded();
      const { x, y, width, height } = await locator.boundingBox();
      const clip = { x: x - 2, y: y - 2, width: width + 4, height: height + 4 };
      const before = await page.screenshot({ clip });
      await locator.evaluate(change);
      return !before.equals(await page.screenshot({ clip }));
    }

    const uncheck = (radio) => Object.assign(radio, { checked: false });
    assert.ok(await shows(page.getByRole("radio").first(), uncheck), "the chosen example");
    const unmark = (tab) => tab.removeAttribute("aria-current");
    assert.ok(await shows(playground.button("Ledger"), unmark), "the chosen preview");

    await playground.visit("Watch dropped runs recover");
    await playground.set("Merged", 9);
    const hide = (mark) => Object.assign(mark.style, { visibility: "hidden" });
    for (const mark of ["queued", "waiting", "replaced", "executing", "refusing"]) {
      assert.ok(await shows(page.locator(`.legend .${mark}`), hide), mark);
    }
  },
  { forcedColors: "active" },
);
