// What is waiting to be said, and what became of it.
import sql, { type Sql } from "sql-template-tag";
import { z } from "zod";
import { insert } from "../db/atomic-write.js";
import type { Transaction } from "../db/database.js";
import type { Lane } from "../queue/ordering-locks.js";
import { count, dateColumn, instant, query, rowOf, textArray } from "../db/sql.js";

export type PostRow = { seq: number; body: unknown; attempts: number; createdAt: Date };

const POSTS_A_BATCH = 100;

const postRow: z.ZodType<PostRow> = rowOf({
  seq: z.int(),
  body: z.unknown(),
  attempts: z.int(),
  createdAt: dateColumn,
});

export function addPosts(posts: readonly { lane: string; post: object }[], nowMs: number): Sql[] {
  return insert(
    "post",
    posts.map(({ lane, post }) => ({
      lane,
      tripId: "tripId" in post ? post.tripId : null,
      body: post,
      createdAt: new Date(nowMs),
    })),
  );
}

export function unsentIn(lane: string): Lane<PostRow> {
  return {
    name: `post:${lane}`,
    waiting: sql`SELECT seq, body, attempts, created_at FROM post
                 WHERE lane = ${lane} AND done_at IS NULL ORDER BY seq LIMIT ${POSTS_A_BATCH}::int`,
    item: postRow,
  };
}

/** `digest` is null when there was nothing new to say. False if any was marked already. */
export async function markSent(
  db: Transaction,
  { seq }: PostRow,
  covered: PostRow[],
  digest: string | null,
  nowMs: number,
): Promise<boolean> {
  const seqs = [seq, ...covered.map((row) => row.seq)].map(String);
  const isSent = sql`seq = ${seq}::bigint AND ${digest}::text IS NOT NULL`;
  // Asking for `done_at` would tempt the planner to walk the index of every lane.
  const marked = await count(
    db,
    sql`UPDATE post SET done_at = ${instant(nowMs)},
                        outcome = CASE WHEN ${isSent} THEN 'sent' ELSE 'unchanged' END,
                        sent = CASE WHEN ${isSent} THEN ${digest}::text END
        WHERE seq = ANY (${textArray(seqs)}::bigint[]) AND outcome IS NULL
        RETURNING outcome`,
  );
  return marked === seqs.length;
}

export async function markFailed(
  db: Transaction,
  { seq }: PostRow,
  code: string,
  nowMs: number,
): Promise<void> {
  await db.post.updateMany({ where: { seq }, data: { doneAt: new Date(nowMs), outcome: code } });
}

/** The outcome of a post that is kept for when its reader can be reached again. */
export const MISSED = "missed";

function missedBy(personId: string): Sql {
  return sql`outcome = ${MISSED} AND lane = ANY (ARRAY(
    SELECT id FROM account WHERE person_id = ${personId} UNION ALL SELECT ${`person:${personId}`}::text))`;
}

export async function hasMissedPosts(db: Transaction, personId: string): Promise<boolean> {
  return (await count(db, sql`SELECT lane FROM post WHERE ${missedBy(personId)} LIMIT 1`)) > 0;
}

/** Puts them back in their lanes, which it returns. */
export async function reopenMissedPosts(db: Transaction, personId: string): Promise<string[]> {
  const rows = await query(
    db,
    rowOf({ lane: z.string() }),
    sql`UPDATE post SET done_at = NULL, outcome = NULL, attempts = 1
        WHERE ${missedBy(personId)} RETURNING lane`,
  );
  return [...new Set(rows.map(({ lane }) => lane))];
}

export async function countAttempt(db: Transaction, { seq, attempts }: PostRow): Promise<void> {
  await db.post.updateMany({ where: { seq }, data: { attempts: attempts + 1 } });
}
