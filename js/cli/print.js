// Standard output. `console.log` would hide a failure to write, and the command would exit with 0.

import { UsageError } from "./arguments.js";

// The callback below reports the error. With no listener, it would also end the process.
process.stdout.on("error", () => {});

/** @param {string} text */
export async function print(text) {
  /** @type {NodeJS.ErrnoException | null | undefined} */
  const error = await new Promise((resolve) => process.stdout.write(`${text}\n`, resolve));
  // A reader such as `head` closes the pipe once it has what it wants.
  if (error && error.code !== "EPIPE") {
    throw new UsageError(`cannot write the output: ${error.message}`, "send it somewhere else");
  }
}
