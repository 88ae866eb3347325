// Limits as numbers that can be compared, and as words.
import { formatMoney } from "../../travel/money.js";
import { CABINS, CAR_CLASSES, TRAIN_CLASSES } from "../../travel/offers.js";
import { isKeyed, isWord, type Keyed } from "../editing/plain.js";
import { drawConditions } from "../form/draw.js";
import { LIMITS } from "../form/fields.js";
import { conditionWords, valueWords } from "../form/sentences.js";
import type { LimitKey } from "../schema/schema.js";
import { readAmount, readMinutes, readNumber, readPercent } from "../schema/values.js";
import { namesIn } from "./overlap.js";

/** Of two in the same unit, the larger allows more. */
export type Size = { unit: string; size: number; words: string };

const CLASSES: Partial<Record<LimitKey, readonly string[]>> = {
  max_cabin: CABINS,
  max_car_class: CAR_CLASSES,
  max_train_class: TRAIN_CLASSES,
};

/** Null for a limit that has no order, such as hours of the day. */
export function sizeOf(key: LimitKey, limit: unknown, currency: string): Size | null {
  if (isKeyed(limit) && isWord(limit["per_diem"])) {
    const [share = "100%"] = namesIn(limit["share"]);
    const unit = `per diem ${limit["per_diem"]} ${limit["with_meals"] === true}`;
    return { unit, size: readPercent(share) ?? 100, words: `${share} of the per diem` };
  }
  const field = LIMITS[key];
  if (!isWord(limit) || field.kind === "text") return null;
  const words = valueWords(field, String(limit), currency);
  if (field.kind === "choice")
    return { unit: key, size: CLASSES[key]?.indexOf(String(limit)) ?? 0, words };
  if (field.kind !== "amount") {
    const size = field.kind === "time" ? readMinutes(limit) : readNumber(limit);
    return { unit: key, size: key.startsWith("min_") ? -size : size, words };
  }
  const percent = readPercent(limit);
  if (percent !== null) return { unit: "%", size: percent, words };
  const amount = readAmount(limit, currency);
  const whole = formatMoney(amount, "en").replace(/\.0+ /, " ");
  return {
    unit: amount.currency,
    size: amount.amountMinorUnits,
    words: `${whole} ${field.after ?? ""}`.trim(),
  };
}

/** The most generous of them, if they can all be compared. */
export function loosest(key: LimitKey, limits: unknown[] | null, currency: string): Size | null {
  const sizes = (limits ?? []).flatMap((limit) => sizeOf(key, limit, currency) ?? []);
  const [first = null] = sizes.toSorted((a, b) => b.size - a.size);
  return sizes.length === limits?.length && sizes.every(({ unit }) => unit === first?.unit)
    ? first
    : null;
}

/** " if the flight takes over 8h", or nothing. */
export function ifWords(...conditions: Keyed[]): string {
  const drawn = conditions.map(drawConditions);
  if (drawn.includes(null)) return " in some cases";
  const words = conditionWords(drawn.flatMap((it) => it ?? []));
  return words && ` if ${words}`;
}
