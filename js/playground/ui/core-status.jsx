/**
 * Says why there is no answer from the core, and offers to load it again.
 *
 * @param {object} props
 * @param {{ answer?: unknown, failure?: Error }} props.reply
 * @param {() => void} props.onRetry
 */
export function CoreStatus({ reply: { answer, failure }, onRetry }) {
  if (answer) return null;
  return (
    <div class={`core-status callout ${failure ? "bad" : "plain"}`}>
      {failure ? (
        <p role="alert">
          <strong>The WebAssembly module failed</strong> {failure.message}
        </p>
      ) : (
        <p>
          <strong>Loading the WebAssembly module…</strong> On a slow connection this takes a while.
        </p>
      )}
      <button type="button" onClick={onRetry}>
        Try again
      </button>
    </div>
  );
}
