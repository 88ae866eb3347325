// Finding trips.
import sql, { join, type Sql } from "sql-template-tag";
import type { Status } from "../../trip/statuses.js";
import type { Queryable } from "../db/database.js";
import { count, instant, jsonb, query } from "../db/sql.js";
import { readTrip, readTrips, tripRow, type StoredTrip } from "./rows.js";

export type { Pending, StoredTrip } from "./rows.js";

export type DamagedTrip = { id: string; travellerId: string; createdAtMs: number };

/** Of trips that are booked, or may yet come to be without the traveller doing more. */
export const ACTIVE_STATUSES: [Status, ...Status[]] = [
  "awaiting_approval",
  "booking",
  "booked",
  "needs_attention",
];

const PAGE_SIZE = 200;

/** Null also for a trip that is damaged and cannot be rebuilt. */
export async function loadTrip(db: Queryable, id: string): Promise<StoredTrip | null> {
  const [row] = await query(db, tripRow, sql`SELECT * FROM trip WHERE id = ${id}`);
  return row ? readTrip(db, row) : null;
}

/** In the order of `ids`. */
export async function loadTrips(db: Queryable, ids: string[]): Promise<StoredTrip[]> {
  if (ids.length === 0) return [];
  const found = sql`SELECT trip.* FROM unnest(${ids}::text[]) WITH ORDINALITY wanted (id, place)
                    JOIN trip USING (id) ORDER BY place`;
  return readTrips(db, await query(db, tripRow, found));
}

/** The trips that were found damaged and could not be rebuilt. No other look-up returns them. */
export async function damagedTrips(db: Queryable, id?: string): Promise<DamagedTrip[]> {
  const damaged: DamagedTrip[] = [];
  for (const row of await db.trip.findMany({ where: { id, status: "needs_attention" } })) {
    if (await readTrip(db, row)) continue;
    damaged.push({
      id: row.id,
      travellerId: row.travellerId,
      createdAtMs: row.createdAt.getTime(),
    });
  }
  return damaged;
}

/** Newest first. `personId` finds the trips that someone travels on or arranged. */
export async function findTrips(
  db: Queryable,
  where: {
    travellerId?: string;
    personId?: string;
    waitingOn?: string;
    status?: [Status, ...Status[]];
  },
  limit?: number,
): Promise<StoredTrip[]> {
  const { travellerId, personId, waitingOn, status } = where;
  const conditions = [
    sql`true`,
    travellerId !== undefined && sql`traveller_id = ${travellerId}`,
    personId !== undefined && sql`${personId} IN (traveller_id, requester_id)`,
    waitingOn !== undefined && sql`waiting_on @> ARRAY[${waitingOn}::text]`,
    status !== undefined && sql`status IN (${join(status)})`,
  ].filter((condition) => condition !== false);
  const found = sql`
    SELECT * FROM trip WHERE ${join(conditions, " AND ")}
    ORDER BY created_at DESC LIMIT ${limit ?? null}::int`;
  return readTrips(db, await query(db, tripRow, found));
}

/** Every waiting request, read a page at a time. */
export async function* waitingRequests(db: Queryable): AsyncGenerator<StoredTrip> {
  for (let after: string | undefined = ""; after !== undefined;) {
    const page: Sql = sql`
      SELECT * FROM trip WHERE status = 'awaiting_approval' AND id > ${after}
      ORDER BY id LIMIT ${PAGE_SIZE}::int`;
    const rows = await query(db, tripRow, page);
    yield* await readTrips(db, rows);
    after = rows.at(-1)?.id;
  }
}

/** Waiting requests that their travellers confirmed under another version of the policy. */
export function countWaitingUnderOtherPolicy(db: Queryable, version: string): Promise<number> {
  const judgedBy = jsonb([{ verdict: { policyVersion: version } }]);
  return count(
    db,
    sql`SELECT id FROM trip
        WHERE status = 'awaiting_approval' AND NOT (snapshot->'trip'->'parts')::jsonb @> ${judgedBy}`,
  );
}

/** Waiting requests that have gone around someone because they were away, and have not gone back. */
export async function tripsWithAbsentees(db: Queryable): Promise<StoredTrip[]> {
  const found = sql`
    SELECT * FROM trip
    WHERE status = 'awaiting_approval' AND jsonb_path_exists(
      (snapshot->'trip'->'approvals')::jsonb,
      '$[last].detours[*] ? ((@.why == "away" || @.why == "left") && !exists(@.endedAtMs))')`;
  return readTrips(db, await query(db, tripRow, found));
}

/** Waiting requests whose traveller has left, or that wait on someone who has left or is away. */
export async function tripsHeldUp(db: Queryable, nowMs: number): Promise<StoredTrip[]> {
  const now = instant(nowMs);
  const found = sql`
    SELECT * FROM trip
    WHERE status = 'awaiting_approval' AND EXISTS (
      SELECT FROM person LEFT JOIN preference ON preference.person_id = person.id
      WHERE person.id = ANY (trip.waiting_on || trip.traveller_id)
        AND (NOT person.active
             OR (person.id <> trip.traveller_id AND away_from <= ${now} AND away_until > ${now})))`;
  return readTrips(db, await query(db, tripRow, found));
}
