// What receipts need from the books, beyond the transactions that a trip is loaded with.
import sql from "sql-template-tag";
import { z } from "zod";
import type { Queryable } from "../db/database.js";
import { query, rowOf } from "../db/sql.js";
import { transactionsOfTrip } from "./rows.js";

const optionalText = z.string().nullable();

const entryRow = rowOf({
  id: z.string(),
  day: z.string(),
  real: z.boolean(),
  vendor: z.string(),
  legalEntity: optionalText,
  costCentre: optionalText,
  traveller: optionalText,
});

export function receiptEntries(db: Queryable, tripId: string): Promise<z.infer<typeof entryRow>[]> {
  return query(db, entryRow, transactionsOfTrip(tripId));
}

const paidTripRow = rowOf({
  id: z.string(),
  travellerId: z.string(),
  requesterId: z.string(),
  travellerName: z.string(),
  /** IATA codes, joined by hyphens. */
  route: z.string(),
  /** Its vendors and confirmation codes. */
  names: z.string(),
  startsOn: z.string(),
  endsOn: z.string(),
});
export type PaidTrip = z.infer<typeof paidTripRow>;

/** The trips that someone travels on or arranged, and for which money has moved. Newest first. */
export function paidTripsOf(db: Queryable, personId: string): Promise<PaidTrip[]> {
  return query(
    db,
    paidTripRow,
    sql`
      SELECT trip.id, traveller_id, requester_id, person.name AS traveller_name, books.*
      FROM trip JOIN person ON person.id = traveller_id, LATERAL (
        SELECT string_agg(route, '-') AS route, string_agg(vendor || ' ' || confirmation, ' ') AS names,
               coalesce(min(nullif(starts_on, '')), '') AS starts_on, max(ends_on) AS ends_on
        FROM (SELECT DISTINCT ON (order_key) *, bool_or(amount_minor_units <> 0) OVER () AS is_paid
              FROM trip_transaction WHERE trip_id = trip.id ORDER BY order_key, seq DESC) AS orders
        HAVING bool_or(is_paid)
      ) AS books
      WHERE ${personId} IN (traveller_id, requester_id)
      ORDER BY trip.created_at DESC`,
  );
}
