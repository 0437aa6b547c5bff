// Markdown as a reader sees it. These libraries load slowly, so index.js does not export this.

import { JSDOM } from "jsdom";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";

/** The element that holds this GitHub Flavored Markdown, rendered. */
export function render(markdown) {
  const options = { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] };
  return new JSDOM(micromark(markdown, options)).window.document.body;
}

export function textsOf(page, selector) {
  return [...page.querySelectorAll(selector)].map((element) => element.textContent.trim());
}

export function linksOf(page) {
  return [...page.querySelectorAll("a")].map((link) => link.href);
}

/** The kind of diagram that Mermaid finds in `source`. Rejects if Mermaid cannot parse it. */
export async function parseDiagram(source) {
  // Mermaid's sanitiser looks for a window as it loads.
  globalThis.window ??= new JSDOM().window;
  const { default: mermaid } = await import("mermaid");
  return (await mermaid.parse(source)).diagramType;
}
