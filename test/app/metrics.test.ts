import { readFileSync } from "node:fs";
import express from "express";
import { expect, onTestFinished, test } from "vitest";
import { openMetrics } from "../../src/app/http/metrics.js";
import { listenOnLoopback } from "../../src/tools/demo/loopback.js";
import { modelLedger } from "../../src/store/spending/model-ledger.js";
import { ask, book, FLIGHT, requestException } from "../support/journeys.js";
import { useOffice } from "../support/office.js";

const TOKEN = "a-token-for-prometheus";
const office = useOffice({
  env: () => ({ WAYLEAVE_METRICS_TOKEN: TOKEN, WAYLEAVE_REQUESTS_A_MINUTE: "8" }),
});

const get = (url: string, token = TOKEN) =>
  fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${token}` } });
const serverUrl = async () =>
  new URL((await office.open("https://travel.example.com/healthz")).url).origin;

async function serve(...given: Parameters<typeof openMetrics>) {
  const server = await listenOnLoopback(express().use(openMetrics(...given).router));
  onTestFinished(() => server.close());
  return server.url;
}

test("metrics are closed until a token is set, and then need it", async () => {
  expect((await get(await serve(office.context, null))).status).toBe(404);
  expect((await fetch(`${await serverUrl()}/metrics`)).status).toBe(401);
  expect((await get(await serverUrl(), "another")).status).toBe(401);
});

test("they show what happened, and name nobody", async () => {
  // Given a corrected request, a waiting approval, an order of unknown fate and two model calls
  const { ana, max } = await office.team();
  await ask(max, FLIGHT);
  await max.say("no wait, make that Seattle");
  await max.waitFor(/Seattle[^]*within policy/);
  await max.say("hello", { signature: "wrong" });
  await requestException(ana);
  await office.settled();
  await office.sandboxFails("late-order");
  await book(await office.hire("Bea Lind"));
  for (let minute = 0; minute < 12; minute++) await office.skip(120_000);
  const { database, cipher } = office.context;
  for (const fallback of [null, "timeout"] as const) {
    const call = {
      atMs: office.nowMs(),
      task: "read",
      model: "small",
      modelVersion: null,
      promptVersion: "1",
      sent: true,
    } as const;
    const cost = { inputTokens: 1, outputTokens: 1, microUsd: 2500, durationMs: 1 };
    await modelLedger(database, cipher).settle({ ...call, ...cost, fallback }, null, null);
  }

  const text = await (await get(await serverUrl())).text();

  expect(text.split("\n")).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^wayleave_acknowledgement_seconds_count\{platform="slack"\} [1-9]/),
      'wayleave_unacknowledged_total{platform="teams",status="401"} 1',
      'wayleave_supplier_errors_total{supplier="sandbox",error="unknown"} 1',
      'wayleave_supplier_errors_total{supplier="sandbox",error="account"} 0',
      "wayleave_database_up 1",
      "wayleave_approvals_waiting 1",
      "wayleave_trips_needing_attention 1",
      'wayleave_model_spend_usd{period="hour"} 0.005',
      "wayleave_model_calls 2",
      'wayleave_model_fallbacks{reason="timeout"} 1',
      'wayleave_readings{reader="rules"} 4',
      'wayleave_readings_corrected{reader="rules"} 1',
    ]),
  );
  expect(text).not.toMatch(/example\.com|WL-|Silva/);
  const manual = ["docs/operations.md", "examples/alerts.yaml"]
    .map((file) => readFileSync(new URL(`../../${file}`, import.meta.url), "utf8"))
    .map(
      (page) =>
        new Set(
          page.match(/wayleave_[a-z_]+/g)?.map((name) => name.replace(/_(bucket|count)$/, "")),
        ),
    );
  const served = new Set(text.match(/(?<=# TYPE )\w+/g));
  expect(manual[0]).toEqual(served);
  expect([...served]).toEqual(expect.arrayContaining([...manual[1]!]));
});

test("a job that no worker can take shows as queue age", async () => {
  const { db, database } = office.engine;
  const id = office.engine.newId();
  await database.prisma.$transaction(async (tx) => {
    await office.context.queue.add(tx, [{ id, queue: "timer", data: { kind: "leavers" } }]);
    await tx.$executeRaw`UPDATE pgboss.job SET blocked = true, start_after = now() - interval '90 seconds' WHERE id = ${id}::uuid`;
  });

  const text = await (await get(await serverUrl())).text();
  await db.$executeRaw`DELETE FROM pgboss.job WHERE id = ${id}::uuid`;

  expect(Number(/queue_age_seconds\{queue="timer"\} (.*)/.exec(text)?.[1])).toBeGreaterThanOrEqual(
    90,
  );
});

test("while the database is away, they say so and show no stale figure", async () => {
  const database = { ...office.context.database, ping: async () => false };

  const text = await (await get(await serve({ ...office.context, database }, TOKEN))).text();

  expect(text).toContain("wayleave_database_up 0");
  expect(text).not.toContain("wayleave_approvals_waiting");
});

test.each(["slack", "teams"] as const)(
  "a flood from one person in %s is refused once, and delays nobody else",
  async (on) => {
    const [ana, bea] = [
      await office.hire("Ana Silva", { on }),
      await office.hire("Bea Lind", { on }),
    ];
    const options = await ask(ana, FLIGHT);
    const count = (pattern: RegExp) =>
      ana.messages().filter(({ text }) => pattern.test(text)).length;

    const first = await ana.say("thanks");
    for (let sent = 0; sent < 3; sent++) await first.redeliver();
    for (let sent = 0; sent < 10; sent++) expect((await ana.say("thanks")).status).toBe(200);
    await office.settled();
    expect([count(/You're welcome/), count(/Wait a minute/)]).toEqual([7, 1]);
    expect((await ana.click(/^Book/, { on: options })).note).toMatch(/Wait a minute/);
    await ask(bea, FLIGHT);

    await office.skip(60_000);
    await ana.click(/^Book/, { on: options });
    await ana.waitFor(/Check this, then confirm/);
  },
);
