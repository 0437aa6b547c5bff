import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { pipeline } from "node:stream";

/** An HTTP proxy on loopback that records each tunnel asked for, and leads them all to the fake. */
export async function startProxy(t, github) {
  const tunnels = [];
  const server = createServer().on("connect", (request, client) => {
    tunnels.push(request.url);
    client.write("HTTP/1.1 200 Connection Established\r\n\r\n");
    pipeline(client, connect(github.port, "127.0.0.1"), client, () => client.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, tunnels };
}
