// Runs the Action and the baseline side by side, against one fake GitHub.

import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { buildSync } from "esbuild";
import { SECOND, startFakeGitHub } from "../fake-github/index.js";
import { ROOT, readManifest, runnerEnvironment } from "../support/runner-environment.js";
import { measureClient, typical } from "./measure.js";
import { report, settledRepository } from "./repository.js";

const ACTION = join(ROOT, readManifest().runs.main);
const MAX_RUNS_PER_SWEEP = 20;

/**
 * Measures a repository of one `size`, where each request takes `latency` milliseconds. The Action
 * runs in each of the `rounds`, and the slower baseline in one of every `baselineEvery`. In each of
 * the `seedRounds`, someone comments on an open seed, and then a parent is merged.
 */
export async function contest(size, { latency, rounds, baselineEvery, seedRounds = 0, scratch }) {
  const baselineScript = bundleBaseline(scratch);
  const github = await startFakeGitHub(settledRepository(size), {
    realTime: true,
    rateLimits: false,
  });
  const run = (script, { trigger, inputs } = {}) => {
    const options = { trigger, inputs: { ...github.fixture.inputs, ...inputs } };
    return measureClient(github, [script], runnerEnvironment(github, scratch, options));
  };
  const sweepToTheEnd = async () => {
    const runs = [await run(ACTION, { inputs: { "full-scan": "true" } })];
    while (runs.length < MAX_RUNS_PER_SWEEP) {
      const next = await run(ACTION);
      if (!github.requests.some(isSweepPage)) return runs;
      runs.push(next);
    }
    throw new Error("the sweep does not end");
  };

  try {
    // The first sweep makes the ledger. An event in that same second could predate it.
    await sweepToTheEnd();
    await sleep(SECOND);
    github.latency = latency;

    const samples = { baseline: [], ordinary: [], idle: [], commented: [], creating: [] };
    for (let round = 0; round < rounds; round++) {
      const number = github.repository.openIssue(report(round));
      const trigger = issueOpened(github.repository.item(number));
      if (round % baselineEvery === 0) samples.baseline.push(await run(baselineScript));
      samples.ordinary.push(await run(ACTION, { trigger }));
      assert.deepEqual(writesTo(github), ["issues/update"], "an ordinary run writes the ledger");
      samples.idle.push(await run(ACTION));
      github.repository.delete(number);
    }
    // All the comments come first, so that no run after one also sees a new parent.
    for (let round = 0; round < seedRounds; round++) {
      handBackOpenSeed(github.repository, round);
      samples.commented.push(await run(ACTION));
      assert.deepEqual(writesTo(github), ["issues/update"], "a comment changes the ledger");
    }
    for (let round = 0; round < seedRounds; round++) {
      mergeBriefedParent(github.repository, round);
      samples.creating.push(await run(ACTION));
      assert.ok(writesTo(github).includes("issues/create"), "a merged parent gets its seed");
    }
    const medians = Object.entries(samples).map(([kind, taken]) => [kind, typical(taken)]);
    return { ...size, ...Object.fromEntries(medians), sweep: await sweepToTheEnd() };
  } finally {
    await github.close();
  }
}

/** One unminified CommonJS file with its dependencies as published, like actions/github-script. */
function bundleBaseline(directory) {
  const outfile = join(directory, "baseline.cjs");
  const entryPoints = [join(ROOT, "tests/bench/baseline.js")];
  buildSync({ entryPoints, outfile, bundle: true, platform: "node" });
  return outfile;
}

/** Each round hands back another of the claimed seeds. */
function handBackOpenSeed(repository, round) {
  const open = repository.issuesLabelled("growth-seed").filter(({ state }) => state === "open");
  repository.comment(open[round].number, { body: "/unclaim", user: { login: "newcomer" } });
}

function mergeBriefedParent(repository, round) {
  const number = repository.openPull({ ...report(round), labels: ["growth:spawn"] });
  repository.comment(number, { body: "/seed Try it on Windows", author_association: "OWNER" });
  repository.merge(number);
}

function issueOpened({ number, createdAt, author }) {
  const issue = { number, created_at: createdAt, user: author };
  return { event: "issues", payload: { action: "opened", issue, sender: author } };
}

function isSweepPage({ lists }) {
  return lists.some(
    ({ kind, orderBy, states, anyLabel, size }) =>
      kind === "issues" && orderBy === "createdAt" && !states && !anyLabel && size > 1,
  );
}

function writesTo({ requests }) {
  return requests.filter(({ isWrite }) => isWrite).map(({ operation }) => operation);
}
