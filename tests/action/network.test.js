// Where the requests go.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertGreen,
  assertOutputs,
  markedIssue,
  parent,
  repositoryWith,
  runAction,
  startProxy,
} from "../support/index.js";

const PENDING = [parent(7), markedIssue({ number: 8 })];

test("GitHub Enterprise Server is reached under /api/v3 and /api/graphql", async (t) => {
  const github = await repositoryWith(t, PENDING, { enterprise: true });

  const run = await runAction(github);

  assertGreen(run);
  assertOutputs(run, { labelled: [8], spawned: [10] });
  for (const { path } of run.requests) assert.match(path, /^\/api\/(v3\/repos\/|graphql$)/);
});

test("requests go through the runner's proxy", async (t) => {
  const github = await repositoryWith(t, PENDING);
  const proxy = await startProxy(t, github);
  // The client never proxies an address that it knows for loopback. This is the fake's own
  // address in a spelling that it does not know, in capitals because it takes `:ffff` for a
  // placeholder.
  const address = `http://[::FFFF:7F00:1]:${github.port}`;
  const env = { http_proxy: proxy.url, GITHUB_API_URL: address };

  const run = await runAction(github, { env: { ...env, GITHUB_GRAPHQL_URL: undefined } });

  assertGreen(run);
  assertOutputs(run, { labelled: [8], spawned: [10] });
  assert.deepEqual(new Set(proxy.tunnels), new Set([new URL(address).host]));
});
