const MARKER = /^\[!(note|tip|important|warning|caution)\]$/i;

/**
 * Turns each quote that opens with a line such as `[!NOTE]` into an alert. As on GitHub, the
 * marker must have the line to itself, and a quote inside anything else stays a quote.
 *
 * @param {DocumentFragment} content
 */
export function drawAlerts(content) {
  for (const quote of content.children) {
    const opening = quote.matches("blockquote") && quote.querySelector(":scope > p:first-child");
    if (!opening) continue;
    const [marker, lineBreak] = opening.childNodes;
    const kind = marker instanceof Text && marker.data.match(MARKER)?.[1].toLowerCase();
    if (!kind || (lineBreak && lineBreak.nodeName !== "BR")) continue;

    marker.remove();
    lineBreak?.remove();
    quote.className = `alert ${kind}`;
    const textContent = kind[0].toUpperCase() + kind.slice(1);
    quote.prepend(Object.assign(document.createElement("p"), { textContent }));
  }
}
