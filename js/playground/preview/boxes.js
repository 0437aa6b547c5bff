import { CLASSES } from "./markdown.js";

/**
 * Draws the boxes of task lists. A tick only asks for a change: the box shows what the body says.
 *
 * @param {DocumentFragment} content
 * @param {((index: number) => void) | undefined} onToggle Without it, they cannot be ticked.
 */
export function drawBoxes(content, onToggle) {
  const places = content.querySelectorAll(`.${CLASSES.emptyBox}, .${CLASSES.tickedBox}`);
  places.forEach((place, index) => {
    const box = Object.assign(document.createElement("input"), {
      type: "checkbox",
      checked: place.className === CLASSES.tickedBox,
      disabled: !onToggle,
      ariaLabel: place.parentElement?.textContent.trim(),
    });
    box.addEventListener("click", (click) => {
      click.preventDefault();
      onToggle?.(index);
    });
    place.replaceWith(box);
  });
}
