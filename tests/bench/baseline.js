// The requests of the inline workflow, in its order, with none of its logic.

import { getInput } from "@actions/core";
import { context, getOctokit } from "@actions/github";

async function fullScan() {
  const { rest, paginate } = getOctokit(getInput("github-token"));
  const { repo } = context;

  await rest.repos.getBranch({ ...repo, branch: "main" });
  for (const name of ["growth:spawn", "growth-seed", "ace:ledger"]) {
    await rest.issues.getLabel({ ...repo, name });
  }
  const issues = await paginate(rest.issues.listForRepo, { ...repo, state: "all", per_page: 100 });
  await paginate(rest.pulls.list, { ...repo, state: "open", per_page: 100 });

  // The body goes back unchanged, so that the Action can go on with the same ledger.
  const ledger = issues.find(({ labels }) => labels.some(({ name }) => name === "ace:ledger"));
  await rest.issues.update({ ...repo, issue_number: ledger.number, body: ledger.body });
}

fullScan();
