// The package as a user gets it: installed in an empty folder, with no Rust on the path.

import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT } from "../support/index.js";
import { execute, scratchFolder } from "./command.js";
import { codeBlocks } from "./manual.js";

const TYPED_USE = `
import { plan, type Report } from "ace-growth";
const report: Report = plan({ issues: [] }, { inputs: { "full-scan": true } });
plan(plan({}, { next: true }).next);
// @ts-expect-error: it was not asked for
plan({}).next;
export const credit: number | undefined = report.ledger?.after.credit;
// @ts-expect-error: no such input
plan("{}", { inputs: { fullscan: "true" } });
`;

/** Runs commands with Node and npm, and with no folder on the path that has Rust in it. */
async function shellWithoutRust(folder) {
  const bin = join(folder, "bin");
  mkdirSync(bin);
  symlinkSync(process.execPath, join(bin, "node"));
  const npm = await execute("sh", ["-c", "command -v npm"]);
  symlinkSync(realpathSync(npm.stdout.trim()), join(bin, "npm"));
  const rustless = process.env.PATH.split(delimiter).filter((it) => !existsSync(join(it, "cargo")));
  const env = {
    PATH: [bin, ...rustless].join(delimiter),
    HOME: folder,
    npm_config_offline: "true",
  };
  return async (cwd, command) => {
    const { stdout, stderr, exitCode } = await execute("sh", ["-c", command], { cwd, env });
    assert.equal(exitCode, 0, `${command}\n${stdout}${stderr}`);
    return stdout.trim();
  };
}

const SOURCES = {
  async "npm pack"(run, folder) {
    return join(folder, await run(ROOT, `npm pack --silent --pack-destination '${folder}'`));
  },
  async "a git URL"(run, folder) {
    const clone = join(folder, "clone");
    for (const part of ["package.json", "package-lock.json", ".gitignore", "dist"]) {
      cpSync(join(ROOT, part), join(clone, part), { recursive: true });
    }
    const identity = "-c user.name=test -c user.email=test@example.com";
    await run(clone, `git init -q && git add . && git ${identity} commit -qm package`);
    return `git+${pathToFileURL(clone)}`;
  },
};

for (const [name, source] of Object.entries(SOURCES)) {
  test(`installed from ${name}, the command, the import and its types work`, async (t) => {
    const folder = scratchFolder(t);
    const run = await shellWithoutRust(folder);
    const project = join(folder, "project");
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), '{ "type": "module" }');
    writeFileSync(join(project, "ace.test.js"), codeBlocks("docs/fixtures.md", "js")[0]);
    writeFileSync(join(project, "typed.ts"), TYPED_USE);

    await run(project, `npm install '${await source(run, folder)}'`);

    assert.match(await run(project, "npm exec -- ace-growth demo"), /0 seeds lost/);
    assert.match(await run(project, "npm exec -- ace-growth --version"), /^\d+\.\d+\.\d+$/);
    assert.match(await run(project, "node --test --test-reporter=tap"), /# pass 1\n# fail 0/);
    const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
    await run(project, `node '${tsc}' --strict --noEmit --module nodenext --lib es2023 typed.ts`);
  });
}
