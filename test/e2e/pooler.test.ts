import pg from "pg";
import { describe, expect, onTestFinished, test } from "vitest";
import { openDatabase } from "../../src/store/db/database.js";
import { runCli } from "../support/cli.js";
import { newPostgresUrl } from "../support/database.js";
import { book, requestException } from "../support/journeys.js";
import { behindPgBouncer, PGBOUNCER_MISSING } from "../support/pgbouncer.js";
import { ANA, MAX, ROUND_TRIP, serving } from "./serving.js";

async function connect(url: string): Promise<pg.Client> {
  const client = new pg.Client(url);
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

const listenersOn = async (client: pg.Client) =>
  (
    await client.query(`
      SELECT FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()
        AND query ~ '^LISTEN|pg_listening_channels'`)
  ).rowCount;

describe.skipIf(PGBOUNCER_MISSING)("behind a stock PgBouncer in transaction mode", () => {
  test("with only DATABASE_URL, trips book, and are backed up and restored", async () => {
    // Given a server that is not set to UTC, whose connections each transaction may swap
    const directUrl = await newPostgresUrl();
    const direct = await connect(directUrl);
    await direct.query(`ALTER DATABASE ${direct.database} SET TIME ZONE 'America/Chicago'`);
    const url = await behindPgBouncer(directUrl);
    const server = await serving({ database: { url }, slack: [ANA, MAX] });
    const { chat, wayleave, env, cwd } = server;
    const [ana, max] = [chat.slack.person(ANA.email), chat.slack.person(MAX.email)];

    await requestException(ana, ROUND_TRIP);
    await max.click(/^Approve$/, { on: await max.waitFor(/asks for your approval/) });

    await ana.waitFor(/Flight confirmation/);
    expect(await wayleave("sandbox", "orders")).toMatchObject([{ status: "confirmed" }]);
    expect(server.logs()).not.toMatch(/"level":"error"|"error":/);
    expect(await listenersOn(direct)).toBe(0);
    const doctor = await runCli(["doctor"], { env, cwd });
    expect(doctor.stdout).toMatch(/ok +database +PostgreSQL, behind a connection pooler, takes/);

    // A running server is noticed, and the connections that the pooler keeps for a stopped one are not
    await wayleave("backup", "monday.backup");
    const rotating = { env: { ...env, WAYLEAVE_NEW_SECRET_KEY: "ab".repeat(32) }, cwd };
    expect((await runCli(["rotate-key"], rotating)).stderr).toContain("Wayleave is running");
    expect((await server.kill("SIGTERM")).status).toBe(0);
    expect(await runCli(["rotate-key"], rotating)).toMatchObject({ status: 0 });

    env.DATABASE_URL = await behindPgBouncer(await newPostgresUrl());
    expect(await wayleave("restore", "monday.backup")).toMatchObject({ trips: 1 });
  });

  test("with DIRECT_URL too, trips book, and the server listens there", async () => {
    const DIRECT_URL = await newPostgresUrl();
    const url = await behindPgBouncer(DIRECT_URL);
    const server = await serving({ database: { url }, slack: [ANA], env: { DIRECT_URL } });
    const ana = server.chat.slack.person(ANA.email);

    await book(ana, ROUND_TRIP);

    await ana.waitFor(/Flight confirmation/);
    expect(await server.wayleave("sandbox", "orders")).toMatchObject([{ status: "confirmed" }]);
    expect(server.logs()).not.toMatch(/"level":"error"|"error":/);
    expect(await listenersOn(await connect(DIRECT_URL))).toBe(1);
  });

  test("a transaction is still ended if its replica freezes", async () => {
    const database = await openDatabase({ url: await behindPgBouncer(await newPostgresUrl()) });
    onTestFinished(() => database.close());

    const limit = database.prisma.$transaction(
      (tx) => tx.$queryRaw`SELECT current_setting('idle_in_transaction_session_timeout') AS idle`,
    );

    expect(await limit).toEqual([{ idle: "15s" }]);
  });

  test("statement mode, and a DIRECT_URL for another database, are refused at the start", async () => {
    const [directUrl, other] = [await newPostgresUrl(), await newPostgresUrl()];
    const url = await behindPgBouncer(directUrl, "statement");

    await expect(openDatabase({ url, directUrl })).rejects.toThrow("pool_mode is not statement");
    await expect(openDatabase({ url: directUrl, directUrl: other })).rejects.toThrow(
      "lead to different databases",
    );
    const tables = await (await connect(other)).query("SELECT to_regclass('trip') AS trip");
    expect(tables.rows).toEqual([{ trip: null }]);
  });
});
