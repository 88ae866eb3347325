import { setFlagsFromString } from "node:v8";
import { type Prisma, PrismaClient } from "../generated/client.js";
import type { Driver, EmbeddedLocation, PostgresLocation } from "./driver.js";
import { sendDirectly } from "./sql.js";

/**
 * Prisma's client, or a transaction's. Inside a transaction use only its own: on the embedded
 * database, any other waits for the transaction to end.
 */
export type Queryable = Prisma.TransactionClient;

export type DatabaseLocation = PostgresLocation | EmbeddedLocation;
export type Database = Omit<Driver, "adapter"> & { prisma: PrismaClient };

// Prisma's defaults, 2 s and 5 s, would fail transactions that are only waiting for a connection.
const TRANSACTION_LIMITS_MS = { maxWait: 120_000, timeout: 60_000 };

/** Lets a transaction stand idle for a minute, if it computes or uses a disk between statements. */
export async function allowPauses(tx: Queryable): Promise<void> {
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
