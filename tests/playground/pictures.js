// Retakes the pictures in docs/ from the built playground: node tests/playground/pictures.js

import { fileURLToPath } from "node:url";
import { launch } from "./launch.js";
import { Playground } from "./playground.js";

const ISSUE_WIDTH = 800;

const { browser, url, close } = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(url);
  const playground = await new Playground(page).settled();
  await page.screenshot({ path: inDocs("playground.png") });

  await playground.choose("briefed-seed.json");
  await playground.press("Seed for #12");
  await takeIssue(page, "seed.png");

  await playground.choose("month-of-outcomes.json");
  await playground.press("Ledger");
  await takeIssue(page, "ledger.png", "Activity");
} finally {
  await close();
}

function inDocs(name) {
  return fileURLToPath(new URL(`../../docs/${name}`, import.meta.url));
}

/** Takes the previewed issue alone, as far as the heading `until` if there is one. */
async function takeIssue(page, name, until) {
  const card = await page.locator(".previews").evaluateHandle(
    (previews, { width, until }) => {
      const card = previews.cloneNode(true);
      card.style = `position: absolute; top: 0; left: 0; z-index: 999; width: ${width}px`;
      card.querySelector(".tabs").remove();
      card.querySelector(".disclosure").remove();
      const end = [...card.querySelectorAll("h2")].find(({ textContent }) => textContent === until);
      while (end?.nextSibling) end.nextSibling.remove();
      end?.remove();
      return document.body.appendChild(card);
    },
    { width: ISSUE_WIDTH, until },
  );
  await card.screenshot({ path: inDocs(name) });
  await card.evaluate((element) => element.remove());
}
