// The console's lists of trips, orders and people.
import sql from "sql-template-tag";
import { z } from "zod";
import { moneySchema, totals, type Money } from "../../travel/money.js";
import { STATUSES, type Status } from "../../trip/statuses.js";
import { byCodeAmong, isFoundBy, wordsIn } from "./trip-search.js";
import type { Queryable } from "../db/database.js";
import { forEach, query } from "../db/sql.js";
import { transactionsOfTrip } from "../transactions/rows.js";
import { Prisma, type TripFact } from "../generated/client.js";

export type Named = { id: string; name: string; email: string; department: string | null };

export type TripRow = {
  id: string;
  status: Status;
  /** An email address. */
  traveller: string;
  name: string;
  route: string;
  startsOn: string | null;
  createdAt: string;
  selfReported: boolean;
  inPolicy: boolean | null;
  rules: string[];
  charged: Money[];
};

export type TripFilter = {
  q?: string | undefined;
  status?: Status | undefined;
  only?: "exceptions" | "self_reported" | undefined;
  /** Bounds on the first day of travel. */
  from?: string | undefined;
  to?: string | undefined;
  /** The id of the last trip on the page before. */
  after?: string | undefined;
};

const WAITING = { deadline: { not: null }, status: { not: "needs_attention" } };

export function countWaiting(db: Queryable): Promise<number> {
  return db.tripFact.count({ where: WAITING });
}

/** An erased person's email is empty: the address that is stored for them is nobody's. */
export async function peopleById(db: Queryable, ids: string[]): Promise<Map<string, Named>> {
  const people = await db.$queryRaw<Named[]>`
    SELECT id, name, department, CASE WHEN email = id || '@erased.invalid' THEN '' ELSE email END AS email FROM person
    WHERE id IN (SELECT jsonb_array_elements_text(${JSON.stringify([...new Set(ids)])}::text::jsonb))`;
  return new Map(people.map((person) => [person.id, person]));
}

/**
 * Newest first. Every word must be in the trip's id, places or codes, or name its traveller. If that
 * finds nothing, a code among the words is enough.
 */
export async function searchTrips(
  db: Queryable,
  { q = "", status, only, from, to, after }: TripFilter,
  limit: number,
): Promise<TripRow[]> {
  const conditions = [Prisma.sql`true`];
  if (status) conditions.push(Prisma.sql`status = ${status}`);
  if (only === "exceptions") conditions.push(Prisma.sql`cardinality(rules) > 0`);
  if (only === "self_reported") conditions.push(Prisma.sql`self_reported`);
  if (from) conditions.push(Prisma.sql`starts_on >= ${from}`);
  if (to) conditions.push(Prisma.sql`starts_on <= ${to}`);
  if (after) {
    conditions.push(Prisma.sql`(created_at, trip_id) <
      (SELECT created_at, trip_id FROM trip_fact WHERE trip_id = ${after})`);
  }
  const find = (matches: Prisma.Sql[]) => db.$queryRaw<{ id: string }[]>`
    SELECT trip_id AS id FROM trip_fact
    WHERE ${Prisma.join([...matches, ...conditions], " AND ")}
    ORDER BY created_at DESC, trip_id DESC LIMIT ${limit}::int`;
  const byWords = await find(wordsIn(q).map(isFoundBy));
  const byCode = byWords.length === 0 && (await byCodeAmong(db, q));
  const found = byCode ? await find(byCode) : byWords;
  return tripRows(
    db,
    found.map(({ id }) => id),
  );
}

/** In the order given. */
export async function tripRows(db: Queryable, ids: string[]): Promise<TripRow[]> {
  const facts = await db.tripFact.findMany({ where: { tripId: { in: ids } } });
  return rowsOf(
    db,
    facts.toSorted((a, b) => ids.indexOf(a.tripId) - ids.indexOf(b.tripId)),
  );
}

export async function disruptedTrips(
  db: Queryable,
  nowMs: number,
  limit: number,
): Promise<TripRow[]> {
  const where = { disruptedUntil: { gt: new Date(nowMs) } };
  return rowsOf(
    db,
    await db.tripFact.findMany({ where, orderBy: { startsOn: "asc" }, take: limit }),
  );
}

async function rowsOf(db: Queryable, facts: TripFact[]): Promise<TripRow[]> {
  const people = await peopleById(
    db,
    facts.map(({ travellerId }) => travellerId),
  );
  const paid = await query(
    db,
    moneySchema.extend({ id: z.string() }),
    forEach(
      facts.map(({ tripId }) => tripId),
      (id) => sql`SELECT ${id} AS id, currency, sum(amount_minor_units) AS "amountMinorUnits"
                  FROM (${transactionsOfTrip(id)}) AS rows
                  GROUP BY currency HAVING sum(amount_minor_units) <> 0`,
    ),
  );
  return facts.map(({ tripId: id, route, startsOn, selfReported, inPolicy, rules, ...fact }) => ({
    id,
    status: z.enum(STATUSES).parse(fact.status),
    traveller: people.get(fact.travellerId)?.email ?? "",
    name: people.get(fact.travellerId)?.name ?? "",
    route,
    startsOn,
    createdAt: fact.createdAt.toISOString(),
    selfReported,
    inPolicy,
    rules,
    charged: totals(paid.filter((sum) => sum.id === id).map(({ id: _trip, ...sum }) => sum)),
  }));
}
