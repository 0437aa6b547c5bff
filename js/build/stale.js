// Tells how the committed dist/ differs from a fresh build.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

/**
 * @param {string} committed
 * @param {string} fresh
 * @returns {string[]} one line for each file that is missing, extra or different
 */
export function staleFiles(committed, fresh) {
  const [actual, expected] = [filesUnder(committed), filesUnder(fresh)];
  const names = [...new Set([...actual.keys(), ...expected.keys()])].sort();
  return names.flatMap((name) => {
    const [has, wants] = [actual.get(name), expected.get(name)];
    if (!has) return `missing: ${name}`;
    if (!wants) return `extra: ${name}`;
    return has.equals(wants) ? [] : `different: ${name}`;
  });
}

/**
 * @param {string} directory
 * @returns {Map<string, Buffer>} contents by relative path
 */
function filesUnder(directory) {
  if (!existsSync(directory)) return new Map();
  return new Map(
    readdirSync(directory, { encoding: "utf8", recursive: true })
      .filter((name) => statSync(join(directory, name)).isFile())
      .map((name) => [name, readFileSync(join(directory, name))]),
  );
}
