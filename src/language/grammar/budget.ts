// A budget for the whole trip: "under $1,500", "até 2 mil reais".
import { toDecimal, type Money } from "../../travel/money.js";
import { readAmount } from "../../travel/typed-amounts.js";
import type { Message } from "./text/message.js";
import { anyOf, ending, phrase, piece, starting, wordSet } from "./text/patterns.js";

const CURRENCIES = new Map(
  Object.entries({
    USD: "usd us$ u$ dolares",
    BRL: "brl r$ reais",
    EUR: "eur € euro euros",
    GBP: "gbp £ pounds quid libras",
    CAD: "cad c$ ca$",
    AUD: "aud a$ au$",
    JPY: "jpy ¥ yen",
    CHF: "chf",
    INR: "inr rupees",
    MXN: "mxn",
    dollars: "$ dollars bucks",
  }).flatMap(([currency, names]) => names.split(" ").map((name) => [name, currency] as const)),
);
const HOME_CURRENCIES: Record<string, string> = {
  US: "USD",
  BR: "BRL",
  GB: "GBP",
  CA: "CAD",
  AU: "AUD",
  NZ: "NZD",
  IN: "INR",
};
const EURO_COUNTRIES = wordSet("AT BE DE ES FI FR IE IT NL PT");

const CURRENCY = anyOf([...CURRENCIES.keys()].map((name) => name.replace("$", "\\$")));
const LIMIT = piece`(?:budget|orcamento|verba|teto|cap|limit)
  (?: (?:is|of|total|eh|de|maximo|max|around|about|to)){0,3}|
  (?:keep (?:it|the total|everything) |spend |gastar )?
  (?:under|below|max|maximum|at most|up to|within|less than|
  (?:no|not) (?:more than|over)|ate|no maximo|maximo(?: de)?|menos de|abaixo de)`;
const AMOUNT = phrase`(?:(?<limit>${LIMIT}) )?(?:(?<symbol>${CURRENCY}) )?(?<digits>\d[\d.,]{0,11})
  (?: (?<thousands>k|mil|grand))?
  (?: (?<unit>${CURRENCY}))?(?: (?<closing>budget|max|tops|total|all in|or less|no total|no maximo|
  de orcamento))?`;
const PER_PART = starting`(?:a|per|por|each|the|pela) (?:night|noite|day|dia|diaria|way|leg|trecho|
  person|pessoa)|night|noite|nightly|
  (?:for|on) the (?:hotel|room|flight)|(?:no|pro|para o|de) (?:hotel|voo)`;
const NOT_A_LIMIT = ending`costs?|was|paid|worth|over|above|custa|custou|paguei|hotel|room|diaria`;
const COUNTS_OTHER_THINGS = starting`km|miles|m|meters|metros|minutes|min|people|pessoas`;

/** Nobody's budget is 1.50, so "1.500" is fifteen hundred. */
function amountOf(typed: string, currency: string): Money | null {
  const reading = readAmount(typed, currency, "en");
  if (reading.kind === "unclear_separator") return amountOf(reading.asThousands, currency);
  return reading.kind === "amount" ? reading.amount : null;
}

function currencyOf(name: string | undefined, country: string): string | undefined {
  const home = EURO_COUNTRIES.has(country) ? "EUR" : HOME_CURRENCIES[country];
  const said = CURRENCIES.get(name ?? "");
  if (said !== "dollars") return said ?? home;
  return home === "CAD" || home === "AUD" || home === "NZD" ? home : "USD";
}

export function takeBudget(message: Message, homeCountry: string | undefined): Money | undefined {
  let budget: Money | undefined;
  message.take(AMOUNT, "wish", (match) => {
    const { limit, symbol, digits = "", thousands, unit, closing } = match.groups;
    const currency = currencyOf(unit ?? symbol, homeCountry ?? "");
    // With no currency the number still says whether this is a budget to ask about.
    const amount = amountOf(`${digits} ${thousands ?? ""}`, currency ?? "XXX");
    const after = message.after(match.to);
    if (
      !(symbol ?? unit) &&
      (!(limit ?? closing) ||
        (amount && Number(toDecimal(amount)) < 100) ||
        /^\d\d\.\d\d$/.test(digits) ||
        COUNTS_OTHER_THINGS.test(after))
    )
      return false;
    const isForPart =
      PER_PART.test(after) ||
      NOT_A_LIMIT.test(
        message.before(match.from).replace(/(?:with|and|including|com|e)(?: a)? hotel$/, ""),
      );
    if (!currency || isForPart || !amount?.amountMinorUnits) message.doubt(match);
    else budget = amount;
    return true;
  });
  return budget;
}
