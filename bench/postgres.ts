// A PostgreSQL server that the user names, on which a benchmark makes databases of its own.
import { randomBytes } from "node:crypto";
import pg from "pg";

export type Server = {
  /** The first column of the first row. */
  ask(sql: string): Promise<string>;
  /** The address of a new, empty database. */
  newDatabase(): Promise<string>;
  /** Drops every database that was made. */
  close(): Promise<void>;
};

export async function connect(serverUrl: string): Promise<Server> {
  const client = new pg.Client(serverUrl);
  await client.connect();
  const made: string[] = [];
  return {
    ask: async (sql) => String(Object.values((await client.query(sql)).rows[0])[0]),
    async newDatabase() {
      const name = `wayleave_bench_${randomBytes(6).toString("hex")}`;
      await client.query(`CREATE DATABASE ${name}`);
      made.push(name);
      return Object.assign(new URL(serverUrl), { pathname: name }).href;
    },
    async close() {
      for (const name of made) await client.query(`DROP DATABASE ${name} WITH (FORCE)`);
      await client.end();
    },
  };
}
