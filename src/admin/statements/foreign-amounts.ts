// Some banks give a foreign amount only in a line's text: "Foreign Spend Amount: 437.36 EUROPEAN
// UNION EURO", or just "437,36 EUR".
import type { Money } from "../../travel/money.js";
import { fold } from "../../travel/text.js";
import { currenciesNamed } from "../../travel/typed-amounts.js";
import { readBankAmount } from "./amounts.js";

const LABELLED =
  /\b(?:foreign|original)(?: spend| currency)? amount\W{1,3}(\d[\d.,]{0,15}) ?((?:(?!commission|currency|exchange)[a-z]+ ?){1,4})/i;
const WITH_CODE =
  /(?<![\d.,])(\d[\d.,]{0,12}[.,]\d\d) ?([A-Z]{3})\b|\b([A-Z]{3}) ?(\d[\d.,]{0,12}[.,]\d\d)(?![.,]?\d)/g;

const singular = (name: string): string => fold(name).replace(/s\b/g, "");
const english = new Intl.DisplayNames("en", { type: "currency" });
const BY_NAME = new Map(
  Intl.supportedValuesOf("currency").map((code) => [singular(english.of(code) ?? code), code]),
);

/** Null unless the text gives exactly one amount in a currency other than `billedIn`. */
export function foreignAmountIn(text: string, billedIn: string): Money | null {
  const [, number, name = ""] = LABELLED.exec(text) ?? [];
  const written = number
    ? [{ number, currency: currencyCalled(name) }]
    : [...text.matchAll(WITH_CODE)].map((found) => ({
        number: found[1] ?? found[4] ?? "",
        currency: currenciesNamed(found[2] ?? found[3] ?? "")[0],
      }));
  const [only, another] = written.filter(({ currency }) => currency && currency !== billedIn);
  if (!only?.currency || another) return null;
  const amount = readBankAmount(only.number, only.currency, null);
  return typeof amount === "object" && amount.size.amountMinorUnits > 0 ? amount.size : null;
}

/** The longest run of words that names one currency, so that an Egyptian pound is not sterling. */
function currencyCalled(name: string): string | undefined {
  const words = name.trim().split(" ");
  for (let length = words.length; length > 0; length--) {
    for (let start = 0; start + length <= words.length; start++) {
      const run = words.slice(start, start + length).join(" ");
      const [code, other] = currenciesNamed(run);
      const found = BY_NAME.get(singular(run)) ?? (other ? undefined : code);
      if (found) return found;
    }
  }
  return undefined;
}
