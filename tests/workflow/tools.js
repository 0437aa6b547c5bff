import { spawnSync } from "node:child_process";

/** Options that skip a test when a tool is missing. `npm test` installs them, or says it cannot. */
export function needs(...tools) {
  const missing = tools.find((tool) => spawnSync(tool, ["--version"]).error);
  return { skip: missing !== undefined && `${missing} is not installed` };
}
