// The page's handle on the core, which runs in a worker.

import { wrap } from "comlink";

/** @import { Service } from "./worker.js" */

function start() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  // Every method is asynchronous already, so the proxy has the service's own type.
  const service = /** @type {Service} */ (/** @type {unknown} */ (wrap(worker)));
  /** @type {Promise<never>} */
  const crash = new Promise((_, reject) => {
    worker.addEventListener("error", () => reject(new Error("the core could not be started")));
  });
  return { worker, service, crash };
}

let core = start();

/** Loads the core anew. Calls that were under way are never answered. */
export function restartCore() {
  core.worker.terminate();
  core = start();
}

/**
 * Calls the core. A worker that failed to load never answers, so its failure is the answer.
 *
 * @template T
 * @param {(core: Service) => Promise<T>} call
 */
export function withCore(call) {
  return Promise.race([call(core.service), core.crash]);
}
