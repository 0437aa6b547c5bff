// `plan()`, as a user's own tests call it.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { plan } from "../../dist/index.js";
import { NOW, parent, ROOT } from "../support/index.js";

const FIXTURE = { now: NOW, repository: { protected: true }, issues: [parent(12)] };

test("a fixture plans the same parsed, as text, and as bytes in any container", () => {
  const fixture = { ...FIXTURE, inputs: { "actuation-enabled": true, "seed-title": "Café 🌱" } };
  const text = JSON.stringify(fixture);
  const { buffer } = new TextEncoder().encode(text);
  const report = plan(text);
  assert.equal(report.writes.at(-1).title, "Café 🌱");

  for (const form of [
    fixture,
    { ...fixture, now: new Date(NOW), description: undefined, issues: [[], fixture.issues] },
    runInNewContext(`(${text})`),
    Buffer.from(`skipped${text}`).subarray("skipped".length),
    buffer,
    new DataView(buffer),
  ]) {
    assert.deepEqual(plan(form), report);
  }
});

test("each fixture of the gallery plans the same parsed and as bytes", () => {
  for (const name of readdirSync(join(ROOT, "tests/fixtures"))) {
    const bytes = readFileSync(join(ROOT, "tests/fixtures", name));
    assert.deepEqual(plan(JSON.parse(new TextDecoder().decode(bytes))), plan(bytes), name);
  }
});

test("what is not data is refused, and not planned as an empty repository", () => {
  assert.throws(() => plan(Promise.resolve(FIXTURE)), /the fixture is of type Promise.*await it/);
  assert.throws(() => plan({ repository: Promise.resolve({}) }), /`repository` is of type Promise/);
  assert.throws(() => plan([Promise.resolve([])]), /`0` is of type Promise/);
  for (const value of [
    undefined,
    null,
    7,
    new Map(),
    new Blob(["{}"]),
    new URL("file:///a.json"),
  ]) {
    assert.throws(() => plan(value), /cannot be planned/);
  }
});

test("an input may be a boolean or a number, and an undefined one overrides nothing", () => {
  const fixture = { ...FIXTURE, inputs: { "seed-labels": "starter" } };
  const typed = { "actuation-enabled": true, "review-capacity": 2.5, "seed-labels": undefined };
  const report = plan(fixture, { inputs: typed });

  assert.deepEqual(report.writes.at(-1).labels, ["growth-seed", "starter"]);
  assert.deepEqual(
    report,
    plan(fixture, { inputs: { "actuation-enabled": "true", "review-capacity": "2.5" } }),
  );
});

test("bad input throws and names its key, so that no test passes on an empty plan", () => {
  assert.throws(() => plan({ isues: [] }), /fixture-invalid.*unknown key `isues`/);
  assert.throws(
    () => plan([parent(1), { number: 2, lables: [] }]),
    /`\[1\]`: unknown key `lables`/,
  );
  assert.throws(() => plan({ issues: [parent(1), parent(1)] }), /#1 is already used/);
  assert.throws(() => plan({}, { inputs: { "dry-run": "perhaps" } }), /input-invalid.*`dry-run`/);
  assert.throws(
    () => plan({}, { inputs: { "seed-labels": ["a"] } }),
    /`seed-labels` cannot be a list/,
  );
  assert.throws(() => plan({}, { inputs: { dry_run: true } }), /`dry_run`; did you mean `dry-run`/);
  assert.throws(
    () => plan({}, { protected: "yes" }),
    /TypeError: `protected`: .* `true` or `false`/,
  );
  assert.throws(() => plan({}, { protcted: true }), /TypeError: .*did you mean `protected`/);
});

test("`next` is the fixture that the run leaves, in which nothing is due", () => {
  const options = { inputs: { "actuation-enabled": true }, now: NOW };

  const { next, ...first } = plan(FIXTURE, { ...options, next: true });

  assert.deepEqual(first, plan(FIXTURE, options));
  assert.deepEqual(first.parents, [{ pull: 12, status: "due" }]);
  assert.deepEqual(plan(next).parents, [{ pull: 12, status: "served", seed: 14 }]);
});
