// Stands in for the undici package in the bundles. It is the same client and the same proxy
// support, made cheaper for a process that sends a handful of requests and exits.
// @ts-nocheck: the modules inside undici have no types.

const { setFlagsFromString } = require("node:v8");

// All that @actions/github and @actions/http-client take from undici. The package's own entry
// point also loads mocks, caches, cookies, WebSocket and EventSource.
exports.fetch = require("undici/lib/web/fetch/index.js").fetch;
exports.ProxyAgent = require("undici/lib/dispatcher/proxy-agent.js");

// A proxy's tunnel is opened by `connect`, a method that the entry point would have added.
const Dispatcher = require("undici/lib/dispatcher/dispatcher.js");
Dispatcher.prototype.connect = require("undici/lib/api/api-connect.js");

// undici's HTTP parser is one huge wasm function. V8 starts to optimise it after a response or
// two, and Node cannot exit until that is done, so we make V8 wait for far more use. This comes
// last because a changed flag voids the code cache of the Node modules loaded afterwards.
setFlagsFromString("--wasm-tiering-budget=1000000000");
