import { useState } from "preact/hooks";

/**
 * Text that is folded away. It can be long, so it is only made once it is asked for.
 *
 * @param {{ summary: string, text: () => string }} props
 */
export function Disclosure({ summary, text }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="disclosure" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && <pre>{text()}</pre>}
    </details>
  );
}
