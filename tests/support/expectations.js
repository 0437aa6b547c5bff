import assert from "node:assert/strict";
import { operationsOf, outcomesOf } from "./inspect.js";

/** The codes of diagnostics, which print as `level[code] message`. */
export function codesOf(diagnostics) {
  return diagnostics.map((text) => /^\w+\[([a-z-]+)\]/.exec(text)?.[1] ?? text);
}

export function assertGreen(run) {
  assert.deepEqual(run.errors, []);
  assert.equal(run.exitCode, 0, run.log);
}

export function assertNoWrites(run) {
  assert.deepEqual(operationsOf(run.writes), []);
}

/** The run failed with one error, which has this code, a remedy and each of these details. */
export function assertFails(run, code, ...details) {
  assert.deepEqual(codesOf(run.errors), [code], run.log);
  assert.equal(run.exitCode, 1);
  assertMentions(run.errors[0], /\bhelp: \S/, ...details);
  assert.doesNotMatch(run.log, /^\s+at .+:\d+|panicked|RuntimeError/m);
}

/** The same, before any write. */
export function assertRefuses(run, code, ...details) {
  assertFails(run, code, ...details);
  assertNoWrites(run);
}

/** The run passed with a warning that has this code and each of these details. */
export function assertWarns(run, code, ...details) {
  assertPassesWith(run, run.warnings, code, details);
}

/** The same for a notice. */
export function assertNotices(run, code, ...details) {
  assertPassesWith(run, run.notices, code, details);
}

function assertPassesWith(run, diagnostics, code, details) {
  assertGreen(run);
  const diagnostic = diagnostics[codesOf(diagnostics).indexOf(code)];
  assert.ok(diagnostic, `no [${code}] of that severity in:\n${run.log}`);
  assertMentions(diagnostic, ...details);
}

/** The run passed, and had nothing to say. */
export function assertSilent(run) {
  assertGreen(run);
  assert.deepEqual([...run.warnings, ...run.notices], []);
}

/** A detail is a pattern, a piece of text, or the number of an issue or pull request. */
export function assertMentions(text, ...details) {
  for (const detail of details) {
    if (typeof detail === "string") assert.ok(text.includes(detail), `no "${detail}" in:\n${text}`);
    else assert.match(text, typeof detail === "number" ? new RegExp(`#${detail}\\b`) : detail);
  }
}

export function assertClose(actual, expected) {
  assert.ok(Math.abs(actual - expected) <= 1e-9, `${actual} is not within 1e-9 of ${expected}`);
}

/** Compares the outputs that hold JSON. */
export function assertOutputs(run, expected) {
  const actual = Object.keys(expected).map((name) => [name, JSON.parse(run.outputs[name] ?? null)]);
  assert.deepEqual(Object.fromEntries(actual), expected, run.log);
}

/** The run passed, and these keys of its output `outcomes` have these values. */
export function assertOutcomes(run, expected) {
  assertGreen(run);
  const outcomes = outcomesOf(run);
  const actual = Object.keys(expected).map((key) => [key, outcomes?.[key]]);
  assert.deepEqual(Object.fromEntries(actual), expected, run.log);
}
