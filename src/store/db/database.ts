import { setFlagsFromString } from "node:v8";
import type { ConstructorOptions } from "pg-boss";
import { type Prisma, PrismaClient } from "../generated/client.js";
import type { Session } from "./migrations.js";
import { sendDirectly } from "./sql.js";
import type { StoreError } from "./store-error.js";

/** Inside one, use only this client: on the embedded database any other waits for it to end. */
export type Transaction = Prisma.TransactionClient;

/** `directUrl` is the same database without the connection pooler that `url` may lead to. */
export type PostgresLocation = { url: string; directUrl?: string };
export type DatabaseLocation = PostgresLocation | { dataDir: string } | { memory: true };

export type Database = {
  prisma: PrismaClient;
  kind: "postgres" | "embedded";
  /** Reached through a connection pooler, such as PgBouncer. */
  isPooled: boolean;
  /** The locked folder, for an embedded database on disk. */
  dataDir: string | null;
  /** Runs one statement, outside any transaction, and keeps it prepared where it can. */
  prepared: Session;
  /** How the queue reaches this database. */
  queueOptions: ConstructorOptions;
  /** How it listens for other replicas. Null where there are none, or a pooler is the only way in. */
  listenOptions: ConstructorOptions | null;
  /** False, within about two seconds, while the database is away. */
  ping(): Promise<boolean>;
  /** Why a database that answers takes no writes, as on a full disk. Null while it takes them. */
  writeRefusal(): Promise<StoreError | null>;
  /** Resolves if the embedded engine dies. Only a new start can use the database after that. */
  crashed: Promise<StoreError>;
  close(): Promise<void>;
};

/** A migrated database, before Prisma is put on top. */
export type Driver = Omit<Database, "prisma"> & {
  adapter: NonNullable<Prisma.PrismaClientOptions["adapter"]>;
};

// Prisma's defaults, 2 s and 5 s, would fail transactions that are only waiting their turn.
const TRANSACTION_LIMITS_MS = { maxWait: 120_000, timeout: 60_000 };

/** For a transaction that computes or waits for a disk between its statements. */
export async function allowPauses(tx: Transaction): Promise<void> {
  // The embedded database has no limit and must get none: ending its one session ends its engine.
  await tx.$executeRaw`
    SELECT set_config('idle_in_transaction_session_timeout', '60s', true)
    WHERE current_setting('idle_in_transaction_session_timeout') <> '0'`;
}

/** Opens the database and brings its schema up to date. Refusals are a `StoreError`. */
export async function openDatabase(location: DatabaseLocation): Promise<Database> {
  // PGlite and Prisma are WebAssembly. By default V8 spends two seconds of processor time
  // optimising code that only their start-up runs.
  setFlagsFromString("--wasm-tiering-budget=100000000");
  const { adapter, ...driver } =
    "url" in location
      ? await (await import("./postgres.js")).openPostgres(location)
      : await (await import("./embedded/database.js")).openEmbedded(location);
  const prisma = new PrismaClient({
    adapter,
    transactionOptions: TRANSACTION_LIMITS_MS,
    errorFormat: "minimal",
  });
  sendDirectly(prisma, driver.prepared);
  let closing: Promise<void> | undefined;
  return {
    ...driver,
    prisma,
    close: () => (closing ??= prisma.$disconnect().finally(() => driver.close())),
  };
}
