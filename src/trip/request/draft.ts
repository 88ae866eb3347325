// The request so far, and how each new message changes it.
import { z } from "zod";
import { addDays, localDateSchema } from "../../travel/dates.js";
import { moneySchema } from "../../travel/money.js";
import {
  cabinSchema,
  carClassSchema,
  PART_KINDS,
  partKindSchema,
  type PartKind,
} from "../../travel/offers.js";
import { isSameTown } from "../../travel/places/stations.js";
import type { DateReading, LegWishes, Wishes } from "../../travel/proposal.js";
import { mergeWishes, wishSchema } from "../../travel/wishes.js";
import { CAR, FIRST_HOTEL, kindOf, partIdFor, positionOf, type PartId } from "../part-id.js";
import { withCarAsTrip, withCarWishes } from "./car-wishes.js";
import { isByTrain, trainsWantedIn, withRailWishes } from "./rail-wishes.js";

/** Stands for someone's words, which are kept sealed elsewhere so that they can be erased. */
export const digestSchema = z.string();
export type Digest = string;

const placeSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("known"), code: z.string(), station: z.string().optional() }),
  z.object({
    kind: z.literal("unclear"),
    why: z.enum(["ambiguous", "misspelt", "region", "unknown", "same_place"]),
    said: digestSchema,
    candidates: z.array(z.string()),
  }),
]);

const dateSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("known"), date: localDateSchema }),
  z.object({
    kind: z.literal("unclear"),
    why: z.enum(["past", "impossible", "vague", "contradictory", "before_departure"]),
    candidates: z.array(localDateSchema),
  }),
]);

const windowSchema = z.object({
  of: z.enum(["departure", "arrival"]),
  from: z.string(),
  to: z.string(),
});

const legSchema = z.object({
  origin: placeSchema.optional(),
  destination: placeSchema.optional(),
  date: dateSchema.optional(),
  window: windowSchema.optional(),
});
export type Leg = z.infer<typeof legSchema>;

const hotelRequestSchema = z.object({
  wanted: z.boolean(),
  /** The city's code. Without it, the stay is where the leg with the same position ends. */
  place: z.string().optional(),
  /** Its place, while that is being asked about. */
  doubt: placeSchema.options[1].optional(),
  /** How many times it has been asked for anew, with nothing else changed. */
  renewals: z.int().optional(),
  /** It ends when the train to the next hotel's town leaves. */
  untilTrain: z.boolean().optional(),
  name: digestSchema.optional(),
  near: digestSchema.optional(),
  checkIn: dateSchema.optional(),
  checkOut: dateSchema.optional(),
  nights: z.int().optional(),
});
type HotelRequest = z.infer<typeof hotelRequestSchema>;

const carRequestSchema = z.object({
  wanted: z.boolean(),
  carClass: carClassSchema.optional(),
  from: placeSchema.optional(),
  to: placeSchema.optional(),
  pickUpDate: dateSchema.optional(),
  dropOffDate: dateSchema.optional(),
  pickUpTime: z.string().optional(),
  dropOffTime: z.string().optional(),
  days: z.int().optional(),
  renewals: z.int().optional(),
});

const railRequestSchema = z.object({
  wanted: z.boolean(),
  link: legSchema
    .extend({
      returnDate: dateSchema.optional(),
      returnWindow: windowSchema.optional(),
      oneWay: z.boolean().optional(),
      cabin: cabinSchema.optional(),
    })
    .optional(),
  dropped: z.array(z.int()).optional(),
  leavesHotel: z.boolean().optional(),
});

export type WhichStay = { id: PartId; place?: string };

export const draftSchema = z.object({
  flight: z.boolean(),
  /** With no journey, the first leg's destination and date are the place and first day of a hotel or a car. */
  legs: z.tuple([legSchema], legSchema),
  /** The origin is the traveller's home airport, which they did not name this time. */
  fromHome: z.boolean().optional(),
  oneWay: z.boolean().optional(),
  returnDate: dateSchema.optional(),
  returnWindow: windowSchema.optional(),
  /** A length of stay, kept until there is a start date to work out the return from. */
  nights: z.int().optional(),
  /** The first is part H1. One that is no longer wanted stays, so that the others keep their ids. */
  hotels: z.array(hotelRequestSchema),
  rail: railRequestSchema.optional(),
  car: carRequestSchema.optional(),
  /** The kinds that have no supplier. The travel desk is asked for them once the rest is booked. */
  later: z.array(partKindSchema).optional(),
  cabin: cabinSchema.optional(),
  /** Those that no other field holds, oldest first. */
  wishes: z.array(wishSchema),
  budget: moneySchema.optional(),
  /** It is to be approved before any search. `budget` is then the amount that is asked for. */
  askFirst: z.boolean().optional(),
  purpose: digestSchema.optional(),
  forWhom: digestSchema.optional(),
  /** The answers to the policy's own questions, sealed together. */
  answers: digestSchema.optional(),
});
export type Draft = z.infer<typeof draftSchema>;

export const BLANK_DRAFT: Draft = { flight: true, legs: [{}], hotels: [], wishes: [] };
export const MAX_LEGS = 6;

export function codeOf(place: Leg["origin"]): string | undefined {
  return place?.kind === "known" ? place.code : undefined;
}

export function dayOf(date: DateReading | undefined): string | undefined {
  return date?.kind === "known" ? date.date : undefined;
}

/** For each kind, whether each of its parts is asked for. */
const REQUESTED: Record<PartKind, (draft: Draft) => boolean[]> = {
  flight: ({ flight }) => [flight],
  rail: trainsWantedIn,
  hotel: ({ hotels }) => hotels.map(({ wanted }) => wanted),
  car: ({ car }) => [car?.wanted ?? false],
};

function askedFor(draft: Draft): PartId[] {
  return PART_KINDS.flatMap((kind) =>
    REQUESTED[kind](draft).flatMap((isWanted, at) => (isWanted ? [partIdFor(kind, at)] : [])),
  );
}

/** In the order in which they are chosen. What is left for later is not among them. */
export function requestedParts(draft: Draft): PartId[] {
  const ids = askedFor(draft).filter((id) => !draft.later?.includes(kindOf(id)));
  // A stored request may say of a hotel alone only that it has no flight.
  return ids.length > 0 ? ids : [FIRST_HOTEL];
}

export function requests(draft: Draft, kind: PartKind): boolean {
  return requestedParts({ ...draft, later: undefined }).some((id) => kindOf(id) === kind);
}

/** It takes the traveller somewhere, so its legs have origins. Otherwise they are there already. */
export function hasJourney(draft: Draft): boolean {
  return draft.flight || isByTrain(draft);
}

/** Every string in `wishes` that someone typed has already been replaced by its digest. stays.ts applies `stays`. */
export function withWishes(
  draft: Draft,
  { stays: _stays, ...wishes }: Wishes,
  { legIndex = 0, stay = { id: FIRST_HOTEL } }: { legIndex?: number; stay?: WhichStay } = {},
): Draft {
  const {
    origin,
    destination,
    date,
    window,
    onward,
    shift,
    rail: _rail,
    hotel,
    car,
    further,
    takenBack,
    ...plain
  } = wishes;
  const legs: Draft["legs"] = onward
    ? [draft.legs[0], ...onward.slice(0, MAX_LEGS - 1)]
    : [...draft.legs];
  legs[legIndex] = {
    ...legs[legIndex],
    ...stated<LegWishes>({ origin, destination, date, window }),
  };
  // The next leg leaves from the new stop, unless it never left from the old one.
  const [was, after] = [codeOf(draft.legs[legIndex]?.destination), legs[legIndex + 1]];
  const isElsewhere = destination && !onward && !isSameTown(was, codeOf(destination));
  if (isElsewhere && after && isSameTown(was, codeOf(after.origin)))
    legs[legIndex + 1] = { ...after, origin: destination };
  const next: Draft = {
    ...draft,
    ...stated(plain),
    legs,
    wishes: mergeWishes(draft.wishes, { further, takenBack }),
  };

  if (origin && legIndex === 0) next.fromHome = false;
  if (hotel) next.hotels = withHotelWishes(next.hotels, hotel, stay);
  if (car) next.car = withCarWishes(next.car, stated(car));
  // "Just the flight"
  else if (next.car && wishes.flight && hotel?.wanted === false) next.car = { wanted: false };
  Object.assign(next, withRailWishes(draft, next, wishes));
  const isEmpty = askedFor(next).length === 0;
  if (wishes.flight === false) {
    if (isEmpty) next.hotels = withHotelWishes(next.hotels, { wanted: true }, stay);
  } else if ((origin && !isByTrain(next)) || isEmpty) next.flight = true;
  if (wishes.returnDate) Object.assign(next, { oneWay: false, nights: undefined });
  else if (wishes.oneWay) Object.assign(next, { returnDate: undefined, returnWindow: undefined });
  const whole = withNightsCounted(shift ? shifted(next, shift) : next);
  return askedFor(whole).join() === CAR ? withCarAsTrip(whole) : whole;
}

export function withHome(draft: Draft, home: string | null): Draft {
  const [first, ...rest] = draft.legs;
  const applies = hasJourney(draft) && !first.origin && first.destination;
  if (!home || !applies || codeOf(first.destination) === home) return draft;
  const origin = { kind: "known", code: home } as const;
  return { ...draft, fromHome: true, legs: [{ ...first, origin }, ...rest] };
}

function withHotelWishes(
  hotels: HotelRequest[],
  wishes: HotelRequest,
  { id, place }: WhichStay,
): HotelRequest[] {
  const position = positionOf(id);
  const next = { ...hotels[position], ...stated({ place, ...wishes }), wanted: true };
  // The newer way of saying when the stay ends, or where it is, replaces the older one.
  if (wishes.nights && !wishes.checkOut) next.checkOut = undefined;
  if (wishes.checkOut && !wishes.nights) next.nights = undefined;
  if (wishes.near && !wishes.name) next.name = undefined;
  const all = Array.from(
    { length: Math.max(hotels.length, position + 1) },
    (_, at) => hotels[at] ?? { wanted: false },
  );
  return all.with(position, wishes.wanted ? next : { wanted: false });
}

function withNightsCounted(draft: Draft): Draft {
  const { nights, ...rest } = draft;
  const start = dayOf(draft.legs[0].date);
  if (nights === undefined || start === undefined) return draft;
  if (hasJourney(draft) && (draft.oneWay || draft.legs.length > 1)) {
    return {
      ...rest,
      hotels: draft.hotels.map((hotel, at) => (at === 0 ? { ...hotel, nights } : hotel)),
    };
  }
  return { ...rest, returnDate: { kind: "known", date: addDays(start, nights) } };
}

function shifted(draft: Draft, { days, of }: NonNullable<Wishes["shift"]>): Draft {
  const move = (date: DateReading | undefined, when: boolean): DateReading | undefined =>
    when && date?.kind === "known" ? { kind: "known", date: addDays(date.date, days) } : date;
  const [first, ...rest] = draft.legs;
  const endsOnLastLeg = of === "return" && !draft.returnDate;
  return {
    ...draft,
    legs: [
      { ...first, date: move(first.date, of !== "return") },
      ...rest.map((leg, index) => ({
        ...leg,
        date: move(leg.date, of === "trip" || (endsOnLastLeg && index === rest.length - 1)),
      })),
    ],
    returnDate: move(draft.returnDate, of !== "departure"),
    ...(draft.car && {
      car: {
        ...draft.car,
        pickUpDate: move(draft.car.pickUpDate, of !== "return"),
        dropOffDate: move(draft.car.dropOffDate, of !== "departure"),
      },
    }),
    // Moving one end of the trip moves only the first check-in, or only the last check-out.
    hotels: draft.hotels.map((hotel, at, all) => ({
      ...hotel,
      checkIn: move(hotel.checkIn, of === "trip" || (of === "departure" && at === 0)),
      checkOut: move(
        hotel.checkOut,
        of === "trip" || (of === "return" && at === all.findLastIndex(({ wanted }) => wanted)),
      ),
    })),
  };
}

/** A field that a message leaves undefined must not erase what an earlier one said. */
function stated<Fields extends object>(fields: Fields): Partial<Fields> {
  const kept: Partial<Fields> = {};
  for (const key in fields) if (fields[key] !== undefined) kept[key] = fields[key];
  return kept;
}
