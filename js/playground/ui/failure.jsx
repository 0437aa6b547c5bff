/**
 * Something that the page could not do, as opposed to a diagnostic of the core.
 *
 * @param {{ error: Error | undefined }} props
 */
export function Failure({ error }) {
  if (!error) return null;
  return (
    <p class="callout bad" role="alert">
      That did not work: {error.message}
    </p>
  );
}
