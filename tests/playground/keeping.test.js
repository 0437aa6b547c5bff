// No step loses an edit, and the address holds the view.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { story } from "./browser.js";
import { fixture } from "./files.js";

const EDIT = '{ "description": "Mine, in é and 🌱.", "now": "2027-03-01T00:00:00Z" }';
const incompressible = (bytes) =>
  JSON.stringify({ description: randomBytes(bytes).toString("hex") });

const REPLACEMENTS = {
  "picking another example": (playground) => playground.choose("gate-shut.json"),
  "an arrow key in the gallery": ({ page }) =>
    page.getByRole("radio", { checked: true }).press("ArrowDown"),
  "starting over": (playground) => playground.press("Start over"),
  "dropping a file": (playground) => playground.drop(() => new File(["[]"], "dropped.json")),
  "following a link": ({ page }) =>
    page.goto(new URL("#fixture?example=first-run.json", page.url()).href),
};

story(
  "an edit that is replaced in any way can be restored, also after a reload",
  async (playground) => {
    await playground.type(EDIT);
    await playground.set("Actuation enabled", true);
    for (const [step, replace] of Object.entries(REPLACEMENTS)) {
      await replace(playground);
      await playground.button("Restore draft").waitFor();
      await playground.reload();
      assert.notEqual(await playground.text(), EDIT, step);

      await playground.press("Restore draft");
      assert.equal(await playground.text(), EDIT, step);
      assert.equal(await playground.control("Actuation enabled").isChecked(), true, step);
      assert.equal(await playground.button("Restore draft").count(), 0, step);
    }
  },
);

story(
  "only changed work becomes a draft, and a draft goes when it is discarded",
  async (playground) => {
    await playground.choose("gate-shut.json");
    assert.equal(await playground.button("Restore draft").count(), 0);

    await playground.type(EDIT);
    await playground.choose("first-run.json");
    await playground.type("[]");
    await playground.press("Restore draft 1");
    assert.deepEqual(await playground.page.locator(".drafts span").allTextContents(), [
      "Draft 2: your changes to first-run.json",
    ]);

    await playground.press("Discard draft 2");
    assert.equal(await playground.button("Restore draft").count(), 0);
    assert.equal(await playground.text(), EDIT);
  },
);

story("a reload or a visit elsewhere keeps the last keystroke and the runs", async (playground) => {
  const { page } = playground;
  await playground.apply();
  await playground.type(EDIT);
  await page.waitForURL(/text=/);
  await page.keyboard.press("!");
  await playground.reload();
  assert.equal(await playground.text(), `${EDIT}!`);
  assert.equal(await page.getByText("Run 1 made").count(), 1);

  await playground.type("[ ]");
  await page.goBack();
  assert.equal(page.url(), "about:blank");
  await page.goForward();
  await playground.settled();
  assert.equal(await playground.text(), "[ ]");
});

story("going back to an earlier address sets the newer text aside", async (playground) => {
  await playground.page.waitForURL(/example=/);
  await playground.visit("Watch dropped runs recover");
  await playground.visit("Try a fixture");
  await playground.type(EDIT);
  await playground.page.goBack();
  await playground.page.goBack();

  await playground.press("Restore draft");
  assert.equal(await playground.text(), EDIT);
});

story("changes that the tab cannot store are not left without a question", async (playground) => {
  const { page } = playground;
  const questions = [];
  page.on("dialog", (dialog) => {
    questions.push(dialog.type());
    dialog.accept();
  });
  await playground.open("big.json", Buffer.from(incompressible(600_000)));
  await playground.reload();
  assert.deepEqual(questions, [], "the file is as it is on disk");

  await playground.open("big.json", Buffer.from(incompressible(600_000)));
  await playground.set("Actuation enabled", true);
  await playground.reload();
  assert.deepEqual(questions, ["beforeunload"]);
});

story("it works where the browser denies storage", async (playground) => {
  await playground.page.addInitScript(() => {
    Object.defineProperty(window, "sessionStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  });
  await playground.reload();
  await playground.type(EDIT);
  await playground.page.waitForURL(/text=/);
  playground.page.on("dialog", (dialog) => dialog.accept());
  await playground.reload();

  assert.equal(await playground.text(), EDIT);
});

story("the address opens the same example, controls and preview", async (playground) => {
  await playground.choose("whole-numbers.json");
  await playground.control("Trigger").selectOption("fork");
  await playground.set("Time", "2027-01-03T12:00:00+01:00");
  await playground.press("Seed for #7");
  const tab = await playground.inNewTab(/seed=7/);

  assert.deepEqual(await tab.report(), await playground.report());
  assert.equal(await tab.preview.textContent(), await playground.preview.textContent());
  assert.ok(await tab.isInView(tab.page.getByRole("radio", { checked: true })));
});

story("the address holds edits, broken ones too, and an opened file", async (playground) => {
  await playground.type(`${EDIT} oops`);
  const edited = await playground.inNewTab(/text=/);
  assert.equal(await edited.text(), `${EDIT} oops`);
  await edited.press("Start over");
  assert.deepEqual(JSON.parse(await edited.text()), fixture("dropped-runs.json"));

  await playground.open("a&b?.json", fixture("first-run.json"));
  const opened = await playground.inNewTab(/file=/);
  assert.equal(await opened.page.locator(".file-name").textContent(), "a&b?.json");
  assert.deepEqual(await opened.report(), await playground.report());
});

story("both tabs say so when a fixture is too large for an address", async (playground) => {
  const text = incompressible(20_000);
  await playground.open("large.json", Buffer.from(text));
  const tab = await playground.inNewTab(/omitted/);

  await playground.page.getByText("too large for an address").waitFor();
  assert.match(await tab.page.getByRole("alert").textContent(), /too large for this address/);
  await playground.reload();
  assert.equal(await playground.text(), text);
});

story("an address that was cut short says so", async (playground) => {
  await playground.type(EDIT);
  const tab = await playground.inNewTab(/text=/, (address) => address.slice(0, -20));

  assert.match(await tab.page.getByRole("alert").textContent(), /cut short/);
  assert.match(await tab.verdict.textContent(), /^This run makes/);
});

story("the address holds the sliders, within their ranges", async (playground) => {
  await playground.visit("Watch dropped runs recover");
  await playground.press("Shuffle the timing");
  await playground.set("Merged", 7);
  const tab = await playground.inNewTab(/merges=7/);
  assert.deepEqual(await tab.entries("ace-growth"), await playground.entries("ace-growth"));

  const bent = await playground.inNewTab(/merges=7/, (address) =>
    address.replace("merges=7", "merges=9999").replace("issues=2", "issues=many"),
  );
  assert.equal(await bent.control("Merged").inputValue(), "12");
  assert.equal(await bent.control("Opened").inputValue(), "2");
});
