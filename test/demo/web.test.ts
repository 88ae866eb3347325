import { request } from "node:http";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { listenOnLoopback, type LoopbackServer } from "../../src/tools/demo/loopback.js";
import type { Act } from "../../src/tools/demo/protocol.js";
import { demoWeb } from "../../src/tools/demo/web.js";

let server: LoopbackServer;
let acts: Act[];

beforeAll(async () => {
  server = await listenOnLoopback(
    demoWeb({
      isReady: async () => false,
      productUrl: () => "http://127.0.0.1:9",
      signIn: async () => "session=1",
      watch: () => () => {},
      async act(act) {
        acts.push(act);
        return { ok: true, note: null };
      },
    }),
  );
});
beforeEach(() => {
  acts = [];
});
afterAll(() => server.close());

/** Not `fetch`, which will not send a Host header of our choosing. */
function statusOf(
  path: string,
  headers: Record<string, string>,
  body?: string,
): Promise<number | undefined> {
  const options = {
    method: body === undefined ? "GET" : "POST",
    headers: { "content-type": "application/json", ...headers },
  };
  return new Promise((resolve, reject) => {
    request(server.url + path, options, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end(body);
  });
}

const restart = JSON.stringify({ kind: "restart" });

test("the page may act, directly or through a tunnel", async () => {
  await statusOf("/demo/act", { origin: server.url }, restart);
  await statusOf("/demo/act", { host: "localhost:8080", origin: "http://localhost:8080" }, restart);

  expect(acts).toEqual([{ kind: "restart" }, { kind: "restart" }]);
});

test.each<Record<string, string>>([
  { origin: "https://example.com" },
  { origin: "null" },
  { origin: "http://127.0.0.1:1" },
  { host: "example.com" },
  { host: "localhost.example.com", origin: "http://localhost.example.com" },
])("a request with %j can neither act nor read the chats", async (headers) => {
  expect(await statusOf("/demo/act", headers, restart)).toBe(403);
  expect(await statusOf("/demo/state", headers)).toBe(403);
  expect(await statusOf("/demo/console", headers)).toBe(403);
  expect(acts).toEqual([]);
});

test.each([
  ["broken JSON", "{"],
  ["an unknown act", '{"kind":"launch"}'],
  ["an unknown switch", '{"kind":"switch","name":"empty-balance","armed":true}'],
  ["an empty message", '{"kind":"slack.say","email":"ana@example.com","text":" "}'],
])("%s is refused", async (_name, body) => {
  expect(await statusOf("/demo/act", {}, body)).toBe(400);
  expect(acts).toEqual([]);
});

test("a demo that is still starting is alive but not ready", async () => {
  expect(await statusOf("/healthz", {})).toBe(200);
  expect(await statusOf("/readyz", {})).toBe(503);
});

test("a link in a message leads on to the product, wherever it listens now", async () => {
  const response = await fetch(`${server.url}/calendar/7K2Q.ics?key=1`, { redirect: "manual" });

  expect(response.headers.get("location")).toBe("http://127.0.0.1:9/calendar/7K2Q.ics?key=1");
});
