// The Action's entry: hands the runner's environment to the core, and its outcome to the runner.

import { readFileSync } from "node:fs";
import * as runner from "@actions/core";
import { context } from "@actions/github";
import { initSync, Session } from "#action-core";
import { carry } from "./transport.js";

const ANNOTATE = { notice: runner.notice, warning: runner.warning, error: runner.error };

async function main() {
  initSync({ module: readFileSync(new URL("action.wasm", import.meta.url)) });
  const session = Session.action({ ...process.env }, context.payload, Date.now());
  const { log, annotations, outputs, summary, exitCode } = await carry(session, runner.info);

  for (const line of log) runner.info(line);
  for (const [severity, text] of annotations) ANNOTATE[severity](text);
  for (const [name, value] of outputs) runner.setOutput(name, value);
  process.exitCode = exitCode && runner.ExitCode.Failure;
  await runner.summary.addRaw(summary).write().catch(runner.warning);
}

main().catch(runner.setFailed);
