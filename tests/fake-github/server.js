import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";

/**
 * Serves `answer({ method, url, headers, text })` on loopback, failed deliveries included. With
 * `tls`, which is `{ key, cert }`, it serves HTTPS.
 */
export async function listen(answer, tls) {
  const server = tls ? https.createServer(tls) : http.createServer();
  server.on("request", async (incoming, response) => {
    const { method, headers } = incoming;
    const body = await text(incoming).catch(() => null);
    // The client died while it was sending, so GitHub would not have acted.
    if (body === null) return;
    const url = new URL(incoming.url, `${tls ? "https" : "http"}://${headers.host}`);
    deliver(await answer({ method, url, headers, text: body }), response);
  });
  // The clients are short-lived. Closing an idle connection could only race with its reuse.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    port: server.address().port,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, "close");
    },
  };
}

function deliver({ status, headers, payload, delivery }, response) {
  if (delivery === "hang") return;
  if (delivery === "reset") {
    response.destroy();
    return;
  }
  response.writeHead(status, {
    "content-type": "application/json; charset=utf-8",
    "content-length": payload.length,
    ...headers,
  });
  if (delivery === "cut-off") {
    response.write(payload.subarray(0, payload.length >> 1), () => response.socket?.end());
  } else {
    response.end(payload);
  }
}
