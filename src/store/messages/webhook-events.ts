// The webhooks' outbox. The table says what is due, and a job only prompts a look at it.
import sql, { type Sql } from "sql-template-tag";
import { z } from "zod";
import type { EventType } from "../../trip/webhooks/events.js";
import { insert } from "../db/atomic-write.js";
import type { Queryable } from "../db/database.js";
import { dateColumn, execute, query, rowOf } from "../db/sql.js";
import type { WebhookEvent } from "../generated/client.js";

export type StoredEvent = WebhookEvent;
export type NewEvent = { id: string; type: EventType; tripId: string | null; data: object };

export type Backlog = {
  /** Not tried yet. */
  waiting: number;
  retrying: number;
  givenUp: number;
  /** When the oldest that is still to be sent happened. */
  oldestAt: Date | null;
};

/** The writes, on condition of `IS_SAVED`. */
export function addEvents(events: readonly NewEvent[], nowMs: number): Sql[] {
  const at = new Date(nowMs);
  return insert(
    "webhook_event",
    events.map((event) => ({ ...event, at, dueAt: at })),
  ).map((write) => sql`${write} ON CONFLICT (id) DO NOTHING`);
}

/** The oldest. While attempts fail it is the least tried, so that one bad event holds up no other. */
export function dueEvent(
  db: Queryable,
  nowMs: number,
  isFailing: boolean,
): Promise<StoredEvent | null> {
  return db.webhookEvent.findFirst({
    where: { dueAt: { lte: new Date(nowMs) } },
    orderBy: isFailing ? [{ attempts: "asc" }, { seq: "asc" }] : { seq: "asc" },
  });
}

export async function nextDueAtMs(db: Queryable): Promise<number | null> {
  const { _min: first } = await db.webhookEvent.aggregate({ _min: { dueAt: true } });
  return first.dueAt?.getTime() ?? null;
}

/** Whoever calls this must then read what is due, and add the one job that it needs. */
export async function dropWaitingJobs(db: Queryable): Promise<void> {
  await execute(
    db,
    sql`DELETE FROM pgboss.job_common WHERE name = 'webhook' AND state = 'created'`,
  );
}

export async function backlogOf(db: Queryable): Promise<Backlog> {
  const [backlog] = await query(
    db,
    rowOf({
      waiting: z.int(),
      retrying: z.int(),
      givenUp: z.int(),
      oldestAt: dateColumn.nullable(),
    }),
    sql`SELECT count(*) FILTER (WHERE attempts = 0) AS waiting,
               count(due_at) FILTER (WHERE attempts > 0) AS retrying,
               count(*) - count(due_at) AS given_up,
               min(at) FILTER (WHERE due_at IS NOT NULL) AS oldest_at
        FROM webhook_event`,
  );
  return backlog ?? { waiting: 0, retrying: 0, givenUp: 0, oldestAt: null };
}

/** Makes them due, with all their retries again. Without an id, every one. Returns how many. */
export function makeDue(db: Queryable, id: string | undefined, nowMs: number): Promise<number> {
  return db.$executeRaw`
    UPDATE webhook_event
    SET due_at = ${new Date(nowMs).toISOString()}::text::timestamptz, resent_after = attempts
    WHERE id = coalesce(${id ?? null}::text, id)`;
}
