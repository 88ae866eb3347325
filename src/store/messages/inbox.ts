// Everything that was acknowledged to a platform, under the platform's own id.
import sql, { type Sql } from "sql-template-tag";
import { z } from "zod";
import { IS_CURRENT } from "../db/atomic-write.js";
import type { Queryable } from "../db/database.js";
import { BATCH_SIZE, lock, type Lane, type LockWrite } from "../queue/ordering-locks.js";
import { bytesColumn, count, dateColumn, instant, rowOf } from "../db/sql.js";

/** Marks what came in as dealt with. A text was stored when it arrived; a click is stored now. */
export type Receipt = {
  kind: "text" | "click";
  key: string;
  accountId: string;
  /** The platform's id for a typed message, and when it was edited if this is an edit of it. */
  messageId?: string;
  editedAtMs?: number;
};

export type Unread = { key: string; body: Uint8Array | null; receivedAt: Date };

const unreadRow: z.ZodType<Unread> = rowOf({
  key: z.string(),
  body: bytesColumn.nullable(),
  receivedAt: dateColumn,
});

/** A change's `once`, for a text that arrives. */
export function receive(lane: string, { key, body, receivedAt }: Unread): Sql {
  return sql`INSERT INTO inbound (key, lane, received_at, body)
             SELECT ${key}, ${lane}, ${instant(receivedAt.getTime())}, ${body}::bytea WHERE ${IS_CURRENT}
             ON CONFLICT DO NOTHING RETURNING key`;
}

/** A change's `once`, for the text or click that caused it. */
export function markDone({ kind, key, accountId }: Receipt, nowMs: number): Sql {
  const now = instant(nowMs);
  return kind === "text"
    ? sql`UPDATE inbound SET done_at = ${now}, body = NULL
          WHERE key = ${key} AND done_at IS NULL AND ${IS_CURRENT} RETURNING key`
    : sql`INSERT INTO inbound (key, lane, received_at, done_at)
          SELECT ${key}, ${accountId}, ${now}, ${now} WHERE ${IS_CURRENT}
          ON CONFLICT DO NOTHING RETURNING key`;
}

export async function isDone(db: Queryable, { key }: Receipt): Promise<boolean> {
  const done = sql`SELECT key FROM inbound WHERE key = ${key} AND done_at IS NOT NULL`;
  return (await count(db, done)) > 0;
}

export function lockUnread(lane: string, jobId: string): LockWrite {
  const { name, waiting } = unreadIn(lane);
  return lock([name], jobId, sql`EXISTS (${waiting})`);
}

export function unreadIn(lane: string): Lane<Unread> {
  return {
    name: `read:${lane}`,
    waiting: sql`SELECT key, encode(body, 'base64') AS body, received_at FROM inbound
                 WHERE lane = ${lane} AND done_at IS NULL ORDER BY seq LIMIT ${BATCH_SIZE}::int`,
    item: unreadRow,
  };
}
