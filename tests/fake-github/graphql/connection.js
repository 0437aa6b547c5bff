import { invalidCursor, notModelled } from "./errors.js";

/** A GraphQL connection over one page of a list. */
export function connection({ items, total, hasNext, hasPrevious, cursorOf }, toNode) {
  const cursorAt = (index) => (items.length > 0 ? cursorOf(items.at(index)) : null);
  return {
    totalCount: total,
    nodes: () => items.map(toNode),
    edges: () => items.map((item) => ({ cursor: cursorOf(item), node: toNode(item) })),
    pageInfo: () => ({
      hasNextPage: hasNext,
      hasPreviousPage: hasPrevious,
      startCursor: cursorAt(0),
      endCursor: cursorAt(-1),
    }),
  };
}

/** A connection over a short array, whose cursors are positions. */
export function arrayConnection(all, { first, last, after, before }, toNode = (node) => node) {
  let start = after == null ? 0 : positionOf(after);
  let end = before == null ? all.length : positionOf(before) - 1;
  if (first != null) end = Math.min(end, start + first);
  if (last != null) start = Math.max(start, end - last);
  const page = {
    items: all.slice(start, end),
    total: all.length,
    hasNext: end < all.length,
    hasPrevious: start > 0,
    cursorOf: (item) => btoa(`position:${all.indexOf(item) + 1}`),
  };
  return connection(page, toNode);
}

/** Throws unless every one of these arguments was left out. */
export function refuseArguments(unsupported) {
  const given = Object.keys(unsupported).find((name) => unsupported[name] != null);
  if (given) throw notModelled(`the argument \`${given}\` here`);
}

function positionOf(cursor) {
  const match = /^position:(\d+)$/.exec(Buffer.from(cursor, "base64").toString());
  if (!match) throw invalidCursor(cursor);
  return Number(match[1]);
}
