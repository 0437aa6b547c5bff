// The repositories that the benchmark measures: settled, with the gate open and nothing to do.

import { ACTIONS_BOT, DAY, MINUTE } from "../fake-github/index.js";

const MEAN_BODY_LENGTH = 1300;
const OPEN_SEEDS = 5;
const REPORT = `<!-- Please fill in each section. -->
### What happened

The build stops at \`link\` when the cache is warm — a second try passes.

\`\`\`text
error: cannot open "out/app.o": no such file
\`\`\`

`.repeat(20);

/** The size of each repository that has targets. Parents are merged, and each has its seed. */
export const SIZES = [
  { items: 1_000, openPulls: 26, parents: 12 },
  { items: 10_000, openPulls: 90, parents: 80 },
  { items: 10_000, openPulls: 90, parents: 2_000 },
  { items: 100_000, openPulls: 300, parents: 400 },
];

/**
 * A fixture in which even numbers are pull requests, and nothing has changed for a day. The newest
 * seeds are open, and each of the others was closed by the pull request after it.
 */
export function settledRepository({ items, openPulls, parents }) {
  const start = Date.now() - DAY - items * 10 * MINUTE;
  const parentSpacing = 2 * Math.floor((items / 2 - openPulls - 1) / parents);
  const isParent = (n) => n > 0 && n % parentSpacing === 0 && n / parentSpacing <= parents;

  const issues = Array.from({ length: items }, (_, index) => {
    const number = index + 1;
    const time = `${new Date(start + number * 10 * MINUTE).toISOString().slice(0, 19)}Z`;
    const item = { ...report(number), number, created_at: time, updated_at: time };
    const closed = { state: "closed", closed_at: time };
    if (number % 2 === 0) {
      if (number > items - 2 * openPulls) return { ...item, pull_request: {} };
      const labels = isParent(number) ? ["growth:spawn"] : item.labels;
      return { ...item, ...closed, labels, pull_request: { merged_at: time } };
    }
    if (isParent(number - 1)) {
      const seed = { ...item, ...seedOf(number - 1, item.body), comments: threadAt(time) };
      const isOpen = (number - 1) / parentSpacing > parents - OPEN_SEEDS;
      return isOpen ? seed : { ...seed, ...closed, closing_pull_requests: [number + 1] };
    }
    return number % 20 === 1 ? item : { ...item, ...closed };
  });

  return {
    now: new Date().toISOString(),
    repository: { protected: true, labels: ["growth:spawn", "growth-seed", "ace:ledger"] },
    inputs: { "actuation-enabled": "true" },
    issues,
  };
}

/** What a person writes in an issue or a pull request. Lengths spread evenly around the mean. */
export function report(number) {
  return {
    title: `The build stops at the link step (${number})`,
    body: REPORT.slice(0, (number * 7919) % (2 * MEAN_BODY_LENGTH + 1)),
    labels: number % 3 === 0 ? ["bug"] : [],
    user: { login: `person-${number % 97}` },
    author_association: number % 5 === 0 ? "MEMBER" : "NONE",
  };
}

function seedOf(parent, text) {
  return {
    body: `<!-- ACE_SEED type=reproduce cohort=automatic -->\n#${parent} spawned-from:pr-${parent}\n\n${text}`,
    labels: ["growth-seed", "help wanted"],
    user: { login: ACTIONS_BOT },
    author_association: "NONE",
  };
}

function threadAt(time) {
  const newcomer = { user: { login: "newcomer" }, created_at: time };
  const maintainer = {
    user: { login: "maintainer" },
    author_association: "OWNER",
    created_at: time,
  };
  return [
    { ...newcomer, body: "/claim" },
    { ...newcomer, body: REPORT.slice(0, 400) },
    { ...maintainer, body: REPORT.slice(0, 200) },
  ];
}
