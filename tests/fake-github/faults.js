// What can befall one request. A fault is `(perform, request) => reply`, for `github.intercept`;
// the request takes effect only if the fault calls `perform`.

import { graphqlLimit, secondaryLimit } from "./budget.js";
import { reply, restError } from "./reply.js";

export function refused(status, message = "Refused") {
  return () => restError(status, message);
}

export function serverError(status = 502) {
  return refused(status, "Server Error");
}

export function htmlPage(status = 502) {
  const page = "<!DOCTYPE html><html><title>Unicorn!</title><p>No server is available.</p></html>";
  return () => reply(status, page, { "content-type": "text/html; charset=utf-8" });
}

export function connectionReset() {
  return () => ({ delivery: "reset" });
}

export function hang() {
  return () => ({ delivery: "hang" });
}

/** The request takes effect and the status arrives, but only half of the body does. */
export function cutOff() {
  return async (perform) => ({ ...(await perform()), delivery: "cut-off" });
}

/** The request takes effect, and then `fault` takes the place of its answer. */
export function storedBut(fault) {
  return async (perform, request) => {
    const answer = await perform();
    return fault(() => answer, request);
  };
}

/** A secondary limit: 403 or 429, with or without `retryAfter` seconds. */
export function rateLimited(options) {
  return () => secondaryLimit(options);
}

/** Status 200 with an error typed `RATE_LIMITED` or `RATE_LIMIT`. */
export function graphqlRateLimited(type) {
  return () => graphqlLimit(type);
}

export function ipAllowList() {
  const message =
    "Although you appear to have the correct authorization credentials, the `example` " +
    "organization has an IP allow list enabled, and your IP address is not permitted to access " +
    "this resource.";
  return refused(403, message);
}

/** `fault` answers a GraphQL document that asks for a page that `isAffected`. */
export function onPage(isAffected, fault) {
  return async (perform, request) => {
    const answer = await perform();
    return request.lists.some(isAffected) ? fault(() => answer, request) : answer;
  };
}

/** GraphQL gives up after ten seconds on a document that asks for a page of more than `size`. */
export function timeoutAbove(size) {
  return onPage((list) => list.size > size, htmlPage(504));
}

/** GraphQL runs out of resources, and leaves a null in place of each list's first node. */
export function partialData() {
  return async (perform) => {
    const answer = await perform();
    const errors = [];
    for (const [alias, field] of Object.entries(answer.body.data.repository)) {
      if (!field?.nodes?.length) continue;
      field.nodes[0] = null;
      errors.push({
        type: "RESOURCE_LIMITS_EXCEEDED",
        path: ["repository", alias, "nodes", 0],
        message: "Resource limits for this query exceeded.",
      });
    }
    return errors.length > 0 ? reply(200, { ...answer.body, errors }) : answer;
  };
}
