import pg from "pg";
import { describe, expect, onTestFinished, test } from "vitest";
import { openDatabase } from "../../src/store/db/database.js";
import { type Session, migrate, readMigrations } from "../../src/store/db/migrations.js";
import { startScript } from "../support/cli.js";
import { POSTGRES_MISSING, newPostgresUrl } from "../support/database.js";

test("the migrations build exactly what the Prisma schema describes", async () => {
  expect(await startScript("scripts/migration.ts", ["--check"]).exited).toEqual({
    status: 0,
    stdout: "The migrations match the schema.\n",
    stderr: "",
  });
});

describe.skipIf(POSTGRES_MISSING)("on PostgreSQL", () => {
  async function connect(url: string): Promise<Session> {
    const client = new pg.Client(url);
    await client.connect();
    onTestFinished(() => client.end());
    return (sql, values) => client.query(sql, values);
  }

  const migration = (name: string, sql: string) => ({ name, sql, checksum: sql });
  const first = migration("0001_first", "CREATE TABLE one (id int)");

  test("replicas that start together apply each migration once", async () => {
    const url = await newPostgresUrl();
    const migrations = await readMigrations();
    const sessions = await Promise.all([1, 2, 3, 4].map(() => connect(url)));

    const applied = await Promise.all(sessions.map((session) => migrate(session, migrations)));

    expect(applied.flat().toSorted()).toEqual(migrations.map(({ name }) => name));
  });

  test("a migration that fails halfway leaves nothing of itself, and can be run again", async () => {
    const session = await connect(await newPostgresUrl());
    const broken = migration("0002_second", "CREATE TABLE two (id int); SELECT 1 / 0");
    const mended = migration("0002_second", "CREATE TABLE two (id int)");

    await expect(migrate(session, [first, broken])).rejects.toThrow("division by zero");

    expect(await migrate(session, [first, mended])).toEqual(["0002_second"]);
  });

  test("an older build refuses a newer database", async () => {
    const url = await newPostgresUrl();
    await migrate(await connect(url), [...(await readMigrations()), migration("9999_later", "")]);

    await expect(openDatabase({ url })).rejects.toThrow(/9999_later, so a newer Wayleave/);
  });

  test("a migration that was edited after it ran is refused", async () => {
    const session = await connect(await newPostgresUrl());
    await migrate(session, [first]);

    await expect(migrate(session, [migration("0001_first", "SELECT 1")])).rejects.toMatchObject({
      code: "migration_changed",
    });
  });

  test("a migration that another tool left unfinished is refused", async () => {
    const session = await connect(await newPostgresUrl());
    await migrate(session, [first]);
    await session("UPDATE _prisma_migrations SET finished_at = NULL");

    await expect(migrate(session, [first])).rejects.toThrow("prisma migrate resolve");
  });

  test("a user who may not create tables is told how to be allowed", async () => {
    const url = await newPostgresUrl();
    const owner = await connect(url);
    await owner("CREATE ROLE guest LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC");

    await expect(openDatabase({ url: url.replace("wayleave@", "guest@") })).rejects.toThrow(
      "Make it the database's owner",
    );
  });

  test("a database that does not exist is named as the cause", async () => {
    await expect(openDatabase({ url: `${await newPostgresUrl()}_typo` })).rejects.toThrow(
      "create it first",
    );
  });
});
