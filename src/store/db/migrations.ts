import { createHash, randomUUID } from "node:crypto";
import { readFile, readdir } from "node:fs/promises";
import { z } from "zod";
import { StoreError } from "./store-error.js";

/** One connection that nobody else is using. Without values, `sql` may hold several statements. */
export type Session = (sql: string, values?: unknown[]) => Promise<{ rows: unknown[] }>;

export type Migration = { name: string; sql: string; checksum: string };

// The table, its checksums and this lock are Prisma's, so `prisma migrate` works on our databases.
const PRISMA_MIGRATION_LOCK = 72707369;
const CREATE_HISTORY = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id                  VARCHAR(36) PRIMARY KEY NOT NULL,
    checksum            VARCHAR(64) NOT NULL,
    finished_at         TIMESTAMPTZ,
    migration_name      VARCHAR(255) NOT NULL,
    logs                TEXT,
    rolled_back_at      TIMESTAMPTZ,
    started_at          TIMESTAMPTZ NOT NULL DEFAULT now(),
    applied_steps_count INTEGER NOT NULL DEFAULT 0
  )`;

const History = z.array(
  z.object({ name: z.string(), checksum: z.string(), finished: z.boolean() }),
);

/** The migrations that came with this build, oldest first. */
export async function readMigrations(): Promise<Migration[]> {
  const folder = new URL("../../../prisma/migrations/", import.meta.url);
  const entries = await readdir(folder, { withFileTypes: true });
  const names = entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
  return Promise.all(
    names.toSorted().map(async (name) => {
      const text = await readFile(new URL(`${name}/migration.sql`, folder), "utf8");
      // A checkout with Windows line endings must not look like an edited migration.
      const sql = text.replaceAll("\r\n", "\n");
      return { name, sql, checksum: createHash("sha256").update(sql).digest("hex") };
    }),
  );
}

/** Applies what the database lacks, one transaction each, and returns their names. */
export async function migrate(session: Session, migrations: Migration[]): Promise<string[]> {
  const applied: string[] = [];
  for (;;) {
    // A transaction's lock, unlike a session's, also holds behind a connection pooler.
    await session(
      `BEGIN; SET LOCAL search_path = public; SELECT pg_advisory_xact_lock(${PRISMA_MIGRATION_LOCK})`,
    );
    try {
      const next = await nextMigration(session, migrations);
      if (next) await apply(session, next);
      await session("COMMIT");
      if (!next) return applied;
      applied.push(next.name);
    } catch (error) {
      await session("ROLLBACK").catch(() => undefined);
      throw error;
    }
  }
}

async function nextMigration(session: Session, known: Migration[]): Promise<Migration | undefined> {
  await session(CREATE_HISTORY);
  const { rows } = await session(
    `SELECT migration_name AS name, checksum, finished_at IS NOT NULL AS finished
     FROM _prisma_migrations WHERE rolled_back_at IS NULL ORDER BY migration_name`,
  );
  const history = History.parse(rows);
  for (const { name, checksum, finished } of history) {
    const ours = known.find((migration) => migration.name === name);
    if (!ours) {
      throw new StoreError(
        "database_too_new",
        `This database has the migration ${name}, so a newer Wayleave has upgraded it. ` +
          `Nothing was changed. Run that newer version, or restore a backup from before the upgrade.`,
      );
    }
    if (!finished) {
      throw new StoreError(
        "migration_unfinished",
        `The migration ${name} was started on this database by another tool and did not finish. ` +
          `Repair it with "prisma migrate resolve", or restore a backup.`,
      );
    }
    if (ours.checksum !== checksum) {
      throw new StoreError(
        "migration_changed",
        `This database was made with a different version of the migration ${name}. ` +
          `Nothing was changed. Run the build that made it, or start with an empty database.`,
      );
    }
  }
  return known.find((migration) => !history.some(({ name }) => name === migration.name));
}

async function apply(session: Session, { name, sql, checksum }: Migration): Promise<void> {
  await session(sql);
  await session(
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
     VALUES ($1, $2, $3, clock_timestamp(), 1)`,
    [randomUUID(), checksum, name],
  );
}
