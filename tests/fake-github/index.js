import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Budget, secondaryLimit, WritePace } from "./budget.js";
import { Clock } from "./clock.js";
import { answerGraphql } from "./graphql/execute.js";
import { ACTIONS_BOT } from "./item.js";
import { Lists } from "./lists.js";
import { restError } from "./reply.js";
import { Repository } from "./repository.js";
import { answerRest, route } from "./rest/router.js";
import { listen } from "./server.js";

export { DAY, HOUR, MINUTE, SECOND, toTimestamp } from "./clock.js";
export * from "./faults.js";
export { ACTIONS_BOT } from "./item.js";
export { WORKFLOW_PATH } from "./repository.js";

/**
 * Starts a GitHub on loopback that holds a fixture's repository. The caller must `close()` it.
 *
 * - `enterprise`: serve under `/api/v3` and `/api/graphql`, as GitHub Enterprise Server does.
 * - `tls`: `{ key, cert }`, to serve HTTPS.
 * - `latency`: real milliseconds that each request takes, the fake's own work included.
 * - `realTime`: follow the real clock instead of standing at the fixture's `now`.
 * - `rateLimits: false`: never run out of budget.
 */
export function startFakeGitHub(fixture = {}, options = {}) {
  return new FakeGitHub(fixture, options).start();
}

/** Emits `"hang"` with a request that it will never answer. */
class FakeGitHub extends EventEmitter {
  /**
   * Every request in order of arrival: `{ operation, method, path, parameters, headers, body,
   * isWrite, at, round, lists, points, status, bytes }`. `operation` is `"graphql"` or an OpenAPI
   * operation id; `round` is one more than that of any request answered before this one came;
   * `lists` holds the list queries that it made; `points` is what it took of the GraphQL budget;
   * `bytes` is the size of the answer's body.
   */
  requests = [];
  /** Why requests broke GitHub's published schemas, or asked for what this fake does not model. */
  complaints = [];
  /** Whom the token acts as. */
  viewer = { login: ACTIONS_BOT, association: "NONE" };
  /** Each is `"none"`, `"read"` or `"write"`. */
  permissions = { contents: "read", issues: "write", pull_requests: "read" };
  /** Lasting misbehaviour. For what befalls single requests, see `intercept`. */
  faults = {
    /** Lists show the repository as it was this many milliseconds ago. */
    listLag: 0,
    /** The same, only for lists filtered by label. */
    filteredListLag: 0,
    /** `(item, query) => boolean`: lists and their totals leave the item out. */
    omit: null,
    /** `(query) => boolean`: the page is empty and the last, while the total stays right. */
    emptyPage: null,
    /** Timelines show no cross-reference, as if they lagged too. */
    hideMentions: false,
    /** GraphQL finds a label only by its exact name. */
    caseSensitiveLabels: false,
    /** Writes succeed and apply no label. */
    dropLabels: false,
    /** Writes drop a label that does not exist, instead of creating it. */
    dropUnknownLabels: false,
    /** Updates succeed and keep the old body, as oversized ones always do. */
    keepOldBody: false,
    /** A locked issue refuses writes. */
    enforceLocks: false,
    /** `(item, field) => boolean`: that field of that item is an error beside the other data. */
    failingField: null,
    /** `(item, field) => boolean`: a document that reaches that field of that item answers 500. */
    fatalField: null,
    /** `(item) => boolean`: its timeline holds a null, and no error says why. */
    nullInTimeline: null,
    /** Names of GraphQL fields that the schema lacks, as an old Enterprise Server's may. */
    lackedFields: [],
    /** Names of GraphQL fields that the token may not read. */
    refusedFields: [],
    /** REST versions that answer 410 to a request that names them. */
    retiredVersions: [],
  };

  #interceptors = [];
  #roundsAnswered = 0;
  #writePace;
  #tls;
  #server;

  constructor(fixture, options) {
    super();
    const { enterprise = false, tls, latency = 0, realTime = false, rateLimits = true } = options;
    this.#tls = tls;
    this.fixture = fixture;
    this.latency = latency;
    this.restPrefix = enterprise ? "/api/v3" : "";
    this.graphqlPath = enterprise ? "/api/graphql" : "/graphql";
    this.clock = new Clock({ start: fixture.now ?? "2027-01-02T12:00:00Z", isReal: realTime });
    this.repository = new Repository(fixture, this.clock);
    this.lists = new Lists(this);
    this.budgets = {
      core: new Budget("core", this.clock, rateLimits),
      graphql: new Budget("graphql", this.clock, rateLimits),
    };
    this.#writePace = rateLimits ? new WritePace() : null;
  }

  async start() {
    this.#server = await listen((incoming) => this.#answer(incoming), this.#tls);
    this.port = this.#server.port;
    this.serverUrl = `${this.#tls ? "https" : "http"}://127.0.0.1:${this.port}`;
    this.apiUrl = this.serverUrl + this.restPrefix;
    this.graphqlUrl = this.serverUrl + this.graphqlPath;
    return this;
  }

  close() {
    return this.#server.close();
  }

  /**
   * Lets `fault` answer the next `times` requests that match, after `skip` have passed. `match` is
   * an operation or a predicate on requests. Returns a function that ends the fault.
   */
  intercept(match, fault, { times = 1, skip = 0 } = {}) {
    const matches = typeof match === "string" ? ({ operation }) => operation === match : match;
    const interceptor = { matches, fault, times, skip };
    this.#interceptors.push(interceptor);
    return () => {
      interceptor.times = 0;
    };
  }

  /** Runs `hook(request)` just before a matching request takes effect. */
  before(match, hook, options) {
    const fault = async (perform, request) => {
      await hook(request);
      return perform();
    };
    return this.intercept(match, fault, options);
  }

  /** Runs `hook(request)` once a matching request has taken effect, before it is answered. */
  after(match, hook, options) {
    const fault = async (perform, request) => {
      const answer = await perform();
      await hook(request);
      return answer;
    };
    return this.intercept(match, fault, options);
  }

  allows(permission, level) {
    return [level, "write"].includes(this.permissions[permission]);
  }

  async #answer(incoming) {
    const request = this.#record(incoming);
    const inTransit = this.latency > 0 && sleep(this.latency);
    const budget = this.budgets[request.operation === "graphql" ? "graphql" : "core"];
    const answer = await this.#withFaults(request, () => this.#perform(request, budget));
    const { body = "" } = answer;
    const payload = Buffer.from(typeof body === "string" ? body : JSON.stringify(body));
    await inTransit;

    Object.assign(request, { status: answer.status, bytes: payload.length });
    this.#roundsAnswered = Math.max(this.#roundsAnswered, request.round);
    if (answer.delivery === "hang") this.emit("hang", request);
    const date = new Date(this.clock.now).toUTCString();
    return { ...answer, payload, headers: { date, ...budget.headers, ...answer.headers } };
  }

  #record({ method, url, headers, text }) {
    const isGraphql = method === "POST" && url.pathname === this.graphqlPath;
    const request = {
      ...(isGraphql ? { operation: "graphql" } : route(method, url, this.restPrefix)),
      method,
      url,
      path: url.pathname,
      headers,
      body: parseOrKeep(text),
      isWrite: !isGraphql && method !== "GET",
      at: this.clock.now,
      round: this.#roundsAnswered + 1,
      lists: [],
      points: 0,
    };
    this.requests.push(request);
    return request;
  }

  #withFaults(request, perform) {
    let next = perform;
    for (const interceptor of this.#interceptors) {
      if (!interceptor.matches(request) || interceptor.skip-- > 0 || interceptor.times-- <= 0) {
        continue;
      }
      const inner = next;
      next = () => interceptor.fault(inner, request);
    }
    return next();
  }

  #perform(request, budget) {
    if (!/^(token|bearer) \S/i.test(request.headers.authorization ?? "")) {
      return restError(401, "Requires authentication");
    }
    const version = request.headers["x-github-api-version"];
    if (this.faults.retiredVersions.includes(version)) {
      return restError(410, `The API version ${version} is no longer supported.`);
    }
    if (budget.remaining === 0) return budget.refusal;
    if (request.operation === "graphql") return answerGraphql(this, request);
    budget.spend(1);
    if (request.isWrite && this.#writePace?.admits(this.clock.now) === false) {
      return secondaryLimit({ retryAfter: 60 });
    }
    return answerRest(this, request);
  }
}

/** Text that is not JSON stays text, which no schema accepts. */
function parseOrKeep(text) {
  try {
    return text === "" ? undefined : JSON.parse(text);
  } catch {
    return text;
  }
}
