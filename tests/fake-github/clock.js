export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** A clock that stands still until it is told to move, or else follows the real one. */
export class Clock {
  #elapsed = 0;
  #origin;

  constructor({ start, isReal }) {
    this.isReal = isReal;
    this.#origin = isReal ? Date.now : () => Date.parse(start);
  }

  get now() {
    return this.#origin() + this.#elapsed;
  }

  /** The present as GitHub writes it. */
  get timestamp() {
    return toTimestamp(this.now);
  }

  advance(milliseconds) {
    this.#elapsed += milliseconds;
  }

  advanceTo(time) {
    this.advance(Math.max(0, time - this.now));
  }
}

/** GitHub keeps whole seconds, in a form that sorts as text. */
export function toTimestamp(time) {
  return `${new Date(time).toISOString().slice(0, 19)}Z`;
}
