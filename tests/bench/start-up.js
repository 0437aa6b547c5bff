// What the Action costs before any history does: an empty repository, and no latency.

import { statSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/runner-environment.js";
import { contest } from "./contest.js";
import { against, duration, size, table } from "./format.js";

const EMPTY = { items: 0, openPulls: 0, parents: 0 };
const ROUNDS = 31;
const WASM_TARGET = 900e3;

export async function benchStartUp({ scratch }) {
  console.error("The Action and the baseline on an empty repository");
  const options = { latency: 0, rounds: ROUNDS, baselineEvery: 1, scratch };
  const { ordinary, baseline } = await contest(EMPTY, options);
  const [time, baselineTime] = [ordinary.milliseconds, baseline.milliseconds];
  const wasm = statSync(join(ROOT, "dist/action.wasm")).size;
  const rows = [
    ["Time", against(duration(time), "the baseline's", time <= baselineTime)],
    ["Time, baseline", duration(baselineTime)],
    ["Size of the wasm", against(size(wasm), size(WASM_TARGET), wasm < WASM_TARGET)],
  ];
  return { "start-up": table(["Empty repository, no latency", "Measured"], rows) };
}
