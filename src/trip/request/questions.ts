// What must still be asked before a search. Readers only propose, so dates are checked again here.
import { localDateAt, type LocalDate } from "../../travel/dates.js";
import { placeByCode } from "../../travel/places/places.js";
import type { DateReading, PlaceReading, Wishes } from "../../travel/proposal.js";
import { codeOf, dayOf, withWishes, type Draft, type Leg } from "./draft.js";
import type { Part } from "../part.js";
import { stayOf } from "./queries.js";

type Doubt<Reading> = Extract<Reading, { kind: "unclear" }>;

export type PlaceQuestion = {
  field: "origin" | "destination";
  leg: number;
  doubt?: Doubt<PlaceReading>;
};
export type DateQuestion = {
  field: "date" | "returnDate" | "checkIn" | "checkOut";
  leg: number;
  doubt?: Doubt<DateReading>;
  /** The first date that would do. */
  earliest: LocalDate;
};
export type Question = PlaceQuestion | DateQuestion | { field: "nights" } | { field: "forWhom" };

/** `settled` counts the legs, and says whether the room, that are booked and not being changed. */
export function nextQuestion(
  draft: Draft,
  flight: Part | undefined,
  nowMs: number,
  settled: { legs: number; hotel: boolean },
): Question | null {
  if (draft.forWhom) return { field: "forWhom" };
  const [first] = draft.legs;
  const startsIn = placeByCode(codeOf(draft.flight ? first.origin : first.destination) ?? "");
  const today = localDateAt(nowMs, startsIn?.timeZone ?? "UTC");

  let earliest = today;
  for (const [index, leg] of (draft.flight ? draft.legs : [first]).entries()) {
    if (index < settled.legs) {
      earliest = [earliest, dayOf(leg.date) ?? earliest].toSorted()[1] ?? earliest;
      continue;
    }
    const question =
      placeQuestion("destination", index, leg) ??
      (draft.flight ? (placeQuestion("origin", index, leg) ?? samePlace(index, leg)) : null) ??
      dateQuestion("date", index, leg.date, earliest, today);
    if (question) return question;
    earliest = dayOf(leg.date) ?? earliest;
  }
  const returns =
    draft.returnDate || (draft.flight && draft.oneWay === false && draft.legs.length === 1);
  if (returns && settled.legs <= draft.legs.length) {
    const question = dateQuestion("returnDate", 0, draft.returnDate, earliest, today);
    if (question) return question;
  }
  return settled.hotel ? null : hotelQuestion(draft, flight, today);
}

/** A bare "Boston", "Friday" or "3 nights" belongs to whatever was just asked. */
export function withAnswer(draft: Draft, question: Question | null, wishes: Wishes): Draft {
  const { date, returnDate, nights, ...others } = wishes;
  const changesRoute = wishes.origin !== undefined && wishes.destination !== undefined;
  if (!question || changesRoute || wishes.hotel?.wanted === false) return withWishes(draft, wishes);
  const ofHotel = (stay: Omit<NonNullable<Wishes["hotel"]>, "wanted">): Draft =>
    withWishes(draft, { ...others, hotel: { ...stay, ...wishes.hotel, wanted: true } });

  switch (question.field) {
    case "nights":
      if (!draft.flight || date || wishes.oneWay === false) return withWishes(draft, wishes);
      return ofHotel({ nights, checkOut: returnDate });
    case "checkIn":
      return ofHotel({ checkIn: date, checkOut: returnDate, nights });
    case "checkOut":
      return ofHotel({ checkOut: returnDate ?? date, nights });
    case "forWhom":
      return withWishes(draft, wishes);
    default:
      return withWishes(draft, wishes, question.leg);
  }
}

function placeQuestion(field: PlaceQuestion["field"], index: number, leg: Leg): Question | null {
  const place = leg[field];
  if (place?.kind === "unclear") return { field, leg: index, doubt: place };
  return place && placeByCode(place.code) ? null : { field, leg: index };
}

function samePlace(index: number, leg: Leg): Question | null {
  const [origins, destinations] = [leg.origin, leg.destination].map(
    (place) => placeByCode(codeOf(place) ?? "")?.airports ?? [],
  );
  if (!origins?.some((airport) => destinations?.includes(airport))) return null;
  const doubt: PlaceQuestion["doubt"] = {
    kind: "unclear",
    why: "same_place",
    said: "",
    candidates: [],
  };
  return { field: "origin", leg: index, doubt };
}

function dateQuestion(
  field: DateQuestion["field"],
  leg: number,
  reading: DateReading | undefined,
  earliest: LocalDate,
  today: LocalDate,
): Question | null {
  if (reading?.kind !== "known") return { field, leg, doubt: reading, earliest };
  if (reading.date >= earliest) return null;
  const why = reading.date < today ? "past" : "before_departure";
  return { field, leg, doubt: { kind: "unclear", why, candidates: [] }, earliest };
}

function hotelQuestion(draft: Draft, flight: Part | undefined, today: LocalDate): Question | null {
  for (const field of ["checkIn", "checkOut"] as const) {
    const question =
      draft.hotel?.[field] && dateQuestion(field, 0, draft.hotel[field], today, today);
    if (question) return question;
  }
  // The nights follow the flight, so this can wait until one is chosen.
  if (draft.flight && !flight) return null;
  return stayOf(draft, flight) ? null : { field: "nights" };
}
