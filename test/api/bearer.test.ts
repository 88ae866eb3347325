import express, { type ErrorRequestHandler } from "express";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import type { StorageContext } from "../../src/admin/operation.js";
import { createToken, listTokens, revokeToken } from "../../src/admin/tokens.js";
import { requireToken } from "../../src/api/bearer.js";
import type { HttpError } from "../../src/api/http/errors.js";
import { loggedActions } from "../../src/store/access/admin-actions.js";
import type { Scope } from "../../src/store/access/tokens.js";
import { listenOnLoopback } from "../../src/tools/demo/loopback.js";
import { openTestDatabase } from "../support/database.js";
import { recordingLog } from "../support/recording-log.js";

let context: StorageContext;
let nowMs = Date.parse("2027-02-01T15:00Z");

beforeAll(async () => {
  const database = await openTestDatabase("embedded");
  context = { database, log: recordingLog(), nowMs: () => nowMs } as unknown as StorageContext;
});
afterAll(() => context.database.close());

const make = async (name: string, scope: Scope = "read") =>
  (await createToken(context, { name, scope })).token;

const asText: ErrorRequestHandler = ({ status, code }: HttpError, _, response, _next) =>
  void response.status(status).send(code);

/** One more server on the same database. */
async function replica(scopes: Scope[] = ["read", "write"], requestsAMinute = 100) {
  const app = express()
    .use(requireToken(context, { scopes, requestsAMinute }))
    .get("/", (_, response) => void response.send("in"))
    .use(asText);
  const server = await listenOnLoopback(app);
  onTestFinished(() => server.close());
  return async (token: string, scheme = "Bearer") => {
    const response = await fetch(server.url, { headers: { Authorization: `${scheme} ${token}` } });
    return { said: `${response.status} ${await response.text()}`, headers: response.headers };
  };
}

/** The limits' minute is the real clock's. */
function stopTheClock() {
  vi.useFakeTimers({ toFake: ["Date", "setInterval"] });
  onTestFinished(() => void vi.useRealTimers());
}

test("a token opens only what its scope names, and only its hash is stored", async () => {
  const [api, scim] = [await replica(), await replica(["scim"])];
  const tokens = [await make("r"), await make("w", "write"), await make("s", "scim")];

  const answers = [];
  for (const token of tokens) answers.push([(await api(token)).said, (await scim(token)).said]);

  expect(answers).toEqual([
    ["200 in", "403 wrong_scope"],
    ["200 in", "403 wrong_scope"],
    ["403 wrong_scope", "200 in"],
  ]);
  const rows = await context.database.prisma.apiToken.findMany();
  for (const token of tokens) expect(JSON.stringify(rows)).not.toContain(token.slice(-20));
  expect((await api(`wayleave_${rows[0]!.digest}`)).said).toBe("401 bad_token");
  expect((await api(tokens[0]!, "bearer")).said).toBe("200 in");
  const basic = await api(tokens[0]!, "Basic");
  expect(basic.said).toBe("401 no_token");
  expect(basic.headers.get("WWW-Authenticate")).toBe('Bearer realm="Wayleave"');
});

test("a revoked token is refused at once on every replica, and its name is free again", async () => {
  const replicas = [await replica(), await replica()];
  const old = await make("Data warehouse");
  for (const call of replicas) expect((await call(old)).said).toBe("200 in");
  await expect(make("data WAREHOUSE")).rejects.toThrow("There is already a token named");

  await revokeToken(context, { name: "data warehouse" });
  const renewed = await make("Data warehouse", "write");

  for (const call of replicas) {
    expect((await call(old)).said).toBe("401 bad_token");
    expect((await call(renewed)).said).toBe("200 in");
  }
  const actions = await loggedActions(context.database.prisma, undefined, 3);
  expect(actions.map(({ name, action, detail }) => `${name} ${action} ${detail}`)).toEqual([
    "The command line created_token Data warehouse (write)",
    "The command line revoked_token Data warehouse (read)",
    "The command line created_token Data warehouse (read)",
  ]);
});

test.each(["", " ", "<!channel>", "a\nb", "-x", "x".repeat(51)])("%j is no name", async (name) => {
  await expect(make(name)).rejects.toThrow("A token's name is up to 50 letters");
});

test("a token's last use is written once a minute", async () => {
  const [call, token] = [await replica(), await make("often")];
  const useAfter = async (ms: number) => {
    nowMs += ms;
    await call(token);
    return (await listTokens(context)).find(({ name }) => name === "often")!.lastUsedAt;
  };

  expect([await useAfter(0), await useAfter(59_000), await useAfter(1_000)]).toEqual([
    "2027-02-01T15:00:00.000Z",
    "2027-02-01T15:00:00.000Z",
    "2027-02-01T15:01:00.000Z",
  ]);
});

test("a busy token waits out its minute, and holds up no other", async () => {
  stopTheClock();
  const [call, busy, calm] = [await replica(["read"], 2), await make("busy"), await make("calm")];

  expect((await call(busy)).headers.get("RateLimit-Remaining")).toBe("1");
  await call(busy);
  const third = await call(busy);

  expect([third.said, third.headers.get("Retry-After")]).toEqual(["429 too_many", "60"]);
  expect((await call(calm)).said).toBe("200 in");
  vi.setSystemTime(Date.now() + 60_000);
  expect((await call(busy)).said).toBe("200 in");
});

test("wrong tokens are limited, and never lock out a right one from the same address", async () => {
  stopTheClock();
  const call = await replica();

  for (let tries = 0; tries < 60; tries++) expect((await call("wrong")).said).toBe("401 bad_token");

  expect((await call("wrong")).said).toBe("429 too_many");
  expect((await call(await make("innocent"))).said).toBe("200 in");
});
