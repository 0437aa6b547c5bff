import { HOUR, MINUTE, SECOND } from "./clock.js";
import { reply, restError } from "./reply.js";

const HOURLY_LIMIT = 1000;
const WRITES_PER_MINUTE = 80;

/** One of a token's hourly allowances: `"core"` (REST requests) or `"graphql"` (points). */
export class Budget {
  #clock;
  #resource;
  #isEnforced;
  #used = 0;
  #resetsAt = 0;

  constructor(resource, clock, isEnforced) {
    this.#resource = resource;
    this.#clock = clock;
    this.#isEnforced = isEnforced;
  }

  get remaining() {
    if (this.#clock.now >= this.#resetsAt) this.leave(HOURLY_LIMIT);
    return HOURLY_LIMIT - this.#used;
  }

  /** As if other workflows had spent all but `remaining`. */
  leave(remaining, { resetsIn = HOUR } = {}) {
    this.#used = HOURLY_LIMIT - remaining;
    this.#resetsAt = this.#clock.now + resetsIn;
  }

  spend(cost) {
    if (this.#isEnforced) this.#used = HOURLY_LIMIT - Math.max(0, this.remaining - cost);
  }

  get headers() {
    return {
      "x-ratelimit-limit": HOURLY_LIMIT,
      "x-ratelimit-remaining": this.remaining,
      "x-ratelimit-used": this.#used,
      "x-ratelimit-reset": Math.ceil(this.#resetsAt / SECOND),
      "x-ratelimit-resource": this.#resource,
    };
  }

  get refusal() {
    return this.#resource === "graphql" ? graphqlLimit() : restError(403, LIMIT_EXCEEDED);
  }
}

/** The secondary limit on making content. */
export class WritePace {
  #recent = [];

  admits(now) {
    this.#recent = this.#recent.filter((time) => time > now - MINUTE);
    if (this.#recent.length >= WRITES_PER_MINUTE) return false;
    this.#recent.push(now);
    return true;
  }
}

const LIMIT_EXCEEDED = "API rate limit exceeded for installation.";

export function graphqlLimit(type = "RATE_LIMITED") {
  return reply(200, { errors: [{ type, message: LIMIT_EXCEEDED }] });
}

export function secondaryLimit({ status = 403, retryAfter } = {}) {
  const headers = retryAfter === undefined ? {} : { "retry-after": retryAfter };
  const message = "You have exceeded a secondary rate limit. Please wait a few minutes.";
  return restError(status, message, { headers });
}
