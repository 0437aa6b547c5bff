// The manual is run and checked like code.

import assert from "node:assert/strict";
import { existsSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { parse } from "yaml";
import { parent, ROOT, readManifest, repositoryWith } from "../support/index.js";
import { workflow } from "../workflow/documented-workflow.js";
import { needs } from "../workflow/tools.js";
import { descriptions, execute, planned, scratchFolder, variablesFor } from "./command.js";
import { codeBlocks, PAGES, tableUnder, textOf } from "./manual.js";

const COMMANDS = PAGES.flatMap((page) => codeBlocks(page, "sh"))
  .flatMap((block) => block.trim().split("\n"))
  .map((line) => line.replace(/ +# .*/, ""));

test("the reference lists the inputs of action.yml, with their defaults", () => {
  const documented = tableUnder("docs/reference.md", "Inputs").map((row) => row.slice(0, 2));
  const declared = Object.entries(readManifest().inputs).map(([name, input]) => [
    `\`${name}\``,
    input.default === "" ? "empty" : `\`${input.default}\``,
  ]);
  assert.deepEqual(documented, declared);
});

test("the reference lists the outputs of action.yml", () => {
  const documented = tableUnder("docs/reference.md", "Outputs").map(([name]) => name);
  assert.deepEqual(
    documented,
    Object.keys(readManifest().outputs).map((name) => `\`${name}\``),
  );
});

test("the README's workflow is the one to copy", () => {
  assert.deepEqual(parse(codeBlocks("README.md", "yaml")[0]), workflow);
});

test("the manual's fixture plans what the manual says", async () => {
  const report = await planned(["-"], { input: codeBlocks("docs/fixtures.md", "json")[0] });
  assert.equal(descriptions(report).at(-1), "create a Growth Seed for #12");
});

test("every command that plans or lists runs as shown", needs("gh"), async (t) => {
  const github = await repositoryWith(t, [parent(2)]);
  const cwd = scratchFolder(t);
  for (const part of ["dist", "docs", "tests"]) symlinkSync(join(ROOT, part), join(cwd, part));
  // The playground never ends, and has tests of its own.
  const shown = COMMANDS.filter((line) => /^(node dist\/cli.js (?!playground)|gh api )/.test(line));
  assert.ok(shown.length >= 5);

  for (const line of shown) {
    const command = line
      .replace("'repos/", `'${github.apiUrl}/repos/`)
      .replace("OWNER/NAME", "example/project");
    const { stderr, exitCode } = await execute("bash", ["-o", "pipefail", "-c", command], {
      cwd,
      env: variablesFor(github, cwd),
    });
    assert.equal(exitCode, 0, `${line}\n${stderr}`);
  }
});

test("every npm script that is shown exists", () => {
  const { scripts } = JSON.parse(textOf("package.json"));
  const shown = COMMANDS.flatMap((line) => line.match(/^npm run (\S+)/)?.[1] ?? []);

  assert.ok(shown.length > 0);
  assert.deepEqual(
    shown.filter((name) => !(name in scripts)),
    [],
  );
});

test("every link within the manual leads to its file and heading", () => {
  const slug = (heading) =>
    heading
      .toLowerCase()
      .replace(/^#+ |[^\w -]/g, "")
      .replaceAll(" ", "-");
  for (const page of PAGES) {
    for (const [link, file, anchor] of textOf(page).matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)) {
      const target = file ? join(dirname(page), file) : page;
      assert.ok(existsSync(join(ROOT, target)), `${page}: ${link}`);
      const isThere =
        !anchor ||
        textOf(target)
          .match(/^#+ .*/gm)
          .map(slug)
          .includes(anchor);
      assert.ok(isThere, `${page}: ${link}`);
    }
  }
});
