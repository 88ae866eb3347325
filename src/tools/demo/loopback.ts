import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";

export type LoopbackServer = { port: number; url: string; close(): Promise<void> };

/** Port 0 takes any free one. */
export async function listenOnLoopback(handle: RequestListener, port = 0): Promise<LoopbackServer> {
  const server = createServer(handle);
  // An idle connection that we closed just as a client reused it would look like an outage.
  server.keepAliveTimeout = 0;
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = server.address();
  const bound = typeof address === "object" && address ? address.port : port;
  return {
    port: bound,
    url: `http://127.0.0.1:${bound}`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
