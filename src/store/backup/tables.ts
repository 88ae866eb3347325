// What backing up, restoring and changing the key all need: every table, a page at a time.
import { setTimeout as sleep } from "node:timers/promises";
import type { Database, Queryable } from "../db/database.js";
import { readMigrations, type Migration } from "../db/migrations.js";

const PAGE_ROWS = 500;
const LOOKS = 30;
const LOOK_EVERY_MS = 100;

export const WHOLE_DATABASE_TIMEOUT_MS = 6 * 3_600_000;

const CREATION =
  /CREATE (?:OR REPLACE )?(TABLE|VIEW|SEQUENCE|TYPE|FUNCTION) (?:IF NOT EXISTS )?(?:"?(\w+)"?\.)?"?(\w+)/g;

export function objectsMadeBy(
  migrations: Migration[],
): { kind: string; schema: string; name: string }[] {
  return migrations.flatMap(({ sql }) =>
    Array.from(sql.matchAll(CREATION), ([, kind = "", schema = "public", name = ""]) => ({
      kind,
      schema,
      name,
    })),
  );
}

/** Only the tables that our migrations made, so nobody else's is ever read or emptied. */
export async function ownTables(tx: Queryable, migrations?: Migration[]): Promise<string[]> {
  const made = objectsMadeBy(migrations ?? (await readMigrations()))
    .filter(({ kind, schema }) => kind === "TABLE" && schema === "public")
    .map(({ name }) => name);
  const present = await tx.$queryRaw<{ name: string }[]>`
    SELECT tablename::text AS name FROM pg_tables WHERE schemaname = 'public' ORDER BY 1`;
  return present.map(({ name }) => name).filter((name) => made.includes(name));
}

/** The query's rows as they were when it began, whatever is written meanwhile. */
export async function* pagesOf<Row>(tx: Queryable, query: string): AsyncGenerator<Row[]> {
  await tx.$executeRawUnsafe(`DECLARE pages NO SCROLL CURSOR FOR ${query}`);
  for (;;) {
    const rows = await tx.$queryRawUnsafe<Row[]>(`FETCH ${PAGE_ROWS} FROM pages`);
    if (rows.length === 0) break;
    yield rows;
  }
  await tx.$executeRawUnsafe("CLOSE pages");
}

/** Whether no other Wayleave process is connected. Ask before opening a queue. */
export function isAlone({ prisma, kind, isPooled }: Database): Promise<boolean> {
  if (kind === "embedded") return Promise.resolve(true);
  // One transaction, so that a pooler cannot lend us the very connection that we are looking for.
  return prisma.$transaction(async (tx) => {
    for (let looks = 0; looks < LOOKS; looks++) {
      await tx.$executeRaw`SELECT pg_stat_clear_snapshot()`;
      const others = await tx.$queryRaw<{ wasUsed: boolean }[]>`
        SELECT state <> 'idle' OR state_change > now() AS "wasUsed"
        FROM pg_stat_activity
        WHERE datname = current_database() AND application_name = 'wayleave' AND pid <> pg_backend_pid()`;
      // A pooler keeps connections whose clients have left. A running server uses one every second.
      if (isPooled && others.some(({ wasUsed }) => wasUsed)) return false;
      // The connection that ran our own migrations takes a moment to go.
      if (!isPooled && others.length === 0) return true;
      await sleep(LOOK_EVERY_MS);
    }
    return isPooled;
  });
}
