// Which searches each trip made, and what they cost.
import sql from "sql-template-tag";
import { z } from "zod";
import type { Search, SearchLedger } from "../../suppliers/metered/storage.js";
import { DAY_MS, HOUR_MS } from "../../travel/dates.js";
import type { Database, Queryable } from "../db/database.js";
import { execute, instant } from "../db/sql.js";

/** Long enough to compare a month with last year's. */
const RECORDS_KEPT_MS = 400 * DAY_MS;

/** At each supplier. Re-pricing searches again, so one unlucky trip could spend a person's share. */
const MOST_A_TRIP_A_DAY = 40;

const chargedSchema = z.enum(["called", "over_cap", "person_limit", "trip_limit"]);

type Spend = { hourMicroUsd: number; dayMicroUsd: number };

export function searchLedger({ prisma }: Database): SearchLedger {
  return {
    async charge(search, microUsd, { company, person }) {
      if (microUsd === 0) {
        await record(prisma, search, "called");
        return "called";
      }
      const { tripId, personId, supplier, kind, atMs } = search;
      // The function is in the migration `spending_functions`.
      const [outcome] = await execute(
        prisma,
        sql`SELECT charge_search(
              ${tripId}, ${personId}, ${supplier}, ${kind}, ${instant(atMs)}, ${microUsd}::int,
              ${company.hourMicroUsd}::bigint, ${company.dayMicroUsd}::bigint,
              ${person.hourMicroUsd}::bigint, ${person.dayMicroUsd}::bigint,
              ${MOST_A_TRIP_A_DAY}::int)`,
      );
      return chargedSchema.parse(outcome);
    },

    note: (search, outcome) => record(prisma, search, outcome),
  };
}

/** Deletes the shared searches and the records that are no longer needed. */
export async function purgeSearches(db: Queryable, nowMs: number): Promise<void> {
  await db.sharedSearch.deleteMany({ where: { keptUntil: { lt: new Date(nowMs) } } });
  await db.searchRecord.deleteMany({ where: { at: { lt: new Date(nowMs - RECORDS_KEPT_MS) } } });
}

export async function searchSpend(db: Queryable, nowMs: number): Promise<Spend> {
  const inLast = async (spanMs: number): Promise<number> => {
    const { _sum: sum } = await db.searchRecord.aggregate({
      where: { at: { gt: new Date(nowMs - spanMs) } },
      _sum: { microUsd: true },
    });
    return sum.microUsd ?? 0;
  };
  return { hourMicroUsd: await inLast(HOUR_MS), dayMicroUsd: await inLast(DAY_MS) };
}

/** For a search that costs nothing. */
async function record(db: Queryable, search: Search, outcome: string): Promise<void> {
  const { tripId, personId, supplier, kind, atMs } = search;
  await execute(
    db,
    sql`INSERT INTO search_record (trip_id, person_id, supplier, kind, outcome, micro_usd, at)
        VALUES (${tripId}, ${personId}, ${supplier}, ${kind}, ${outcome}, 0, ${instant(atMs)})`,
  );
}
