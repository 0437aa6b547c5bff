import { executeSync, getOperationAST, getVariableValues } from "graphql";
import { reply, restError } from "../reply.js";
import { forbidden, internal, notModelled } from "./errors.js";
import { ITEM } from "./item-node.js";
import { costOf } from "./limits.js";
import { queryRoot } from "./repository-node.js";
import { compile, schema, usesOf } from "./schema.js";

/** Runs a request against GitHub's published schema. Errors come with status 200, as they do there. */
export function answerGraphql(github, request) {
  const { query = "", variables, operationName } = request.body ?? {};
  const { document, cost, errors } = admit(query, variables ?? {}, operationName);
  if (errors) {
    github.complaints.push(...errors.map((error) => error.message));
    return reply(200, { errors: errors.map(describe) });
  }
  const lacked = usesOf(github.faults.lackedFields, document);
  if (lacked.length > 0) return reply(200, { errors: lacked.map(undefinedField) });
  github.budgets.graphql.spend(cost);
  request.points = cost;

  const context = { github, request, hasCrashed: false };
  const result = executeSync({
    schema,
    document,
    operationName,
    variableValues: variables,
    rootValue: queryRoot,
    contextValue: context,
    fieldResolver,
  });
  if (context.hasCrashed) return restError(500, "Server Error");
  const described = result.errors?.map(describe);
  for (const error of described ?? []) {
    if (!error.type) github.complaints.push(error.message);
  }
  return reply(200, { data: result.data, errors: described });
}

/** Everything that GitHub checks before it executes anything. */
function admit(query, variables, operationName) {
  const { document, errors } = compile(query);
  if (errors.length > 0) return { errors };
  const operation = getOperationAST(document, operationName);
  if (!operation) return { errors: [new Error("An operation name is required.")] };
  const values = getVariableValues(schema, operation.variableDefinitions, variables);
  if (values.errors) return values;
  try {
    return { document, cost: costOf(document, operation, values.coerced) };
  } catch (error) {
    return { errors: [error] };
  }
}

function fieldResolver(source, args, context, { fieldName, parentType }) {
  const { refusedFields, failingField, fatalField } = context.github.faults;
  if (refusedFields.includes(fieldName)) throw forbidden();
  if (source[ITEM] && failingField?.(source[ITEM], fieldName)) throw internal();
  if (source[ITEM] && fatalField?.(source[ITEM], fieldName)) context.hasCrashed = true;

  const value = source[fieldName];
  if (value === undefined) throw notModelled(`${parentType.name}.${fieldName}`);
  return typeof value === "function" ? value(args, context) : value;
}

/** GitHub gives this error no `type`, and the answer no `data`. */
function undefinedField({ typeName, fieldName }) {
  return {
    path: ["query", fieldName],
    extensions: { code: "undefinedField", typeName, fieldName },
    message: `Field '${fieldName}' doesn't exist on type '${typeName}'`,
  };
}

function describe(error) {
  const { path, locations, message } = error;
  return { type: (error.originalError ?? error).type, path, locations, message };
}
