// `.ci/check` on a machine whose wasm-opt is not the pinned one.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../support/runner-environment.js";

/** Every program that the script starts passes and prints nothing, not even a version. */
function checkWithSilentTools(t, env) {
  const tools = mkdtempSync(join(tmpdir(), "ace-growth-tools-"));
  t.after(() => rmSync(tools, { recursive: true }));
  for (const tool of ["cargo", "find", "node", "npm", "wasm-opt"]) {
    writeFileSync(join(tools, tool), "#!/bin/sh\n", { mode: 0o755 });
  }
  const PATH = [tools, "/usr/bin", "/bin"].join(delimiter);
  return spawnSync(join(ROOT, ".ci/check"), { env: { PATH, ...env }, encoding: "utf8" });
}

test("under CI, a dist/ that cannot be checked is a failure", (t) => {
  const { status, stderr } = checkWithSilentTools(t, { CI: "true" });

  assert.equal(status, 1);
  assert.match(stderr, /wasm-opt version 121 is missing.*\nhelp: /);
});

test("elsewhere the other checks run, and the gap is named", (t) => {
  const { status, stdout } = checkWithSilentTools(t);

  assert.equal(status, 0);
  assert.match(stdout, /Passed in part[\s\S]*dist\/ was not rebuilt/);
});
