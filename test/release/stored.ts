// A release's stored folder: its database as pg_dump wrote it, and the chats as they then stood.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";
import { PGlite } from "@electric-sql/pglite";
import pg from "pg";
import type { SlackMessage, SlackUser } from "../../src/tools/demo/stand-ins/slack/workspace.js";
import type { TeamsMessage, TeamsUser } from "../../src/tools/demo/stand-ins/teams/tenant.js";
import { openDatabase, type Database } from "../../src/store/db/database.js";
import { newPostgresUrl, type DatabaseKind } from "../support/database.js";
import { postgresProgram } from "../support/postgres.js";
import type { StandIns } from "../support/stand-ins.js";
import type { Kept } from "./company.js";

/** It guards nothing but sample people. */
export const STORED_KEY = "0123456789abcdef".repeat(4);

const STORED = fileURLToPath(new URL("stored", import.meta.url));
const EMPTY_DATABASE = new URL("../../prisma/generated/empty-database.tgz", import.meta.url);
/** Stands for the stand-in Teams, which has another port in every run. */
const TEAMS_ORIGIN = "stand-in:teams";

export type StoredTrip = { name: string; id: string; traveller: string; manager: string };
export type Contents = {
  machineVersion: number;
  madeAtMs: number;
  aheadMs: number;
  trips: StoredTrip[];
  /** The first release stored nothing but trips. */
  kept?: Kept;
};
type Chats = {
  slack: { users: SlackUser[]; messages: SlackMessage[] };
  teams: { users: TeamsUser[]; messages: TeamsMessage[] };
};

export const storedVersions = (): string[] => readdirSync(STORED);
const storedFile = (version: string, name: string): string => path.join(STORED, version, name);
/** What that release's own `backup` wrote, from the same database. */
export const backupOf = (version: string): string =>
  path.join(STORED, "..", "backups", `${version}.backup`);
export const contentsOf = (version: string): Contents => ({
  machineVersion: 1,
  ...JSON.parse(readFileSync(storedFile(version, "contents.json"), "utf8")),
});

const teamsOrigin = (chat: StandIns): string => new URL(chat.teams.env().IDENTITY_ENDPOINT!).origin;

export function store(
  version: string,
  from: { url: string; chat: StandIns; contents: Contents; audit: unknown },
): void {
  const { workspace } = from.chat.slack.standIn;
  const { tenant } = from.chat.teams.standIn;
  const chats: Chats = {
    slack: {
      users: workspace.users,
      messages: workspace.messages.map((message) => ({ ...message, history: [] })),
    },
    teams: {
      users: tenant.users,
      messages: tenant.messages.map((message) => ({ ...message, history: [] })),
    },
  };
  const flags = ["--no-owner", "--no-privileges", "--rows-per-insert=100"];
  const sql = execFileSync(postgresProgram("pg_dump"), [...flags, from.url], { maxBuffer: 1e9 })
    .toString()
    // Only psql knows the first, and only PostgreSQL 17 and later the second.
    .replaceAll(/^(\\(un)?restrict |SET transaction_timeout ).*\n/gm, "")
    .replaceAll(teamsOrigin(from.chat), TEAMS_ORIGIN);
  const files = {
    "database.sql.gz": gzipSync(sql, { level: 9 }),
    "chats.json.gz": gzipSync(JSON.stringify(chats), { level: 9 }),
    "audit.json.gz": gzipSync(JSON.stringify(from.audit), { level: 9 }),
    "contents.json": `${JSON.stringify(from.contents, null, 2)}\n`,
  };
  mkdirSync(path.join(STORED, version), { recursive: true });
  for (const [name, content] of Object.entries(files))
    writeFileSync(storedFile(version, name), content);
}

export const unpacked = (version: string, name: string): string =>
  gunzipSync(readFileSync(storedFile(version, `${name}.gz`))).toString();

/** An embedded database that holds this dump, and that nothing has opened since. */
export async function writeDataDir(dataDir: string, sql: string): Promise<void> {
  const loadDataDir = new Blob([readFileSync(EMPTY_DATABASE)]);
  const pglite = await PGlite.create(path.join(dataDir, "database"), { loadDataDir });
  await pglite.exec("DROP SCHEMA public, sandbox CASCADE; CREATE SCHEMA public");
  await pglite.exec(sql).finally(() => pglite.close());
}

/** Loads it as it was, then opens it as any start would, which migrates it. */
export async function reopen(
  version: string,
  into: { kind: DatabaseKind; dataDir: string; chat: StandIns },
  edited = (dump: string) => dump,
): Promise<{ database: Database; key: string; aheadMs: number }> {
  const { kind, dataDir, chat } = into;
  const chats: Chats = JSON.parse(unpacked(version, "chats.json"));
  for (const [held, stored] of [
    [chat.slack.standIn.workspace, chats.slack],
    [chat.teams.standIn.tenant, chats.teams],
  ] as const)
    Object.assign(held, stored);

  // The timers move with the clock, so that no time has passed since it was stored.
  const { madeAtMs, aheadMs } = contentsOf(version);
  const sinceMs = Date.now() - madeAtMs;
  const later = (column: string) => `${column} = ${column} + interval '${sinceMs} milliseconds'`;
  const sql = `${edited(unpacked(version, "database.sql")).replaceAll(TEAMS_ORIGIN, teamsOrigin(chat))}
    UPDATE pgboss.job SET ${["start_after", "keep_until", "completed_on"].map(later).join()};`;

  const url = kind === "postgres" ? await newPostgresUrl() : null;
  if (url) {
    const client = new pg.Client(url);
    await client.connect();
    await client.query(sql).finally(() => client.end());
  } else await writeDataDir(dataDir, sql);
  const database = await openDatabase(url ? { url } : { dataDir });
  return { database, key: STORED_KEY, aheadMs: aheadMs - sinceMs };
}
