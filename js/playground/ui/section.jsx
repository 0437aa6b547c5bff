import { useId } from "preact/hooks";

/**
 * A titled part of the page.
 *
 * @param {object} props
 * @param {string} props.title
 * @param {"h2" | "h3"} [props.heading]
 * @param {string} [props.hint] What a newcomer needs in order to read it.
 * @param {string} [props.class]
 * @param {import("preact").ComponentChildren} props.children
 */
export function Section({ title, heading: Heading = "h2", hint, class: className, children }) {
  const id = useId();
  return (
    <section class={className} aria-labelledby={id}>
      <header>
        <Heading id={id}>{title}</Heading>
        {hint && <p class="hint">{hint}</p>}
      </header>
      {children}
    </section>
  );
}
