// A traveller's wishes as the travel desk sees them. Their own words may be about their health, so
// those never go to a shared channel.
import type { Wish } from "../../../travel/wishes.js";
import type { Task } from "../../../trip/agency/task.js";
import { fatesOf, type Fate } from "../../../trip/wishes/fates.js";
import type { Formatter } from "../../formatter.js";
import type { TripViewData } from "../../view-data.js";
import type { Block } from "../../view.js";
import { present, text } from "../blocks.js";
import { phraseOf } from "./phrase.js";

const IN_OWN_WORDS: Wish["kind"][] = ["request", "unsupported", "unknown", "answer"];
const PASSED_ON: Fate[] = ["to_pass_on", "with_desk", "with_supplier"];
const NOT_DONE: Fate[] = ["cannot", "unknown", "too_late", "unmet", "nobody_to_ask"];

function isPersonal(wish: Wish): boolean {
  return IN_OWN_WORDS.includes(wish.kind) || isStepFree(wish);
}

function isStepFree(wish: Wish): boolean {
  return wish.kind === "amenity" && wish.amenity === "step_free";
}

/** The wishes that a quote should meet. */
export function wishesToQuoteFor({ trip, words }: TripViewData, format: Formatter): string[] {
  return trip.draft.wishes
    .filter((wish) => !isPersonal(wish))
    .map((wish) => phraseOf(wish, { words, draft: trip.draft }, format));
}

function wishesFated(data: TripViewData, fates: Fate[]): Wish[] {
  return fatesOf(data).wishes.flatMap(({ wish, fate }) =>
    fates.includes(fate) || isStepFree(wish) ? [wish] : [],
  );
}

/** What is left for a person to do, on a task's card. */
export function wishesOnCard(
  data: TripViewData,
  { kind }: Task,
  isPrivate: boolean,
  format: Formatter,
): Block[] {
  if (kind !== "request" && kind !== "talk" && kind !== "quote") return [];
  const words = format.wishes.desk;
  const all = wishesFated(data, kind === "talk" ? [...NOT_DONE, ...PASSED_ON] : PASSED_ON);
  if (all.length === 0) return kind === "request" ? [text(words.noneLeft)] : [];
  const named = all.flatMap((wish) => {
    if (isPrivate || !isPersonal(wish)) return inFull(wish, data, format);
    return wish.kind === "unsupported" && wish.topic !== "other" ? words.topics[wish.topic] : [];
  });
  const hidden = isPrivate ? 0 : all.filter(isPersonal).length;
  return present(
    named.length > 0 && text(`${words.asksFor}: ${named.join(" · ")}`, "strong"),
    hidden > 0 && text(words.inPrivate(hidden)),
  );
}

/** For the details that one agent is sent in private. */
export function wishesInPrivate(data: TripViewData, format: Formatter): string {
  return wishesFated(data, [...NOT_DONE, ...PASSED_ON])
    .map((wish) => inFull(wish, data, format))
    .join(" · ");
}

function inFull(wish: Wish, { trip, words }: TripViewData, format: Formatter): string {
  return phraseOf(wish, { words, draft: trip.draft }, format);
}
