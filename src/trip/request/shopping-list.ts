// What a trip still has to find, and how a new wish changes that.
import { canonicalJson } from "../../travel/canonical.js";

import type { Wishes } from "../../travel/proposal.js";
import type { Query } from "../../travel/offers.js";
import { changedSlices, flownSlices, partBeforeChange } from "./changes.js";
import type { Trip } from "../context.js";
import { isAlreadyBooked, partIn, withPart } from "../parts-and-orders.js";
import { KINDS } from "../kinds/kinds.js";
import { FIRST_HOTEL, FLIGHT, kindOf, type PartId, positionOf } from "../part-id.js";
import {
  codeOf,
  dayOf,
  hasJourney,
  requestedParts,
  withHome,
  withWishes,
  type Draft,
  type WhichStay,
} from "./draft.js";
import { withEdit } from "./edits.js";
import type { EventOf } from "../setup.js";
import type { Part } from "../part.js";

import {
  flightsInstead,
  flightToRoom,
  withHoursFreed,
  withWishesSettled,
} from "../wishes/revise.js";
import { unfitIn } from "../wishes/state.js";
import { nextQuestion, withAnswer, type Question } from "./questions.js";
import { withCarFollowing, withCarMoved } from "./rental.js";
import { journeyIn } from "./train-legs.js";
import { isByTrain, railKeptByForm } from "./rail-wishes.js";
import { hasSeveralPlaces, wantedStays, withoutUnflownLegs, withStays } from "./stays.js";

/** Searches cost money, and a conversation that goes round in circles needs another way out. */
export const MAX_SEARCHES = 20;
export const MAX_CHANGES = 60;

export function questionIn(trip: Trip): Question | null {
  const toChoose = partsToChoose(trip);
  const hotels = toChoose.filter((id) => kindOf(id) === "hotel");
  const changed = changedSlices(trip);
  let fromLeg = flownSlices(trip);
  if (partBeforeChange(trip, FLIGHT) && changed !== "all") fromLeg = Math.min(...changed);
  else if (trip.bookingBeforeChange && isByTrain(trip.draft))
    fromLeg = Math.min(...toChoose.filter((id) => kindOf(id) === "rail").map(positionOf));
  else if (trip.bookingBeforeChange && !hasJourney(trip.draft) && !hotels.includes(FIRST_HOTEL))
    fromLeg = Infinity;
  return (
    nextQuestion(trip.draft, journeyIn(trip), trip.nowMs, { fromLeg, hotels }) ??
    ownQuestionOf(trip, toChoose[0])
  );
}

function ownQuestionOf(trip: Trip, partId: PartId | undefined): Question | null {
  const question = partId && KINDS[kindOf(partId)].asking?.questionFor(trip, partId);
  return question ? { ...question, partId } : null;
}

function answered(draft: Draft, question: Question | null, wishes: Wishes): Draft {
  const asking = question?.partId && KINDS[kindOf(question.partId)].asking;
  return asking
    ? withWishes(draft, asking.answerTo(question, wishes))
    : withAnswer(draft, question, wishes);
}

function partsToChoose(trip: Trip): PartId[] {
  return requestedParts(trip.draft).filter((id) => {
    const part = partIn(trip, id);
    return !part || KINDS[part.kind].isOutdated(trip, part);
  });
}

/** The part that the traveller chooses next. Null when everything is chosen. */
export function nextPart(trip: Trip): PartId | null {
  return partsToChoose(trip)[0] ?? null;
}

/** For a trip that is searching or choosing, which always has a next part. */
export function partBeingChosen(trip: Trip): PartId {
  return nextPart(trip) ?? requestedParts(trip.draft).at(-1) ?? FLIGHT;
}

export function queryFor(trip: Trip, id = partBeingChosen(trip)): Query {
  return KINDS[kindOf(id)].queryFor(trip, id);
}

/** Everything that a listing's offers and verdicts depend on. Other wishes only filter it. */
export function searchKey(trip: Trip, id: PartId): string {
  const { answers, purpose } = trip.draft;
  const inputs = KINDS[kindOf(id)].searchInputs(trip, id);
  return canonicalJson([queryFor(trip, id), answers, purpose, inputs]);
}

/** The first page of the latest search for this part. */
export function listOf(trip: Trip, partId: PartId): Trip["list"] {
  const { listingId } = trip.searchResults[partId] ?? {};
  return listingId ? { partId, kind: kindOf(partId), listingId, exceptions: false, page: 0 } : null;
}

function hasLeftByTrain(trip: Trip): boolean {
  return (
    isByTrain(trip.draft) && (partBeforeChange(trip, "R1")?.startsAtMs ?? Infinity) <= trip.nowMs
  );
}

/** The stay that the traveller is being asked about, or shown hotels for. */
export function stayInHand(trip: Trip): PartId | undefined {
  const id = trip.list?.partId ?? questionIn(trip)?.partId;
  return id && kindOf(id) === "hotel" ? id : undefined;
}

function firstStayOf(draft: Draft): WhichStay {
  return { id: wantedStays(draft)[0] ?? FIRST_HOTEL };
}

function withForm(old: Draft, wishes: Wishes): Draft {
  const kept = keptByForm(old, wishes);
  return withStays(kept, withWishes(kept, wishes, { stay: firstStayOf(kept) }), wishes);
}

function withMessage(trip: Trip, old: Draft, wishes: Wishes, named: WhichStay | undefined): Draft {
  const question = questionIn(trip);
  const { destination: place, ...rest } = wishes;
  const inHand = stayInHand(trip);
  if (inHand && question?.field === "destination" && place && !wishes.origin) {
    const stays = [{ position: positionOf(inHand), wanted: true, place }];
    return withStays(old, withWishes(old, rest, { stay: { id: inHand } }), { stays });
  }
  const isOneOfSeveral = wishes.hotel && hasSeveralPlaces(old) && !place;
  const stay = named ?? (isOneOfSeveral && inHand ? { id: inHand } : undefined);
  const merged =
    (stay ?? (isOneOfSeveral && !question))
      ? withWishes(old, wishes, { stay: stay ?? firstStayOf(old) })
      : answered(old, question, wishes);
  return withStays(old, merged, wishes, stay !== undefined);
}

export function revisedDraft(trip: Trip, event: EventOf<"wish">): Draft {
  const { wishes: said, stay, edit, source, answers } = event;
  const offered =
    said.flight && !said.destination && (flightsInstead(trip.draft) ?? flightToRoom(trip.draft));
  // A flight that is chosen or booked would be given up if its hours changed.
  const hasFlight = trip.parts.some(({ kind }) => kind === "flight");
  const toChoose = trip.bookingBeforeChange ? changedSlices(trip) : "all";
  const standing = hasFlight ? trip.draft : withHoursFreed(trip.draft, said, toChoose);
  const old = offered ? withWishes(standing, offered) : standing;
  // Once the outbound has flown, "a day later" can only mean the way home.
  const wishes: Wishes =
    said.shift && (flownSlices(trip) > 0 || hasLeftByTrain(trip))
      ? { ...said, shift: { ...said.shift, of: "return" } }
      : withCarMoved(trip, said);
  const stated = edit
    ? withEdit(old, wishes, edit)
    : source.via === "form"
      ? withForm(old, wishes)
      : withMessage(trip, old, wishes, stay);
  const followed = withCarFollowing(old, stated, wishes);
  const merged = trip.bookingBeforeChange ? followed : withoutUnflownLegs(followed);
  const whole = withHome({ ...merged, answers: answers ?? merged.answers }, trip.home);
  return withWishesSettled(old, whole, event);
}

/** The request after this wish, and the parts that still fit it. */
export function revised(
  trip: Trip,
  event: EventOf<"wish">,
): Pick<Trip, "draft" | "parts" | "unfit"> {
  const draft = revisedDraft(trip, event);
  // "A pool at the Paris hotel" is no reason to give up the room in London.
  const { stays } = event.wishes;
  const isMeant = ({ kind, id }: Part): boolean =>
    kind !== "hotel" || !stays || stays.some(({ position }) => position === positionOf(id));
  const booked = trip.bookingBeforeChange?.parts
    .filter(isMeant)
    .flatMap((part) => unfitIn(event, part) ?? []);
  const unfit = booked?.length ? booked : undefined;
  const parts = trip.parts
    .filter((part) => !isAlreadyBooked(trip, part) && !unfitIn(event, part))
    .filter(({ kind, id }) => KINDS[kind].staysChosen(trip.draft, draft, id))
    .map((part): Part => ({ ...part, agreed: null, order: null }))
    .reduce(withPart, partsStayingBooked({ ...trip, unfit }, draft));
  return { draft, parts, unfit };
}

/** The booked parts that a change to this request leaves alone. */
export function partsStayingBooked(trip: Trip, draft: Draft): Part[] {
  const booked = trip.bookingBeforeChange?.parts ?? [];
  return booked.filter((part) => KINDS[part.kind].staysBooked(trip, draft, part));
}

/** The request without the fields that the form has, since even a blank one replaces them. */
function keptByForm(old: Draft, wishes: Wishes): Draft {
  if (!wishes.destination) return wishes.car ? { ...old, car: undefined } : old;
  const { oneWay, returnDate, nights, cabin, forWhom, hotels, car, legs, rail: _, ...kept } = old;
  const [hotel, ...laterHotels] = hotels;
  const [first, ...onward] = legs;
  const sameCity = codeOf(wishes.destination) === codeOf(first.destination);
  const sameDays =
    dayOf(wishes.date) === dayOf(first.date) && dayOf(wishes.returnDate) === dayOf(returnDate);
  const stay =
    sameDays || hotel?.wanted === false
      ? hotel
      : { wanted: true, place: hotel?.place, name: hotel?.name, near: hotel?.near };
  return {
    ...kept,
    ...(wishes.car && car && sameCity && sameDays && { car: { ...car, carClass: undefined } }),
    ...(sameCity && sameDays && railKeptByForm(old, wishes)),
    legs: [{ window: first.window }, ...(sameCity ? onward : [])],
    hotels: wishes.hotel && sameCity && stay ? [stay, ...laterHotels] : [],
  };
}
