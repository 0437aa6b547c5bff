import { executeSync, getOperationAST, getVariableValues } from "graphql";
import { reply } from "../reply.js";
import { notModelled } from "./errors.js";
import { costOf } from "./limits.js";
import { queryRoot } from "./repository-node.js";
import { compile, schema } from "./schema.js";

/** Runs a request against GitHub's published schema. Errors come with status 200, as they do there. */
export function answerGraphql(github, request) {
  const { query = "", variables, operationName } = request.body ?? {};
  const { document, cost, errors } = admit(query, variables ?? {}, operationName);
  if (errors) {
    github.complaints.push(...errors.map((error) => error.message));
    return reply(200, { errors: errors.map(describe) });
  }
  github.budgets.graphql.spend(cost);

  const result = executeSync({
    schema,
    document,
    operationName,
    variableValues: variables,
    rootValue: queryRoot,
    contextValue: { github, request },
    fieldResolver,
  });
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
  const value = source[fieldName];
  if (value === undefined) throw notModelled(`${parentType.name}.${fieldName}`);
  return typeof value === "function" ? value(args, context) : value;
}

function describe(error) {
  const { path, locations, message } = error;
  return { type: (error.originalError ?? error).type, path, locations, message };
}
