// The run of months that a report covers, in the company's time zone.
import type { Sellers, Staff } from "../../delivery/ports.js";
import { firstTripAt, type MonthBounds } from "../../store/reports/totals.js";
import type { Period } from "../../store/transactions/period.js";
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import { booksForReal } from "../../suppliers/ports.js";
import { addDays, instantMsOf, localDateAt } from "../../travel/dates.js";
import { Refusal } from "../refusal.js";

/** YYYY-MM, both included. */
export type Months = { from: string; to: string };

const FEWEST_MONTHS = 6;
const USUAL_MONTHS = 12;
const MOST_MONTHS = 120;

const indexOf = (month: string): number =>
  Number(month.slice(0, 4)) * 12 + Number(month.slice(5, 7)) - 1;
const monthAt = (index: number): string =>
  `${Math.floor(index / 12)}-${String((index % 12) + 1).padStart(2, "0")}`;
const monthAfter = (month: string): string => monthAt(indexOf(month) + 1);

/** By default the last twelve months, or as few as six if the first trip is more recent. */
export async function reportMonths(
  { db, nowMs, company }: Pick<Stores, "db" | "nowMs"> & Pick<Staff, "company">,
  asked: Partial<Months>,
): Promise<Months> {
  const monthOf = (atMs: number): string => localDateAt(atMs, company.timeZone).slice(0, 7);
  const { to = monthOf(nowMs()) } = asked;
  const first = await firstTripAt(db);
  const monthsInUse = indexOf(to) - indexOf(first ? monthOf(first.getTime()) : to) + 1;
  const usual = Math.min(Math.max(monthsInUse, FEWEST_MONTHS), USUAL_MONTHS);
  const { from = monthAt(indexOf(to) - usual + 1) } = asked;
  if (from > to) throw new Refusal("bad_input", `From, ${from}, is after To, ${to}. Swap them.`);
  if (indexOf(to) - indexOf(from) < MOST_MONTHS) return { from, to };
  throw new Refusal("bad_input", "The period is over ten years long. Choose a shorter one.");
}

export function monthsIn({ from, to }: Months): string[] {
  const length = indexOf(to) - indexOf(from) + 1;
  return Array.from({ length }, (_, nth) => monthAt(indexOf(from) + nth));
}

export function boundsOf(months: Months, timeZone: string): MonthBounds {
  return [...monthsIn(months), monthAfter(months.to)].map((month) =>
    instantMsOf(`${month}-01T00:00`, timeZone),
  );
}

/** The console shows sandbox rows only while the installation is a trial. */
export function periodOf(sellers: Sellers, { from, to }: Months): Period {
  return {
    from: `${from}-01`,
    to: addDays(`${monthAfter(to)}-01`, -1),
    withSandbox: !booksForReal(sellers),
  };
}
