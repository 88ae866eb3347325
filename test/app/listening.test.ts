import { once } from "node:events";
import { connect, type AddressInfo } from "node:net";
import express from "express";
import { expect, test } from "vitest";
import { listen, stopListening } from "../../src/app/http/listening.js";

const REQUEST = "GET / HTTP/1.1\r\nHost: wayleave\r\n\r\n";

test("a proxy that never lets its connection idle cannot keep a stopping server open", async () => {
  // Given a request that is under way
  const waiting: express.Response[] = [];
  const app = express().use((_, response) => void waiting.push(response));
  const server = await listen(app, { port: 0, host: "127.0.0.1" });
  const proxy = connect((server.address() as AddressInfo).port, "127.0.0.1");
  let received = "";
  proxy.on("data", (bytes) => (received += bytes.toString())).write(REQUEST);
  await expect.poll(() => waiting.length).toBe(1);

  // When the server stops, and the next request is already on its way
  const stopped = stopListening(server);
  proxy.write(REQUEST);
  await expect.poll(() => waiting.length).toBe(2);
  for (const response of waiting) response.send("stored");
  await Promise.all([stopped, once(proxy, "close")]);

  // Then both are answered, and the proxy is told to go elsewhere
  expect(received).toMatch(/stored[^]*connection: close[^]*stored$/);
});
