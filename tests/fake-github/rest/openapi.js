import { readFileSync } from "node:fs";
import Ajv from "ajv";

// The package's entry point would load every description that GitHub publishes.
const published = new URL("generated/api.github.com.json", import.meta.resolve("@octokit/openapi"));
const { paths } = JSON.parse(readFileSync(published, "utf8"));
const ajv = new Ajv({ strict: false, validateFormats: false });

const operations = new Map(
  Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { operationId, requestBody }]) => [
      operationId,
      { method: method.toUpperCase(), path, requestBody },
    ]),
  ),
);

/** An operation's method, its path template and a check of its body, as GitHub publishes them. */
export function describeOperation(operationId) {
  const { method, path, requestBody } = operations.get(operationId);
  const schema = requestBody?.content["application/json"].schema;
  return { method, path, problemWith: schema ? bodyCheck(schema) : () => undefined };
}

function bodyCheck(schema) {
  const isValid = ajv.compile(withoutUntypedNullable(schema));
  const known = (schema.oneOf?.[0] ?? schema).properties;
  return (body) => {
    if (!isValid(body)) return ajv.errorsText(isValid.errors, { dataVar: "body" });
    // GitHub ignores a key that it does not know, which would hide a misspelling.
    const unknown = Object.keys(body).find((key) => !(key in known));
    return unknown && `body has the unknown key "${unknown}"`;
  };
}

/** OpenAPI allows `nullable` beside `oneOf`; Ajv wants that spelt as a choice. */
function withoutUntypedNullable(schema) {
  return JSON.parse(JSON.stringify(schema), (_, node) => {
    if (!node?.nullable || node.type) return node;
    const { nullable: _nullable, ...rest } = node;
    return { anyOf: [{ type: "null" }, rest] };
  });
}
