import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { openDatabase } from "../../src/store/db/database.js";
import { migrate, readMigrations } from "../../src/store/db/migrations.js";
import { preferencesOf, saveAbsence } from "../../src/store/people/preferences.js";
import { newPostgresUrl, POSTGRES_MISSING } from "../support/database.js";

const AWAY = { fromMs: Date.parse("2027-01-04T12:00Z"), untilMs: Date.parse("2027-07-05T12:00Z") };

test.skipIf(POSTGRES_MISSING)("times are true on a PostgreSQL that is not set to UTC", async () => {
  // Given a server in Chicago, with times that were stored as Prisma sends them, with no offset
  const url = await newPostgresUrl();
  const client = new pg.Client(url);
  await client.connect();
  onTestFinished(() => client.end());
  await client.query(`ALTER DATABASE ${client.database} SET TIME ZONE 'America/Chicago'`);
  await client.query("SET TIME ZONE 'America/Chicago'");
  await migrate((sql, values) => client.query(sql, values), (await readMigrations()).slice(0, 2));
  await client.query(`
    INSERT INTO preference (person_id, away_from, away_until)
    VALUES ('max', '2027-01-04 12:00', '2027-07-05 12:00');
    INSERT INTO admin_action (at, person_id, action, detail)
    VALUES ('2027-01-04 12:00', 'ada', 'signed_in', '');
    INSERT INTO audit_record VALUES ('WL-1', 1, '2027-01-04T12:00Z', 'admin', '{}', '')`);

  // When it is upgraded, and something more is stored
  const database = await openDatabase({ url });
  onTestFinished(() => database.close());
  const { prisma } = database;
  await saveAbsence(prisma, "lena", { ...AWAY, delegateId: null });

  // Then old and new times are right, whichever way they are read
  for (const id of ["max", "lena"])
    expect((await preferencesOf(prisma, id)).absence).toMatchObject(AWAY);
  const at = new Date(AWAY.fromMs);
  expect(await prisma.adminAction.findMany()).toMatchObject([{ at }]);
  expect(await prisma.auditRecord.findMany()).toMatchObject([{ at }]);
  await expect(client.query("DELETE FROM admin_action")).rejects.toThrow(/append-only/);
});
