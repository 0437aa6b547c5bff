import { NOT_ACCESSIBLE } from "../reply.js";

/** An error that GitHub reports with a `type`. */
export class TypedError extends Error {
  constructor(type, message) {
    super(message);
    this.type = type;
  }
}

export function notFound(what) {
  return new TypedError("NOT_FOUND", `Could not resolve to ${what}.`);
}

export function forbidden() {
  return new TypedError("FORBIDDEN", NOT_ACCESSIBLE);
}

export function mustRead(github, permission) {
  if (!github.allows(permission, "read")) throw forbidden();
}

export function internal() {
  return new TypedError("INTERNAL", "Something went wrong while executing your query.");
}

export function invalidCursor(cursor) {
  const message = `\`${cursor}\` does not appear to be a valid cursor.`;
  return new TypedError("INVALID_CURSOR_ARGUMENTS", message);
}

/** Answering null or ignoring an argument would let a test pass on a falsehood. */
export function notModelled(what) {
  return new Error(`The fake GitHub does not model ${what}.`);
}
