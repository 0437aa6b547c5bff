import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { ROOT } from "../support/runner-environment.js";

/** The workflow that maintainers copy. */
export const WORKFLOW_FILE = join(ROOT, "docs/ace-community-growth.yml");
export const workflow = parse(readFileSync(WORKFLOW_FILE, "utf8"));

/** This project's own. */
export const CI_WORKFLOW_FILE = join(ROOT, ".github/workflows/ci.yml");
