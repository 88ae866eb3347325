import { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { errorFields } from "../travel/log.js";
import type { Driver } from "./database.js";
import { migrate, readMigrations, type Session } from "./migrations.js";
import { StoreError, hasCode } from "./store-error.js";

const CONNECT_TIMEOUT_MS = 2_000;
const SILENCE_LIMIT_MS = 60_000;
const FROZEN_AFTER_MS = 15_000;
const MOST_PREPARED = 300;
const INSUFFICIENT_PRIVILEGE = "42501";

// Not pg's query_timeout, which gives up on a query but keeps its connection: the pool could then
// lend out one that is still inside somebody's transaction.
function impatientSocket(): Socket {
  const socket = new Socket();
  return socket.setTimeout(SILENCE_LIMIT_MS, () => socket.destroy());
}

class PromptClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    // Set on the pool, this limit would also fail a query that is waiting for a free connection.
    super({ ...config, connectionTimeoutMillis: CONNECT_TIMEOUT_MS, stream: impatientSocket });
    // A lost connection fails its query too. Unheard, this event would end the process.
    this.on("error", () => undefined);
  }
}

export async function openPostgres(url: string): Promise<Driver> {
  const connection = { connectionString: url, application_name: "wayleave" };
  await migrateOnce(connection);

  const pooled = { ...connection, Client: PromptClient };
  const pool = new pg.Pool({
    ...pooled,
    max: 16,
    idleTimeoutMillis: SILENCE_LIMIT_MS / 2,
    // A frozen replica may hold a trip's row, or the turn to buy, which everyone else waits for.
    idle_in_transaction_session_timeout: FROZEN_AFTER_MS,
    // Prisma sends and reads times with no offset. The pool waits for this, though its type does not say so.
    // oxlint-disable-next-line typescript/no-misused-promises, typescript/strict-void-return
    onConnect: (client) => client.query("SET TIME ZONE 'UTC'"),
  });
  pool.on("error", () => undefined);

  return {
    kind: "postgres",
    dataDir: null,
    adapter: new PrismaPg(pool),
    prepared: keepingStatements(pool),
    // The queue has a pool of its own, so that heartbeats never wait behind transactions.
    queueOptions: { ...pooled, max: 4 },
    ping: () =>
      Promise.race([
        pool.query("SELECT 1").then(
          () => true,
          () => false,
        ),
        sleep(CONNECT_TIMEOUT_MS, false, { ref: false }),
      ]),
    close: () => pool.end(),
  };
}

/** Planning a statement costs the server more than running it, and a named one is planned once. */
function keepingStatements(pool: pg.Pool): Session {
  const names = new Map<string, string>();
  return (text, values) => {
    if (!names.has(text) && names.size < MOST_PREPARED) names.set(text, `wayleave_${names.size}`);
    return pool.query({ name: names.get(text), text, values });
  };
}

async function migrateOnce(connection: pg.ClientConfig): Promise<void> {
  // A start can afford more patience than a request.
  const client = new pg.Client({ ...connection, connectionTimeoutMillis: 10_000 });
  client.on("error", () => undefined);
  try {
    await client.connect().catch((cause: unknown) => {
      throw new StoreError(
        "database_unreachable",
        `Cannot connect to the PostgreSQL database in DATABASE_URL. ${connectionFix(cause)}`,
        { cause },
      );
    });
    await migrate((sql, values) => client.query(sql, values), await readMigrations());
  } catch (cause) {
    if (!hasCode(cause, INSUFFICIENT_PRIVILEGE)) throw cause;
    throw new StoreError(
      "database_forbidden",
      "The user in DATABASE_URL may not create Wayleave's tables. " +
        "Make it the database's owner: ALTER DATABASE name OWNER TO user",
      { cause },
    );
  } finally {
    await client.end();
  }
}

// By code, because the driver's own messages quote parts of the address.
function connectionFix(error: unknown): string {
  const code = errorFields(error).code ?? "";
  if (code === "ECONNREFUSED")
    return "Nothing answers there: check the host and port, and that it runs.";
  if (code === "ENOTFOUND" || code === "EAI_AGAIN") return "Its host name is unknown: check it.";
  if (code === "3D000") return "The server has no database of that name: create it first.";
  if (code.startsWith("28")) return "The server refused the login: check the user and password.";
  if (code === "53300") return "The server has too many connections: raise its max_connections.";
  if (/CERT|SSL|TLS|SIGNATURE/.test(code)) {
    return "Its certificate is not trusted: add sslrootcert=FILE to the address.";
  }
  return `Check the address, the password, sslmode and the network${code ? ` (${code})` : ""}.`;
}
