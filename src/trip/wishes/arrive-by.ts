// The time by which a flight must land, and the day on which it must then leave.
import { addDays, DAY_MS, daysBetween, localDateAt } from "../../travel/dates.js";
import type { LocalDate, LocalTime } from "../../travel/dates.js";
import { arrivalOf, departureOf, type Offer } from "../../travel/offers.js";
import type { Wishes } from "../../travel/proposal.js";
import { wishesOfKind, type EarlierDay, type Wish, type WishOf } from "../../travel/wishes.js";
import { changedSlices, type Changing } from "../request/changes.js";
import { dayOf, type Draft } from "../request/draft.js";
import { askedJourneyOf, journeyOf, positionOfWay } from "../request/queries.js";

type ArriveBy = WishOf<"arrive_by">;
type Way = ArriveBy["way"];

/** The longest flights land two days after they leave. */
const MOST_DAYS_UNDER_WAY = 2;

/** Undefined until the day is known. */
export function deadlineOf(wish: ArriveBy, draft: Draft): LocalTime | undefined {
  const day = wish.date ?? askedDay(draft, wish.way);
  return day && `${day}T${wish.time}`;
}

export function deadlinesIn(draft: Draft): (LocalTime | undefined)[] {
  return wishesOfKind(draft.wishes, "arrive_by").map((wish) => deadlineOf(wish, draft));
}

function askedDay(draft: Draft, way: Way): LocalDate | undefined {
  return dayOf(askedJourneyOf(draft)[positionOfWay(draft, way)]?.date);
}

/** The day that the flight was moved to, so that it lands in time. */
export function movedTo({ earlier, way }: ArriveBy, draft: Draft): LocalDate | undefined {
  return earlier && earlier.than === askedDay(draft, way) ? earlier.on : undefined;
}

/** The day to search instead, when every one of these offers lands too late. */
export function earlierDayFor(trip: Changing, offers: readonly Offer[]): EarlierDay | undefined {
  const { draft, nowMs } = trip;
  const changed = changedSlices(trip);
  for (const wish of wishesOfKind(draft.wishes, "arrive_by")) {
    const position = positionOfWay(draft, wish.way);
    const [leg, deadline] = [journeyOf(draft)[position], deadlineOf(wish, draft)];
    const day = dayOf(leg?.date);
    // Someone who has said when to leave is told that nothing fits.
    if (!day || !deadline?.startsWith(day) || leg?.window?.of === "departure") continue;
    if (changed !== "all" && changed.length > 0 && !changed.includes(position)) continue;
    const [first] = offers
      .flatMap((offer) => (offer.kind === "flight" ? (offer.slices[position] ?? []) : []))
      .toSorted((a, b) => arrivalOf(a).localTime.localeCompare(arrivalOf(b).localTime));
    if (!first) continue;
    const lateMs = Date.parse(`${arrivalOf(first).localTime}Z`) - Date.parse(`${deadline}Z`);
    const on = addDays(day, -Math.ceil(lateMs / DAY_MS));
    const today = localDateAt(nowMs, departureOf(first).timeZone);
    const flightBefore = dayOf(journeyOf(draft)[position - 1]?.date) ?? today;
    if (lateMs > 0 && on >= today && on >= flightBefore) return { way: wish.way, on };
  }
  return undefined;
}

export function leavingEarlier(draft: Draft, { way, on }: EarlierDay): Draft {
  const than = askedDay(draft, way) ?? on;
  return withEach(draft, (wish) => (wish.way === way ? { ...wish, earlier: { than, on } } : wish));
}

/** Keeps each deadline and its flight's day in step, after a message has changed one of them. */
export function withDeadlinesInStep(old: Draft, next: Draft, said: Wishes): Draft {
  const stated = wishesOfKind(said.further ?? [], "arrive_by");
  const followed = withEach(next, (wish) => {
    const [was, now] = [askedDay(old, wish.way), askedDay(next, wish.way)];
    if (stated.includes(wish) || !was || !now || was === now) return wish;
    const { earlier: _, ...plain } = wish;
    if (!said.shift && now === movedTo(wish, old)) return { ...plain, date: wish.date ?? was };
    if (!wish.date || (!said.shift && canLandOn(wish.date, now))) return plain;
    return { ...plain, date: addDays(wish.date, daysBetween(was, now)) };
  });
  return stated.reduce((draft, { way, date }) => {
    const leaves = askedDay(draft, way);
    return date && !(leaves && leaves <= date) ? withDay(draft, way, date) : draft;
  }, followed);
}

function canLandOn(day: LocalDate, leaves: LocalDate): boolean {
  return leaves <= day && daysBetween(leaves, day) <= MOST_DAYS_UNDER_WAY;
}

/** A flight that is booked or waiting keeps its day, even if the deadline that moved it is gone. */
export function withDaysKept(old: Draft, next: Draft): Draft {
  return wishesOfKind(old.wishes, "arrive_by").reduce((draft, moved) => {
    const on = movedTo(moved, old);
    if (!on || draft.wishes.includes(moved)) return draft;
    const dated = withEach(draft, (wish) =>
      wish.way === moved.way ? { ...wish, date: wish.date ?? askedDay(draft, wish.way) } : wish,
    );
    return withDay(dated, moved.way, on);
  }, next);
}

function withEach(draft: Draft, change: (wish: ArriveBy) => ArriveBy): Draft {
  const each = (wish: Wish): Wish => (wish.kind === "arrive_by" ? change(wish) : wish);
  return { ...draft, wishes: draft.wishes.map(each) };
}

function withDay(draft: Draft, way: Way, day: LocalDate): Draft {
  const date = { kind: "known", date: day } as const;
  const position = positionOfWay(draft, way);
  if (position >= draft.legs.length) return { ...draft, returnDate: date };
  const legs: Draft["legs"] = [...draft.legs];
  legs[position] = { ...legs[position], date };
  return { ...draft, legs };
}
