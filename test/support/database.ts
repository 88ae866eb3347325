import { type Database, openDatabase } from "../../src/store/db/database.js";
import { POSTGRES_MISSING, type PostgresCluster, startPostgres } from "./postgres.js";

export { POSTGRES_MISSING, startPostgres };

export type DatabaseKind = Database["kind"];

/** For `describe.each`. */
export const DATABASE_KINDS: DatabaseKind[] = POSTGRES_MISSING
  ? ["embedded"]
  : ["embedded", "postgres"];

if (POSTGRES_MISSING) console.warn(`Skipping the tests on PostgreSQL: ${POSTGRES_MISSING}.`);

let cluster: Promise<PostgresCluster> | undefined;

/** An empty database on a server that this test file shares. */
export async function newPostgresUrl(): Promise<string> {
  return (await (cluster ??= startPostgres())).newUrl();
}

/** Migrated and empty. The caller closes it. */
export async function openTestDatabase(kind: DatabaseKind = "embedded"): Promise<Database> {
  return openDatabase(kind === "postgres" ? { url: await newPostgresUrl() } : { memory: true });
}
