/**
 * A reply is `{ status, headers, body, delivery }`. The body is text or a JSON value. `delivery`
 * is absent unless the connection fails: `"cut-off"`, `"reset"` or `"hang"`.
 */
export function reply(status, body, headers = {}) {
  return { status, body, headers };
}

export function restError(status, message, { errors, headers } = {}) {
  const body = { message, errors, documentation_url: "https://docs.github.com/rest" };
  return reply(status, { ...body, status: String(status) }, headers);
}

export const NOT_ACCESSIBLE = "Resource not accessible by integration";
