// What a start does before it opens the pools: connect, see what is at the other end, and migrate.
import { randomInt } from "node:crypto";
import pg from "pg";
import { errorFields } from "../../travel/log.js";
import type { PostgresLocation } from "./driver.js";
import { migrate, readMigrations } from "./migrations.js";
import { StoreError, hasCode } from "./store-error.js";

/** A start can wait longer for a connection than a request can. */
const CONNECT_TIMEOUT_MS = 10_000;
const INSUFFICIENT_PRIVILEGE = "42501";
/** PgBouncer gives this code to every refusal of its own. */
const PROTOCOL_VIOLATION = "08P01";

export const APPLICATION_NAME = "wayleave";

type Connection = { client: pg.Client; setting: string; url: string; isPooled: boolean };

type ServerAccess = {
  /** DATABASE_URL leads to a connection pooler, so nothing in a session outlasts its transaction. */
  isPooled: boolean;
  /** An address that leads to PostgreSQL itself, if either does. */
  sessionUrl: string | null;
};

export async function connectAndMigrate({
  url,
  directUrl,
}: PostgresLocation): Promise<ServerAccess> {
  const clients: pg.Client[] = [];
  const open = (setting: string, connectionString: string): Promise<Connection> => {
    const client = new pg.Client({
      connectionString,
      application_name: APPLICATION_NAME,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    });
    clients.push(client.on("error", () => undefined));
    return connect(client, setting, connectionString);
  };
  try {
    const usual = await open("DATABASE_URL", url);
    const direct = directUrl === undefined ? usual : await open("DIRECT_URL", directUrl);
    if (direct !== usual) await checkSameDatabase(usual.client, direct.client);
    await migrateOver(direct);
    const sessionUrl = [direct, usual].find(({ isPooled }) => !isPooled)?.url ?? null;
    return { isPooled: usual.isPooled, sessionUrl };
  } finally {
    await Promise.all(clients.map((client) => client.end()));
  }
}

async function connect(client: pg.Client, setting: string, url: string): Promise<Connection> {
  try {
    await client.connect();
    // A pooler in statement mode refuses a transaction, so try one now and fail at the start.
    await client.query("BEGIN");
    const { rows } = await client.query<{ pid: number }>("SELECT pg_backend_pid() AS pid");
    await client.query("COMMIT");
    // PostgreSQL greets a client with its process's id. A pooler has many, and makes one up.
    return { client, setting, url, isPooled: rows[0]?.pid !== Reflect.get(client, "processID") };
  } catch (cause) {
    throw new StoreError(
      "database_unreachable",
      `Cannot connect to the PostgreSQL database in ${setting}. ${connectionFix(cause)}`,
      { cause },
    );
  }
}

/**
 * Both addresses must lead to one database, or somebody else's would be migrated. An advisory lock
 * shows whether they do, since it conflicts only within a database.
 */
async function checkSameDatabase(usual: pg.Client, direct: pg.Client): Promise<void> {
  const key = randomInt(2 ** 47);
  await usual.query(`BEGIN; SELECT pg_advisory_xact_lock(${key})`);
  const { rowCount } = await direct.query(`SELECT WHERE pg_try_advisory_xact_lock(${key})`);
  await usual.query("COMMIT");
  if (rowCount === 0) return;
  throw new StoreError(
    "databases_differ",
    "DIRECT_URL and DATABASE_URL lead to different databases. Nothing was changed. " +
      "Make DIRECT_URL the same database's address without its pooler, or remove it.",
  );
}

async function migrateOver({ client, setting }: Connection): Promise<void> {
  try {
    await migrate((sql, values) => client.query(sql, values), await readMigrations());
  } catch (cause) {
    if (!hasCode(cause, INSUFFICIENT_PRIVILEGE)) throw cause;
    throw new StoreError(
      "database_forbidden",
      `The user in ${setting} may not create Wayleave's tables. ` +
        "Make it the database's owner: ALTER DATABASE name OWNER TO user",
      { cause },
    );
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
  if (code === PROTOCOL_VIOLATION) {
    return (
      "Its connection pooler refused, and says why in its log: check the database's name, the user " +
      "and the password, that the address has no options=, and that pool_mode is not statement."
    );
  }
  if (/CERT|SSL|TLS|SIGNATURE/.test(code)) {
    return "Its certificate is not trusted: add sslrootcert=FILE to the address.";
  }
  return `Check the address, the password, sslmode and the network${code ? ` (${code})` : ""}.`;
}
