// The workbench: a fixture, and what a person has done to it.

/** @import { Options } from "#core" */

/**
 * A fixture's text, or its bytes if the editor cannot show them.
 *
 * @typedef {string | Blob} Content
 */

/**
 * The controls that were moved. The others show the fixture's own values.
 *
 * @typedef {{ protected?: boolean, enabled?: boolean, event?: string, now?: string }} Controls
 */

/**
 * @typedef {object} Bench
 * @property {string} name A file name.
 * @property {boolean} isExample Whether it came from the gallery.
 * @property {Content} original What was opened, to start over from.
 * @property {Content} content The original, as edits and runs have changed it.
 * @property {Controls} controls
 * @property {{ writes: number, hasFailed: boolean }[]} applied The runs so far, oldest first.
 */

/**
 * @param {string} name
 * @param {Content} content
 * @returns {Bench}
 */
export function benchOfFile(name, content) {
  return { name, isExample: false, original: content, content, controls: {}, applied: [] };
}

/** @param {Example} example */
export function benchOfExample({ name, text }) {
  return { ...benchOfFile(name, text), isExample: true };
}

/** @param {Bench} bench */
export function asOpened({ name, original, isExample }) {
  return { ...benchOfFile(name, original), isExample };
}

/**
 * Whether it holds work that exists nowhere else.
 *
 * @param {Bench} bench
 */
export function hasChanges(bench) {
  return !isSameWork(bench, asOpened(bench));
}

/**
 * @param {Bench} one
 * @param {Bench} other
 */
export function isSameWork(one, other) {
  /** @param {Bench} bench */
  const controlsOf = ({ controls }) => JSON.stringify(Object.entries(controls).sort());
  return (
    one.name === other.name &&
    one.content === other.content &&
    controlsOf(one) === controlsOf(other)
  );
}

/**
 * @param {Controls} controls
 * @returns {Options}
 */
export function optionsOf({ enabled, ...others }) {
  if (enabled === undefined) return others;
  return { ...others, inputs: { "actuation-enabled": String(enabled) } };
}
