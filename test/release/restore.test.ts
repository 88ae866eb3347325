// Every release must restore each earlier one's backup, whatever migrations came between.
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { runMigrations } from "../../src/store/backup/schema.js";
import { restoreBackup } from "../../src/store/backup/backup.js";
import { openCipher } from "../../src/store/db/cipher.js";
import type { Database } from "../../src/store/db/database.js";
import { readMigrations } from "../../src/store/db/migrations.js";
import { openQueue } from "../../src/store/queue/queue.js";
import { temporaryFolder } from "../support/cli.js";
import { DATABASE_KINDS, openTestDatabase } from "../support/database.js";
import { recordingLog } from "../support/recording-log.js";
import { expectVerified } from "../support/verified.js";
import { backupOf, contentsOf, STORED_KEY, storedVersions } from "./stored.js";

/** The old rows fit neither changed table, and the new ones are filled from them. */
const FUTURE = {
  name: "9999_future",
  checksum: "future",
  sql: `
    CREATE TYPE "Tier" AS ENUM ('plain', 'gold');
    ALTER TABLE "person" ADD COLUMN "tier" "Tier" NOT NULL DEFAULT 'plain', ADD COLUMN "domain" TEXT;
    UPDATE "person" SET "domain" = split_part("email", '@', 2);
    ALTER TABLE "lane_claim" DROP COLUMN "job_id";
    CREATE TABLE "trip_note" ("id" SERIAL PRIMARY KEY, "trip_id" TEXT REFERENCES "trip" ("id"));
    INSERT INTO "trip_note" ("trip_id") SELECT "id" FROM "trip";`,
};

const schemaOf = ({ prisma }: Database) => prisma.$queryRaw`
  SELECT concat_ws(' ', table_schema, table_name, column_name, udt_name, is_nullable, column_default)
  FROM information_schema.columns WHERE table_schema IN ('public', 'sandbox')
  UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname IN ('public', 'sandbox')
  UNION ALL SELECT pg_get_triggerdef(oid) || tgenabled::text FROM pg_trigger WHERE NOT tgisinternal
  UNION ALL SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace
  ORDER BY 1`;

describe.each(storedVersions())("the backup that release %s made", (version) => {
  test.each(DATABASE_KINDS)("is restored into a later release's %s database", async (kind) => {
    // Given an empty database with one more migration than this build has, and a stranger's table
    const [database, log] = [await openTestDatabase(kind), recordingLog()];
    const queue = await openQueue(database, log);
    onTestFinished(() => queue.stop().then(() => database.close()));
    const context = { database, queue, log, cipher: openCipher(STORED_KEY), nowMs: Date.now };
    const { prisma } = database;
    await prisma.$transaction((tx) => runMigrations(tx, [FUTURE]));
    await prisma.$executeRaw`CREATE TABLE payroll AS SELECT 1 AS id`;
    const release = [...(await readMigrations()), FUTURE];
    const schema = await schemaOf(database);

    // When a copy that was cut short is tried, and then the backup
    const short = path.join(temporaryFolder(), "short.backup");
    writeFileSync(short, readFileSync(backupOf(version)).subarray(0, -4));
    await expect(restoreBackup(context, short, release)).rejects.toMatchObject({
      code: "backup_damaged",
    });
    expect(await schemaOf(database)).toEqual(schema);
    const restored = await restoreBackup(context, backupOf(version), release);

    // Then the tables are the later release's, and every trip is whole, migrated and paused
    const { trips } = contentsOf(version);
    // Some parked travellers have a second trip, and one that was cancelled needs no pause.
    const [all, cancelled] = [
      await prisma.trip.count(),
      await prisma.trip.count({ where: { status: "cancelled" } }),
    ];
    expect(all).toBeGreaterThanOrEqual(trips.length);
    expect(restored).toMatchObject({ trips: all, paused: all - cancelled });
    expect(await schemaOf(database)).toEqual(schema);
    for (const { name, id } of trips) await expectVerified(context, id, name);
    expect(
      await prisma.$queryRaw`
        SELECT (SELECT count(*)::int FROM trip_note) AS notes, (SELECT id FROM payroll) AS payroll,
               (SELECT every(domain IS NOT NULL AND email LIKE '%@' || domain) FROM person) AS domains,
               (SELECT count(*) > 0 FROM pgboss.job WHERE name = 'timer') AS timers`,
    ).toEqual([{ notes: all, payroll: 1, domains: true, timers: true }]);
  });
});
