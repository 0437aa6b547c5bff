import {
  GraphQLIncludeDirective,
  GraphQLSkipDirective,
  getArgumentValues,
  getDirectiveValues,
  getNamedType,
  Kind,
} from "graphql";
import { TypedError } from "./errors.js";
import { schema } from "./schema.js";

const MAX_PAGE = 100;
const MAX_NODES = 500_000;

/** The points that an operation costs. Throws what GitHub answers to one that asks too much. */
export function costOf(document, operation, variables) {
  const fragments = new Map(document.definitions.map((node) => [node.name?.value, node]));
  let nodes = 0;
  let fetches = 0;

  function* fieldsOf({ selectionSet }, type) {
    for (const selection of selectionSet?.selections ?? []) {
      if (!isIncluded(selection, variables)) continue;
      if (selection.kind === Kind.FIELD) {
        yield { node: selection, definition: type.getFields?.()[selection.name.value] };
        continue;
      }
      const isSpread = selection.kind === Kind.FRAGMENT_SPREAD;
      const fragment = isSpread ? fragments.get(selection.name.value) : selection;
      yield* fieldsOf(fragment, schema.getType(fragment.typeCondition?.name.value) ?? type);
    }
  }

  function visit(parent, parentType, parents) {
    for (const { node, definition } of fieldsOf(parent, parentType)) {
      if (!definition) continue;
      const type = getNamedType(definition.type);
      let size = 1;
      if (type.name.endsWith("Connection")) {
        const asked = [...fieldsOf(node, type)].map((field) => field.node.name.value);
        size = pageSize(definition.name, getArgumentValues(definition, node, variables), asked);
        fetches += parents;
        nodes += parents * size;
      }
      visit(node, type, parents * size);
    }
  }

  visit(operation, schema.getRootType(operation.operation), 1);
  if (nodes > MAX_NODES) {
    const message = `This query requests up to ${nodes} possible nodes, over ${MAX_NODES}.`;
    throw new TypedError("MAX_NODE_LIMIT_EXCEEDED", message);
  }
  return Math.max(1, Math.round(fetches / 100));
}

function pageSize(connection, { first, last }, askedFields) {
  const size = first ?? last;
  if (size == null) {
    if (!askedFields.some((name) => ["nodes", "edges", "pageInfo"].includes(name))) return 0;
    const message = `You must provide a \`first\` or \`last\` value to paginate \`${connection}\`.`;
    throw new TypedError("MISSING_PAGINATION_BOUNDARIES", message);
  }
  if (size < 0 || (first != null && last != null)) {
    const message = `\`${connection}\` takes one of \`first\` and \`last\`, and none below zero.`;
    throw new TypedError("INVALID_PAGINATION", message);
  }
  if (size > MAX_PAGE) {
    const message = `Requesting ${size} records on \`${connection}\` exceeds the limit of ${MAX_PAGE}.`;
    throw new TypedError("EXCESSIVE_PAGINATION", message);
  }
  return size;
}

function isIncluded(selection, variables) {
  return (
    getDirectiveValues(GraphQLSkipDirective, selection, variables)?.if !== true &&
    getDirectiveValues(GraphQLIncludeDirective, selection, variables)?.if !== false
  );
}
