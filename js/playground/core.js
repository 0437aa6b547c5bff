// The page's handle on the core, which runs in a worker.

import { wrap } from "comlink";

/** @import { Remote } from "comlink" */
/** @import { Service } from "./worker.js" */

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });

/** @type {Remote<Service>} */
const service = wrap(worker);

/** @type {Promise<never>} */
const crash = new Promise((_, reject) => {
  worker.addEventListener("error", () => reject(new Error("the core could not be started")));
});

/**
 * Calls the core. A worker that failed to load never answers, so its failure is the answer.
 *
 * @template T
 * @param {(core: Remote<Service>) => Promise<T>} call
 */
export function withCore(call) {
  return Promise.race([call(service), crash]);
}
