// The ledger and the seeds as issues, and what a fixture's text cannot do to the page.

import assert from "node:assert/strict";
import { listen, story } from "./browser.js";
import { fixture, withSeed } from "./files.js";

/** The content security policy is a second defence. Without it, the sanitiser is tested alone. */
const WITHOUT_POLICY = { bypassCSP: true };

story(
  "the ledger is shown as on GitHub, with its chart and without its state",
  async (playground) => {
    for (let day = 1; day <= 2; day += 1) {
      await playground.apply();
      await playground.press("+1 day");
    }
    const { preview } = playground;
    const { after } = (await playground.report()).ledger;

    assert.equal(await preview.locator("h1").textContent(), "ACE Community Growth Ledger");
    assert.ok((await preview.textContent()).includes(after.credit.toFixed(2)));
    assert.doesNotMatch(await preview.textContent(), /ACE_STATE|xychart/);
    assert.deepEqual(await preview.locator(".day").allTextContents(), ["01-02", "01-03", "01-04"]);

    const heights = await preview
      .locator("circle")
      .evaluateAll((points) => points.map((point) => point.getBoundingClientRect().y));
    assert.ok(
      heights[0] < heights[1] && heights[1] < heights[2],
      "credit decays, so the line falls",
    );

    await playground.page.getByText("Its Markdown").click();
    assert.match(await playground.page.locator("article pre").textContent(), /<!-- ACE_STATE/);
  },
);

story("each new seed is shown with its title, labels and body", async (playground) => {
  await playground.press("Seed for #14");
  const header = playground.page.locator("article > header > *");

  assert.deepEqual(await header.allTextContents(), [
    "[Growth Seed] Reproduce or extend PR #14",
    "growth-seed",
    "help wanted",
  ]);
  assert.equal(
    await playground.preview.getByRole("listitem").filter({ hasText: "#14" }).count(),
    1,
  );
  assert.doesNotMatch(await playground.preview.textContent(), /ACE_SEED/);
});

story(
  "markup in a fixture runs nothing, loads nothing and styles nothing",
  async (playground, t) => {
    const requests = [];
    const elsewhere = await listen(t, (request, response) => {
      requests.push(request.url);
      response.end();
    });
    const run = "document.title='ran'";
    const tag = `<img src="${elsewhere}/tag" onerror="${run}">`;
    const markup = [
      tag,
      `![a plot](${elsewhere}/markdown)`,
      `<script>${run}</script><iframe src="${elsewhere}"></iframe><svg onload="${run}"></svg>`,
      `<link rel="stylesheet" href="${elsewhere}"><style>@import "${elsewhere}";</style>`,
      `<video poster="${elsewhere}"></video><form action="${elsewhere}"><input></form>`,
      `<p class="drop-target" id="x" style="background:url(${elsewhere})">dressed up</p>`,
      `[script](javascript:${run}) and [page](${elsewhere}/page)`,
      "```mermaid\npie\n```",
    ].join("\n\n");
    const hostile = withSeed("<b>{{number}}</b>", markup);
    const [ledger] = fixture("dropped-runs.json").issues;
    hostile.issues.push({ ...ledger, body: `${markup}\n\n<!-- ace-growth: -->\n${ledger.body}` });
    await playground.open("<b>hostile.json", hostile);

    const { page, preview } = playground;
    for (const issue of ["Ledger", "Seed for #12"]) {
      await playground.press(issue);
      const active = "script, iframe, link, style, video, form, input, svg:not(.chart)";
      const attributes = "[src], [style], [id], [onerror], .drop-target, [href^=javascript]";
      assert.equal(await preview.locator(`${active}, ${attributes}`).count(), 0, issue);
      assert.equal(await preview.getByText("dressed up").count(), 1, issue);
      assert.equal(await preview.getByAltText("[image: a plot]").count(), 1, issue);
      assert.equal(
        await preview.getByRole("link", { name: "page" }).getAttribute("rel"),
        "noreferrer",
      );
      assert.equal(await preview.locator("pre").textContent(), "pie\n", issue);
    }
    assert.equal(await page.locator("article h4").textContent(), "<b>12</b>");

    await playground.type(JSON.stringify({ [tag]: 1 }));
    assert.match(await playground.diagnostics.textContent(), /img src=/);
    assert.equal(await playground.diagnostics.locator("img").count(), 0);
    assert.equal(await page.title(), "ace-growth playground");
    assert.deepEqual(requests, []);
  },
  WITHOUT_POLICY,
);

story("a tag in a sentence does not cut the preview short", async (playground) => {
  const body = "Add a <script> tag, a <TEXTAREA rows=2> and a <video> or <template> too.\n\nIf a<b";
  await playground.open("tags.json", withSeed("Tags {{number}}", body));
  await playground.press("Seed for #12");

  assert.match(
    await playground.preview.textContent(),
    /^Add a <script> tag, a <TEXTAREA rows=2> and a +or +too\.\s+If a<b/,
  );
});

story("alerts are drawn, and what only resembles one is not", async (playground) => {
  const body = [
    "> [!NOTE]\n> Read **this**.",
    "> [!warning]\n>\n> And this.",
    "> [!TIP] on the same line",
    "- > [!CAUTION]\n  > in a list",
  ].join("\n\n");
  await playground.open("alerts.json", withSeed("Alerts {{number}}", body));
  await playground.press("Seed for #12");
  const textsOf = async (selector) =>
    (await playground.preview.locator(selector).allInnerTexts()).map((text) =>
      text.replace(/\s+/g, " "),
    );

  assert.deepEqual(await textsOf(".alert"), ["Note Read this.", "Warning And this."]);
  assert.deepEqual(await textsOf("blockquote:not(.alert)"), [
    "[!TIP] on the same line",
    "[!CAUTION] in a list",
  ]);
});

story("a reference shows its title in a list item only, and as text", async (playground) => {
  const titled = withSeed("Titles {{number}}", "See #12.\n\n- #12\n- #99");
  titled.issues[0].title = "Escape <b> in names";
  await playground.open("titles.json", titled);
  await playground.press("Seed for #12");

  assert.equal(await playground.preview.locator("p").first().textContent(), "See #12.");
  assert.deepEqual((await playground.preview.getByRole("listitem").allTextContents()).slice(0, 2), [
    "Escape <b> in names #12",
    "#99",
  ]);
});

story("a body nested past the parser's reach costs only its preview", async (playground) => {
  await playground.open("deep.json", withSeed("Deep {{number}}", `${">".repeat(20_000)} text`));
  await playground.press("Seed for #12");

  assert.match(await playground.preview.textContent(), /too deeply nested/);
  await playground.press("Ledger");
  assert.match(await playground.preview.textContent(), /Growth Ledger/);
});
