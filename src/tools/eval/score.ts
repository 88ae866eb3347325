// The last step of the strict checker: are the values right?
import { isDeepStrictEqual } from "node:util";
import { iataCode } from "../../travel/places/places.js";
import type { DateReading, PlaceReading, Proposal, Wishes } from "../../travel/proposal.js";
import { isNonstop, preferredAirlines } from "../../travel/wishes.js";
import { exactWishesSchema, FIELDS, type Field, type ReadingCase } from "./cases.js";

export const ASKS = "(asks)";

export type Score = {
  problems: string[];
  /** A wrong or invented value that nobody would be asked about: the worst outcome. */
  silentlyWrong: boolean;
  needlessQuestion: boolean;
};

export function wishesOf(proposal: Proposal): Wishes {
  return proposal.kind === "trip" ? proposal.wishes : {};
}

/** The wishes under the names that a case gives them. */
export function exactWishesOf(proposal: Proposal): NonNullable<ReadingCase["wishes"]> {
  const { further = [], takenBack = [], ...fields } = wishesOf(proposal);
  const [airline] = preferredAirlines(further);
  const nonstop = isNonstop(further);
  const speaksOfStops = nonstop || takenBack.some(({ kind }) => kind === "stops");
  return exactWishesSchema.parse({
    ...fields,
    ...(airline && { airline }),
    ...(speaksOfStops && { nonstop }),
  });
}

/** Each scored field's value, `ASKS`, or null if it is not stated. */
export function fieldsOf(proposal: Proposal): Record<Field, string | null> {
  const wishes = wishesOf(proposal);
  return {
    origin: valueOf(wishes.origin),
    destination: valueOf(wishes.destination),
    departDate: valueOf(wishes.date),
    returnDate: valueOf(wishes.returnDate),
    cabin: wishes.cabin ?? null,
  };
}

function valueOf(reading: PlaceReading | DateReading | undefined): string | null {
  if (!reading) return null;
  if (reading.kind === "unclear") return ASKS;
  return "code" in reading ? iataCode(reading.code) : reading.date;
}

export function score(proposal: Proposal, wanted: ReadingCase): Score {
  const result: Score = { problems: [], silentlyWrong: false, needlessQuestion: false };
  function miss(field: string, got: string | null, right: string): void {
    result.problems.push(`${field} is ${got ?? "missing"}, should be ${right}`);
    result.silentlyWrong ||= got !== null && got !== ASKS;
  }

  const fields = fieldsOf(proposal);
  for (const field of FIELDS) {
    const got = fields[field];
    const right = [wanted.expect[field] ?? []].flat();
    if (wanted.ask.includes(field)) {
      if (got !== ASKS) miss(field, got, "asked about");
    } else if (right.length > 0) {
      if (got === null || !right.includes(got)) miss(field, got, right.join(" or "));
      result.needlessQuestion ||= got === ASKS;
    } else if (wanted.absent.includes(field) && got !== null && got !== ASKS) {
      miss(field, got, "absent");
    }
  }

  if (wanted.intent !== undefined && proposal.kind !== wanted.intent) {
    miss("intent", proposal.kind === "not_understood" ? null : proposal.kind, wanted.intent);
  }
  const wishes = exactWishesOf(proposal);
  for (const key of exactWishesSchema.keyof().options) {
    const [got, right] = [wishes[key], wanted.wishes?.[key]];
    if (right === undefined || isDeepStrictEqual(got, right)) continue;
    miss(key, got === undefined ? null : JSON.stringify(got), JSON.stringify(right));
  }
  return result;
}
