// Renders an issue's body much as GitHub does. The body may hold anything that a fixture does.

import DOMPurify from "dompurify";
import { Marked } from "marked";

export const MERMAID_CLASS = "language-mermaid";

const TAGS = `a b blockquote br code dd del details div dl dt em h1 h2 h3 h4 h5 h6 hr i img ins kbd
  li ol p pre s strong sub summary sup table tbody td tfoot th thead tr ul`.split(/\s+/);
const INERT_ATTRIBUTES = ["align", "alt", "class", "open", "start"];

const marked = new Marked({
  breaks: true,
  renderer: { checkbox: ({ checked }) => (checked ? "☑ " : "☐ ") },
  extensions: [
    {
      // `#12` looks like the link that GitHub makes of it, and leads nowhere.
      name: "reference",
      level: "inline",
      start: (text) => text.match(/#\d/)?.index,
      tokenizer(text) {
        const raw = text.match(/^#\d+\b/)?.[0];
        return raw && !this.lexer.state.inLink ? { type: "reference", raw } : undefined;
      },
      renderer: ({ raw }) => `<a>${raw}</a>`,
    },
  ],
});

DOMPurify.addHook("afterSanitizeAttributes", (element) => {
  // Any other class would let a fixture dress up as a part of the page.
  if (element.className !== MERMAID_CLASS) element.removeAttribute("class");
  if (element.hasAttribute("href")) {
    element.setAttribute("target", "_blank");
    element.setAttribute("rel", "noreferrer");
  }
  // A wide table scrolls sideways, and the keyboard must be able to scroll it too.
  if (element.tagName === "TABLE") element.setAttribute("tabindex", "0");
  // With no `src` allowed, nothing is loaded and the browser shows this text instead.
  if (element.tagName === "IMG") {
    element.setAttribute("alt", `[image: ${element.getAttribute("alt") || "not loaded"}]`);
  }
});

/**
 * @param {string} body
 * @returns {DocumentFragment} Nothing in it runs, loads, submits or carries a style.
 */
export function renderMarkdown(body) {
  const content = DOMPurify.sanitize(toHtml(body), {
    ALLOWED_TAGS: TAGS,
    ALLOWED_ATTR: ["href", ...INERT_ATTRIBUTES],
    ADD_URI_SAFE_ATTR: INERT_ATTRIBUTES,
    ALLOWED_URI_REGEXP: /^https?:\/\//i,
    ALLOW_ARIA_ATTR: false,
    ALLOW_DATA_ATTR: false,
    RETURN_DOM_FRAGMENT: true,
  });
  return content ?? new DocumentFragment();
}

/** @param {string} body */
function toHtml(body) {
  try {
    return marked.parse(body, { async: false });
  } catch {
    // Thousands of nested quotes or lists exhaust the parser's stack.
    return "<p><i>This body is too deeply nested to preview.</i></p>";
  }
}
