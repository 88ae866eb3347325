// The outbox's table: what is waiting to be said, and what could not be.
import sql, { raw, type Sql } from "sql-template-tag";
import { z } from "zod";
import type { Outgoing } from "../../messages/outbound.js";
import { insert, IS_SAVED, type NamedWrite } from "../db/atomic-write.js";
import type { Queryable } from "../db/database.js";
import { count, dateColumn, instant, jsonb, query, rowOf } from "../db/sql.js";
import { BATCH_SIZE, lock, type Lane, type LockWrite } from "../queue/ordering-locks.js";

export type OutboxRow = { seq: number; body: unknown; attempts: number; createdAt: Date };

const outboxRow: z.ZodType<OutboxRow> = rowOf({
  seq: z.int(),
  body: z.unknown(),
  attempts: z.int(),
  createdAt: dateColumn,
});
const seqsSchema = z.array(z.object({ seq: z.int() }).transform(({ seq }) => seq));

const LOCK_PREFIX = "post:";

export function unsentIn(lane: string): Lane<OutboxRow> {
  return {
    name: LOCK_PREFIX + lane,
    waiting: sql`SELECT seq, body, attempts, created_at FROM post
                 WHERE lane = ${lane} AND done_at IS NULL ORDER BY seq LIMIT ${BATCH_SIZE}::int`,
    item: outboxRow,
  };
}

export function lockLanes(lanes: readonly string[], jobId: string): LockWrite {
  const names = [...new Set(lanes)].map((lane) => LOCK_PREFIX + lane);
  const older = sql`SELECT FROM post WHERE done_at IS NULL
                    AND lane = substr(lock_name, ${raw(String(LOCK_PREFIX.length + 1))}) OFFSET 0`;
  return lock(names, jobId, sql`EXISTS (${older})`);
}

export function laneLockedAs(name: string): string {
  return name.slice(LOCK_PREFIX.length);
}

/** Once it is saved, `rows` has each lane's new rows. */
export function addToOutbox(
  messages: readonly Outgoing[],
  nowMs: number,
): { writes: NamedWrite[]; rows: Map<string, OutboxRow[]> } {
  const createdAt = new Date(nowMs);
  const rows = new Map<string, OutboxRow[]>();
  const returned = (inserted: unknown[]): void => {
    for (const [index, seq] of seqsSchema
      .parse(inserted)
      .sort((a, b) => a - b)
      .entries()) {
      const { lane = "", post: body } = messages[index] ?? {};
      rows.set(lane, [...(rows.get(lane) ?? []), { seq, body, attempts: 0, createdAt }]);
    }
  };
  const inserts = insert(
    "post",
    messages.map(({ lane, post }) => ({
      lane,
      tripId: "tripId" in post ? post.tripId : null,
      body: post,
      createdAt,
    })),
  );
  const writes = inserts.map((one) => ({
    name: "queued",
    sql: sql`${one} RETURNING seq`,
    returned,
  }));
  return { writes, rows };
}

/**
 * A row is kept only with an `outcome`: the code that it failed with, or "sent" for a message of no
 * trip, whose encrypted copy is then named by `sent`. A trip's messages are in its audit chain.
 */
export type FinishedRow = { seq: number; outcome?: string; sent?: string };

/** Once it is saved, `seqs` lacks any row that another worker had finished already. */
export function finishRows(
  rows: readonly FinishedRow[],
  nowMs: number,
): { writes: NamedWrite[]; seqs: Set<number> } {
  const seqs = new Set<number>();
  const returned = (finished: unknown[]): void => {
    for (const seq of seqsSchema.parse(finished)) seqs.add(seq);
  };
  const write = (name: string, some: FinishedRow[], action: (given: Sql) => Sql): NamedWrite[] => {
    if (some.length === 0) return [];
    const given = sql`jsonb_to_recordset(${jsonb(some)}) AS given(seq bigint, outcome text, sent text)`;
    // Asking for `done_at` would tempt the planner to walk the index of every lane.
    const statement = sql`${action(given)} WHERE post.seq = given.seq AND post.outcome IS NULL
      AND post.seq = ANY (${`{${some.map(({ seq }) => seq).join()}}`}::text::bigint[]) AND ${IS_SAVED}
      RETURNING post.seq`;
    return [{ name, sql: statement, returned }];
  };
  const writes = [
    ...write(
      "deleted",
      rows.filter(({ outcome }) => !outcome),
      (given) => sql`DELETE FROM post USING ${given}`,
    ),
    ...write(
      "marked",
      rows.filter(({ outcome }) => outcome),
      (given) => sql`UPDATE post SET done_at = ${instant(nowMs)}, outcome = given.outcome,
                     sent = given.sent FROM ${given}`,
    ),
  ];
  return { writes, seqs };
}

export function countAttempt({ seq }: OutboxRow): Sql {
  return sql`UPDATE post SET attempts = attempts + 1 WHERE seq = ${seq}::bigint AND ${IS_SAVED}`;
}

/** The outcome of a message that is kept for when its reader can be reached again. */
export const MISSED = "missed";

export function missedBy(personId: Sql | string): Sql {
  return sql`outcome = '${raw(MISSED)}' AND lane = ANY (ARRAY(
    SELECT id FROM account WHERE person_id = ${personId} UNION ALL SELECT 'person:' || ${personId}::text))`;
}

export async function hasMissedPosts(db: Queryable, personId: string): Promise<boolean> {
  return (await count(db, sql`SELECT lane FROM post WHERE ${missedBy(personId)} LIMIT 1`)) > 0;
}

/** Puts them back in their lanes, which it returns. */
export async function reopenMissedPosts(db: Queryable, personId: string): Promise<string[]> {
  const rows = await query(
    db,
    rowOf({ lane: z.string() }),
    sql`UPDATE post SET done_at = NULL, outcome = NULL, attempts = 1
        WHERE ${missedBy(personId)} RETURNING lane`,
  );
  return [...new Set(rows.map(({ lane }) => lane))];
}
