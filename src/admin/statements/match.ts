// Pairs a statement's lines with transactions, by the surest evidence first. Each round looks its
// lines up in an index, so the work grows with the number of lines and not with its square.
import type { BilledTransaction } from "../../store/transactions/billed.js";
import { DAY_MS, type LocalDate } from "../../travel/dates.js";
import { groupBy, remember } from "../../travel/memoize.js";
import { minus, plus, times, totals, type Money } from "../../travel/money.js";
import { CODE_KINDS, codesIn, codesOf, namesBooking, namesTicket, type CodeKind } from "./codes.js";
import type { StatementLine } from "./read.js";
import { sellersOf, wordsOn } from "./sellers.js";

/** A line may be dated up to a week after its transaction. */
export const MOST_DAYS_LATE = 7;
const LATE = Array.from({ length: MOST_DAYS_LATE + 1 }, (_, days) => days);
/** Or a day before it, where the bank is in another time zone. */
export const POSTING_DAYS: number[] = [...LATE, -1];

export type Match = { line: StatementLine; transactions: BilledTransaction[] } & (
  | { status: "matched"; by: CodeKind | "amount_and_date" }
  /** Nothing in its words points to the seller, so it may be any purchase of that amount. */
  | { status: "possible"; by: "amount_and_date" }
  /** `difference` is the line less the transactions, or less their company amount. Null if neither is in its currency. */
  | { status: "differs"; by: CodeKind; why: "amount" | "currency"; difference: Money | null }
  /** It names a booking, all of whose transactions are on other lines or go the other way. */
  | { status: "differs"; by: CodeKind; why: "extra"; tripId: string | null }
  | { status: "no_trip" | "not_a_purchase" }
);

/** What one line could stand for: a transaction, or all of those of one event. */
type Candidate = {
  parts: BilledTransaction[];
  first: BilledTransaction;
  sum: Money;
  converted: Money | null;
  day: number;
};

type Round = {
  candidates: Candidate[];
  keysOf: (candidate: Candidate) => string[];
  keysFor: (line: StatementLine) => string[];
  /** How late the line may be, in order of preference. Without it, any day will do. */
  daysLate?: number[];
  outcome: (line: StatementLine, candidate: Candidate) => Match;
};

export function dayNumber(date: LocalDate): number {
  return Date.parse(date) / DAY_MS;
}

export function keyOf({ amountMinorUnits, currency }: Money): string {
  return `${amountMinorUnits}${currency}`;
}

/** What was billed, and what that was in the seller's currency. */
export function sumsOn({ amount, foreign }: StatementLine): Money[] {
  return foreign ? [amount, times(foreign, Math.sign(amount.amountMinorUnits))] : [amount];
}

/** What they came to in the company's currency, if they were paid in another and a rate was known. */
export function convertedSum(parts: BilledTransaction[]): Money | null {
  const amounts = parts.flatMap(({ amount, companyAmount }) =>
    companyAmount && companyAmount.currency !== amount.currency ? companyAmount : [],
  );
  return amounts.length === parts.length ? (totals(amounts)[0] ?? null) : null;
}

/** Charges must be above zero, and `transactions` oldest first. The result is in the lines' order. */
export function matchLines(lines: StatementLine[], transactions: BilledTransaction[]): Match[] {
  const matches = new Map<StatementLine, Match>();
  const taken = new Set<BilledTransaction>();
  const earliestFirst = lines.toSorted((a, b) => a.date.localeCompare(b.date));

  // Going backwards finds the most pairs, and the latest transactions that make them. Going forwards
  // again gives those to the earliest lines, so that of two equal lines the second is the odd one.
  const play = (round: Round): void => {
    const open = earliestFirst.filter((line) => !matches.has(line));
    const free = round.candidates.filter(({ parts }) => !parts.some((part) => taken.has(part)));
    const candidates = [...pairUp(open.toReversed(), { ...round, candidates: free }).values()];
    if (candidates.length === 0) return;
    const daysLate = round.daysLate?.toSorted((a, b) => b - a);
    for (const [line, candidate] of pairUp(open, { ...round, candidates, daysLate })) {
      for (const part of candidate.parts) taken.add(part);
      matches.set(line, round.outcome(line, candidate));
    }
  };

  const events = [...groupBy(transactions, ({ event }) => event).values()];
  const singles = transactions.flatMap((one) => candidateOf([one]));
  const together = events.filter(({ length }) => length > 1).flatMap(candidateOf);
  const candidates = [...singles, ...together];

  const named = new Map<string, { by: CodeKind; tripId: string | null }>();
  for (const by of CODE_KINDS)
    for (const one of transactions)
      for (const code of codesOf(one, by)) named.set(code, { by, tripId: one.tripId });
  const codes = new Map(lines.map((line) => [line, codesIn(line).filter((it) => named.has(it))]));
  const codesOn = (line: StatementLine): string[] => codes.get(line) ?? [];

  for (const by of CODE_KINDS) {
    for (const daysLate of [POSTING_DAYS, undefined]) {
      play({
        candidates,
        daysLate,
        keysOf: (candidate) => pairs(codesOf(candidate.first, by), amountsOf(candidate)),
        keysFor: (line) => pairs(codesOn(line), amountsOn(line)),
        outcome: (line, { parts }) => ({ line, transactions: parts, status: "matched", by }),
      });
    }
  }

  // A code outweighs an amount, so these go before any line that has only an amount to go by.
  const way = ({ amountMinorUnits }: Money): number => Math.sign(amountMinorUnits);
  for (const by of CODE_KINDS) {
    for (const daysLate of [POSTING_DAYS, undefined]) {
      play({
        candidates,
        daysLate,
        keysOf: ({ first, sum }) => codesOf(first, by).map((code) => `${code} ${way(sum)}`),
        keysFor: (line) =>
          isBanks(line) ? [] : codesOn(line).map((code) => `${code} ${way(line.amount)}`),
        outcome: (line, candidate) => differing(line, candidate, by),
      });
    }
  }

  // A line that gives a code, though none of ours, can only be for a transaction that lacks one.
  const sellers = new Set(transactions.flatMap(sellersOf));
  const sortsOf = ({ tickets, confirmation }: BilledTransaction): string[] =>
    pairs(tickets.length > 0 ? [""] : ["", "ticket"], confirmation ? [""] : ["", "booking"]);
  const sortOf = (line: StatementLine): string =>
    `${namesTicket(line) ? "ticket" : ""} ${namesBooking(line) ? "booking" : ""}`;
  for (const status of ["matched", "possible"] as const) {
    const bySeller = status === "matched";
    for (const daysLate of [LATE, [-1]]) {
      play({
        candidates,
        daysLate,
        keysOf(candidate) {
          const names = bySeller ? sellersOf(candidate.first) : [""];
          return pairs(pairs(sortsOf(candidate.first), names), amountsOf(candidate));
        },
        keysFor(line) {
          if (codesOn(line).length > 0 || isBanks(line)) return [];
          const names = bySeller ? wordsOn(line).filter((word) => sellers.has(word)) : [""];
          return pairs(pairs([sortOf(line)], names), amountsOn(line));
        },
        outcome: (line, { parts }) => ({
          line,
          transactions: parts,
          status,
          by: "amount_and_date",
        }),
      });
    }
  }

  return lines.map((line): Match => {
    const match = matches.get(line);
    if (match) return match;
    const booking = named.get(codesOn(line)[0] ?? "");
    if (isBanks(line)) return { line, transactions: [], status: "not_a_purchase" };
    return booking
      ? { line, transactions: [], status: "differs", why: "extra", ...booking }
      : { line, transactions: [], status: "no_trip" };
  });
}

function pairs(firsts: string[], seconds: string[]): string[] {
  return firsts.flatMap((first) => seconds.map((second) => `${first} ${second}`));
}

function amountsOf({ sum, converted }: Candidate): string[] {
  return converted ? [keyOf(sum), `converted ${keyOf(converted)}`] : [keyOf(sum)];
}

/** A foreign amount is exact, so a line that has one is not paired by a converted amount. */
function amountsOn(line: StatementLine): string[] {
  return [...sumsOn(line).map(keyOf), ...(line.foreign ? [] : [`converted ${keyOf(line.amount)}`])];
}

/** Each line in turn takes the last of the candidates that fit it best. */
function pairUp(lines: StatementLine[], round: Round): Map<StatementLine, Candidate> {
  const { candidates, keysOf, keysFor, daysLate } = round;
  const index = new Map<string, Map<number, Candidate[]>>();
  const indexesOfLines = lines.map((line) =>
    keysFor(line).map((key) => remember(index, key, () => new Map<number, Candidate[]>())),
  );
  for (const candidate of index.size > 0 ? candidates : []) {
    for (const byDay of keysOf(candidate).flatMap((key) => index.get(key) ?? [])) {
      remember(byDay, daysLate ? candidate.day : 0, (): Candidate[] => []).push(candidate);
    }
  }
  const taken = new Set<BilledTransaction>();
  const take = (
    line: StatementLine,
    indexed: Map<number, Candidate[]>[],
  ): Candidate | undefined => {
    const today = dayNumber(line.date);
    for (const day of daysLate?.map((late) => today - late) ?? [0]) {
      for (const byDay of indexed) {
        const waiting = byDay.get(day) ?? [];
        for (let next = waiting.pop(); next; next = waiting.pop())
          if (!next.parts.some((part) => taken.has(part))) return next;
      }
    }
    return undefined;
  };
  const pairs = new Map<StatementLine, Candidate>();
  for (const [at, line] of lines.entries()) {
    const candidate = take(line, indexesOfLines[at] ?? []);
    if (!candidate) continue;
    for (const part of candidate.parts) taken.add(part);
    pairs.set(line, candidate);
  }
  return pairs;
}

function candidateOf(parts: BilledTransaction[]): Candidate[] {
  const [first] = parts;
  if (!first) return [];
  const sum = parts.map(({ amount }) => amount).reduce(plus);
  return [{ parts, first, sum, converted: convertedSum(parts), day: dayNumber(first.date) }];
}

/** A balance, the bank's own charge, or the company paying off the card. */
function isBanks({ kind, amount }: StatementLine): boolean {
  const isCardPayment = kind === "payment" && amount.amountMinorUnits < 0;
  return isCardPayment || kind === "balance" || kind === "bank_charge";
}

function differing(line: StatementLine, { parts, sum, converted }: Candidate, by: CodeKind): Match {
  const [difference = null] = [sum, converted].flatMap((ours) =>
    sumsOn(line).flatMap((theirs) =>
      theirs.currency === ours?.currency ? minus(theirs, ours) : [],
    ),
  );
  if (difference?.amountMinorUnits === 0)
    return { line, transactions: parts, status: "matched", by };
  const why = difference ? "amount" : "currency";
  return { line, transactions: parts, status: "differs", by, why, difference };
}
