// The workflow to copy, run unchanged by a real workflow runner.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { needs } from "./tools.js";

const OPTED_IN = { ACE_AUTONOMOUS_ACTUATION_ENABLED: "true" };
const LEDGER = "[ACE] Community Growth Ledger";

const parent = (number, merged_at) => ({
  number,
  labels: ["growth:spawn"],
  pull_request: { merged_at },
});

/** Two merges and a maintainer's seed, whose own runs were all dropped. Then comes a star. */
const fixture = {
  repository: { protected: true, stars: 1 },
  trigger: { event: "watch", payload: { action: "started" } },
  issues: [
    parent(1, "2025-03-02T10:00:00Z"),
    parent(2, "2025-03-01T10:00:00Z"),
    { number: 3, title: "Port the guide", body: "<!-- ACE_SEED -->", author_association: "OWNER" },
  ],
};

function runWorkflow(vars) {
  const namespaces = process.getuid() === 0 ? ["--net"] : ["--net", "--map-root-user"];
  const withLoopback = ["sh", "-c", 'PATH=$PATH:/usr/sbin ip link set lo up && exec "$@"', "sh"];
  const script = fileURLToPath(new URL("run-under-act.js", import.meta.url));
  const command = [process.execPath, script, JSON.stringify({ fixture, vars })];
  const run = JSON.parse(execFileSync("unshare", [...namespaces, ...withLoopback, ...command]));
  assert.equal(run.exitCode, 0, run.log);
  assert.deepEqual(run.complaints, []);
  return run;
}

describe("under act", needs("act", "unshare"), () => {
  test("the workflow labels the seed, opens the ledger and recovers both descendants", () => {
    const { seeds, ledgers } = runWorkflow(OPTED_IN);
    assert.deepEqual(ledgers, [LEDGER]);
    assert.deepEqual(seeds, [
      "Port the guide",
      "[Growth Seed] Reproduce or extend PR #2",
      "[Growth Seed] Reproduce or extend PR #1",
    ]);
  });

  test("with no variable set, it makes no descendant", () => {
    const { seeds, ledgers } = runWorkflow({});
    assert.deepEqual(ledgers, [LEDGER]);
    assert.deepEqual(seeds, ["Port the guide"]);
  });

  test("ACE_PAUSED stops every write", () => {
    assert.equal(runWorkflow({ ...OPTED_IN, ACE_PAUSED: "true" }).writes, 0);
  });
});
