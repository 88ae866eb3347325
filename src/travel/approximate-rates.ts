// Rounded market rates, for when no exact rate is known: before the ECB has been reached, and for
// the currencies that it does not publish. No charge is ever worked out from them.
import { z } from "zod";
import { DAY_MS, localDateSchema } from "./dates.js";
import { currencySchema, minorUnitDigits, type Money } from "./money.js";

const DATE = "2026-09-29";

// Each table gives how much of a currency one US dollar bought on that day.

// prettier-ignore
const PEGGED_TO_THE_DOLLAR = {
  AED: 3.67, ANG: 1.8, AWG: 1.79, BBD: 2, BHD: 0.376, BMD: 1, BSD: 1, BZD: 2.01, DJF: 178,
  HKD: 7.84, JOD: 0.709, KYD: 0.832, MOP: 8.08, OMR: 0.385, PAB: 1, QAR: 3.64, SAR: 3.75, SVC: 8.75,
  XCD: 2.71, XCG: 1.8,
};

// prettier-ignore
const FLOATING = {
  ALL: 81, AMD: 360, AUD: 1.4, AZN: 1.7, BAM: 1.7, BDT: 120, BGN: 1.7, BND: 1.3, BRL: 5.2, BTN: 96,
  BWP: 14, CAD: 1.4, CHF: 0.83, CLP: 970, CNY: 6.7, COP: 3400, CRC: 460, CVE: 97, CZK: 21, DKK: 6.6,
  DOP: 58, DZD: 130, EUR: 0.88, FJD: 2.2, FKP: 0.76, GBP: 0.76, GEL: 2.6, GIP: 0.76, GMD: 74,
  GNF: 8800, GTQ: 7.6, GYD: 210, HNL: 27, HUF: 320, IDR: 18_000, ILS: 3.1, INR: 96, IQD: 1300,
  ISK: 120, JMD: 160, JPY: 160, KES: 130, KGS: 87, KHR: 4100, KMF: 430, KRW: 1400, KWD: 0.31,
  KZT: 440, LKR: 330, LRD: 170, LSL: 16, MAD: 9.6, MDL: 18, MGA: 4400, MKD: 54, MNT: 3600, MRU: 40,
  MUR: 48, MXN: 18, MYR: 4.1, NAD: 16, NIO: 37, NOK: 9.5, NPR: 150, NZD: 1.8, PEN: 3.4, PGK: 4.5,
  PHP: 63, PKR: 280, PLN: 3.8, PYG: 5900, RON: 4.6, RSD: 100, RWF: 1500, SBD: 8, SCR: 14, SEK: 10,
  SGD: 1.3, SHP: 0.76, STN: 22, SZL: 16, THB: 34, TJS: 9.2, TND: 3, TOP: 2.4, TTD: 6.8, TWD: 32,
  TZS: 2600, UGX: 3900, UYU: 40, UZS: 12_000, VND: 26_000, VUV: 120, WST: 2.8, XAF: 580, XOF: 580,
  XPF: 110, ZAR: 16,
};

/** Under high inflation or exchange controls, so they can lose most of their value overnight. */
// prettier-ignore
const UNSTABLE = {
  AFN: 64, AOA: 920, ARS: 1500, BIF: 3000, BOB: 12, BYN: 3, CDF: 2300, CUP: 24, EGP: 52, ERN: 15,
  ETB: 160, GHS: 12, HTG: 130, IRR: 1_400_000, KPW: 900, LAK: 22_000, LBP: 90_000, LYD: 6.4,
  MMK: 2100, MVR: 15, MWK: 1700, MZN: 64, NGN: 1300, RUB: 85, SDG: 600, SLE: 23, SOS: 570, SRD: 38,
  SSP: 5700, SYP: 13_000, TMT: 3.5, TRY: 49, UAH: 45, VES: 860, YER: 240, ZMW: 20, ZWG: 27,
};

const PER_DOLLAR: Record<string, number> = {
  USD: 1,
  ...PEGGED_TO_THE_DOLLAR,
  ...FLOATING,
  ...UNSTABLE,
};

const PEG_MARGIN = 1.02;
/** A floating rate may be off by this factor on the day itself, and by it again for each year since. */
const FLOAT_MARGIN = 1.15;
/** Stands for an unlimited fall, since JSON cannot store Infinity. */
const COLLAPSE = 1000;

/** Rates, and by what factor their currencies may have risen or fallen against the dollar since. */
export const approximateRatesSchema = z.object({
  date: localDateSchema,
  perDollar: z.record(currencySchema, z.number().positive()),
  rise: z.number().min(1),
  fall: z.number().min(1),
});
export type ApproximateRates = z.infer<typeof approximateRatesSchema>;

export function approximateRatesAt(nowMs: number): ApproximateRates[] {
  const years = Math.abs(nowMs - Date.parse(DATE)) / (365 * DAY_MS);
  const margin = Math.ceil(100 * FLOAT_MARGIN ** (1 + years)) / 100;
  return [
    { date: DATE, perDollar: PEGGED_TO_THE_DOLLAR, rise: PEG_MARGIN, fall: PEG_MARGIN },
    { date: DATE, perDollar: FLOATING, rise: margin, fall: margin },
    { date: DATE, perDollar: UNSTABLE, rise: margin, fall: COLLAPSE },
  ];
}

export function hasApproximateRate(currency: string): boolean {
  return Object.hasOwn(PER_DOLLAR, currency);
}

/** For sorting and for invented prices. A currency with no rate counts as the dollar. */
export function approximateDollars({ amountMinorUnits, currency }: Money): number {
  return amountMinorUnits / 10 ** minorUnitDigits(currency) / (PER_DOLLAR[currency] ?? 1);
}

export function worthAbout(dollars: number, currency: string): Money {
  const units = dollars * (PER_DOLLAR[currency] ?? 1);
  return { amountMinorUnits: Math.round(units * 10 ** minorUnitDigits(currency)), currency };
}
