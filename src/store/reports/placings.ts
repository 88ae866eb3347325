// The tickets, rooms and cars that bear on where people are between two dates.
import sql, { raw, type Sql } from "sql-template-tag";
import { z } from "zod";
import { SANDBOX } from "../../suppliers/sandbox/listing.js";
import { addDays, localTimeAt, type LocalDate } from "../../travel/dates.js";
import { offerKind, vendorOf } from "../../travel/offers.js";
import { METRO_AIRPORTS } from "../../travel/places/names.js";
import { placeByCode } from "../../travel/places/places.js";
import { isTownCode } from "../../travel/places/town-file.js";
import { entryRefSchema } from "../../trip/offers/listing.js";
import { LINGER_DAYS, LONGEST_STAY_DAYS, type Placing } from "../../trip/whereabouts.js";
import type { Queryable } from "../db/database.js";
import { jsonb, query, queryAfresh, textArray } from "../db/sql.js";
import type { Stores } from "../unit-of-work/unit-of-work.js";
import { orderDetailSchema } from "./facts.js";

export type Booked = Placing & {
  travellerId: string;
  kind: string;
  supplier: string;
  vendor: string;
  /** It was ordered, and nobody has yet said whether it was bought. */
  isUnconfirmed?: boolean;
};

type Wanted = { from: LocalDate; to: LocalDate; onlyReal: boolean };

const startOf = (order: string): Sql => raw(`${order}.detail #>> '{slices,0,airports,0}'`);
const endOf = (order: string): Sql => raw(`${order}.detail #>> '{slices,-1,airports,-1}'`);
/** Written as in the index `order_fact_one_way_idx`. */
const isOneWay = (order: string): Sql => sql`(${startOf(order)}) <> (${endOf(order)})`;

const METROS = Object.fromEntries(
  [...METRO_AIRPORTS].flatMap(([metro, codes]) => codes.split(" ").map((code) => [code, metro])),
);
const cityAt = (code: Sql): Sql => sql`coalesce(${jsonb(METROS)} ->> (${code}), ${code})`;

const orderRow = orderDetailSchema.omit({ tickets: true }).extend({
  tripId: z.string(),
  reference: z.string(),
  travellerId: z.string(),
  kind: z.string(),
  supplier: z.string(),
  dropOff: z.string().nullable(),
  vendor: z.string(),
  status: z.string(),
  startsOn: z.string(),
  endsOn: z.string(),
  usualOrigin: z.string().nullable(),
  towns: z
    .array(z.string())
    .nullable()
    .transform((codes) => codes?.filter(isTownCode) ?? []),
});

const lossRow = z.object({
  reference: z.string().nullable(),
  travellerId: z.string(),
  positions: z.array(z.int()),
  strandedAt: z.string().nullable(),
  /** No earlier than when the supplier's cancellation was learnt of. */
  knownAt: z.string(),
});
type Loss = z.infer<typeof lossRow>;

export async function placingsIn(
  ports: Pick<Stores, "db" | "listings">,
  wanted: Wanted,
): Promise<Booked[]> {
  const losses = await lossesSince(ports.db, addDays(wanted.from, -LINGER_DAYS));
  const lossOf = new Map(losses.map((loss) => [loss.reference, loss]));
  const [rows, inDoubt] = await Promise.all([
    ordersAround(ports.db, wanted, losses),
    unconfirmed(ports, wanted),
  ]);
  const booked = rows.flatMap((order): Booked[] => {
    const loss = lossOf.get(order.reference);
    if (!loss) return [order];
    const position = loss.positions[0] ?? firstUntravelled(order, Date.parse(loss.knownAt));
    // A ticket that the supplier cancelled whole counts only if it may have been partly used.
    if (order.status === "cancelled" && position <= 0) return [];
    return [{ ...order, lost: { position, strandedAt: loss.strandedAt } }];
  });
  return [...booked, ...inDoubt];
}

function firstUntravelled({ slices }: Placing, nowMs: number): number {
  const position = slices.findIndex(
    ({ departs, airports: [from = ""] }) =>
      departs > localTimeAt(nowMs, placeByCode(from)?.timeZone ?? "UTC"),
  );
  return position < 0 ? slices.length - 1 : position;
}

function lossesSince(db: Queryable, day: LocalDate): Promise<Loss[]> {
  return query(
    db,
    lossRow,
    sql`SELECT t.traveller_id AS "travellerId", updated_at AS "knownAt",
          disruption -> 'positions' AS positions, disruption ->> 'strandedAt' AS "strandedAt",
          jsonb_path_query_array(snapshot::jsonb, '$.trip.orders[*] ? (@.partId == $partId).reference',
            jsonb_build_object('partId', disruption -> 'partId')) ->> -1 AS reference
        FROM trip_fact JOIN trip t ON id = trip_id,
          LATERAL (SELECT snapshot #> '{trip,disruption}' AS disruption OFFSET 0) AS found
        WHERE disrupted_until >= ${day}::text::timestamptz AND disruption ->> 'what' = 'cancelled'`,
  );
}

/**
 * Those that take in one of the days. Somebody who may have stayed on, after a one-way journey or a
 * cancelled one, also gets every one-way journey of theirs and whatever they booked since that one.
 */
function ordersAround(
  db: Queryable,
  { from, to, onlyReal }: Wanted,
  losses: Loss[],
): Promise<z.infer<typeof orderRow>[]> {
  const lately = addDays(from, -LINGER_DAYS);
  const lost = textArray(losses.flatMap(({ reference }) => reference ?? []));
  const goesOn = sql`(${isOneWay("n")} OR ${cityAt(startOf("n"))} = o.city)`;
  return queryAfresh(
    db,
    orderRow,
    sql`WITH live AS NOT MATERIALIZED (
          SELECT * FROM order_fact
          WHERE (status <> 'cancelled' OR reference = ANY (${lost})) AND ("real" OR NOT ${onlyReal}::boolean)
        ), long_ago AS (
          SELECT DISTINCT ON (traveller_id) traveller_id, ends_on,
            detail #>> '{slices,0,departs}' AS leaves, ${cityAt(endOf("o"))} AS city FROM live o
          WHERE ${isOneWay("o")} AND ends_on < ${lately} AND ends_on >= ${addDays(from, -LONGEST_STAY_DAYS)}
          ORDER BY traveller_id, ends_on DESC, leaves DESC
        ), stayers AS (
          SELECT traveller_id, min(ends_on) AS since FROM (
            SELECT traveller_id, ends_on FROM live o
            WHERE ${isOneWay("o")} AND ends_on >= ${lately} AND starts_on <= ${to}
            UNION ALL
            SELECT traveller_id, ends_on FROM long_ago o
            -- A recent booking must point back to it, and no journey from elsewhere have followed it.
            WHERE CASE WHEN EXISTS (
              SELECT FROM live n WHERE n.traveller_id = o.traveller_id AND n.ends_on >= ${lately}
                AND CASE WHEN n.kind IN ('flight', 'rail') THEN ${goesOn}
                  ELSE n.starts_on <= to_char(o.ends_on::date + ${LINGER_DAYS}::int, 'YYYY-MM-DD') END OFFSET 0)
            THEN coalesce((
              SELECT ${goesOn} OR n.ends_on >= ${lately} FROM live n
              WHERE n.traveller_id = o.traveller_id AND n.ends_on >= o.ends_on
                AND n.detail #>> '{slices,0,departs}' > o.leaves
              ORDER BY n.starts_on LIMIT 1), true) END
            UNION ALL
            SELECT unnest(${textArray(losses.map(({ travellerId }) => travellerId))}), ${lately}
          ) AS signs GROUP BY traveller_id
        ), found AS (
          SELECT * FROM live WHERE ends_on >= ${from} AND starts_on <= ${to}
            AND traveller_id NOT IN (SELECT traveller_id FROM stayers)
          UNION ALL
          SELECT o.* FROM stayers s, LATERAL (
            SELECT greatest(min(starts_on), ${addDays(to, LINGER_DAYS)}) AS horizon FROM live
            WHERE traveller_id = s.traveller_id AND ends_on > ${to} AND starts_on > ${to}
              AND kind IN ('flight', 'rail')
          ) AS ahead, LATERAL (
            SELECT * FROM live o WHERE traveller_id = s.traveller_id
              AND (${isOneWay("o")} OR (ends_on >= least(since, ${from}) AND starts_on <= horizon)) OFFSET 0
          ) AS o
        )
        SELECT trip_id AS "tripId", reference, traveller_id AS "travellerId", kind, supplier, vendor,
          status, starts_on AS "startsOn", ends_on AS "endsOn", detail -> 'slices' AS slices,
          detail ->> 'place' AS place, detail ->> 'dropOff' AS "dropOff",
          CASE WHEN ${isOneWay("o")} THEN (
            SELECT ${startOf("r")} FROM live r
            WHERE r.traveller_id = o.traveller_id AND r.bought_at < o.bought_at AND r.trip_id <> o.trip_id
              AND ${cityAt(startOf("r"))} = ${cityAt(endOf("r"))}
            ORDER BY r.bought_at DESC LIMIT 1) END AS "usualOrigin",
          -- Only a town is written out in a route, so few snapshots are read.
          CASE WHEN kind = 'flight' THEN (
            SELECT (SELECT jsonb_path_query_array(snapshot::jsonb, 'strict $.**.legs[*].destination.code', silent => true)
                    FROM trip WHERE id = f.trip_id)
            FROM trip_fact f WHERE f.trip_id = o.trip_id AND route <> upper(route)) END AS towns
        FROM found o`,
  );
}

const callRow = z.object({ tripId: z.string(), travellerId: z.string(), entry: entryRefSchema });

/** A ticket whose answer was lost may well have been issued, and its traveller gone. */
async function unconfirmed(
  { db, listings }: Pick<Stores, "db" | "listings">,
  { onlyReal }: Wanted,
): Promise<Booked[]> {
  const calls = await query(
    db,
    callRow,
    sql`SELECT id AS "tripId", traveller_id AS "travellerId", call -> 'entry' AS entry
        FROM trip, LATERAL (SELECT snapshot #> '{trip,call}' AS call OFFSET 0) AS found
        WHERE status IN ('booking', 'needs_attention') AND call ->> 'action' IN ('book', 'pay', 'exchange')
          AND call ->> 'entry' IS NOT NULL AND (call ->> 'supplier' <> ${SANDBOX} OR NOT ${onlyReal}::boolean)`,
  );
  const found: Booked[] = [];
  for (const { entry, ...trip } of calls) {
    // One damaged trip must not hide the others.
    const { offer } = (await listings.entry(entry).catch(() => null)) ?? {};
    if (!offer) continue;
    const { kind, supplier } = offer;
    const order = { kind, supplier, vendor: vendorOf(offer), towns: [], usualOrigin: null };
    found.push({ ...trip, ...order, ...offerKind(kind).itinerary(offer), isUnconfirmed: true });
  }
  return found;
}

const travellerRow = z.object({
  id: z.string(),
  name: z.string(),
  /** Empty for an erased person: the address that is stored for them is nobody's. */
  email: z.string(),
  department: z.string().nullable(),
  homeAirport: z.string().nullable(),
  hasLeft: z.boolean(),
  isGuest: z.boolean(),
});
export type PersonAway = z.infer<typeof travellerRow>;

export async function peopleAway(db: Queryable, ids: string[]): Promise<Map<string, PersonAway>> {
  const people = await queryAfresh(
    db,
    travellerRow,
    sql`SELECT id, name, CASE WHEN email = id || '@erased.invalid' THEN '' ELSE email END AS email,
          department, home_airport AS "homeAirport", NOT active AS "hasLeft",
          sponsor_id IS NOT NULL AND NOT in_directory AS "isGuest"
        FROM person WHERE id IN (SELECT jsonb_array_elements_text(${jsonb(ids)}))`,
  );
  return new Map(people.map((person) => [person.id, person]));
}
