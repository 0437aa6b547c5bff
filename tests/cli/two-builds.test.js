// The Action runs a wasm of its own, built from the same source without the simulator.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { markedIssue, parent, ROOT, repositoryWith, runAction, TOKEN } from "../support/index.js";
import { planned } from "./command.js";

const [ACTION, FULL] = ["action.wasm", "ace_growth.wasm"].map((name) =>
  readFileSync(join(ROOT, "dist", name)),
);

test("the Action's wasm holds no simulator", () => {
  const exportsOf = (wasm) =>
    WebAssembly.Module.exports(new WebAssembly.Module(wasm)).map(({ name }) => name);

  for (const name of ["plan", "apply", "simulate", "demo", "session_preview"]) {
    assert.ok(exportsOf(FULL).includes(name) && !exportsOf(ACTION).includes(name), name);
  }
  for (const text of ["fixture-invalid", "example/project", "The hourly run"]) {
    assert.ok(FULL.includes(text) && !ACTION.includes(text), text);
  }
});

test("the Action writes the seeds that the command planned for the same repository", async (t) => {
  const github = await repositoryWith(t, [parent(2), markedIssue({ number: 3 }), parent(4)]);
  const env = { GITHUB_API_URL: github.apiUrl, GH_TOKEN: TOKEN };
  const seeds = (issues) =>
    issues
      .filter(({ title }) => title?.startsWith("[Growth Seed]"))
      .map(({ title, body, labels }) => ({ title, body: withoutServer(body), labels }));

  const plan = await planned(["--repo", "example/project", "--actuation-enabled"], { env });
  // The command found these labels in the workflow. The runner would pass them on.
  const run = await runAction(github, {
    inputs: { "seed-labels": "good first issue, help wanted" },
  });

  assert.equal(seeds(plan.writes).length, 2);
  assert.deepEqual(seeds(run.writes.map(({ body }) => body)), seeds(plan.writes));
});

/** Only the runner names the server that people browse. */
function withoutServer(text) {
  return text.replace(/https?:\/\/[^/]+/g, "");
}
