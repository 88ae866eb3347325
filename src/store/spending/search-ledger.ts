// Which searches each trip made, and what they cost.
import { z } from "zod";
import type { SearchBudget, SearchBudgets } from "../../suppliers/metered/settings.js";
import {
  type Search,
  SEARCH_OUTCOMES,
  type SearchLedger,
  type SearchOutcome,
} from "../../suppliers/metered/storage.js";
import type { SearchLimit } from "../../suppliers/ports.js";
import { DAY_MS, HOUR_MS } from "../../travel/dates.js";
import { type PartKind, partKindSchema } from "../../travel/offers.js";
import type { Database, Transaction } from "../db/database.js";
import { takeTurn } from "./lock.js";

/** Long enough to compare a month with last year's. */
const RECORDS_KEPT_MS = 400 * DAY_MS;

/** At each supplier. Re-pricing searches again, so one unlucky trip could spend a person's share. */
const MOST_A_TRIP_A_DAY = 40;

type Spend = { hourMicroUsd: number; dayMicroUsd: number };

export type TripSearch = {
  supplier: string;
  kind: PartKind;
  outcome: SearchOutcome;
  /** Millionths of a US dollar, since a search often costs less than a cent. */
  microUsd: number;
  atMs: number;
};

export function searchLedger({ prisma }: Database): SearchLedger {
  return {
    async charge(search, microUsd, budgets) {
      if (microUsd === 0) {
        await record(prisma, search, "called", 0);
        return "called";
      }
      return prisma.$transaction(async (tx) => {
        await takeTurn(tx, "searches");
        const outcome = (await limitReached(tx, search, microUsd, budgets)) ?? "called";
        await record(tx, search, outcome, outcome === "called" ? microUsd : 0);
        return outcome;
      });
    },

    note: (search, outcome) => record(prisma, search, outcome, 0),

    async purge(nowMs) {
      await prisma.searchRecord.deleteMany({
        where: { at: { lt: new Date(nowMs - RECORDS_KEPT_MS) } },
      });
    },
  };
}

async function limitReached(
  tx: Transaction,
  search: Search,
  microUsd: number,
  { company, person }: SearchBudgets,
): Promise<SearchLimit | null> {
  const { personId, atMs } = search;
  const fits = (budget: SearchBudget, spent: Spend, more: number): boolean =>
    spent.hourMicroUsd + more <= (budget.hourMicroUsd ?? Infinity) &&
    spent.dayMicroUsd + more <= (budget.dayMicroUsd ?? Infinity);
  if (!fits(company, await searchSpend(tx, atMs), microUsd)) return "over_cap";
  if ((await madeInLastDay(tx, search)) >= MOST_A_TRIP_A_DAY) return "trip_limit";
  // Any of a share that is left will do, so one that is smaller than a search still buys one.
  if (personId && !fits(person, await searchSpend(tx, atMs, personId), 1)) return "person_limit";
  return null;
}

/** Oldest first. */
export async function searchesOf(db: Transaction, tripId: string): Promise<TripSearch[]> {
  const rows = await db.searchRecord.findMany({ where: { tripId }, orderBy: { seq: "asc" } });
  return rows.map(({ supplier, kind, outcome, microUsd, at }) => ({
    supplier,
    kind: partKindSchema.parse(kind),
    outcome: z.enum(SEARCH_OUTCOMES).parse(outcome),
    microUsd,
    atMs: at.getTime(),
  }));
}

export async function searchSpend(
  db: Transaction,
  nowMs: number,
  personId?: string,
): Promise<Spend> {
  const inLast = async (spanMs: number): Promise<number> => {
    const { _sum: sum } = await db.searchRecord.aggregate({
      where: { ...(personId && { personId }), at: { gt: new Date(nowMs - spanMs) } },
      _sum: { microUsd: true },
    });
    return sum.microUsd ?? 0;
  };
  return { hourMicroUsd: await inLast(HOUR_MS), dayMicroUsd: await inLast(DAY_MS) };
}

async function madeInLastDay(db: Transaction, { tripId, supplier, atMs }: Search): Promise<number> {
  if (tripId === null) return 0;
  return db.searchRecord.count({
    where: { tripId, supplier, outcome: "called", at: { gt: new Date(atMs - DAY_MS) } },
  });
}

async function record(
  db: Transaction,
  { atMs, ...search }: Search,
  outcome: SearchOutcome,
  microUsd: number,
): Promise<void> {
  await db.searchRecord.createMany({ data: { ...search, outcome, microUsd, at: new Date(atMs) } });
}
