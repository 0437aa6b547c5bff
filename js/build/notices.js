// Gathers the licence notices of the third-party code that dist/ holds.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CORE_NOTICES, ROOT } from "./paths.js";

/** @typedef {{ name: string, version: string, license: string, directory: string }} Package */
/** @typedef {{ title: string, text: string }} Notice */

/**
 * @param {Package} source
 * @returns {Notice}
 */
export function noticeOf({ name, version, license, directory }) {
  const files = readdirSync(directory, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
    .map((entry) => entry.name)
    .sort();
  // Where MIT is one of the choices we take it, and the other texts do not apply.
  const chosen = /\bAND\b/.test(license) ? [] : files.filter((file) => /\bMIT\b/i.test(file));
  const texts = (chosen.length > 0 ? chosen : files).map((file) =>
    readFileSync(join(directory, file), "utf8").replaceAll("\r\n", "\n").trim(),
  );
  return { title: `${name} ${version} (${license})`, text: texts.join("\n\n") };
}

/**
 * Writes the notices of the wasm's crates and of every npm package that a bundle draws on.
 *
 * @param {string} outdir
 * @param {import("esbuild").Metafile[]} bundles
 */
export function writeNotices(outdir, bundles) {
  const directories = bundles
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap((file) => file.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  const packages = [...new Set(directories)].map((directory) => npmPackage(join(ROOT, directory)));

  /** @type {Notice[]} */
  const notices = [...JSON.parse(readFileSync(CORE_NOTICES, "utf8")), ...packages.map(noticeOf)];
  const sections = notices.map(({ title, text }) => `${title}\n\n${text}\n`).sort();
  writeFileSync(join(outdir, "licenses.txt"), sections.join(`\n${"-".repeat(80)}\n`));
}

/**
 * @param {string} directory
 * @returns {Package}
 */
function npmPackage(directory) {
  return { ...JSON.parse(readFileSync(join(directory, "package.json"), "utf8")), directory };
}
