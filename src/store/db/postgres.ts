import { Socket } from "node:net";
import pTimeout from "p-timeout";
import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import type { Driver, PostgresLocation } from "./driver.js";
import type { Session } from "./migrations.js";
import { APPLICATION_NAME, connectAndMigrate } from "./postgres-start.js";
import { hasCode, StoreError } from "./store-error.js";

const CONNECT_TIMEOUT_MS = 2_000;
const SILENCE_LIMIT_MS = 60_000;
const FROZEN_AFTER_MS = 15_000;
const MOST_PREPARED = 300;
const DISK_FULL = "53100";
const DISK_FULL_FOR_MS = 30_000;

// Not pg's query_timeout, which gives up on a query but keeps its connection: the pool could then
// lend out one that is still inside somebody's transaction.
function socketWithTimeout(): Socket {
  const socket = new Socket();
  return socket.setTimeout(SILENCE_LIMIT_MS, () => socket.destroy());
}

class ClientWithTimeouts extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    // Set on the pool, this limit would also fail a query that is waiting for a free connection.
    super({ ...config, connectionTimeoutMillis: CONNECT_TIMEOUT_MS, stream: socketWithTimeout });
    // A lost connection fails its query too. With no listener, this event would end the process.
    this.on("error", () => undefined);
  }
}

export async function openPostgres(location: PostgresLocation): Promise<Driver> {
  const { isPooled, sessionUrl } = await connectAndMigrate(location);

  const connection = {
    connectionString: location.url,
    application_name: APPLICATION_NAME,
    Client: ClientWithTimeouts,
  };
  const pool = new pg.Pool({
    ...connection,
    max: 16,
    idleTimeoutMillis: SILENCE_LIMIT_MS / 2,
    // The time zone is one of the few settings that PgBouncer carries over between transactions.
    // Prisma sends and reads times with no offset. The pool waits for this, though its type does not say so.
    // oxlint-disable-next-line typescript/no-misused-promises, typescript/strict-void-return
    onConnect: (client) => client.query("SET TIME ZONE 'UTC'"),
  });
  pool.on("error", () => undefined);
  let diskFullAtMs = -Infinity;
  pool.on("connect", (client) => {
    // Watched on the connection, because Prisma hides the error's code, and SQL has no way to ask how full the disk is.
    (client as pg.Client).connection.on("errorMessage", (error: unknown) => {
      if (hasCode(error, DISK_FULL)) diskFullAtMs = performance.now();
    });
  });

  return {
    kind: "postgres",
    isPooled,
    dataDir: null,
    adapter: new AdapterWithIdleTimeout(pool),
    // A named statement belongs to one of the server's connections, and a pooler lends any.
    prepared: isPooled ? (text, values) => pool.query(text, values) : withPreparedStatements(pool),
    // The queue has a pool of its own, so that heartbeats never wait behind transactions.
    queueOptions: { ...connection, max: 4 },
    listenOptions:
      sessionUrl === null
        ? null
        : { connectionString: sessionUrl, application_name: APPLICATION_NAME },
    ping: () =>
      pTimeout(pool.query("SELECT 1"), { milliseconds: CONNECT_TIMEOUT_MS }).then(
        () => true,
        () => false,
      ),
    async writeRefusal() {
      if (performance.now() - diskFullAtMs < DISK_FULL_FOR_MS)
        return refusesWrites("has a full disk");
      const readOnly = "SELECT WHERE current_setting('transaction_read_only')::boolean";
      const answer = await pool.query(readOnly).catch(() => null);
      return answer?.rowCount
        ? refusesWrites("is read-only, as a standby is, or a hosted one whose disk is full")
        : null;
    },
    crashed: new Promise(() => undefined),
    close: () => pool.end(),
  };
}

function refusesWrites(state: string): StoreError {
  return new StoreError(
    "database_refuses_writes",
    `The PostgreSQL server in DATABASE_URL ${state}, so nothing new can be stored. ` +
      "Wayleave goes on by itself once the server takes writes again.",
  );
}

/** A frozen replica may hold a trip's row or the purchases lock, which everyone else waits for. */
class AdapterWithIdleTimeout extends PrismaPg {
  override async connect(): ReturnType<PrismaPg["connect"]> {
    const adapter = await super.connect();
    const begin = adapter.startTransaction.bind(adapter);
    // For each transaction, since a pooler refuses this at start-up and does not carry it over.
    const sql = `SET LOCAL idle_in_transaction_session_timeout = ${FROZEN_AFTER_MS}`;
    adapter.startTransaction = async (isolationLevel) => {
      const transaction = await begin(isolationLevel);
      // If this fails, so does the next statement, and Prisma then ends the transaction.
      await transaction.executeRaw({ sql, args: [], argTypes: [] }).catch(() => undefined);
      return transaction;
    };
    return adapter;
  }
}

/** Planning a statement costs the server more than running it, and a named one is planned once. */
function withPreparedStatements(pool: pg.Pool): Session {
  const names = new Map<string, string>();
  return (text, values) => {
    if (!names.has(text) && names.size < MOST_PREPARED) names.set(text, `wayleave_${names.size}`);
    return pool.query({ name: names.get(text), text, values });
  };
}
