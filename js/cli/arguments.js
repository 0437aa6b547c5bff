// Turns the command line into an invocation. The values of inputs are the core's to judge.

import { parseArgs } from "node:util";
import { inputNames } from "../core.js";

/** @import { Options } from "#core" */

/**
 * @typedef {{ command: "plan", json: boolean, options: Options, workflowFile?: string }
 *   & ({ file: string } | { repository: string })} PlanInvocation
 * @typedef {{ command: "help" | "version" | "demo" }
 *   | { command: "playground", port: number }
 *   | PlanInvocation} Invocation
 */

export class UsageError extends Error {
  /** @param {string} message */
  constructor(message, help = "see `ace-growth --help`") {
    super(message);
    this.help = help;
  }
}

const SWITCHES = ["--actuation-enabled", "--dry-run", "--full-scan", "--protected", "--json"];
const FILE_FLAGS = ["protected", "event", "now"];

/**
 * @param {string[]} args
 * @returns {Invocation}
 */
export function parseArguments(args) {
  const [command = "help", ...rest] = args;
  if (command === "help" || args.includes("--help") || args.includes("-h")) {
    return { command: "help" };
  }
  switch (command) {
    case "--version":
      return { command: "version" };
    case "demo":
      parse(rest, []);
      return { command };
    case "playground":
      return { command, port: portOf(parse(rest, ["port"]).flags.port ?? "0") };
    case "plan":
      return planInvocation(rest);
    default:
      throw new UsageError(`${JSON.stringify(command)} is not a command`);
  }
}

/**
 * @param {string[]} args
 * @returns {PlanInvocation}
 */
function planInvocation(args) {
  const names = [...inputNames(), ...FILE_FLAGS, "repo", "workflow", "json"];
  const { flags, positionals } = parse(args, names, true);
  const { repo: repository, workflow, json, protected: isProtected, event, now, ...inputs } = flags;
  const options = { inputs, protected: switchOf("protected", isProtected), event, now };
  const plan = /** @type {const} */ ({
    command: "plan",
    json: !!switchOf("json", json),
    options,
    workflowFile: workflow,
  });

  const [file] = positionals;
  if (positionals.length !== (repository === undefined ? 1 : 0)) {
    throw new UsageError("plan takes either one FILE or --repo OWNER/NAME");
  }
  if (repository === undefined) return { ...plan, file };
  const misplaced = FILE_FLAGS.find((name) => name in flags);
  if (misplaced) throw new UsageError(`--${misplaced} goes with a FILE, not with --repo`);
  return { ...plan, repository };
}

/**
 * @param {string[]} args
 * @param {string[]} names
 */
function parse(args, names, allowPositionals = false) {
  // Every flag takes a value, as an input does in a workflow. A bare switch stands for `true`.
  const spelt = args.map((arg, index) =>
    SWITCHES.includes(arg) && !/^(true|false)$/i.test(args[index + 1]) ? `${arg}=true` : arg,
  );
  /** @type {Record<string, { type: "string" }>} */
  const options = Object.fromEntries(names.map((name) => [name, { type: "string" }]));
  try {
    const { values, positionals } = parseArgs({ args: spelt, options, allowPositionals });
    return { flags: values, positionals };
  } catch (error) {
    const [cause] = /** @type {Error} */ (error).message.split(". To specify a positional");
    throw new UsageError(cause);
  }
}

/**
 * @param {string} name
 * @param {string | undefined} value
 */
function switchOf(name, value) {
  if (value === undefined) return undefined;
  if (/^(true|false)$/i.test(value)) return /^true$/i.test(value);
  throw new UsageError(`--${name} is ${JSON.stringify(value)}, and must be true or false`);
}

/** @param {string} text */
function portOf(text) {
  if (/^\d+$/.test(text) && Number(text) < 2 ** 16) return Number(text);
  throw new UsageError(`--port is ${JSON.stringify(text)}, and must be from 0 to 65535`);
}
