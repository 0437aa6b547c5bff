// Shows the core's sentences. They may quote a fixture, so they are never read as Markdown.

/**
 * A sentence with `code spans`.
 *
 * @param {{ text: string }} props
 */
export function Sentence({ text }) {
  const isCode = (/** @type {number} */ index) => index % 2 === 1;
  return text.split(/`([^`]+)`/).map((part, index) => (isCode(index) ? <code>{part}</code> : part));
}

/**
 * Paragraphs, of which the indented ones are commands or YAML.
 *
 * @param {{ text: string }} props
 */
export function Paragraphs({ text }) {
  return text.split("\n\n").map((paragraph) =>
    paragraph.startsWith("    ") ? (
      <pre key={paragraph}>{paragraph.replace(/^ {4}/gm, "")}</pre>
    ) : (
      <p key={paragraph}>
        <Sentence text={paragraph} />
      </p>
    ),
  );
}
