// Carries the core's requests to GitHub and the answers back. It decides nothing.

import { setTimeout as sleep } from "node:timers/promises";
import { GitHub } from "@actions/github/lib/utils";

/** @import { Outcome, Request, Response, Step } from "#action-core" */

// The core signs its own requests. The client brings the runner's proxy settings.
const octokit = new GitHub({ userAgent: "ace-growth" });

/**
 * @param {{ next(): Step, reply(responses: Response[], now: number): void }} session
 * @param {(progress: string) => void} onProgress
 * @returns {Promise<Outcome>}
 */
export async function carry(session, onProgress) {
  for (;;) {
    const step = session.next();
    if (step.kind === "done") return step.outcome;
    const { waitMs, requests, progress } = step.exchange;
    if (progress) onProgress(progress);
    if (waitMs) await sleep(waitMs);
    session.reply(await Promise.all(requests.map(send)), Date.now());
  }
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function send({ method, url, headers, body, timeoutMs }) {
  const response = await octokit
    .request({
      method,
      // Octokit reads `url` as a template, and would take part of an IPv6 address for a variable.
      url: "{+address}",
      address: url,
      headers: Object.fromEntries(headers),
      data: body,
      request: { redirect: "manual", signal: AbortSignal.timeout(timeoutMs) },
    })
    .catch((error) => error.response ?? { data: error.message });
  return { status: response.status, headers: response.headers, body: response.data };
}
