// What the Action costs before any history does: an empty repository, and no latency.

import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/runner-environment.js";
import { contest } from "./contest.js";
import { duration, size, table } from "./format.js";

const EMPTY = { items: 0, openPulls: 0, parents: 0 };
const ROUNDS = 31;
const DIST = join(ROOT, "dist");

export async function benchStartUp({ scratch }) {
  console.error("The Action and the baseline on an empty repository");
  const options = { latency: 0, rounds: ROUNDS, baselineEvery: 1, scratch };
  const { ordinary, baseline } = await contest(EMPTY, options);
  const modules = readdirSync(DIST).filter((name) => name.endsWith(".wasm"));
  const rows = [
    ["Time", duration(ordinary.milliseconds)],
    ["Time, baseline", duration(baseline.milliseconds)],
    ...modules.map((name) => [`Size of \`${name}\``, size(statSync(join(DIST, name)).size)]),
  ];
  return { "start-up": table(["Empty repository, no latency", "Measured"], rows) };
}
