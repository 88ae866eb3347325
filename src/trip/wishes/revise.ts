// How a message's wishes settle in among those that stand.
import { canonicalJson } from "../../travel/canonical.js";
import { placeByCode } from "../../travel/places/places.js";
import type { Wishes } from "../../travel/proposal.js";
import { mergeWishes, wishesOfKind, type Wish, type WishOf } from "../../travel/wishes.js";
import { codeOf, type Draft } from "../request/draft.js";
import { askedJourneyOf } from "../request/queries.js";
import type { EventOf } from "../setup.js";
import { withDeadlinesInStep } from "./arrive-by.js";

/** `merged` has the message's fields and wishes already. */
export function withWishesSettled(old: Draft, merged: Draft, event: EventOf<"wish">): Draft {
  const { wishes: said, fromProfile, answers } = event;
  const all = fromProfile ? mergeWishes(fromProfile, said) : merged.wishes;
  // A form holds every answer, so it replaces those that were typed.
  const isAnswerForm = answers !== undefined && !said.further && !said.takenBack;
  const wishes = all.filter((wish) =>
    wish.kind === "answer"
      ? !isAnswerForm
      : !wish.lasting || said.further?.includes(wish) || !isOverridden(wish, merged, all),
  );
  return withDeadlinesInStep(old, { ...merged, wishes }, said);
}

/** What is asked for this trip counts for more than a lasting preference. */
function isOverridden(wish: Wish, draft: Draft, all: Wish[]): boolean {
  const journey = askedJourneyOf(draft);
  if (wish.kind === "red_eye" || wish.kind === "time_to_avoid") {
    const wantsNight = wishesOfKind(all, "red_eye").some(
      ({ stance, lasting }) => stance === "prefer" && !lasting,
    );
    const isNight = ({ from, to }: { from: string; to: string }): boolean =>
      from >= "21:00" || to <= "06:00";
    return (
      wantsNight ||
      journey.some(({ window }) =>
        wish.kind === "red_eye" ? window && isNight(window) : window?.of === wish.of,
      )
    );
  }
  if (wish.kind === "hotel")
    return wish.stance === "prefer" && draft.hotels.some(({ name }) => name);
  if (wish.kind !== "airport") return false;
  const airportsAt = (code = ""): readonly string[] => placeByCode(code)?.airports ?? [];
  const named = airportsAt(wish.code);
  const ends = journey
    .flatMap(({ origin, destination }) => [codeOf(origin), codeOf(destination)])
    .flatMap((code) => (code ? [airportsAt(code)] : []));
  if (wish.stance === "avoid") return ends.some((end) => end.every((it) => named.includes(it)));
  // "I always use Midway" says nothing of a trip that does not touch Chicago.
  return ends.length >= 2 && !ends.flat().some((airport) => named.includes(airport));
}

function routeByLand(wishes: Wish[]): WishOf<"unsupported">["route"] {
  return wishesOfKind(wishes, "unsupported").findLast((wish) => wish.route)?.route;
}

/** A room that was asked for with a train gains a flight from where the train was to leave. */
export function flightToRoom({ flight, wishes }: Draft): Wishes | null {
  const code = routeByLand(wishes)?.from;
  return !flight && code ? { origin: { kind: "known", code } } : null;
}

/** "Any time" lifts every limit on the hour, so the hours that were asked for go too. */
export function withHoursFreed(
  draft: Draft,
  { takenBack = [] }: Wishes,
  positions: number[] | "all",
): Draft {
  const isFreed = (way: "out" | "back"): boolean =>
    (positions === "all" || positions.includes(way === "out" ? 0 : draft.legs.length)) &&
    ["time_to_avoid", "arrive_by"].every((kind) =>
      takenBack.some((topic) => topic.kind === kind && (topic.way ?? way) === way),
    );
  const [first, ...rest] = draft.legs;
  return {
    ...draft,
    ...(isFreed("out") && { legs: [{ ...first, window: undefined }, ...rest] }),
    ...(isFreed("back") && { returnWindow: undefined }),
  };
}

/** The journey that was asked for by train or bus, while the trip has no other. */
export function flightsInstead({ legs, wishes }: Draft): Wishes | null {
  const route = routeByLand(wishes);
  if (!route || legs[0].destination) return null;
  const place = (code?: string) => (code ? ({ kind: "known", code } as const) : undefined);
  const day = (date?: string) => (date ? ({ kind: "known", date } as const) : undefined);
  return {
    origin: place(route.from),
    destination: place(route.to),
    date: day(route.on),
    returnDate: day(route.back),
  };
}

export function differOnlyInWishes(before: Draft, after: Draft): boolean {
  const rest = (draft: Draft): string => canonicalJson({ ...draft, wishes: [] });
  return rest(before) === rest(after);
}
