import assert from "node:assert/strict";
import { test } from "node:test";
import { readManifest } from "../support/runner-environment.js";

test("the Action's description is under the Marketplace's 125 characters", () => {
  const { description } = readManifest();
  assert.ok(description.length < 125, `it has ${description.length}`);
});
