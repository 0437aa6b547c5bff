import { readFileSync } from "node:fs";
import { buildClientSchema, parse, TypeInfo, validate, visit, visitWithTypeInfo } from "graphql";

// The package's entry point would also load the schema in a second form, which doubles the wait.
const published = new URL("schema.json", import.meta.resolve("@octokit/graphql-schema"));
const introspection = JSON.parse(readFileSync(published, "utf8"));

export const schema = buildClientSchema(introspection.data ?? introspection, { assumeValid: true });

const compiled = new Map();

/** `{ document, errors }` for a query's text. Paging repeats a text, so results are kept. */
export function compile(query) {
  if (!compiled.has(query)) compiled.set(query, parseAndValidate(query));
  return compiled.get(query);
}

/** Each place where a document asks for one of these fields: `{ typeName, fieldName }`. */
export function usesOf(fieldNames, document) {
  if (fieldNames.length === 0) return [];
  const uses = [];
  const types = new TypeInfo(schema);
  const Field = ({ name: { value: fieldName } }) => {
    const typeName = types.getParentType().name;
    if (fieldNames.includes(fieldName)) uses.push({ typeName, fieldName });
  };
  visit(document, visitWithTypeInfo(types, { Field }));
  return uses;
}

function parseAndValidate(query) {
  try {
    const document = parse(query);
    return { document, errors: validate(schema, document) };
  } catch (error) {
    return { errors: [error] };
  }
}
