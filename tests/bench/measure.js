// Measures whole processes.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const PEAK_MEMORY = fileURLToPath(new URL("peak-memory.cjs", import.meta.url));

/** Runs this Node with `args` until it exits: `{ milliseconds, memory, stdout }`. */
export async function measureProcess(args, env = {}) {
  const stdio = ["ignore", "pipe", "pipe", "pipe"];
  const child = spawn(process.execPath, ["--require", PEAK_MEMORY, ...args], { env, stdio });
  // The clock starts after the fork, whose cost depends on the size of this process.
  const start = performance.now();
  const [[exitCode], stdout, stderr, memory] = await Promise.all([
    once(child, "close"),
    ...child.stdio.slice(1).map(text),
  ]);
  const milliseconds = performance.now() - start;
  if (exitCode !== 0) throw new Error(`${args.join(" ")} failed:\n${stdout}${stderr}`);
  return { milliseconds, memory: Number(memory), stdout };
}

/** As `measureProcess`, adding the `requests`, `roundTrips`, `points` and `bytes` at `github`. */
export async function measureClient(github, args, env) {
  github.requests.length = 0;
  const measured = await measureProcess(args, env);
  const { requests } = github;
  return {
    ...measured,
    requests: requests.length,
    roundTrips: new Set(requests.map(({ round }) => round)).size,
    points: sumOf("points", requests),
    bytes: sumOf("bytes", requests),
  };
}

/** The sample of median duration, with the highest peak memory of them all. */
export function typical(samples) {
  const median = samples.toSorted((a, b) => a.milliseconds - b.milliseconds)[samples.length >> 1];
  return { ...median, memory: highestMemory(samples) };
}

export function highestMemory(samples) {
  return Math.max(...samples.map(({ memory }) => memory));
}

/** What these runs cost together. */
export function total(samples) {
  return {
    runs: samples.length,
    requests: sumOf("requests", samples),
    points: sumOf("points", samples),
    bytes: sumOf("bytes", samples),
    milliseconds: sumOf("milliseconds", samples),
  };
}

function sumOf(key, records) {
  return records.reduce((soFar, record) => soFar + record[key], 0);
}
