import { CLASSES } from "./markdown.js";

/**
 * Gives each `#12` in a list item the state and title of what it names, as GitHub does.
 *
 * @param {DocumentFragment} content
 * @param {import("#core").Reference[]} references
 */
export function unfoldReferences(content, references) {
  const byText = new Map(references.map((reference) => [`#${reference.number}`, reference]));
  for (const link of content.querySelectorAll(`li .${CLASSES.reference}`)) {
    const reference = byText.get(link.textContent);
    if (!reference) continue;
    link.classList.add("unfolded", reference.isOpen ? "open" : "closed");
    link.prepend(Object.assign(document.createElement("b"), { textContent: reference.title }), " ");
  }
}
