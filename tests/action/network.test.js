// Where the requests go.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertGreen,
  assertOutputs,
  assertRefuses,
  markedIssue,
  parent,
  repositoryWith,
  runAction,
  selfSignedCertificate,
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

/**
 * The client never proxies an address that it knows for loopback. This is the fake's own address in
 * a spelling that it does not know, in capitals because it takes `:ffff` for a placeholder.
 */
const LOOPBACK = "::FFFF:7F00:1";

function proxiedAddress(github) {
  return github.apiUrl.replace("127.0.0.1", `[${LOOPBACK}]`);
}

test("requests go through the runner's proxy", async (t) => {
  const github = await repositoryWith(t, PENDING);
  const proxy = await startProxy(t, github);
  const env = { http_proxy: proxy.url, GITHUB_API_URL: proxiedAddress(github) };

  const run = await runAction(github, { env: { ...env, GITHUB_GRAPHQL_URL: undefined } });

  assertGreen(run);
  assertOutputs(run, { labelled: [8], spawned: [10] });
  assert.deepEqual(new Set(proxy.tunnels), new Set([new URL(env.GITHUB_API_URL).host]));
});

test("GitHub is reached over TLS", async (t) => {
  const tls = selfSignedCertificate(t);
  const github = await repositoryWith(t, PENDING, { tls });

  const run = await runAction(github, { env: { NODE_EXTRA_CA_CERTS: tls.file } });

  assertGreen(run);
  assertOutputs(run, { labelled: [8], spawned: [10] });
});

test("TLS goes through the runner's proxy in a tunnel", async (t) => {
  const tls = selfSignedCertificate(t, LOOPBACK);
  const github = await repositoryWith(t, PENDING, { tls });
  const proxy = await startProxy(t, github);
  const env = {
    NODE_EXTRA_CA_CERTS: tls.file,
    https_proxy: proxy.url,
    GITHUB_API_URL: proxiedAddress(github),
    GITHUB_GRAPHQL_URL: undefined,
  };

  const run = await runAction(github, { env });

  assertGreen(run);
  assertOutputs(run, { labelled: [8], spawned: [10] });
  assert.deepEqual(new Set(proxy.tunnels), new Set([new URL(env.GITHUB_API_URL).host]));
});

test("a server whose certificate is not trusted is never sent the token", async (t) => {
  const github = await repositoryWith(t, PENDING, { tls: selfSignedCertificate(t) });

  const run = await runAction(github);

  assertRefuses(run, "request-failed", "certificate");
  assert.deepEqual(run.requests, []);
});
