// Compiles the Rust core to WebAssembly, to the same bytes on every machine.

import { statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { noticeOf } from "./notices.js";
import { ACTION_CORE, CORE_NOTICES, FULL_CORE } from "./paths.js";
import { BuildError, run } from "./tools.js";

const TARGET = "wasm32-unknown-unknown";

/** A loose ceiling, to catch a heavy dependency that slips into the Action by accident. */
const MAX_ACTION_BYTES = 1_500_000;

/** Builds both wasm files, with their glue, their types and their crates' notices, into target/. */
export function compileCore() {
  // Without wasm-opt, wasm-pack would skip the optimisation and still succeed.
  run("wasm-opt", ["--version"]);

  const crates = linkedCrates();
  const env = { CARGO_ENCODED_RUSTFLAGS: pathRemaps(crates).join("\x1f") };
  const build = ["build", "--mode=no-install", "--target=web", "--release", "--no-pack"];
  /** @type {(folder: string, features: string[]) => void} */
  const compile = (folder, features) =>
    run("wasm-pack", [...build, `--out-dir=${folder}`, "--", "--locked", ...features], env);

  compile(ACTION_CORE.folder, ["--no-default-features"]);
  const { size } = statSync(ACTION_CORE.wasm);
  if (size >= MAX_ACTION_BYTES) {
    throw new BuildError(
      `the Action's wasm is ${size} bytes, and must stay under ${MAX_ACTION_BYTES}`,
    );
  }
  compile(FULL_CORE.folder, []);
  writeFileSync(CORE_NOTICES, JSON.stringify(crates.map(noticeOf)));
}

/**
 * The dependencies whose code can end up in the wasm.
 *
 * @returns {import("./notices.js").Package[]}
 */
function linkedCrates() {
  const tree = ["--edges=normal,no-proc-macro", "--prefix=none", "--format={p}", "--no-dedupe"];
  const linked = run("cargo", ["tree", "--locked", `--target=${TARGET}`, ...tree]).split("\n");
  const metadata = ["--locked", "--format-version=1", `--filter-platform=${TARGET}`];
  /** @type {Record<"name" | "version" | "license" | "manifest_path", string>[]} */
  const packages = JSON.parse(run("cargo", ["metadata", ...metadata])).packages;
  // `cargo tree` adds a path to the line of our own crate, so that one matches nothing.
  return packages
    .filter(({ name, version }) => linked.includes(`${name} v${version}`))
    .map((crate) => ({
      ...crate,
      license: crate.license ?? "as below",
      directory: dirname(crate.manifest_path),
    }));
}

/**
 * Panic messages hold source paths. Those of crates vary with the home directory and the registry
 * mirror, and those of the standard library with whether its sources are installed.
 *
 * @param {import("./notices.js").Package[]} crates
 */
function pathRemaps(crates) {
  const registries = new Set(crates.map(({ directory }) => dirname(directory)));
  const sysroot = run("rustc", ["--print=sysroot"]).trim();
  const commit = run("rustc", ["-vV"]).match(/^commit-hash: (.*)$/m)?.[1];
  return [
    ...Array.from(registries, (registry) => `${registry}=/cargo`),
    `${join(sysroot, "lib/rustlib/src/rust")}=/rustc/${commit}`,
  ].map((remap) => `--remap-path-prefix=${remap}`);
}
