// Runs the build's external programs.

import { spawnSync } from "node:child_process";
import { ROOT } from "./paths.js";

/** A failure that its message explains, so that no stack trace is needed. */
export class BuildError extends Error {}

/**
 * Runs a program in the repository's root, passing its progress through.
 *
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [env] additions to the environment
 * @returns {string} its standard output
 */
export function run(program, args, env) {
  const { error, status, stdout } = spawnSync(program, args, {
    cwd: ROOT,
    encoding: "utf8",
    env: { ...process.env, ...env },
    maxBuffer: Number.POSITIVE_INFINITY,
    stdio: ["ignore", "pipe", "inherit"],
  });
  if (error) throw new BuildError(`cannot run ${program}: ${error.message}`);
  if (status !== 0) throw new BuildError(`${program} failed\n${stdout}`);
  return stdout;
}
