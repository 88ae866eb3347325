// Backs the database up and restores it, with the product's own code. The supplier's ledger stays.
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { restoreBackup, writeBackup } from "../../../store/backup/backup.js";
import { ownTables } from "../../../store/backup/tables.js";
import { checkKey, type Cipher } from "../../../store/db/cipher.js";
import type { Database } from "../../../store/db/database.js";
import type { Job } from "../../../store/queue/job.js";
import type { Queue } from "../../../store/queue/queue.js";

/** The simulated queue is in memory, so its jobs are first put where a backup looks for them. */
export async function backUp(
  { database, cipher }: { database: Database; cipher: Cipher },
  jobs: Job[],
  nowMs: number,
): Promise<Buffer> {
  const { prisma } = database;
  await checkKey(prisma, cipher);
  await prisma.$executeRaw`DROP SCHEMA IF EXISTS pgboss CASCADE`;
  await prisma.$executeRaw`CREATE SCHEMA pgboss`;
  await prisma.$executeRaw`
    CREATE TABLE pgboss.job_common (
      id text, source_id text, name text, data json, start_after timestamptz, state text)`;
  const rows = jobs.map(({ id, queue: name, data, startAtMs = nowMs }) => {
    return { id, name, data, start_after: new Date(startAtMs), state: "created" };
  });
  await prisma.$executeRaw`
    INSERT INTO pgboss.job_common
    SELECT * FROM json_populate_recordset(NULL::pgboss.job_common, ${JSON.stringify(rows)}::text::json)`;
  return withFile(async (file) => {
    await writeBackup(database, file, nowMs);
    return readFile(file);
  });
}

/** Returns the jobs that the backup had. */
export async function restore(
  { database, cipher, queue }: { database: Database; cipher: Cipher; queue: Queue },
  backup: Buffer,
): Promise<Job[]> {
  await empty(database);
  const jobs: Job[] = [];
  const add: Queue["add"] = (_, page) => {
    jobs.push(...page);
    return Promise.resolve("saved");
  };
  await withFile(async (file) => {
    await writeFile(file, backup);
    await restoreBackup({ database, cipher, queue: { ...queue, add } }, file);
  });
  return jobs;
}

/** Much quicker than opening a new database. */
export async function empty({ prisma }: Database, ...alsoTables: string[]): Promise<void> {
  const tables = (await ownTables(prisma)).map((name) => `public."${name}"`);
  await prisma.$transaction(async (tx) => {
    // Turns off the triggers that keep tables append-only.
    await tx.$executeRaw`SET LOCAL session_replication_role = replica`;
    await tx.$executeRawUnsafe(`TRUNCATE ${[...tables, ...alsoTables].join()}`);
  });
}

async function withFile<Result>(work: (file: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(path.join(tmpdir(), "wayleave-simulator-"));
  try {
    return await work(path.join(folder, "backup"));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
