// The charts' figures, for a run of months and one currency.
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import type { Sellers } from "../../delivery/ports.js";
import type { Engine } from "../../engine/engine.js";
import { booksForReal } from "../../suppliers/ports.js";
import {
  firstMonth,
  sumsFor,
  type Amount,
  type Months,
  type SpendSum,
  type Sums,
} from "../../store/reports/totals.js";
import { Refusal } from "../refusal.js";

export type Bar = { name: string; value: number };

export type Reports = Months & {
  /** Every amount is in minor units of this, apart from the running costs. */
  currency: string;
  currencies: string[];
  spendByMonth: Bar[];
  spendByDepartment: Bar[];
  spendByRoute: Bar[];
  compliance: Sums["compliance"];
  exceptionsByRule: Bar[];
  timeToApprove: Bar[];
  medianMinutesToApprove: number | null;
  lostByMonth: Bar[];
  running: Sums["running"];
  creditByAirline: Bar[];
  co2KgByMonth: Bar[];
  flights: number;
  flightsWithCo2: number;
};

const FEWEST_MONTHS = 6;
const USUAL_MONTHS = 12;
const MOST_MONTHS = 120;
const MOST_BARS = 8;

const WAITS = [
  ["Under 15 minutes", 15],
  ["15 to 60 minutes", 60],
  ["1 to 4 hours", 240],
  ["4 to 24 hours", 1440],
  ["A day or more", Infinity],
] as const;

const indexOf = (month: string): number =>
  Number(month.slice(0, 4)) * 12 + Number(month.slice(5, 7)) - 1;
const monthAt = (index: number): string =>
  `${Math.floor(index / 12)}-${String((index % 12) + 1).padStart(2, "0")}`;

/** By default the last twelve months, or as few as six if the first trip is more recent. */
export async function reportPeriod(
  engine: Pick<Engine, "db" | "nowMs">,
  asked: Partial<Months>,
): Promise<Months> {
  const { to = new Date(engine.nowMs()).toISOString().slice(0, 7) } = asked;
  const monthsInUse = indexOf(to) - indexOf((await firstMonth(engine.db)) ?? to) + 1;
  const usual = Math.min(Math.max(monthsInUse, FEWEST_MONTHS), USUAL_MONTHS);
  const { from = monthAt(indexOf(to) - usual + 1) } = asked;
  if (from <= to && indexOf(to) - indexOf(from) < MOST_MONTHS) return { from, to };
  throw new Refusal("bad_input", "The period must run forwards, for at most ten years.");
}

/** `asked` is the currency to show, if anything was bought in it. */
export async function spendReport(
  ports: Stores & Sellers,
  period: Months,
  asked?: string,
): Promise<Reports> {
  const sums = await sumsFor(ports.db, period, booksForReal(ports));
  const { currency: own } = await ports.policies.current();
  const used = [...new Set([...sums.spend, ...sums.credit].map((sum) => sum.currency))].sort();
  const currencies = used.length > 0 ? used : [own];
  const currency = [asked, own].find((one) => one && currencies.includes(one)) ?? used[0] ?? own;

  const months = sums.running.map(({ month }) => month);
  const monthly = sums.spend.filter(({ by }) => by === "month");
  const perMonth = (valueOf: (sum: SpendSum) => number): Bar[] =>
    months.map((name) => ({
      name,
      value: total(monthly.filter((sum) => sum.name === name).map(valueOf)),
    }));
  const ranked = (amounts: Amount[], unnamed: string): Bar[] =>
    largest(
      amounts
        .filter((amount) => amount.currency === currency)
        .map(({ name, value }) => ({ name: name || unnamed, value })),
    );
  const byDepartment = sums.spend
    .filter(({ by }) => by === "department")
    .map((sum) => ({ name: sum.name ?? "", currency: sum.currency, value: sum.charged }));
  return {
    ...period,
    currency,
    currencies,
    spendByMonth: perMonth((sum) => (sum.currency === currency ? sum.charged : 0)),
    spendByDepartment: ranked(byDepartment, "No department"),
    spendByRoute: ranked(sums.byRoute, "No route"),
    compliance: months.map(
      (month) =>
        sums.compliance.find((row) => row.month === month) ?? { month, booked: 0, inPolicy: 0 },
    ),
    exceptionsByRule: largest(sums.rules),
    timeToApprove: WAITS.map(([name, under], index) => ({
      name,
      value: total(
        sums.waits
          .filter(({ minutes }) => minutes < under && minutes >= (WAITS[index - 1]?.[1] ?? 0))
          .map(({ requests }) => requests),
      ),
    })),
    medianMinutesToApprove: medianOf(sums.waits),
    lostByMonth: perMonth((sum) => (sum.currency === currency ? sum.lost : 0)),
    running: sums.running,
    creditByAirline: ranked(sums.credit, "No airline"),
    co2KgByMonth: perMonth(({ co2Kg }) => co2Kg),
    flights: total(monthly.map(({ flights }) => flights)),
    flightsWithCo2: total(monthly.map(({ flightsWithCo2 }) => flightsWithCo2)),
  };
}

function total(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

/** The rest become one bar, so that a chart still adds up to the whole. */
function largest(bars: Bar[]): Bar[] {
  const sorted = bars.filter(({ value }) => value !== 0).sort((a, b) => b.value - a.value);
  if (sorted.length <= MOST_BARS + 1) return sorted;
  const rest = sorted.splice(MOST_BARS);
  return [
    ...sorted,
    { name: `${rest.length} others`, value: total(rest.map(({ value }) => value)) },
  ];
}

function medianOf(waits: Sums["waits"]): number | null {
  let left = total(waits.map(({ requests }) => requests)) / 2;
  return waits.find(({ requests }) => (left -= requests) <= 0)?.minutes ?? null;
}
