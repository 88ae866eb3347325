import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import type { CallRecord, ModelLedger, Trace } from "../../src/language/model/ledger.js";
import { openCipher } from "../../src/store/db/cipher.js";
import { openDatabase, type Database } from "../../src/store/db/database.js";
import { modelLedger } from "../../src/store/spending/model-ledger.js";
import { DAY_MS, HOUR_MS } from "../../src/travel/dates.js";
import {
  DATABASE_KINDS,
  newPostgresUrl,
  openTestDatabase,
  POSTGRES_MISSING,
} from "../support/database.js";

const NOW_MS = Date.parse("2027-03-01T10:30Z");
const cipher = openCipher("ab".repeat(32));
const LIMITS = { trip: 100, hour: 200, day: 300, person_hour: 200, person_day: 300 };
const CALL: CallRecord = {
  atMs: NOW_MS,
  task: "read",
  model: "small",
  modelVersion: "small-1",
  promptVersion: "read.v1",
  sent: true,
  fallback: null,
  inputTokens: 9,
  outputTokens: 1,
  microUsd: 10,
  durationMs: 40,
};
const TRACE: Trace = {
  version: 1,
  input: "to Dehradun \u0000\ud800",
  output: "{}",
  problem: null,
  timeZone: "UTC",
  writtenAtMs: NOW_MS,
};

describe.each(DATABASE_KINDS)("on the %s database", (kind) => {
  let database: Database;
  let ledger: ModelLedger;
  beforeAll(async () => {
    database = await openTestDatabase(kind);
    ledger = modelLedger(database, cipher);
  });
  afterAll(() => database.close());
  beforeEach(async () => {
    await database.prisma.modelCall.deleteMany();
    await database.prisma.modelSpend.deleteMany();
  });

  const reserve = (tripId: string, microUsd: number, atMs = NOW_MS) =>
    ledger.reserve({ tripId, personId: `owner of ${tripId}`, atMs, microUsd }, LIMITS);
  const keep = (tripId: string, personId: string, days = 30) =>
    ledger.settle(CALL, null, {
      scope: { tripId, personId },
      trace: TRACE,
      untilMs: NOW_MS + days * DAY_MS,
    });

  test("each budget refuses in its turn, and a refusal takes nothing", async () => {
    expect(await reserve("a", 100)).toEqual({ kind: "reserved", fullness: 1 });
    expect(await reserve("a", 1)).toEqual({ kind: "over", period: "trip" });
    expect((await reserve("b", 100)).kind).toBe("reserved");
    expect(await reserve("c", 1)).toEqual({ kind: "over", period: "hour" });
    expect((await reserve("c", 100, NOW_MS + HOUR_MS)).kind).toBe("reserved");
    expect(await reserve("d", 1, NOW_MS + HOUR_MS)).toEqual({ kind: "over", period: "day" });
    expect(await reserve("d", 30, NOW_MS + DAY_MS)).toEqual({ kind: "reserved", fullness: 0.3 });
    expect(await reserve("a", 1, NOW_MS + DAY_MS)).toEqual({ kind: "over", period: "trip" });
  });

  test("the real cost replaces the estimate, in the hour in which it was reserved", async () => {
    await reserve("a", 100);
    await ledger.settle(
      { ...CALL, atMs: NOW_MS + HOUR_MS },
      { tripId: "a", atMs: NOW_MS, microUsd: 100 },
      null,
    );
    expect(await ledger.spent(NOW_MS)).toEqual({ hourMicroUsd: 10, dayMicroUsd: 10 });
    expect((await reserve("a", 90)).kind).toBe("reserved");
  });

  test("a trace is unreadable in the table, and comes back whole", async () => {
    await keep("a", "ana");
    const { trace } = await database.prisma.modelCall.findFirstOrThrow();
    expect(Buffer.from(trace ?? []).includes("Dehradun")).toBe(false);
    expect(await ledger.traces(NOW_MS, 10)).toMatchObject([
      { trace: TRACE, modelVersion: "small-1", microUsd: 10 },
    ]);
  });

  test("erasing a person or a trip takes their text and ids, and keeps the counts", async () => {
    await Promise.all([keep("a", "ana"), keep("b", "ana"), keep("c", "bo"), keep("d", "cy")]);
    expect(await ledger.erase({ personId: "ana" })).toBe(2);
    expect(await ledger.erase({ tripId: "c" })).toBe(1);
    expect(await ledger.traces(0, 10)).toHaveLength(1);
    expect(await database.prisma.modelCall.count({ where: { personId: { not: null } } })).toBe(1);
    expect(await ledger.usage(0)).toMatchObject([{ count: 4, microUsd: 40, inputTokens: 36 }]);
  });

  test("a trace ends on its own date, or sooner if retention is lowered", async () => {
    await Promise.all([keep("a", "ana", 1), keep("b", "bo", 30)]);
    await ledger.sweep(NOW_MS + 2 * DAY_MS, null);
    expect(await ledger.traces(0, 10)).toHaveLength(1);
    await ledger.sweep(NOW_MS + 2 * DAY_MS, 1);
    expect(await database.prisma.modelCall.count({ where: { trace: { not: null } } })).toBe(0);
  });

  test("a person who has spent their share leaves the rest for others", async () => {
    const limits = { ...LIMITS, person_hour: 40, person_day: 60 };
    let trips = 0;
    const spend = (personId: string, microUsd: number, atMs = NOW_MS) =>
      ledger.reserve({ tripId: `trip ${++trips}`, personId, atMs, microUsd }, limits);
    await spend("ana", 40);

    expect(await spend("ana", 1)).toEqual({ kind: "over", period: "person_hour" });
    expect((await spend("bo", 40)).kind).toBe("reserved");
    expect(await spend("ana", 21, NOW_MS + HOUR_MS)).toEqual({
      kind: "over",
      period: "person_day",
    });
  });

  test("nothing is kept for ever", async () => {
    await Promise.all([keep("a", "ana"), reserve("a", 1)]);
    await ledger.sweep(NOW_MS + 401 * DAY_MS, null);
    expect([
      await database.prisma.modelCall.count(),
      await database.prisma.modelSpend.count(),
    ]).toEqual([0, 0]);
  });
});

test("three replicas racing for one budget take all of it and no more", async ({ skip }) => {
  skip(POSTGRES_MISSING !== null, POSTGRES_MISSING ?? "");
  const url = await newPostgresUrl();
  const replicas = await Promise.all([1, 2, 3].map(() => openDatabase({ url })));
  for (const replica of replicas) onTestFinished(() => replica.close());
  const ledgers = replicas.map((each) => modelLedger(each, cipher));

  // Eight trips could take 30 each, but the hour holds only 200. Settling races with them.
  const budgets = { ...LIMITS, trip: 30 };
  const attempts = ledgers.flatMap((ledger) =>
    Array.from({ length: 32 }, async (_, i) => {
      const reservation = { tripId: `trip-${i % 8}`, personId: "ana", atMs: NOW_MS, microUsd: 10 };
      if ((await ledger.reserve(reservation, budgets)).kind === "over") return [];
      await ledger.settle(CALL, reservation, null);
      return [reservation.tripId];
    }),
  );
  const granted = (await Promise.all(attempts)).flat();

  expect(granted).toHaveLength(20);
  for (const tripId of granted)
    expect(granted.filter((each) => each === tripId).length).toBeLessThanOrEqual(3);
  expect(await ledgers[0]?.spent(NOW_MS)).toEqual({ hourMicroUsd: 200, dayMicroUsd: 200 });
});
