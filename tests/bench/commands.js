// The command line and the library, on small and large inputs.

import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startFakeGitHub } from "../fake-github/index.js";
import { ROOT, TOKEN } from "../support/runner-environment.js";
import { count, duration, size, table } from "./format.js";
import { measureClient, measureProcess, typical } from "./measure.js";
import { SIZES, settledRepository } from "./repository.js";

const CLI = join(ROOT, "dist/cli.js");
const LIBRARY_USER = join(ROOT, "tests/bench/library-user.js");
const ROUNDS = 5;

const REPOSITORIES = [
  { items: 10, openPulls: 1, parents: 1 },
  { items: 30_000, openPulls: 150, parents: 160 },
  // Each column is one number of items, so only the first repository of each is taken.
  ...SIZES.filter(({ items }, index) => items !== SIZES[index - 1]?.items),
].sort((a, b) => a.items - b.items);

export async function benchCommands({ scratch, maxItems }) {
  const fixed = await interleave({
    "Node, with an empty script": () => measureProcess(["--eval", ""]),
    "`--help`": () => measureProcess([CLI, "--help"]),
    "`demo`": () => measureProcess([CLI, "demo"]),
  });
  const fixedRows = Object.entries(fixed).map(([name, { milliseconds, memory }]) => [
    name,
    duration(milliseconds),
    size(memory),
  ]);

  const columns = [];
  for (const repository of REPOSITORIES.filter(({ items }) => items <= maxItems)) {
    console.error(`The commands on ${count(repository.items)} items`);
    columns.push(await measurePlans(repository, join(scratch, "fixture.json")));
  }
  const [header, ...rows] = Object.keys(columns[0]).map((name) => [
    name,
    ...columns.map((column) => column[name]),
  ]);
  return {
    commands: table(["Command", "Time", "Peak memory"], fixedRows),
    plans: table(header, rows),
  };
}

async function measurePlans(repository, file) {
  const fixture = settledRepository(repository);
  writeFileSync(file, JSON.stringify(fixture));
  const github = await startFakeGitHub(fixture, { realTime: true, rateLimits: false });
  const env = { GH_TOKEN: TOKEN, GITHUB_API_URL: github.apiUrl };
  const { fromFile, remote, library } = await interleave({
    fromFile: () => measureProcess([CLI, "plan", file]),
    remote: () => measureClient(github, [CLI, "plan", "--repo", github.repository.name], env),
    library: async () => {
      const run = await measureProcess([LIBRARY_USER, file]);
      return { ...run, milliseconds: Number(run.stdout) };
    },
  }).finally(() => github.close());

  return {
    "Issues and pull requests": count(repository.items),
    "Size of the fixture": size(statSync(file).size),
    "`plan FILE`: time": duration(fromFile.milliseconds),
    "`plan FILE`: peak memory": size(fromFile.memory),
    "`plan()`: time of the first call": duration(library.milliseconds),
    "`plan()`: peak memory": size(library.memory),
    "`plan --repo`: requests": count(remote.requests),
    "`plan --repo`: time": duration(remote.milliseconds),
    "`plan --repo`: peak memory": size(remote.memory),
  };
}

/** Takes the measurements in turn, so that a busy moment is shared among them. */
async function interleave(measurements) {
  const entries = Object.entries(measurements).map(([name, take]) => ({ name, take, samples: [] }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { take, samples } of entries) samples.push(await take());
  }
  return Object.fromEntries(entries.map(({ name, samples }) => [name, typical(samples)]));
}
