// `ace-growth plan`: gets a file or a repository to the core, and prints what comes back.

import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import * as core from "../core.js";
import { UsageError } from "./arguments.js";
import { print } from "./print.js";

/** @import { Options, Outcome } from "#core" */

/** @param {import("./arguments.js").PlanInvocation} invocation */
export async function plan(invocation) {
  const options = { ...invocation.options, ...(await workflowOptions(invocation.workflowFile)) };
  const { report, text, exitCode } =
    "file" in invocation
      ? await planFile(invocation.file, options)
      : await planRepository(invocation.repository, options);

  if (invocation.json) await print(JSON.stringify(report, null, 2));
  else if (report.ledger) await print(text);
  else console.error(text);
  process.exitCode = exitCode;
}

/**
 * @param {string | undefined} file
 * @returns {Promise<Options>}
 */
async function workflowOptions(file) {
  if (file === undefined) return {};
  const bytes = await readFile(file).catch((error) => {
    throw new UsageError(`cannot read the workflow: ${error.message}`, "check the path");
  });
  const workflow = core.decode(bytes);
  if (workflow === undefined) throw new UsageError("the workflow is not text", "save it as UTF-8");
  return { workflow, workflowPath: file };
}

/**
 * @param {string} repository
 * @param {Options} options
 */
async function planRepository(repository, options) {
  const { carry } = await import("../transport.js");
  const session = core.Session.preview({ ...process.env }, repository, options, Date.now());
  // On a terminal each line replaces the last.
  const [erase, end] = process.stderr.isTTY ? ["\r\x1b[K", ""] : ["", "\n"];
  const outcome = await carry(session, (progress) => process.stderr.write(erase + progress + end));
  process.stderr.write(erase);
  return outcome;
}

/**
 * @param {string} file
 * @param {Options} options
 */
async function planFile(file, options) {
  const input = await read(file).catch((error) => {
    throw new UsageError(`cannot read the fixture: ${error.message}`, "check the path");
  });
  return input instanceof Uint8Array ? core.plan(input, options, Date.now()).outcome : input;
}

/**
 * @param {string} file
 * @returns {Promise<Uint8Array | Outcome>} The bytes, or the refusal to take so many.
 */
async function read(file) {
  if (file === "-") return drain(process.stdin);
  const stats = await stat(file);
  if (!stats.isFile()) return drain(createReadStream(file));
  return core.refuseSize("node", stats.size) ?? readFile(file);
}

/** @param {AsyncIterable<Buffer>} stream */
async function drain(stream) {
  const chunks = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    const refusal = core.refuseSize("node", size);
    if (refusal) return refusal;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
