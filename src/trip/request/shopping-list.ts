// What a trip still has to find, and how a new wish changes that.
import { canonicalJson } from "../../travel/canonical.js";
import { DAY_MS } from "../../travel/dates.js";
import type { PartKind } from "../../travel/offers.js";
import type { Wishes } from "../../travel/proposal.js";
import type { Query } from "../../travel/supply.js";
import { changedSlices, flownSlices, keptPart } from "./changes.js";
import { isKept, partIn, type Trip } from "../context.js";
import { codeOf, dayOf, wantsHotel, withHome, withWishes, type Draft } from "./draft.js";
import type { EventOf } from "../setup.js";
import type { Part } from "../part.js";
import { flightQueryOf, hotelQueryOf, journeyOf, stayOf } from "./queries.js";
import { nextQuestion, withAnswer, type Question } from "./questions.js";

/** Searches cost money, and a conversation that goes round in circles needs another way out. */
export const MAX_SEARCHES = 20;
export const MAX_CHANGES = 60;

export function questionIn(trip: Trip): Question | null {
  // What is booked and not being changed may well be in the past.
  const changed = changedSlices(trip);
  const flightStands = keptPart(trip, "flight") !== undefined && changed !== "all";
  const settled = {
    legs: flightStands
      ? Math.min(...changed, Infinity)
      : trip.kept && !trip.draft.flight && !wantsRoom(trip)
        ? Infinity
        : flownSlices(trip),
    hotel: !wantsRoom(trip),
  };
  return nextQuestion(trip.draft, partIn(trip, "flight"), trip.nowMs, settled);
}

/** A room that has been checked into stays as it is: only the hotel can change it then. */
function wantsRoom(trip: Trip): boolean {
  const room = partIn(trip, "hotel");
  if (!room) return wantsHotel(trip.draft);
  if (isKept(trip, room) && hasBegun(trip, room)) return false;
  const flight = partIn(trip, "flight");
  return (
    (flight !== undefined || !trip.draft.flight) &&
    canonicalJson(room.stay) !== canonicalJson(stayOf(trip.draft, flight))
  );
}

function hasBegun({ nowMs }: Trip, room: Part): boolean {
  return room.startsAtMs - DAY_MS / 3 < nowMs;
}

export function wanted(trip: Trip): PartKind | null {
  if (trip.draft.flight && !partIn(trip, "flight")) return "flight";
  return wantsRoom(trip) ? "hotel" : null;
}

export function queryFor(trip: Trip, kind = wanted(trip)): Query {
  return kind === "flight"
    ? flightQueryOf(trip.draft)
    : hotelQueryOf(trip.draft, partIn(trip, "flight"));
}

/** Everything that a listing's offers and verdicts depend on. Other wishes only filter it. */
export function searchKey(trip: Trip): string {
  const { answers, purpose, hotel } = trip.draft;
  const query = queryFor(trip);
  const rest =
    query.kind === "hotel"
      ? [hotel?.name, hotel?.near, partIn(trip, "flight")?.entry]
      : changedSlices(trip);
  return canonicalJson([query, answers, purpose, rest]);
}

export function listOf(trip: Trip, kind: PartKind): Trip["list"] {
  const found = trip.found[kind];
  return found ? { kind, listingId: found.listingId, exceptions: false, page: 0 } : null;
}

/** The draft after this wish, and the parts that still answer to it. */
export function revised(
  trip: Trip,
  { wishes: said, source, answers }: EventOf<"wish">,
): Pick<Trip, "draft" | "parts"> {
  const { draft: old } = trip;
  // Once the outbound has flown, "a day later" can only mean the way home.
  const wishes: Wishes =
    said.shift && flownSlices(trip) > 0
      ? { ...said, shift: { ...said.shift, of: "return" } }
      : said;
  const merged =
    source.via === "form"
      ? withWishes(keptByForm(old, wishes), wishes)
      : withAnswer(old, questionIn(trip), wishes);
  const draft = withHome({ ...merged, answers: answers ?? merged.answers }, trip.home);

  const chosen = flightWishes(draft) === flightWishes(old) ? partIn(trip, "flight") : undefined;
  const parts = standingParts(trip, draft);
  if (!chosen || isKept(trip, chosen)) return { draft, parts };
  return {
    draft,
    parts: [
      { ...chosen, agreed: null, order: null },
      ...parts.filter(({ kind }) => kind === "hotel"),
    ],
  };
}

/** Of what is booked, whatever this draft leaves alone. */
export function standingParts(trip: Trip, draft: Draft): Part[] {
  const before = trip.kept?.draft;
  const where = ({ hotel, legs }: Draft): string =>
    canonicalJson([hotel?.name, hotel?.near, codeOf(legs[0].destination)]);
  return (trip.kept?.parts ?? []).filter((part) =>
    part.kind === "flight"
      ? changedSlices(trip, draft).length === 0
      : hasBegun(trip, part) ||
        (wantsHotel(draft) && before !== undefined && where(before) === where(draft)),
  );
}

function flightWishes(draft: Draft): string {
  const { flight, cabin, nonstop, airline, budget, answers, purpose } = draft;
  return canonicalJson([
    flight,
    journeyOf(draft),
    cabin,
    nonstop,
    airline,
    budget,
    answers,
    purpose,
  ]);
}

/** What the form shows, it replaces, blanks included. Wishes that it has no field for are kept. */
function keptByForm(old: Draft, wishes: Wishes): Draft {
  if (!wishes.destination) return old;
  const { oneWay, returnDate, nights, cabin, forWhom, hotel, legs, ...kept } = old;
  const [first, ...onward] = legs;
  const sameCity = codeOf(wishes.destination) === codeOf(first.destination);
  const sameDays =
    dayOf(wishes.date) === dayOf(first.date) && dayOf(wishes.returnDate) === dayOf(returnDate);
  const stay = sameDays ? hotel : { wanted: true, name: hotel?.name, near: hotel?.near };
  return {
    ...kept,
    legs: [{ window: first.window }, ...(sameCity ? onward : [])],
    hotel: wishes.hotel && sameCity ? stay : undefined,
  };
}
