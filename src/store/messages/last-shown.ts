// What each chat account was last shown, which is what a typed "ok" or "cancel it" refers to.
import sql from "sql-template-tag";
import { z } from "zod";
import type { Transaction } from "../db/database.js";
import { dateColumn, execute, instant, query, rowOf } from "../db/sql.js";

export type LastShown = {
  /** The trip that the last message about any trip concerned. Null after a list of trips. */
  tripId: string | null;
  /** When that trip's status message arrived. Null once anything else has followed it. */
  statusAtMs: number | null;
};

const shownRow = rowOf({
  shownTripId: z.string().nullable(),
  statusShownAt: dateColumn.nullable(),
});

/** Without `tripId`, the message is about no trip, and the one in view stays so. */
export async function noteShown(
  db: Transaction,
  accountId: string,
  { tripId, statusAtMs = null }: Partial<LastShown>,
): Promise<void> {
  await execute(
    db,
    sql`UPDATE account
        SET shown_trip_id = CASE WHEN ${tripId === undefined}::boolean THEN shown_trip_id
                                 ELSE ${tripId ?? null}::text END,
            status_shown_at = ${statusAtMs === null ? sql`NULL` : instant(statusAtMs)}
        WHERE id = ${accountId}`,
  );
}

/** For a typed message, which itself now stands below whatever was shown. */
export async function takeLastShown(db: Transaction, accountId: string): Promise<LastShown> {
  const [row] = await query(
    db,
    shownRow,
    sql`UPDATE account SET status_shown_at = NULL
        FROM (SELECT id, shown_trip_id, status_shown_at FROM account
              WHERE id = ${accountId} FOR UPDATE) AS before
        WHERE account.id = before.id
        RETURNING before.shown_trip_id, before.status_shown_at`,
  );
  return { tripId: row?.shownTripId ?? null, statusAtMs: row?.statusShownAt?.getTime() ?? null };
}

/** Whoever presses a button on a trip's status message is looking at that trip. */
export async function noteClickOn(
  db: Transaction,
  accountId: string,
  tripId: string,
): Promise<void> {
  await execute(
    db,
    sql`UPDATE account SET shown_trip_id = ${tripId}, status_shown_at = NULL
        WHERE id = ${accountId} AND shown_trip_id IS DISTINCT FROM ${tripId}`,
  );
}
