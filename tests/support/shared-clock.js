import { fileURLToPath } from "node:url";

export const VIRTUAL_TIME_PRELOAD = fileURLToPath(new URL("virtual-time.cjs", import.meta.url));

/**
 * Keeps a child that preloads virtual-time.cjs on the fake GitHub's clock. Returns an array that
 * fills with the milliseconds of each wait that the child asks for.
 */
export function shareClock(github, child) {
  const waits = [];
  const moveTo = (time, message) => {
    github.clock.advanceTo(time);
    if (child.connected) child.send({ ...message, now: github.clock.now });
  };
  const expire = ({ headers }) => {
    const deadline = headers["x-virtual-deadline"];
    if (!deadline) {
      github.complaints.push("A request without a time-out would have hung for ever.");
      child.kill("SIGKILL");
      return;
    }
    const [expired, time] = deadline.split(" ").map(Number);
    moveTo(time, { expired });
  };

  child.on("message", ({ milliseconds, until }) => {
    waits.push(milliseconds);
    moveTo(until);
  });
  github.on("hang", expire);
  child.on("close", () => github.off("hang", expire));
  return waits;
}
