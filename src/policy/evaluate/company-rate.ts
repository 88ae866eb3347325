// The rate at which a payment enters the company's books: the one that its policy would judge it by.
import { approximateRatesAt } from "../../travel/approximate-rates.js";
import { minorUnitDigits, type Money } from "../../travel/money.js";
import type { Policy } from "../policy.js";
import type { ExchangeRates } from "../situation.js";
import type { Rate } from "../verdict.js";
import { converter } from "./exchange.js";
import { Gap } from "./gap.js";

/** `rate` is null if none is known. `source` and `date` are null too if none is needed. */
export type CompanyRate = {
  currency: string;
  rate: number | null;
  source: Rate["source"] | null;
  date: string | null;
};

const LEAST_EXACT_FIRST: Rate["source"][] = ["approximate", "ecb", "policy"];
/** Large enough that rounding to a minor unit cannot show in the rate. */
const SAMPLE_MINOR_UNITS = 1e13;
const SIGNIFICANT_DIGITS = 8;

export function companyRate(
  from: string,
  { currency, exchange }: Pick<Policy, "currency" | "exchange">,
  ecb: ExchangeRates | null,
  atMs: number,
): CompanyRate {
  const used = new Set<Rate>();
  const convert = converter(exchange, ecb, atMs, { tables: approximateRatesAt(atMs) });
  const worth = convert({ amountMinorUnits: SAMPLE_MINOR_UNITS, currency: from }, currency, used);
  if (worth instanceof Gap) return { currency, rate: null, source: null, date: null };
  const exact = worth.amountMinorUnits / SAMPLE_MINOR_UNITS / scale(from, currency);
  const rates = [...used];
  return {
    currency,
    rate: Number(exact.toPrecision(SIGNIFICANT_DIGITS)),
    source: LEAST_EXACT_FIRST.find((one) => rates.some(({ source }) => source === one)) ?? null,
    date: rates.map(({ date }) => date).toSorted()[0] ?? null,
  };
}

/** In minor units of the company's currency. A refund comes to exactly the opposite of its charge. */
export function atRate(
  amount: Money,
  { rate, currency }: Pick<CompanyRate, "rate" | "currency">,
): number | null {
  if (rate === null) return null;
  const worth = Math.round(
    Math.abs(amount.amountMinorUnits) * rate * scale(amount.currency, currency),
  );
  return amount.amountMinorUnits < 0 ? -worth : worth;
}

function scale(from: string, to: string): number {
  return 10 ** (minorUnitDigits(to) - minorUnitDigits(from));
}
