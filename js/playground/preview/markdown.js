// Renders an issue's body much as GitHub does. The body may hold anything that a fixture does.

import DOMPurify from "dompurify";
import { Marked } from "marked";

/** These mark what is drawn once the HTML is safe. They are the only classes that it keeps. */
export const CLASSES = {
  mermaid: "language-mermaid",
  reference: "reference",
  emptyBox: "empty-box",
  tickedBox: "ticked-box",
};

const TAGS = `a b blockquote br code dd del details div dl dt em h1 h2 h3 h4 h5 h6 hr i img ins kbd
  li ol p pre s strong sub summary sup table tbody td tfoot th thead tr ul`.split(/\s+/);
const INERT_ATTRIBUTES = ["align", "alt", "class", "open", "start"];

/** GFM's tag filter: these tags would swallow what follows them, so they are shown as text. */
const FILTERED_TAG =
  /<(?=\/?(?:iframe|noembed|noframes|plaintext|script|style|textarea|title|xmp)[\s/>])/gi;

const marked = new Marked({
  breaks: true,
  renderer: {
    checkbox: ({ checked }) => `<i class="${checked ? CLASSES.tickedBox : CLASSES.emptyBox}"></i> `,
    html: ({ text }) => text.replace(FILTERED_TAG, "&lt;"),
  },
  walkTokens(token) {
    // After `<script>` or `<code>`, marked would pass text on as HTML. GFM never does.
    if (token.type === "text") token.escaped = false;
  },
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
      renderer: ({ raw }) => `<a class="${CLASSES.reference}">${raw}</a>`,
    },
  ],
});

// A template's text is not among its children, and would be dropped with the tag.
DOMPurify.addHook("uponSanitizeElement", (node) => {
  if (node instanceof HTMLTemplateElement) node.append(node.content);
});

DOMPurify.addHook("afterSanitizeAttributes", (element) => {
  // Any other class would let a fixture dress up as a part of the page.
  if (!Object.values(CLASSES).includes(element.className)) element.removeAttribute("class");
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
    // An unknown tag is dropped, and the text after it is not.
    FORBID_CONTENTS: [],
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
