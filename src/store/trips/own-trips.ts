// The trips that someone travels on or arranged, as ids, so that a long history is not loaded.
import sql, { join } from "sql-template-tag";
import { z } from "zod";
import { DAY_MS } from "../../travel/dates.js";
import { partIdSchema } from "../../trip/part-id.js";
import type { Queryable } from "../db/database.js";
import { query, rowOf } from "../db/sql.js";

const ownTripRow = rowOf({ id: z.string(), mayBeAhead: z.boolean() });
export type OwnTrip = z.infer<typeof ownTripRow>;

/** Newest first. `mayBeAhead`: it is under way, or something bought for it has not ended. */
export function ownTrips(db: Queryable, personId: string, nowMs: number): Promise<OwnTrip[]> {
  // Dates are local, hence a day's margin.
  const yesterday = new Date(nowMs - DAY_MS).toISOString().slice(0, 10);
  const bought = sql`SELECT FROM trip_transaction WHERE trip_id = trip.id`;
  return query(
    db,
    ownTripRow,
    sql`SELECT id,
          status IN ('awaiting_approval', 'booking', 'needs_attention')
            OR (status <> 'cancelled' AND EXISTS (${bought} AND ends_on >= ${yesterday})) AS may_be_ahead
        FROM trip WHERE traveller_id = ${personId} OR requester_id = ${personId}
        ORDER BY created_at DESC`,
  );
}

const confirmedRow = rowOf({ tripId: z.string(), partId: partIdSchema, confirmation: z.string() });
export type ConfirmedOrder = z.infer<typeof confirmedRow>;

/** Their orders that have any of these confirmation codes, all in capitals. Newest first. */
export function ordersConfirmedAs(
  db: Queryable,
  personId: string,
  codes: string[],
): Promise<ConfirmedOrder[]> {
  return query(
    db,
    confirmedRow,
    sql`SELECT trip_id, part_id, upper(confirmation) AS confirmation
        FROM trip JOIN trip_transaction ON trip_id = trip.id
        WHERE (trip.traveller_id = ${personId} OR trip.requester_id = ${personId})
          AND part_id IS NOT NULL AND upper(confirmation) IN (${join(codes)})
        ORDER BY seq DESC`,
  );
}
