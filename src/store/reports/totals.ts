// The sums behind the console's charts. Currencies are never added together.
import type { Queryable } from "../db/database.js";

/** YYYY-MM, both included. */
export type Months = { from: string; to: string };

export type SpendSum = {
  by: "month" | "department";
  name: string | null;
  currency: string;
  /** In minor units. */
  charged: number;
  lost: number;
  co2Kg: number;
  flights: number;
  flightsWithCo2: number;
};

export type Amount = { name: string; currency: string; value: number };

export type Sums = {
  spend: SpendSum[];
  byRoute: Amount[];
  compliance: { month: string; booked: number; inPolicy: number }[];
  rules: { name: string; value: number }[];
  /** How many requests took each number of minutes, shortest first. */
  waits: { minutes: number; requests: number }[];
  running: { month: string; searchMicroUsd: number; modelMicroUsd: number }[];
  credit: Amount[];
};

export async function firstMonth(db: Queryable): Promise<string | undefined> {
  const first = await db.tripFact.findFirst({
    orderBy: { createdAt: "asc" },
    select: { month: true },
  });
  return first?.month;
}

/** With `onlyReal`, what a trial booked is left out. */
export async function sumsFor(
  db: Queryable,
  { from, to }: Months,
  onlyReal: boolean,
): Promise<Sums> {
  const [spend, byRoute, compliance, [exceptions], running, credit] = await Promise.all([
    // Months and routes are summed separately: grouping by both gives nearly a row an order.
    db.$queryRaw<Sums["spend"]>`
      WITH monthly AS (
        SELECT month, department, currency,
               sum(charged_minor_units) AS charged, sum(lost_minor_units) AS lost,
               sum(co2_kg) FILTER (WHERE status <> 'cancelled') AS co2,
               count(*) FILTER (WHERE kind = 'flight' AND status <> 'cancelled') AS flights,
               count(co2_kg) FILTER (WHERE status <> 'cancelled') AS known
        FROM order_fact WHERE month BETWEEN ${from} AND ${to} AND ("real" OR NOT ${onlyReal})
        GROUP BY 1, 2, 3)
      SELECT CASE WHEN GROUPING(month) = 0 THEN 'month' ELSE 'department' END AS by,
             coalesce(month, department) AS name, currency, sum(charged)::float8 AS charged,
             sum(lost)::float8 AS lost, coalesce(sum(co2), 0)::float8 AS "co2Kg",
             sum(flights)::int AS flights, sum(known)::int AS "flightsWithCo2"
      FROM monthly GROUP BY GROUPING SETS ((month, currency), (department, currency))`,
    db.$queryRaw<Sums["byRoute"]>`
      SELECT route AS name, currency, sum(charged_minor_units)::float8 AS value
      FROM order_fact WHERE month BETWEEN ${from} AND ${to} AND ("real" OR NOT ${onlyReal})
      GROUP BY route, currency`,
    db.$queryRaw<Sums["compliance"]>`
      SELECT month, count(*)::int AS booked, count(*) FILTER (WHERE in_policy)::int AS "inPolicy"
      FROM trip_fact WHERE status = 'booked' AND month COLLATE "C" BETWEEN ${from} AND ${to}
        AND trip_id NOT IN (SELECT trip_id FROM order_fact WHERE ${onlyReal} AND NOT "real")
      GROUP BY month`,
    db.$queryRaw<Pick<Sums, "rules" | "waits">[]>`
      WITH tally AS MATERIALIZED (
        SELECT rules, approval_minutes AS minutes, count(*) AS trips FROM trip_fact
        WHERE (approval_minutes IS NOT NULL OR cardinality(rules) > 0)
          AND month COLLATE "C" BETWEEN ${from} AND ${to}
          AND trip_id NOT IN (SELECT trip_id FROM order_fact WHERE ${onlyReal} AND NOT "real")
        GROUP BY 1, 2)
      SELECT
        (SELECT coalesce(jsonb_agg(broken), '[]') FROM (
           SELECT name, sum(trips) AS value FROM tally, unnest(rules) AS name
           GROUP BY name) AS broken) AS rules,
        (SELECT coalesce(jsonb_agg(waited ORDER BY minutes), '[]') FROM (
           SELECT minutes, sum(trips) AS requests FROM tally WHERE minutes IS NOT NULL
           GROUP BY minutes) AS waited) AS waits`,
    // Through an array, or the planner expects a thousand months and stops to compile the query.
    db.$queryRaw<Sums["running"]>`
      SELECT to_char(day, 'YYYY-MM') AS month,
             (SELECT coalesce(sum(micro_usd), 0)::float8 FROM search_record
              WHERE at >= starts AND at < ends) AS "searchMicroUsd",
             (SELECT coalesce(sum(micro_usd), 0)::float8 FROM model_call
              WHERE at >= starts AND at < ends) AS "modelMicroUsd"
      FROM unnest(ARRAY(SELECT generate_series(
             ${`${from}-01`}::text::timestamp, ${`${to}-01`}::text::timestamp, interval '1 month'
           ))) AS day,
           LATERAL (SELECT day AT TIME ZONE 'UTC' AS starts,
                           (day + interval '1 month') AT TIME ZONE 'UTC' AS ends) AS bounds
      ORDER BY day`,
    db.$queryRaw<Sums["credit"]>`
      SELECT vendor AS name, currency, sum(credit_minor_units)::float8 AS value
      FROM order_fact WHERE credit_minor_units > 0 AND ("real" OR NOT ${onlyReal}) GROUP BY 1, 2`,
  ]);
  return { spend, byRoute, compliance, rules: [], waits: [], ...exceptions, running, credit };
}
