// The transactions of a run of days, for finance.
import { setImmediate } from "node:timers/promises";
import sql, { empty, type Sql } from "sql-template-tag";
import { z } from "zod";
import { DAY_MS, type LocalDate } from "../../travel/dates.js";
import { partKindSchema } from "../../travel/offers.js";
import { TRANSACTION_TYPES } from "../../trip/booking/transactions.js";
import type { Queryable } from "../db/database.js";
import { limitOf, readPage, type Page, type Paging } from "../db/page.js";
import { dateColumn, instant, query, queryAfresh, rowOf } from "../db/sql.js";

/** Both days are included. Without `withSandbox`, what a trial booked is left out. */
export type Period = { from: LocalDate; to: LocalDate; withSandbox: boolean };

export const ALL_TIME: Period = { from: "1000-01-01", to: "9999-12-31", withSandbox: true };

const PAGE_ROWS = 500;
const LATEST_MS = Date.parse(ALL_TIME.to);

/** Of `trip_transaction`. A row's day was fixed in the zone of its time, so `at` only narrows the search. */
export function isIn({ from, to, withSandbox }: Period): Sql {
  return sql`at >= ${instant(Date.parse(from) - DAY_MS)} AND at < ${instant(Math.min(Date.parse(to) + 2 * DAY_MS, LATEST_MS))}
    AND day COLLATE "C" BETWEEN ${from} AND ${to} ${withSandbox ? empty : sql`AND "real"`}`;
}

export function isSince(atMs: number): Sql {
  return sql`at >= ${instant(atMs)}`;
}

const text = z.string();
const entryRow = rowOf({
  id: text,
  seq: z.int(),
  at: dateColumn,
  day: text,
  /** The day of its order's first transaction. */
  boughtOn: text,
  type: z.enum(TRANSACTION_TYPES),
  source: text,
  tripId: text.nullable(),
  department: text.nullable(),
  costCentre: text.nullable(),
  legalEntity: text.nullable(),
  traveller: text.nullable(),
  purpose: text.nullable(),
  answers: text.nullable(),
  policyVersion: text.nullable(),
  kind: partKindSchema,
  supplier: text,
  vendor: text,
  route: text,
  startsOn: text,
  endsOn: text,
  confirmation: text,
  status: text,
  tickets: z.array(text),
  real: z.boolean(),
  inPolicy: z.boolean().nullable(),
  rules: z.array(text),
  co2Kg: z.int().nullable(),
  currency: text,
  amountMinorUnits: z.int(),
  valueMinorUnits: z.int(),
  taxMinorUnits: z.int().nullable(),
  companyCurrency: text,
  companyAmountMinorUnits: z.int().nullable(),
  rate: z.number().nullable(),
  rateDate: text.nullable(),
  rateSource: text.nullable(),
  ledgerAccount: text.nullable(),
});
export type BookEntry = z.infer<typeof entryRow>;

export type EntryKey = [atMs: number, seq: number];

/** Of the transactions that `where` holds for, oldest first. */
export function entriesPage(
  db: Queryable,
  where: Sql,
  { limit, after }: Paging<EntryKey>,
  ask: typeof query = queryAfresh,
): Promise<Page<BookEntry, EntryKey>> {
  const onward = after ? sql`(at, seq) > (${instant(after[0])}, ${after[1]}::int8) AND` : empty;
  return readPage(
    limit,
    (take) =>
      ask(
        db,
        entryRow,
        sql`SELECT page.*, coalesce((
              SELECT day FROM trip_transaction WHERE trip_id = page.trip_id AND order_key = page.order_key
              ORDER BY seq LIMIT 1), day) AS bought_on
            FROM (SELECT * FROM trip_transaction WHERE ${onward} ${where}
                  ORDER BY at, seq LIMIT ${limitOf(take)}) AS page
            ORDER BY at, seq`,
      ),
    ({ at, seq }): EntryKey => [at.getTime(), seq],
  );
}

/** All of them, a page at a time. */
export async function* pagesOfEntries(db: Queryable, where: Sql): AsyncIterable<BookEntry[]> {
  for (let after: EntryKey | undefined; ;) {
    const { items, last } = await entriesPage(db, where, { limit: PAGE_ROWS, after }, query);
    if (items.length > 0) yield items;
    if (!last) return;
    after = last;
    // The embedded database answers in microtasks, which would starve every other request.
    await setImmediate();
  }
}

export type Survey = {
  /** Those that judged the period's orders, by first use. */
  policyVersions: string[];
  /** How many sandbox rows it leaves out. */
  leftOut: number;
  /** What has no transaction at all, not even a sandbox one. */
  empty: "books" | "period" | null;
};

export async function surveyOf(db: Queryable, period: Period): Promise<Survey> {
  const groups = await query(
    db,
    z.object({ version: text.nullable(), real: z.boolean(), count: z.int() }),
    sql`SELECT policy_version AS version, "real", count(*) FROM trip_transaction
        WHERE ${isIn({ ...period, withSandbox: true })} GROUP BY 1, 2 ORDER BY min(at), min(seq)`,
  );
  const isKept = ({ real }: { real: boolean }): boolean => real || period.withSandbox;
  const hasAny =
    groups.length > 0 || (await db.tripTransaction.findFirst({ select: { id: true } }));
  return {
    empty: groups.length > 0 ? null : hasAny ? "period" : "books",
    policyVersions: groups.filter(isKept).flatMap(({ version }) => version ?? []),
    leftOut: groups.reduce((sum, group) => sum + (isKept(group) ? 0 : group.count), 0),
  };
}
