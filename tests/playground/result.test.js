// The gallery, the controls, and what the page says that a run does.

import assert from "node:assert/strict";
import { story } from "./browser.js";
import { cliReport, FIXTURE_NAMES, fixture, fixturePath } from "./files.js";

const plain = (text) => text.replaceAll("`", "").toLowerCase();

story("every fixture is in the gallery, and has the command line's plan", async (playground) => {
  assert.equal(await playground.page.getByRole("radio").count(), FIXTURE_NAMES.length);
  for (const name of FIXTURE_NAMES) {
    await playground.choose(name);
    const expected = cliReport(fixturePath(name));
    const card = playground.page.locator(".gallery label:has(:checked) .hint");

    assert.equal(await card.textContent(), fixture(name).description, name);
    assert.deepEqual(await playground.report(), expected, name);
    assert.deepEqual(
      (await playground.entries("Writes")).map(plain),
      expected.writes.map(({ description, reason }) => plain(`${description} ${reason}`)),
      name,
    );
    assert.equal(await playground.diagnostics.count(), expected.diagnostics.length, name);
  }
});

story("it opens on dropped runs, which one applied run repairs", async (playground) => {
  assert.equal(await playground.verdict.textContent(), "This run makes 4 writes");
  assert.deepEqual(await playground.entries("Parents"), [
    "PR #12 gets a seed now",
    "PR #14 gets a seed now",
  ]);
  assert.deepEqual(await playground.figures("Ledger state"), {
    Credit: "3.20 → 10.31",
    "Review load": "1.00 → 0.50",
    Events: "14 → 18",
  });

  assert.match(await playground.page.getByRole("status").textContent(), /One more then records/);
  assert.equal(await playground.apply(), "Run 1 made 5 writes");
  assert.deepEqual(await playground.entries("Parents"), [
    "PR #12 has its seed #16",
    "PR #14 has its seed #17",
  ]);
  assert.match(await playground.editor.textContent(), /"event": "schedule"/);
  assert.equal(await playground.verdict.textContent(), "Converged");

  await playground.press("Start over");
  assert.equal(await playground.verdict.textContent(), "This run makes 4 writes");
  assert.match(await playground.editor.textContent(), /"event": "watch"/);
});

story("a backlog past the cap is refused loudly, with the remedy", async (playground) => {
  await playground.choose("backlog-too-large.json");

  assert.equal(await playground.verdict.textContent(), "This run refuses, and fails");
  assert.match(await playground.diagnostics.textContent(), /backlog-too-large.*#11, #12/);
  assert.match(await playground.diagnostics.locator("pre").first().textContent(), /gh api/);
  assert.equal((await playground.entries("Parents"))[0], "PR #11 seed refused");
  assert.equal(await playground.apply(), "Run 1 made 1 write and failed");
});

story("a dry run says that nothing is written, and writes nothing", async (playground) => {
  const base = fixture("dropped-runs.json");
  await playground.open("paused.json", { ...base, inputs: { ...base.inputs, "dry-run": true } });

  assert.equal(
    await playground.page.getByRole("status").textContent(),
    "Dry run: nothing is written A real run would make 4 writes.",
  );
  assert.equal(await playground.apply(), "Run 1 made 0 writes");
});

story("an ignored marker is shown with its reason", async (playground) => {
  await playground.choose("seed-markers.json");

  assert.match((await playground.entries("Ignored or noted, and why"))[0], /#3 \(CONTRIBUTOR\)/);
});

story(
  "either half of the gate withholds the seeds, and the page says how to open it",
  async (playground) => {
    const advice = playground.page.locator(".gate-advice");
    const remedies = {
      "Default branch protected": /To open it, protect the default branch, .* ruleset\.$/,
      "Actuation enabled": /To open it, set .* ACE_AUTONOMOUS_ACTUATION_ENABLED to true\.$/,
    };
    for (const [half, remedy] of Object.entries(remedies)) {
      await playground.set(half, false);
      assert.match(await advice.textContent(), remedy);
      assert.equal((await playground.entries("Parents"))[0], "PR #12 waits for the gate", half);
      await playground.set(half, true);
      assert.equal(await advice.count(), 0, half);
      assert.equal((await playground.entries("Parents"))[0], "PR #12 gets a seed now", half);
    }

    await playground.choose("gate-shut.json");
    assert.equal(await playground.control("Actuation enabled").isChecked(), false);
    await playground.apply();

    assert.equal(await playground.verdict.textContent(), "Waiting for the gate");
  },
);

story("the trigger and the time override the fixture, until put back", async (playground) => {
  const original = await playground.report();

  await playground.control("Trigger").selectOption("fork");
  await playground.press("+1 day");
  const { ledger } = await playground.report();
  assert.equal(ledger.events["fork:created"], 1);
  assert.equal(ledger.events["watch:star"], undefined);
  assert.match(ledger.body, /"updated_at": "2027-01-03T12:00:00.000Z"/);

  await playground.set("Time", "teatime");
  assert.match(await playground.diagnostics.textContent(), /teatime/);
  assert.equal(await playground.button("+1 day").isDisabled(), true);

  await playground.press("Use the fixture's values");
  assert.deepEqual(await playground.report(), original);
  assert.equal(await playground.control("Trigger").inputValue(), "watch");
});
