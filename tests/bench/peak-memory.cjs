// Preloaded into each measured process: reports its peak resident bytes on descriptor 3.

const { readFileSync, writeSync } = require("node:fs");

process.on("exit", () => {
  // On Linux, maxRSS starts from the size of the parent, which here holds a whole repository.
  const kibibytes =
    process.platform === "linux"
      ? readFileSync("/proc/self/status", "utf8").match(/VmHWM:\s*(\d+)/)[1]
      : process.resourceUsage().maxRSS;
  writeSync(3, String(kibibytes * 1024));
});
