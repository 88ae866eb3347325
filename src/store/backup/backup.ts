// Format 1 of a backup is gzipped JSON lines: a header, pages of each table's rows, then the jobs.
// A row is PostgreSQL's own text for it, which loses nothing and which both databases read.
import { createReadStream, createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { z } from "zod";
import { pauseTrips } from "./paused-trips.js";
import { rewindSchema, runMigrations } from "./schema.js";
import { withSnapshot, type ReadTable } from "./snapshot.js";
import { ownTables, WHOLE_DATABASE_TIMEOUT_MS } from "./tables.js";
import { checkKey, hasKey, type Cipher } from "../db/cipher.js";
import { allowPauses, type Database, type Queryable } from "../db/database.js";
import { flushFoldersAbove } from "../db/embedded/durable-files.js";
import { readMigrations, type Migration } from "../db/migrations.js";
import { QUEUE_NAMES } from "../queue/job.js";
import type { Queue } from "../queue/queue.js";
import { skipUsedSerials } from "../sandbox-ledger.js";
import { hasCode, StoreError } from "../db/store-error.js";

const FORMAT = { format: "wayleave-backup", version: 1 } as const;

const headerSchema = z.object({
  format: z.literal(FORMAT.format),
  version: z.int(),
  madeAt: z.string(),
  migrations: z.array(z.string()).min(1),
});
const jobSchema = z.object({
  id: z.string(),
  queue: z.enum(QUEUE_NAMES),
  data: z.record(z.string(), z.unknown()),
  startAtMs: z.number(),
});
const pageSchema = z.union([
  z.object({ table: z.string(), rows: z.array(z.string()) }),
  z.object({ jobs: z.array(jobSchema) }),
]);

const JOB_TABLE = "pgboss.job_common";

// A dead letter goes back to its queue under its first id, which is the one that holds its claims.
const unfinishedJobs = (rows: string): string => `
  SELECT coalesce(source_id, id)::text AS id, regexp_replace(name, '-dead$', '') AS queue, data,
         floor(extract(epoch FROM start_after) * 1000)::float8 AS "startAtMs"
  FROM ${rows} AS job WHERE state IN ('created', 'retry', 'active')`;

export type Contents = { madeAt: string; trips: number; rows: number; jobs: number };

const idOf = ({ name, checksum }: Migration): string => `${name} ${checksum}`;

function tally(contents: Contents, page: z.infer<typeof pageSchema>): void {
  if ("jobs" in page) contents.jobs += page.jobs.length;
  else contents.rows += page.rows.length;
  if ("table" in page && page.table === "trip") contents.trips += page.rows.length;
}

/** One moment's state of everything but the sandbox's ledger. The file appears whole or not at all. */
export async function writeBackup(
  database: Database,
  file: string,
  nowMs: number,
): Promise<Contents> {
  const contents = { madeAt: new Date(nowMs).toISOString(), trips: 0, rows: 0, jobs: 0 };
  const line = (page: z.infer<typeof pageSchema>): string => {
    tally(contents, page);
    return `${JSON.stringify(page)}\n`;
  };
  const migrations = (await readMigrations()).map(idOf);
  const tables = await ownTables(database.prisma);
  const inFull = (table: string): string => `public."${table}"`;
  const asText = (rows: string): string => `SELECT (whole.*)::text AS text FROM ${rows} AS whole`;
  async function* lines(snapshot: ReadTable): AsyncGenerator<string> {
    yield `${JSON.stringify({ ...FORMAT, madeAt: contents.madeAt, migrations })}\n`;
    for (const table of tables) {
      for await (const page of snapshot<{ text: string }>(inFull(table), asText))
        yield line({ table, rows: page.map(({ text }) => text) });
    }
    for await (const page of snapshot(JOB_TABLE, unfinishedJobs))
      yield line({ jobs: z.array(jobSchema).parse(page) });
  }

  const draft = `${file}.${process.pid}.partial`;
  try {
    await withSnapshot(database, [...tables.map(inFull), JOB_TABLE], (snapshot) =>
      pipeline(
        lines(snapshot),
        createGzip(),
        createWriteStream(draft, { flags: "wx", mode: 0o600, flush: true }),
      ),
    );
    await rename(draft, file);
    await flushFoldersAbove(file);
  } finally {
    await rm(draft, { force: true });
  }
  return contents;
}

/**
 * Fills an empty database, migrates what an earlier release wrote, and pauses the trips, in one
 * transaction. `release` is the migrations that the database has had: by default, this build's.
 */
export async function restoreBackup(
  { database, queue, cipher }: { database: Database; queue: Queue; cipher: Cipher },
  file: string,
  release?: Migration[],
): Promise<Contents & { paused: number }> {
  const all = release ?? (await readMigrations());
  const values = valuesIn(file);
  const restore = async (tx: Queryable): Promise<Contents & { paused: number }> => {
    await allowPauses(tx);
    const { madeAt, earlier, later } = readHeader((await values.next()).value, all);
    await clearForRestore(tx, await ownTables(tx, all));
    if (later.length > 0) await rewindSchema(tx, all, earlier);

    const tables = await ownTables(tx, earlier);
    const contents = { madeAt, trips: 0, rows: 0, jobs: 0 };
    await withKeysDeferred(tx, tables, async () => {
      for await (const value of values) tally(contents, await load(tx, queue, tables, value));
    });
    await catchUpSequences(tx, tables);
    await runMigrations(tx, later);
    await skipUsedSerials(tx);

    if (!(await hasKey(tx))) throw damaged();
    await checkKey(tx, cipher).catch((error: unknown) => {
      throw hasCode(error, "wrong_secret_key") ? otherKey() : error;
    });
    return { ...contents, paused: await pauseTrips(tx) };
  };
  return database.prisma
    .$transaction(restore, { timeout: WHOLE_DATABASE_TIMEOUT_MS })
    .finally(() => values.return(undefined));
}

/** A database that was only started, or checked by `doctor`, has a few key-value rows and counts as empty. */
async function clearForRestore(tx: Queryable, tables: string[]): Promise<void> {
  const guarded = await tx.$queryRaw<{ name: string }[]>`
    SELECT DISTINCT relname::text AS name FROM pg_trigger JOIN pg_class ON pg_class.oid = tgrelid
    WHERE NOT tgisinternal AND relnamespace = 'public'::regnamespace`;
  const appendOnly = guarded.map(({ name }) => name).filter((name) => tables.includes(name));
  for (const table of ["trip", "person", "policy_application", ...appendOnly]) {
    const rows = await tx.$queryRawUnsafe<unknown[]>(`SELECT 1 FROM public."${table}" LIMIT 1`);
    if (rows.length === 0) continue;
    throw new StoreError(
      "database_not_empty",
      "This database already has trips, people, a policy or an audit record. Nothing was changed. " +
        "Point DATABASE_URL or WAYLEAVE_DATA at a new one.",
    );
  }
  for (const table of tables.filter((name) => !appendOnly.includes(name)))
    await tx.$executeRawUnsafe(`DELETE FROM public."${table}"`);
}

async function load(
  tx: Queryable,
  queue: Queue,
  tables: string[],
  value: unknown,
): Promise<z.infer<typeof pageSchema>> {
  const page = pageSchema.safeParse(value).data;
  if (!page || ("table" in page && !tables.includes(page.table))) throw damaged();
  if ("jobs" in page) await queue.add(tx, page.jobs);
  else {
    await tx.$executeRawUnsafe(
      `WITH given AS MATERIALIZED (
         SELECT value::public."${page.table}" AS whole FROM json_array_elements_text($1::text::json))
       INSERT INTO public."${page.table}" SELECT (whole).* FROM given`,
      JSON.stringify(page.rows),
    );
  }
  return page;
}

/** Gzip's checksum, at the very end, is what shows that the file is whole. */
async function* valuesIn(file: string): AsyncGenerator {
  const text = createGunzip();
  const reading = pipeline(createReadStream(file), text);
  reading.catch(() => {});
  try {
    for await (const line of createInterface({ input: text })) yield JSON.parse(line);
    await reading;
  } catch (error) {
    throw error instanceof Error && "syscall" in error ? error : damaged();
  } finally {
    text.destroy();
  }
}

/** Splits the migrations into those that the backup's release had, and those that came later. */
function readHeader(
  value: unknown,
  all: Migration[],
): { madeAt: string; earlier: Migration[]; later: Migration[] } {
  const header = headerSchema.safeParse(value).data;
  if (!header) throw damaged();
  const earlier = all.filter((migration) => header.migrations.includes(idOf(migration)));
  if (header.version === FORMAT.version && earlier.length === header.migrations.length)
    return { madeAt: header.madeAt, earlier, later: all.filter((each) => !earlier.includes(each)) };
  throw new StoreError(
    "backup_other_version",
    "A newer or modified Wayleave made this backup. Nothing was changed. " +
      "Restore it with that version, or a later one.",
  );
}

/** A manager's row may come after their report's, so references are checked once all are in. */
async function withKeysDeferred(
  tx: Queryable,
  tables: string[],
  work: () => Promise<void>,
): Promise<void> {
  const keys = await tx.$queryRaw<{ table: string; name: string }[]>`
    SELECT relname::text AS table, quote_ident(conname) AS name
    FROM pg_constraint JOIN pg_class ON pg_class.oid = conrelid
    WHERE contype = 'f' AND NOT condeferrable AND connamespace = 'public'::regnamespace`;
  const alter = async (how: string): Promise<void> => {
    for (const { table, name } of keys.filter((key) => tables.includes(key.table)))
      await tx.$executeRawUnsafe(`ALTER TABLE public."${table}" ALTER CONSTRAINT ${name} ${how}`);
  };
  await alter("DEFERRABLE INITIALLY DEFERRED");
  await work();
  await tx.$executeRaw`SET CONSTRAINTS ALL IMMEDIATE`;
  await alter("NOT DEFERRABLE");
}

async function catchUpSequences(tx: Queryable, tables: string[]): Promise<void> {
  const serials = await tx.$queryRaw<{ table: string; column: string }[]>`
    SELECT table_name::text AS table, column_name::text AS column FROM information_schema.columns
    WHERE table_schema = 'public' AND column_default LIKE 'nextval%'`;
  for (const { table, column } of serials.filter((serial) => tables.includes(serial.table))) {
    await tx.$executeRawUnsafe(
      `SELECT setval(pg_get_serial_sequence('public."${table}"', '${column}'), max("${column}"))
       FROM public."${table}"`,
    );
  }
}

function damaged(): StoreError {
  return new StoreError(
    "backup_damaged",
    "This is not a whole backup from wayleave backup. Nothing was changed. Copy it again, or use an earlier one.",
  );
}

function otherKey(): StoreError {
  return new StoreError(
    "wrong_secret_key",
    "This backup was made under another secret key. Nothing was changed. Set WAYLEAVE_SECRET_KEY " +
      "to that key. If it was never set, the key is in secret.key in the old data folder.",
  );
}
