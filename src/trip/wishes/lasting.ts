// Wishes that hold for all of someone's trips. In a profile their words are not sealed one by one.
import type { Wishes } from "../../travel/proposal.js";
import { mergeWishes, type Wish } from "../../travel/wishes.js";
import { inTermsOf } from "./same-words.js";

export const MAX_LASTING_WISHES = 20;

const FOR_ONE_TRIP: Wish["kind"][] = ["arrive_by", "answer", "unsupported", "unknown"];

export function isLasting({ kind, lasting }: Wish): boolean {
  return lasting === true && !FOR_ONE_TRIP.includes(kind);
}

export function changesProfile({ further = [], takenBack = [] }: Wishes): boolean {
  return further.some(isLasting) || takenBack.some(({ lasting }) => lasting);
}

export function isOnlyForProfile({ further = [], takenBack = [], ...fields }: Wishes): boolean {
  return (
    further.every(isLasting) &&
    takenBack.every(({ lasting }) => lasting) &&
    Object.values(fields).every((value) => value === undefined)
  );
}

export function profileAfter(profile: Wish[], { further = [], takenBack = [] }: Wishes): Wish[] {
  const said = {
    // Only a request is nothing but its words.
    further: further
      .filter(isLasting)
      .map((wish) => (wish.kind === "request" ? wish : { ...wish, words: undefined })),
    takenBack: takenBack.filter(({ lasting }) => lasting),
  };
  return mergeWishes(
    profile,
    inTermsOf(profile, said, (words) => words),
  );
}
