import { stateOf } from "./item.js";

export class BadCursor extends Error {}

/**
 * GitHub's lists of issues and pull requests, with their lag and their omissions.
 *
 * A query is `{ kind, states, anyLabel, everyLabel, orderBy, descending }`. `kind` is `"issues"`,
 * `"pulls"` or `"both"`; `orderBy` is `"createdAt"` or `"updatedAt"`; filters may be left out.
 */
export class Lists {
  #indexes = new Map();
  #github;

  constructor(github) {
    this.#github = github;
  }

  /** Up to `size` items, from a cursor or else from an offset. `where` is a filter with no index. */
  page(query, { size, after, offset = 0, where }) {
    const { faults } = this.#github;
    let items = this.#sorted(query);
    if (where) items = items.filter(where);
    if (faults.omit) items = items.filter((item) => !faults.omit(item, query));

    const start = after == null ? offset : countThrough(items, query, decode(after, query));
    const end = faults.emptyPage?.(query) ? start : Math.min(start + size, items.length);
    const page = [];
    for (let rank = start; rank < end; rank++) {
      page.push(items[query.descending ? items.length - 1 - rank : rank]);
    }
    return {
      items: page,
      total: items.length,
      hasNext: page.length > 0 && end < items.length,
      cursorOf: (item) => encode(item, query),
    };
  }

  #sorted(query) {
    const { repository, clock, faults } = this.#github;
    const isFiltered = Boolean(query.anyLabel ?? query.everyLabel);
    const lag = Math.max(faults.listLag, isFiltered ? faults.filteredListLag : 0);
    const key = JSON.stringify([{ ...query, descending: undefined }, lag]);
    if (!this.#indexes.has(key)) this.#indexes.set(key, new Index(query, repository.initialItems));
    return this.#indexes.get(key).asOf(clock.now - lag, repository.changes);
  }
}

/** The items that match one query, kept in ascending order so that a page never costs a sort. */
class Index {
  #query;
  #items;
  #changesSeen = 0;

  constructor(query, initialItems) {
    this.#query = query;
    this.#items = initialItems
      .filter((item) => matches(item, query))
      .sort((a, b) => compare(a, b, query));
  }

  asOf(time, changes) {
    while (changes[this.#changesSeen]?.at <= time) {
      const { before, after } = changes[this.#changesSeen++];
      if (before && matches(before, this.#query)) this.#items.splice(this.#rankOf(before), 1);
      if (after && matches(after, this.#query)) this.#items.splice(this.#rankOf(after), 0, after);
    }
    return this.#items;
  }

  #rankOf(item) {
    return partitionPoint(this.#items, (other) => compare(other, item, this.#query) < 0);
  }
}

function matches(item, { kind, states, anyLabel, everyLabel }) {
  const carries = (label) => item.labels.includes(label);
  return (
    (kind === "both" || item.isPull === (kind === "pulls")) &&
    (states?.includes(stateOf(item)) ?? true) &&
    (anyLabel?.some(carries) ?? true) &&
    (everyLabel?.every(carries) ?? true)
  );
}

function compare(a, b, { orderBy }) {
  if (a[orderBy] === b[orderBy]) return a.number - b.number;
  return a[orderBy] < b[orderBy] ? -1 : 1;
}

/** How many items a walk has passed when it stands on `position`. */
function countThrough(items, query, position) {
  return query.descending
    ? items.length - partitionPoint(items, (item) => compare(item, position, query) < 0)
    : partitionPoint(items, (item) => compare(item, position, query) <= 0);
}

function partitionPoint(items, isBefore) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

// A cursor holds a sort key, not an offset: an item that moves during a walk shifts no other.
function encode(item, { orderBy }) {
  return btoa(`cursor:${orderBy},${item[orderBy]},${item.number}`);
}

function decode(cursor, { orderBy }) {
  const [kind, time, number] = Buffer.from(cursor, "base64").toString().split(",");
  if (kind !== `cursor:${orderBy}` || !/^\d+$/.test(number)) throw new BadCursor(cursor);
  return { [orderBy]: time, number: Number(number) };
}
