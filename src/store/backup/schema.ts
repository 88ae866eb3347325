// An older backup's rows fit the tables of its own release. So a restore takes the empty database
// back to that release, loads them, and then migrates as an upgrade would.
import { objectsMadeBy } from "./tables.js";
import type { Queryable } from "../db/database.js";
import type { Migration } from "../db/migrations.js";

/** Replaces what all the migrations made, and whatever it holds, with what the earlier ones make. */
export async function rewindSchema(
  tx: Queryable,
  all: Migration[],
  earlier: Migration[],
): Promise<void> {
  for (const { kind, schema, name } of objectsMadeBy(all))
    await tx.$executeRawUnsafe(`DROP ${kind} IF EXISTS "${schema}"."${name}" CASCADE`);
  await runMigrations(tx, earlier);
}

/** The history table is left alone: it already lists every migration. */
export async function runMigrations(tx: Queryable, migrations: Migration[]): Promise<void> {
  await tx.$executeRaw`SET LOCAL search_path = public`;
  // Prisma sends one statement at a time, and EXECUTE takes several.
  for (const { sql } of migrations)
    await tx.$executeRawUnsafe(`DO $run$ BEGIN EXECUTE $script$${sql}$script$; END $run$`);
}
