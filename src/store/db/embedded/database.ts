import path from "node:path";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import type { PGlite } from "@electric-sql/pglite";
import { PrismaPGlite } from "pglite-prisma-adapter";
import { z } from "zod";
import { SNAPSHOT_SCHEMA_PREFIX, type Driver, type EmbeddedLocation } from "../driver.js";
import { diskAt, diskFull } from "./disk-space.js";
import { stopOnCrash } from "./crash.js";
import { startInFolder, startInMemory } from "./engine.js";
import { lockFolder } from "./lock.js";
import { type Session, migrate, readMigrations } from "../migrations.js";
import { withPreparedStatements } from "./prepared-statements.js";
import { StoreError } from "../store-error.js";

type Adapter = Awaited<ReturnType<Driver["adapter"]["connect"]>>;
type AdapterTransaction = Awaited<ReturnType<Adapter["startTransaction"]>>;

/** The engine writes far less than the disk's reserve in this time. */
const DISK_CHECK_MS = 100;
const VACUUM_CHECK_MS = 60_000;
const VACUUM_AFTER_LOG_BYTES = 16 * 1024 * 1024;

/** Removes what a killed backup left behind. */
const DROP_SNAPSHOTS = `
  DO $$ DECLARE name text; BEGIN
    FOR name IN SELECT nspname FROM pg_namespace WHERE starts_with(nspname, '${SNAPSHOT_SCHEMA_PREFIX}') LOOP
      EXECUTE format('DROP SCHEMA %I CASCADE', name);
    END LOOP;
  END $$`;

const Names = z.array(z.object({ name: z.string() }));

/** The one connection, lent to one statement or one whole transaction at a time, in order. */
class ConnectionQueue {
  readonly #beforeEach: () => Promise<void>;
  #last = Promise.resolve();

  constructor(beforeEach: () => Promise<void>) {
    this.#beforeEach = beforeEach;
  }

  /** Resolves once the connection is free, with the function that gives it back. */
  async take(): Promise<() => void> {
    const previous = this.#last;
    let end!: () => void;
    this.#last = new Promise((resolve) => (end = resolve));
    await previous;
    // PGlite answers in microtasks, so without this a busy worker would starve HTTP and timers.
    await yieldToEventLoop();
    // If this fails, so will the caller's statement, which reports it.
    await this.#beforeEach().catch(() => undefined);
    return end;
  }

  async run<T>(work: () => Promise<T>): Promise<T> {
    const end = await this.take();
    try {
      return await work();
    } finally {
      end();
    }
  }
}

export async function openEmbedded(location: EmbeddedLocation): Promise<Driver> {
  const dataDir = "dataDir" in location ? path.resolve(location.dataDir) : null;
  const lock = dataDir === null ? null : await lockFolder(dataDir);
  let roomUntilMs = 0;
  const diskFullError = (): StoreError | null => {
    const isFull = dataDir !== null && diskAt(dataDir).level === "full";
    roomUntilMs = isFull ? 0 : performance.now() + DISK_CHECK_MS;
    return isFull ? diskFull(dataDir) : null;
  };
  let pglite: PGlite | undefined;
  let crash: StoreError | undefined;
  let announce: (error: StoreError) => void;
  const crashed = new Promise<StoreError>((resolve) => (announce = resolve));
  // Closing writes a checkpoint, which an engine that has crashed must not be trusted with.
  const closeEngine = async (): Promise<void> => (crash ? undefined : pglite?.close());
  try {
    const refusal = diskFullError();
    if (refusal) throw refusal;
    pglite =
      dataDir === null
        ? await startInMemory()
        : await startInFolder(path.join(dataDir, "database"));
    stopOnCrash(pglite, (cause) => {
      crash ??= diskFullError() ?? engineFailed(cause);
      announce(crash);
      return crash;
    });
    await migrate(sessionOf(pglite), await readMigrations());
    await pglite.exec(DROP_SNAPSHOTS);
  } catch (error) {
    await closeEngine();
    await lock?.release();
    throw diskFullError() ?? error;
  }

  const opened = pglite;
  const preparing = withPreparedStatements(opened);
  let isReadOnly = false;
  // Writing stops short of the disk's end, so that reading, and a backup to another disk, go on.
  const queue = new ConnectionQueue(async () => {
    if (!isReadOnly && performance.now() < roomUntilMs) return;
    if (isReadOnly === (diskFullError() !== null)) return;
    await opened.exec(`SET default_transaction_read_only = ${!isReadOnly}`);
    isReadOnly = !isReadOnly;
  });
  const executeSql: Session = (sql, values) =>
    queue.run(async () => {
      try {
        return await sessionOf(opened)(sql, values);
      } catch (error) {
        // pg-boss sends BEGIN … COMMIT as one script. If it fails, its transaction must be ended.
        if (!opened.closed) await opened.exec("ROLLBACK");
        throw error;
      }
    });

  // If this fails, so will the next real statement, which reports it.
  const vacuum = (): void => void (isReadOnly || vacuumIfDue(executeSql).catch(() => undefined));
  // One in memory is short-lived, and a simulated run must not depend on the real clock.
  const vacuumTimer = dataDir === null ? undefined : setInterval(vacuum, VACUUM_CHECK_MS).unref();

  return {
    kind: "embedded",
    isPooled: false,
    dataDir,
    adapter: await queuedAdapter(preparing, queue),
    prepared: (text, values) => queue.run(() => preparing.query(text, values)),
    queueOptions: { backend: "pglite", db: { executeSql } },
    listenOptions: null,
    ping: () =>
      executeSql("SELECT 1").then(
        () => true,
        () => false,
      ),
    writeRefusal: async () => crash ?? diskFullError(),
    crashed,
    close() {
      clearInterval(vacuumTimer);
      return queue.run(closeEngine).finally(() => lock?.release());
    },
  };
}

function engineFailed(cause: unknown): StoreError {
  return new StoreError(
    "database_crashed",
    "The embedded database stopped, most likely because it could not write to its disk. What was " +
      "stored is safe. Check the disk's free space, quota and health, and start Wayleave again.",
    { cause },
  );
}

/**
 * PGlite runs no background processes. Without this, dead rows would pile up, and a start after a
 * kill would replay up to a gigabyte of log.
 */
export async function vacuumIfDue(session: Session): Promise<void> {
  const { rows } = await session(
    "SELECT 1 FROM pg_control_checkpoint() WHERE pg_current_wal_lsn() - redo_lsn > $1",
    [VACUUM_AFTER_LOG_BYTES],
  );
  if (rows.length === 0) return;
  // Everything else waits for each statement, so it takes one table at a time, and a small sample.
  await session("SET default_statistics_target = 10");
  const tables = await session(
    "SELECT oid::regclass::text AS name FROM pg_class WHERE relkind = 'r'",
  );
  for (const { name } of Names.parse(tables.rows)) await session(`VACUUM (ANALYZE) ${name}`);
  await session("CHECKPOINT");
}

export function sessionOf(pglite: PGlite): Session {
  return async (sql, values) => {
    if (values?.length) return pglite.query(sql, values);
    const results = await pglite.exec(sql);
    return { rows: results.flatMap((result) => result.rows) };
  };
}

// The library's adapter converts values and errors. Transactions are ours, because it reports a
// failed COMMIT as a success, and knows nothing of the queue's statements.
async function queuedAdapter(pglite: PGlite, queue: ConnectionQueue): Promise<Driver["adapter"]> {
  const direct = await new PrismaPGlite(pglite).connect();
  const names = { provider: direct.provider, adapterName: direct.adapterName };
  const execute = async (sql: string): Promise<void> => {
    await direct.executeRaw({ sql, args: [], argTypes: [] });
  };

  // With one transaction at a time every isolation level holds, so none is set.
  async function startTransaction(): Promise<AdapterTransaction> {
    const release = await queue.take();
    let open = true;
    // Prisma loads two relations at once, and the engine would give one the other's rows.
    let last: Promise<unknown> = Promise.resolve();
    const inside = <T>(statement: () => Promise<T>): Promise<T> => {
      if (!open) return Promise.reject(new Error("This transaction has ended."));
      const result = last.then(statement);
      last = result.catch(() => undefined);
      return result;
    };
    const end = async (sql: string): Promise<void> => {
      if (!open) return;
      open = false;
      await last.then(() => execute(sql)).finally(release);
    };
    await execute("BEGIN").catch((error: unknown) => {
      release();
      throw error;
    });
    return {
      ...names,
      options: { usePhantomQuery: true },
      queryRaw: (query) => inside(() => direct.queryRaw(query)),
      executeRaw: (query) => inside(() => direct.executeRaw(query)),
      commit: () => end("COMMIT"),
      rollback: () => end("ROLLBACK"),
      createSavepoint: (name) => inside(() => execute(`SAVEPOINT ${name}`)),
      rollbackToSavepoint: (name) => inside(() => execute(`ROLLBACK TO SAVEPOINT ${name}`)),
      releaseSavepoint: (name) => inside(() => execute(`RELEASE SAVEPOINT ${name}`)),
    };
  }

  const adapter: Adapter = {
    ...names,
    queryRaw: (query) => queue.run(() => direct.queryRaw(query)),
    executeRaw: (query) => queue.run(() => direct.executeRaw(query)),
    executeScript: (script) => queue.run(() => pglite.exec(script)).then(() => undefined),
    getConnectionInfo: () => ({ supportsRelationJoins: true }),
    startTransaction,
    dispose: () => Promise.resolve(),
  };
  return { ...names, connect: () => Promise.resolve(adapter) };
}
