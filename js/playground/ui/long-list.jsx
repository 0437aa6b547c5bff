import { useState } from "preact/hooks";

const FIRST_PAGE = 20;
const FURTHER_PAGE = 200;

/**
 * A list that is shown a page at a time, since a large fixture can yield thousands of entries.
 *
 * @template Entry
 * @param {object} props
 * @param {string} props.class
 * @param {Entry[]} props.entries
 * @param {(entry: Entry) => import("preact").ComponentChildren} props.children Makes an `li`.
 */
export function LongList({ class: className, entries, children: show }) {
  const [limit, setLimit] = useState(FIRST_PAGE);
  const hidden = entries.length - limit;
  return (
    <>
      <ol class={className}>{entries.slice(0, limit).map(show)}</ol>
      {hidden > 0 && (
        <button type="button" class="link" onClick={() => setLimit(limit + FURTHER_PAGE)}>
          Show more ({hidden.toLocaleString("en")} hidden)
        </button>
      )}
    </>
  );
}
