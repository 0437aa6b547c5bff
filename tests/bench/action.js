// The Action against a full scan: ordinary runs, a run that creates, sweeps and a whole day.

import { contest } from "./contest.js";
import { against, count, duration, ratio, size, table } from "./format.js";
import { highestMemory, total } from "./measure.js";
import { SIZES } from "./repository.js";

const LATENCY = 100;
const ROUNDS = 9;
const SEED_ROUNDS = 3;
const EVENTS_A_DAY = 100;
const SCHEDULED_RUNS_A_DAY = 24;

const TARGETS = {
  1000: { requests: 3, roundTrips: 2, speed: 4 },
  10000: { requests: 3, roundTrips: 2, speed: 20, fewerBytes: 300 },
  100000: { requests: 5, speed: 140 },
};
const READ_TARGET = 120e3;
const SWEEP_BYTES_TARGET = 3;
const MEMORY_TARGET = 150e6;

export async function benchAction({ scratch, maxItems }) {
  const results = [];
  for (const repository of SIZES.filter(({ items }) => items <= maxItems)) {
    console.error(`The Action and the baseline on ${count(repository.items)} items`);
    // A long scan is nearly all latency, so it varies little and needs fewer samples.
    const baselineEvery = Math.ceil(repository.items / 4000);
    const options = {
      latency: LATENCY,
      rounds: ROUNDS,
      baselineEvery,
      seedRounds: SEED_ROUNDS,
      scratch,
    };
    results.push(await contest(repository, options));
  }
  const bySize = (rows) =>
    table(
      ["Issues and pull requests", ...results.map(({ items }) => count(items))],
      Object.entries({ "Served parents": (r) => count(r.parents), ...rows }).map(([name, cell]) => [
        name,
        ...results.map(cell),
      ]),
    );
  return {
    ordinary: bySize(ORDINARY_ROWS),
    creating: bySize(CREATING_ROWS),
    sweep: bySize(SWEEP_ROWS),
    day: bySize(DAY_ROWS),
  };
}

const atMost = (value, limit, show = count) =>
  limit ? against(show(value), show(limit), value <= limit) : show(value);
const atLeast = (times, target) =>
  target ? against(ratio(times), ratio(target), times >= target) : ratio(times);

const ORDINARY_ROWS = {
  "Open pull requests": (r) => r.openPulls,
  Requests: (r) => atMost(r.ordinary.requests, TARGETS[r.items].requests),
  "Round trips": (r) => atMost(r.ordinary.roundTrips, TARGETS[r.items].roundTrips),
  "Requests after a comment on an open seed": (r) =>
    atMost(r.commented.requests, TARGETS[r.items].requests),
  "GraphQL points": (r) => count(r.ordinary.points),
  "Requests, baseline": (r) => count(r.baseline.requests),
  Time: (r) => duration(r.ordinary.milliseconds),
  "Time, baseline": (r) => duration(r.baseline.milliseconds),
  "Faster by": (r) =>
    atLeast(r.baseline.milliseconds / r.ordinary.milliseconds, TARGETS[r.items].speed),
  Read: (r) => atMost(r.ordinary.bytes, READ_TARGET, size),
  "Read, baseline": (r) => size(r.baseline.bytes),
  "Fewer bytes by": (r) =>
    atLeast(r.baseline.bytes / r.ordinary.bytes, TARGETS[r.items].fewerBytes),
  "Peak memory": (r) => atMost(r.ordinary.memory, MEMORY_TARGET, size),
  "Peak memory, baseline": (r) => size(r.baseline.memory),
};

const CREATING_ROWS = {
  Requests: (r) => count(r.creating.requests),
  "GraphQL points": (r) => count(r.creating.points),
  Time: (r) => duration(r.creating.milliseconds),
  Read: (r) => size(r.creating.bytes),
};

const SWEEP_ROWS = {
  Runs: (r) => r.sweep.length,
  Requests: (r) => count(total(r.sweep).requests),
  "GraphQL points": (r) => count(total(r.sweep).points),
  Time: (r) => duration(total(r.sweep).milliseconds),
  Read: (r) => size(total(r.sweep).bytes),
  "Fewer bytes than the baseline by": (r) =>
    atLeast(r.baseline.bytes / total(r.sweep).bytes, SWEEP_BYTES_TARGET),
  "Peak memory": (r) => atMost(highestMemory(r.sweep), MEMORY_TARGET, size),
};

const repeat = (sample, times) => Array(times).fill(sample);
const day = ({ ordinary, idle, sweep }) =>
  total([...repeat(ordinary, EVENTS_A_DAY), ...repeat(idle, SCHEDULED_RUNS_A_DAY), ...sweep]);
const baselineDay = ({ baseline }) => total(repeat(baseline, EVENTS_A_DAY));

const DAY_ROWS = {
  Requests: (r) => count(day(r).requests),
  "Requests, baseline": (r) => count(baselineDay(r).requests),
  "GraphQL points": (r) => count(day(r).points),
  Time: (r) => duration(day(r).milliseconds),
  "Time, baseline": (r) => duration(baselineDay(r).milliseconds),
  Read: (r) => size(day(r).bytes),
  "Read, baseline": (r) => size(baselineDay(r).bytes),
};
