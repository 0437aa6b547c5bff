// Compiles the Rust core to WebAssembly, to the same bytes on every machine.

import { statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { noticeOf } from "./notices.js";
import { CORE, CORE_NOTICES, CORE_WASM } from "./paths.js";
import { BuildError, run } from "./tools.js";

const TARGET = "wasm32-unknown-unknown";
const MAX_WASM_BYTES = 1_500_000;

/** Builds the wasm, its glue, its types and its crates' notices into target/wasm/. */
export function compileCore() {
  // Without wasm-opt, wasm-pack would skip the optimisation and still succeed.
  run("wasm-opt", ["--version"]);

  const crates = linkedCrates();
  const options = ["--mode=no-install", "--target=web", "--release", "--no-pack"];
  run("wasm-pack", ["build", ...options, `--out-dir=${CORE}`, "--", "--locked"], {
    CARGO_ENCODED_RUSTFLAGS: pathRemaps(crates).join("\x1f"),
  });
  writeFileSync(CORE_NOTICES, JSON.stringify(crates.map(noticeOf)));

  const { size } = statSync(CORE_WASM);
  if (size >= MAX_WASM_BYTES) {
    throw new BuildError(`the wasm is ${size} bytes, and must stay under ${MAX_WASM_BYTES}`);
  }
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
    .map((crate) => ({ ...crate, directory: dirname(crate.manifest_path) }));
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
