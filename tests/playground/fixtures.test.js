// Editing, opening, dropping and downloading a fixture, of any size.

import assert from "node:assert/strict";
import { story } from "./browser.js";
import { cliReport, fixture } from "./files.js";

const merged = (number) => ({
  number,
  labels: [{ name: "growth:spawn" }],
  pull_request: { merged_at: "2025-01-02T11:00:00Z" },
});

story("the result follows the text as one types", async (playground) => {
  await playground.page.locator(".cm-line", { hasText: '"number": 12,' }).click();
  for (const key of ["End", "ArrowLeft", "3"]) await playground.page.keyboard.press(key);
  await playground.region("Parents").getByText("PR #123").waitFor();

  await playground.visit("Watch dropped runs recover");
  await playground.visit("Try a fixture");
  assert.equal((await playground.entries("Parents"))[0], "PR #123 gets a seed now");
});

story("an error is marked at its line, until it is corrected", async (playground) => {
  const marked = playground.page.locator(".cm-line:has(.cm-lintRange, .cm-lintPoint)");
  await playground.type('{\n"issues": [\n{ "number": "seven" }\n]\n}');

  assert.equal(await marked.textContent(), '{ "number": "seven" }');
  assert.match(await playground.diagnostics.textContent(), /Line 3.*issues\[0\]\.number/);
  assert.equal(await playground.button("Apply and run again").isDisabled(), true);

  assert.equal((await playground.download()).text, await playground.text());

  await playground.press("Go to the error on line 3");
  const caretLine = () => getSelection().anchorNode.parentElement.closest(".cm-line").textContent;
  assert.equal(await playground.page.evaluate(caretLine), '{ "number": "seven" }');

  await playground.type('{ "issues": [{ "number": 7 }] }');
  assert.equal(await marked.count(), 0);
  assert.equal(await playground.button("Apply and run again").isDisabled(), false);
});

/** Each has its mistake on the third line, where `word` is to be underlined. */
const MISTAKES = [
  {
    word: '"lables"',
    lines: ['{ "issues": [{', '"number": 1,', '"lables": [],', '"title": "A"', "}]}"],
  },
  { word: "7", lines: ['{ "issues": [', '{ "number": 7 },', '{ "number": 7 }', "]}"] },
  { word: '"star"', lines: ["{", '"trigger": {', '"event": "star"', "}}"] },
  { word: '"maybe"', lines: ["{", '"inputs": {', '"dry-run": "maybe"', "}}"] },
];

story("each kind of mistake is marked where it is, in plain words", async (playground) => {
  for (const { word, lines } of MISTAKES) {
    await playground.type(lines.join("\n"));

    await playground.button("Go to the error on line 3").waitFor();
    assert.equal(await playground.page.locator(".cm-lintRange").textContent(), word);
    assert.doesNotMatch(await playground.diagnostics.textContent(), /variant|struct|invalid type/);
  }
});

story("a listing with one item twice reopens from its download unchanged", async (playground) => {
  const pages = [[merged(6), merged(5)], [merged(5)]].map((page) => JSON.stringify(page)).join("");
  await playground.open("issues.json", Buffer.from(pages));
  const report = await playground.report();
  const time = await playground.control("Time").inputValue();

  await playground.open("again.json", Buffer.from((await playground.download()).text));

  assert.equal(report.parents.length, 2);
  assert.deepEqual(await playground.report(), report);
  assert.equal(await playground.control("Time").inputValue(), time);
});

story("a UTF-16 file is shown as text, and planned", async (playground) => {
  const listing = JSON.stringify([{ ...merged(5), title: "Café" }]);
  await playground.open("powershell.json", Buffer.from(`\ufeff${listing}`, "utf16le"));

  assert.equal(await playground.text(), listing);
  assert.deepEqual(await playground.entries("Parents"), ["PR #5 waits for the gate"]);
});

story(
  "a raw listing is opened, and downloaded as a fixture of the same plan",
  async (playground) => {
    const pages = [[merged(5)], [merged(6)]].map((page) => JSON.stringify(page)).join("");
    await playground.open("issues.json", Buffer.from(pages));
    assert.equal((await playground.entries("Parents"))[1], "PR #6 waits for the gate");

    await playground.set("Default branch protected", true);
    await playground.set("Actuation enabled", true);
    await playground.set("Time", "2027-01-02T12:00:00Z");
    const { name, text } = await playground.download();

    assert.equal(name, "issues.json");
    assert.equal((await playground.entries("Parents"))[1], "PR #6 gets a seed now");
    assert.deepEqual(cliReport("-", text), await playground.report());
  },
);

story("a download holds what was typed", async (playground) => {
  await playground.type(JSON.stringify({ description: "Typed.", issues: [merged(9)] }));
  const saved = JSON.parse((await playground.download()).text);

  assert.equal(saved.description, "Typed.");
  assert.equal(saved.issues[0].number, 9);
});

story("a file dropped on the editor replaces the fixture", async (playground) => {
  const listing = JSON.stringify([merged(41)]);
  await playground.drop((text) => new File([text], "dropped.json"), listing);

  assert.equal(await playground.editor.textContent(), listing);
  assert.deepEqual(await playground.entries("Parents"), ["PR #41 waits for the gate"]);
  assert.equal(await playground.page.getByRole("radio", { checked: true }).count(), 0);
});

story("a file that is not text, or is past the stated size, is refused", async (playground) => {
  await playground.open("picture.png", Buffer.from([0x89, 0x50, 0x4e, 0x47, 0xff, 0x00]));

  assert.match(await playground.diagnostics.textContent(), /neither UTF-8/);

  const hint = await playground.page.getByText("MB at most").textContent();
  const limit = Number(hint.match(/(\d+) MB/)[1]);
  // Were it read first, no answer would come.
  await playground.stallWorker();
  await playground.drop((size) => new File([new Uint8Array(size)], "huge.json"), limit * 1e6 + 1);

  assert.match(await playground.diagnostics.textContent(), new RegExp(`too-large.* ${limit} MB`));
});

story(
  "the controls work while 10,000 items are planned, and no change is lost",
  async (playground) => {
    await playground.drop((base) => {
      const body = "<!-- ACE_SEED -->\n".padEnd(3500, "Some words of a report. ");
      const issues = Array.from({ length: 10_000 }, (_, index) => ({
        number: index + 100,
        author_association: index % 100 === 0 ? "OWNER" : "NONE",
        body: index % 100 === 0 ? body : body.slice(18),
      }));
      return new File(
        [JSON.stringify({ ...base, issues: [...base.issues, ...issues] })],
        "big.json",
      );
    }, fixture("dropped-runs.json"));
    assert.equal(await playground.page.getByText("too large for the editor").isVisible(), true);

    const resume = await playground.stallWorker();
    await playground.control("Actuation enabled").uncheck();
    await playground.control("Trigger").selectOption("fork");
    assert.equal(await playground.page.locator("[aria-busy=true]").count(), 1);
    await resume();
    await playground.settled();

    const { writes, ledger } = await playground.report();
    assert.equal(ledger.gate.enabled, false);
    assert.equal(ledger.events["fork:created"], 1);
    assert.equal((await playground.entries("Writes")).length, 20);
    await playground.press("Show more");
    assert.equal((await playground.entries("Writes")).length, writes.length);
  },
);
