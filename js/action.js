// The Action's entry: hands the runner's environment to the core, and its outcome to the runner.

import * as runner from "@actions/core";
import { context } from "@actions/github";
import { Session } from "./core.js";
import { carry } from "./transport.js";

const ANNOTATE = { notice: runner.notice, warning: runner.warning, error: runner.error };

async function main() {
  const session = Session.action({ ...process.env }, context.payload, Date.now());
  const { log, annotations, outputs, summary, exitCode } = await carry(session, runner.info);

  for (const line of log) runner.info(line);
  for (const [severity, text] of annotations) ANNOTATE[severity](text);
  for (const [name, value] of outputs) runner.setOutput(name, value);
  process.exitCode = exitCode && runner.ExitCode.Failure;
  await runner.summary.addRaw(summary).write().catch(runner.warning);
}

main().catch(runner.setFailed);
