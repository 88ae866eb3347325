// Trips, and waiting requests, a page at a time.
import sql, { empty, join } from "sql-template-tag";
import { z } from "zod";
import type { Status } from "../../trip/statuses.js";
import type { Queryable } from "../db/database.js";
import { limitOf, readPage, type Page, type Paging } from "../db/page.js";
import { dateColumn, instant, queryAfresh } from "../db/sql.js";
import { readTrip, tripRow } from "./rows.js";
import type { DamagedTrip, StoredTrip } from "./trips.js";

export type TripKey = [atMs: number, tripId: string];

export type TripsWanted = Paging<TripKey> & {
  status?: Status | undefined;
  travellerId?: string | undefined;
  createdSinceMs?: number | undefined;
  updatedSinceMs?: number | undefined;
};

const ownedRow = z.intersection(tripRow, z.object({ traveller_id: z.string() }));

/** Newest first, damaged ones included. */
export async function tripsPage(
  db: Queryable,
  { status, travellerId, createdSinceMs, updatedSinceMs, limit, after }: TripsWanted,
): Promise<Page<StoredTrip | DamagedTrip, TripKey>> {
  const conditions = [
    sql`true`,
    status !== undefined && sql`status = ${status}`,
    travellerId !== undefined && sql`traveller_id = ${travellerId}`,
    createdSinceMs !== undefined && sql`created_at >= ${instant(createdSinceMs)}`,
    updatedSinceMs !== undefined && sql`updated_at >= ${instant(updatedSinceMs)}`,
    after !== undefined && sql`(created_at, id) < (${instant(after[0])}, ${after[1]})`,
  ].filter((condition) => condition !== false);
  const { items: rows, last } = await readPage(
    limit,
    (take) =>
      queryAfresh(
        db,
        ownedRow,
        sql`SELECT * FROM trip WHERE ${join(conditions, " AND ")}
            ORDER BY created_at DESC, id DESC LIMIT ${limitOf(take)}`,
      ),
    ({ createdAt, id }): TripKey => [createdAt.getTime(), id],
  );
  const items: (StoredTrip | DamagedTrip)[] = [];
  for (const row of rows) {
    const { id, traveller_id: traveller, createdAt } = row;
    const damaged = { id, travellerId: traveller, createdAtMs: createdAt.getTime() };
    items.push((await readTrip(db, row)) ?? damaged);
  }
  return { items, last };
}

/** The trips' ids, nearest deadline first. */
export async function waitingPage(
  db: Queryable,
  { approverId, limit, after }: Paging<TripKey> & { approverId?: string | undefined },
): Promise<Page<string, TripKey>> {
  const { items, last } = await readPage(
    limit,
    (take) =>
      queryAfresh(
        db,
        z.object({ id: z.string(), deadline: dateColumn }),
        sql`SELECT id, deadline FROM trip_fact JOIN trip ON id = trip_id
            WHERE deadline IS NOT NULL AND trip_fact.status <> 'needs_attention'
              ${approverId ? sql`AND waiting_on @> ARRAY[${approverId}::text]` : empty}
              ${after ? sql`AND (deadline, id) > (${instant(after[0])}, ${after[1]})` : empty}
            ORDER BY deadline, id LIMIT ${limitOf(take)}`,
      ),
    ({ deadline, id }): TripKey => [deadline.getTime(), id],
  );
  return { items: items.map(({ id }) => id), last };
}
