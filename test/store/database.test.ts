import { mkdirSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { vacuumIfDue } from "../../src/store/db/embedded/database.js";
import { allowPauses, type Database, openDatabase } from "../../src/store/db/database.js";
import { temporaryFolder } from "../support/cli.js";
import {
  DATABASE_KINDS,
  POSTGRES_MISSING,
  openTestDatabase,
  startPostgres,
} from "../support/database.js";

describe.each(DATABASE_KINDS)("the %s database", (kind) => {
  let database: Database;
  beforeAll(async () => {
    database = await openTestDatabase(kind);
  });
  afterAll(() => database.close());

  const has = async (key: string) => (await database.prisma.memo.count({ where: { key } })) > 0;

  test("audit records can be added, but never changed or removed", async () => {
    const { prisma } = database;
    const data = { tripId: "t", seq: 1, at: new Date(0), visibility: "admin", entry: {}, hash: "" };
    await prisma.auditRecord.create({ data });

    const change = prisma.auditRecord.updateMany({ data: { hash: "forged" } });
    await expect(change).rejects.toThrow("append-only");
    await expect(prisma.auditRecord.deleteMany()).rejects.toThrow("append-only");
    await expect(prisma.$executeRaw`TRUNCATE audit_record`).rejects.toThrow("append-only");
    expect(await prisma.auditRecord.findMany()).toEqual([data]);
  });

  test("two relations that are loaded at once inside a transaction each get their own rows", async () => {
    const { prisma } = database;
    const reports = { create: { id: "report", email: "report", name: "Report" } };
    await prisma.person.create({ data: { id: "head", email: "head", name: "Head", reports } });
    const load = { where: { id: "head" }, include: { accounts: true, reports: true } };
    // Once they are prepared, each statement is a single exchange, and two can overlap.
    const outside = await prisma.person.findMany(load);

    expect(await prisma.$transaction((tx) => tx.person.findMany(load))).toEqual(outside);
    expect(outside).toMatchObject([{ accounts: [], reports: [{ id: "report" }] }]);
  });

  test("a write from outside is not undone with somebody's open transaction", async () => {
    let outside: Promise<unknown> | undefined;

    const abandoned = database.prisma.$transaction(async (tx) => {
      await tx.memo.create({ data: { key: "inside", value: 1 } });
      outside = database.prisma.memo.create({ data: { key: "outside", value: 1 } }).then(String);
      await sleep(50);
      throw new Error("changed my mind");
    });

    await expect(abandoned).rejects.toThrow("changed my mind");
    await outside;
    expect([await has("inside"), await has("outside")]).toEqual([false, true]);
  });

  test("transactions wait their turn, for longer than a connection may take to open", async () => {
    const write = (index: number) =>
      database.prisma.$transaction(async (tx) => {
        await tx.$executeRaw`SELECT pg_advisory_xact_lock(1)`;
        await tx.memo.create({ data: { key: `turn ${index}`, value: index } });
        if (index === 0) await sleep(2_200);
      });

    await Promise.all(Array.from({ length: 60 }, (_, index) => write(index)));

    expect(await database.prisma.memo.count({ where: { key: { startsWith: "turn" } } })).toBe(60);
  });

  test("a commit that fails is reported as a failure", async () => {
    const { prisma } = database;
    await prisma.$executeRaw`CREATE TABLE seat (id int UNIQUE DEFERRABLE INITIALLY DEFERRED)`;

    const doubled = prisma.$transaction((tx) => tx.$executeRaw`INSERT INTO seat VALUES (1), (1)`);

    await expect(doubled).rejects.toThrow(/unique/i);
    expect(await prisma.$queryRaw`SELECT id FROM seat`).toEqual([]);
  });

  test("a transaction that overruns is undone and frees its connection", async () => {
    const overrunning = database.prisma.$transaction(
      async (tx) => {
        await tx.memo.create({ data: { key: "overrun", value: 1 } });
        await sleep(300);
      },
      { timeout: 100 },
    );

    await expect(overrunning).rejects.toMatchObject({ code: "P2028" });
    expect(await has("overrun")).toBe(false);
  });

  test("only PostgreSQL ends a transaction that pauses for too long", async () => {
    const limit = await database.prisma.$transaction(async (tx) => {
      await allowPauses(tx);
      return tx.$queryRaw`SELECT current_setting('idle_in_transaction_session_timeout') AS idle`;
    });

    expect(limit).toEqual([{ idle: kind === "postgres" ? "1min" : "0" }]);
  });

  test("a duplicate key has the same error code on both databases", async () => {
    const create = () => database.prisma.memo.create({ data: { key: "once", value: 1 } });
    await create();

    await expect(create()).rejects.toMatchObject({ code: "P2002" });
  });

  test("a run of queries does not starve timers", async () => {
    const timer = { fired: false };
    await database.ping();
    setTimeout(() => (timer.fired = true), 1);

    for (let queries = 0; queries < 2_000 && !timer.fired; queries++) await has("anything");

    expect(timer.fired).toBe(true);
  });
});

describe("the embedded database on disk", () => {
  test("a first start that was killed halfway is begun again, and data then lasts", async () => {
    const dataDir = temporaryFolder();
    mkdirSync(path.join(dataDir, "database.new"));
    writeFileSync(path.join(dataDir, "database.new/PG_VERSION"), "half written");

    const first = await openDatabase({ dataDir });
    await first.prisma.memo.create({ data: { key: "kept", value: 1 } });
    await expect(openDatabase({ dataDir })).rejects.toMatchObject({ code: "database_locked" });
    await first.close();
    const second = await openDatabase({ dataDir });
    onTestFinished(() => second.close());

    expect(await first.ping()).toBe(false);
    expect(await second.prisma.memo.findMany()).toEqual([{ key: "kept", value: 1 }]);
    expect(statSync(path.join(dataDir, "database")).mode & 0o777).toBe(0o700);
  });

  test("its space is reclaimed once enough has been written", async () => {
    const database = await openTestDatabase("embedded");
    onTestFinished(() => database.close());
    const { executeSql } = database.queueOptions.db!;
    const size = async () => (await executeSql("SELECT pg_relation_size('memo')::int AS n")).rows;
    await executeSql(`
      INSERT INTO memo SELECT n::text, to_jsonb(repeat('x', 1500)) FROM generate_series(1, 12000) n;
      DELETE FROM memo`);
    expect(await size()).not.toEqual([{ n: 0 }]);

    await vacuumIfDue(executeSql);

    expect(await size()).toEqual([{ n: 0 }]);
  });

  test("a script that fails inside its own transaction does not spoil the next statement", async () => {
    const database = await openTestDatabase("embedded");
    onTestFinished(() => database.close());

    const results = await Promise.allSettled([
      database.queueOptions.db!.executeSql("BEGIN; SELECT 1 / 0; COMMIT"),
      database.queueOptions.db!.executeSql("SELECT 1"),
    ]);

    expect(results.map(({ status }) => status)).toEqual(["rejected", "fulfilled"]);
  });
});

test.skipIf(POSTGRES_MISSING)("a PostgreSQL that is full or read-only is known to be", async () => {
  const database = await openTestDatabase("postgres");
  onTestFinished(() => database.close());
  const { prisma } = database;
  expect(await database.writeRefusal()).toBeNull();

  await prisma.$executeRaw`SET default_transaction_read_only = on`;
  expect((await database.writeRefusal())?.message).toContain("is read-only");

  await expect(prisma.$executeRaw`DO $$ BEGIN RAISE disk_full; END $$`).rejects.toThrow(
    "disk_full",
  );
  expect((await database.writeRefusal())?.message).toContain("has a full disk");
});

test.skipIf(POSTGRES_MISSING)("PostgreSQL going away fails queries until it is back", async () => {
  const server = await startPostgres();
  onTestFinished(() => server.remove());
  const url = await server.newUrl();
  const database = await openDatabase({ url });
  onTestFinished(() => database.close());
  await Promise.all([database.ping(), database.ping(), database.ping()]);

  const interrupted = database.prisma.$transaction(async (tx) => {
    await tx.memo.create({ data: { key: "lost", value: 1 } });
    await server.stop();
  });

  await expect(interrupted).rejects.toBeInstanceOf(Error);
  await expect(database.prisma.memo.count()).rejects.toBeInstanceOf(Error);
  await expect(database.prisma.$transaction((tx) => tx.memo.count())).rejects.toBeInstanceOf(Error);
  await expect(openDatabase({ url })).rejects.toThrow("Nothing answers there");
  expect(await database.ping()).toBe(false);

  await server.start();

  await expect.poll(() => database.ping()).toBe(true);
  expect(await database.prisma.memo.count()).toBe(0);
});
