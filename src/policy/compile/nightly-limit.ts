// The cap on a hotel night, which can change from one night of a stay to the next.
import type { LocalDate } from "../../travel/dates.js";
import { plus, times, type Money } from "../../travel/money.js";
import type { HotelOffer } from "../../travel/offers.js";
import { agreed, isBroken, limitOf, possibleValues, readCases } from "./cases.js";
import type { Case, CasesText, Limit, Result } from "./cases.js";
import type { Catalogue } from "../wording/catalogue.js";
import { clausesIn } from "./clause.js";
import type { Facts } from "../evaluate/facts.js";
import { Gap, ifKnown } from "../evaluate/gap.js";
import { at, Mistake, oneOf } from "../schema/mistakes.js";
import { perDiemAt } from "../per-diem/rates.js";
import type { PerDiemTable } from "../per-diem/table.js";
import type { NightlyCapText, RuleText } from "../schema/schema.js";
import type { Scope } from "./scope.js";
import { readAmount, readPercent } from "../schema/values.js";

type PerDiemCap = { name: string; tables: PerDiemTable[]; percent: number; withMeals: boolean };
type Cap = Money | PerDiemCap;

/** The least and the most that one night's cap could be, in minor units. Infinite if it has none. */
type Range = { least: number; most: number };

function readCap(text: NightlyCapText, { currency, tables }: Scope): Cap {
  if (typeof text !== "object") return readAmount(text, currency);
  const name = at("per_diem", () =>
    oneOf(text.per_diem, [...tables.keys()], `a name under "per_diem_tables"`),
  );
  const percent = at("share", () => readPercent(text.share ?? "100%"));
  if (percent === null) throw new Mistake("Write the share as a percentage, like 150%.", ["share"]);
  return { name, tables: tables.get(name) ?? [], percent, withMeals: text.with_meals ?? false };
}

function amountOf(cap: Cap, stay: HotelOffer, night: LocalDate): Money | Gap {
  if (!("tables" in cap)) return cap;
  return ifKnown(perDiemAt(cap.tables, stay.property.place, night), ({ lodging, meals }) => {
    if (!cap.withMeals) return times(lodging, cap.percent / 100);
    return meals
      ? times(plus(lodging, meals), cap.percent / 100)
      : new Gap("fact", "per_diem.meals");
  });
}

function nightlyRanges(cases: Case<Cap>[], stay: HotelOffer, nights: LocalDate[], facts: Facts) {
  const ranges: Range[] = [];
  let currency: string | undefined;
  let doubt: Gap | null = null;
  for (const night of nights) {
    facts.night = night;
    const possible = possibleValues(cases, facts);
    facts.night = null;
    doubt ??= possible.doubt;
    const range = { least: Infinity, most: 0 };
    for (const cap of possible.values) {
      const stated = cap && amountOf(cap, stay, night);
      if (stated instanceof Gap) return stated;
      const amount = stated && facts.convert(stated, (currency ??= stated.currency));
      if (amount instanceof Gap) return amount;
      range.least = Math.min(range.least, amount?.amountMinorUnits ?? Infinity);
      range.most = Math.max(range.most, amount?.amountMinorUnits ?? Infinity);
    }
    ranges.push(range);
  }
  return currency === undefined ? null : { ranges, currency, doubt };
}

/**
 * Suppliers price the whole stay, so every night is taken to cost the same. `ranges` has one entry
 * a night, or a single one for them all.
 */
function judgeStay(
  cost: Money,
  nights: number,
  ranges: Range[],
  end: keyof Range,
  isEach: boolean,
): Result {
  const rate = cost.amountMinorUnits / nights;
  let [capped, sum, lowest, overOnDearNights] = [0, 0, Infinity, 0];
  for (const { [end]: cap } of ranges) {
    if (cap === Infinity) continue;
    capped++;
    sum += cap;
    lowest = Math.min(lowest, cap);
    overOnDearNights += Math.max(0, rate - cap);
  }
  if (capped === 0) return null;
  const allowed = isEach ? lowest * capped : sum;
  const broken = cost.amountMinorUnits * capped > allowed * nights;
  const over = ((isEach ? overOnDearNights : rate * capped - sum) * nights) / ranges.length;
  const { currency } = cost;
  // Rounded so that a stay that is over by one cent never looks equal to its limit.
  const limit = Math.floor(allowed / capped);
  const actual = broken ? Math.ceil(rate) : Math.min(limit, Math.round(rate));
  return {
    measures: "night",
    actual: { kind: "money", amount: { amountMinorUnits: actual, currency } },
    limit: { kind: "money", amount: { amountMinorUnits: limit, currency } },
    broken,
    excess: broken ? { amountMinorUnits: Math.max(1, Math.round(over)), currency } : undefined,
  };
}

export function readNightlyLimit(
  text: CasesText<NightlyCapText>,
  scope: Scope,
  rule: RuleText,
): Limit {
  const cases = readCases(text, scope, (cap) => readCap(cap, scope));
  const isBeforeTax = rule.taxes === "excluded";
  const isEach = rule.nights === "each";
  const variesByNight = cases.some(
    ({ condition, value }) =>
      "tables" in value ||
      clausesIn(condition).some(({ key }) => key === "season" || key === "weekday"),
  );

  function judge(facts: Facts): Result {
    if (!facts.hotel) return null;
    const { offer: stay, days: nights } = facts.hotel;
    const caps = nightlyRanges(cases, stay, variesByNight ? nights : [stay.checkIn], facts);
    if (caps === null || caps instanceof Gap) return caps;
    const { ranges, currency, doubt } = caps;
    const against = (cost: Money | Gap): Result => {
      if (cost instanceof Gap) return cost;
      const strictest = judgeStay(cost, nights.length, ranges, "least", isEach);
      if (doubt === null) return strictest;
      return agreed([judgeStay(cost, nights.length, ranges, "most", isEach), strictest], doubt);
    };
    if (!isBeforeTax) return against(facts.price(currency));
    const beforeTax = facts.sum(facts.hotel.costsBeforeTax, currency);
    if (stay.taxes) return against(beforeTax);
    // The tax is unknown, but a price that passes with tax included also passes without it.
    const withTax = against(facts.price(currency));
    return isBroken(withTax) ? against(beforeTax) : withTax;
  }

  function describe(cap: Cap, say: Catalogue, facts: Facts | null): string {
    const amount = facts?.hotel ? amountOf(cap, facts.hotel.offer, facts.startsOn) : cap;
    const known = amount instanceof Gap ? cap : amount;
    const words =
      "tables" in known
        ? say.perDiem(known.name, known.percent, known.withMeals)
        : say.money(known);
    const why =
      amount instanceof Gap ? ` (${say.missing[amount.missing.cause](amount.missing.detail)})` : "";
    return say.aNight(words, isBeforeTax) + why;
  }

  return limitOf("max_per_night", "hotel", cases, describe, judge);
}
