// Preloaded into the Action's process, so that it shares the fake GitHub's clock and never sleeps.
// The other end of the channel is `shareClock` in shared-clock.js.

const { AsyncLocalStorage } = require("node:async_hooks");
const diagnostics = require("node:diagnostics_channel");
const { syncBuiltinESMExports } = require("node:module");
const timers = require("node:timers/promises");

let now = Number(process.env.VIRTUAL_NOW);
const sleepers = [];
const deadlines = [];
const currentDeadline = new AsyncLocalStorage();

Date.now = () => now + Number(process.env.VIRTUAL_SKEW ?? 0);

// The wait ends once the fake's clock has moved too, so that the next request finds it moved.
timers.setTimeout = (milliseconds, value) =>
  new Promise((resolve) => {
    sleepers.push(() => resolve(value));
    process.channel.ref();
    process.send({ milliseconds, until: now + milliseconds });
  });
syncBuiltinESMExports();

// A request times out only when the fake hangs it, however slow the machine is. Each request
// carries its deadline in a header, so that the requests beside it are left alone.
AbortSignal.timeout = (milliseconds) => {
  const controller = new AbortController();
  currentDeadline.enterWith(`${deadlines.push(controller) - 1} ${now + milliseconds}`);
  return controller.signal;
};
diagnostics.subscribe("undici:request:create", ({ request }) => {
  const deadline = currentDeadline.getStore();
  if (deadline) request.addHeader("x-virtual-deadline", deadline);
});

process.on("message", (message) => {
  now = message.now;
  if (message.expired === undefined) sleepers.shift()();
  else
    deadlines[message.expired].abort(new DOMException("The operation timed out", "TimeoutError"));
  if (sleepers.length === 0) process.channel.unref();
});
process.channel.unref();
