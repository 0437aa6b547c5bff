// Reads what the Action wrote in the way that the runner does.

const COMMAND = /^\s*::(?<name>[\w-]+)(?: .*?)?::(?<text>.*)$/;
const LEGACY_COMMAND = /##\[(?<name>[\w-]+)[^\]]*\](?<text>.*)$/;
const ESCAPES = { "%0A": "\n", "%0D": "\r", "%25": "%" };

/** `{ commands, log }`: each `{ name, text }` that the runner would obey, and what it would show. */
export function readLog(output) {
  const commands = [];
  const shown = [];
  for (const line of output.split(/\r\n|\r|\n/)) {
    const command = (COMMAND.exec(line) ?? LEGACY_COMMAND.exec(line))?.groups;
    const text = command?.text.replace(/%0A|%0D|%25/g, (escaped) => ESCAPES[escaped]) ?? line;
    if (command) commands.push({ name: command.name, text });
    if (command?.name !== "add-mask") shown.push(text);
  }
  return { commands, log: shown.join("\n") };
}

/** The `GITHUB_OUTPUT` file as an object of strings. */
export function readOutputs(file) {
  const entries = file.matchAll(/^([\w-]+)(?:=(.*)|<<(.+)\r?\n([\s\S]*?)\r?\n\3)$/gm);
  return Object.fromEntries([...entries].map(([, name, line, , block]) => [name, line ?? block]));
}
