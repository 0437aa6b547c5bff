import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "yaml";
import { WORKFLOW_PATH } from "../fake-github/index.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const TOKEN = "ghs_0nlyTheFakeGitHubAcceptsThisToken";

export function readManifest() {
  return parse(readFileSync(join(ROOT, "action.yml"), "utf8"));
}

/**
 * The variables that a runner gives the Action, with the files that they name made in `directory`.
 * Nothing is inherited, so no real token, address or proxy can reach the process.
 */
export function runnerEnvironment(github, directory, { trigger = {}, inputs = {} } = {}) {
  const { event = "schedule", payload = {}, attempt = 1 } = trigger;
  const { name, defaultBranch, head } = github.repository;
  const defaultRef = `refs/heads/${defaultBranch}`;
  const ref = (event === "push" && payload.ref) || defaultRef;
  const sha = head?.oid ?? "0".repeat(40);
  const file = (fileName, content) => {
    writeFileSync(join(directory, fileName), content);
    return join(directory, fileName);
  };
  return {
    ...inputVariables(inputs),
    CI: "true",
    GITHUB_ACTIONS: "true",
    GITHUB_API_URL: github.apiUrl,
    GITHUB_GRAPHQL_URL: github.graphqlUrl,
    GITHUB_SERVER_URL: github.serverUrl,
    GITHUB_REPOSITORY: name,
    GITHUB_EVENT_NAME: event,
    GITHUB_EVENT_PATH: file("event.json", JSON.stringify(payload)),
    GITHUB_OUTPUT: file("output", ""),
    GITHUB_STEP_SUMMARY: file("summary.md", ""),
    GITHUB_REF: ref,
    GITHUB_REF_NAME: ref.replace(/^refs\/\w+\//, ""),
    GITHUB_SHA: sha,
    GITHUB_RUN_ID: "1",
    GITHUB_RUN_ATTEMPT: String(attempt),
    GITHUB_JOB: "growth",
    GITHUB_WORKFLOW_REF: `${name}/${WORKFLOW_PATH}@${defaultRef}`,
    GITHUB_WORKFLOW_SHA: sha,
  };
}

function inputVariables(given) {
  const declared = readManifest().inputs;
  const undeclared = Object.keys(given).find((name) => !(name in declared));
  if (undeclared) throw new Error(`action.yml has no input "${undeclared}"`);
  return Object.fromEntries(
    Object.entries(declared).map(([name, input]) => {
      const fallback = String(input.default ?? "").replace(/\$\{\{ *github\.token *\}\}/, TOKEN);
      return [`INPUT_${name.toUpperCase()}`, String(given[name] ?? fallback)];
    }),
  );
}
