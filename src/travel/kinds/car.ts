import { offerFields, type OfferKind } from "./offer-kind.js";
import { dateOf, DAY_MS, instantMsOf, localTimeSchema } from "../dates.js";
import { moneySchema } from "../money.js";
import { z } from "zod";

/** Lowest first, which is how a policy's highest class is read. */
export const CAR_CLASSES = [
  "mini",
  "economy",
  "compact",
  "midsize",
  "standard",
  "full_size",
  "suv",
  "van",
  "premium",
  "luxury",
] as const;

export const carClassSchema = z.enum(CAR_CLASSES);
export type CarClass = z.infer<typeof carClassSchema>;

/** Where and when a car changes hands. `place` is a code that `placeByCode` knows. */
const handoverSchema = z.object({ place: z.string(), localTime: localTimeSchema });

export const rentalSchema = z.object({ pickUp: handoverSchema, dropOff: handoverSchema });
export type Rental = z.infer<typeof rentalSchema>;

const counterSchema = handoverSchema.extend({
  timeZone: z.string(),
  /** The rental company's own name or address for its counter. */
  name: z.string().nullable(),
});
export type Counter = z.infer<typeof counterSchema>;

export const carOfferSchema = z.object({
  kind: z.literal("car"),
  ...offerFields,
  company: z.string().min(1),
  /** Null when the supplier names a class that we do not know. */
  carClass: carClassSchema.nullable(),
  /** An example: rental companies promise only the class. */
  model: z.string().nullable(),
  transmission: z.enum(["automatic", "manual"]).nullable(),
  seats: z.int().nullable(),
  /** The distance that the price includes. Null when the supplier does not say. */
  mileage: z
    .union([z.literal("unlimited"), z.object({ limit: z.number(), unit: z.enum(["km", "mi"]) })])
    .nullable(),
  pickUp: counterSchema,
  dropOff: counterSchema,
  /** The part of the total that is tax, where the supplier says. */
  taxes: moneySchema.nullable(),
  /** The driver pays the total at the counter, so booking it charges the company nothing. */
  isPaidAtCounter: z.boolean(),
  /** The rental company's rules, in its own words. */
  conditions: z.array(z.string()).optional(),
});
export type CarOffer = z.infer<typeof carOfferSchema>;

export const carQuerySchema = rentalSchema.extend({
  kind: z.literal("car"),
  /** As much as is known, for a supplier whose rates depend on it. `country` is where they live. */
  driver: z.object({ age: z.int().optional(), country: z.string().optional() }).optional(),
});
export type CarQuery = z.infer<typeof carQuerySchema>;

export function rentalIn({ pickUp, dropOff }: Rental): Rental {
  return {
    pickUp: { place: pickUp.place, localTime: pickUp.localTime },
    dropOff: { place: dropOff.place, localTime: dropOff.localTime },
  };
}

/** Each 24 hours that are begun count as a day, by the counters' own clocks. */
export function rentalDaysOf({ pickUp, dropOff }: Rental): number {
  const lengthMs = Date.parse(`${dropOff.localTime}Z`) - Date.parse(`${pickUp.localTime}Z`);
  return Math.max(1, Math.ceil(lengthMs / DAY_MS));
}

export const carOffers: OfferKind<CarOffer> = {
  terms({ supplier, company, carClass, model, transmission, mileage, refund, ...offer }) {
    const ends = [offer.pickUp, offer.dropOff].flatMap((at) => [at.place, at.name, at.localTime]);
    const payment = offer.isPaidAtCounter ? "counter" : "prepaid";
    const car = [company, carClass, model, transmission, JSON.stringify(mileage)];
    return [supplier, ...car, ...ends, payment, refund.kind].join("|");
  },
  vendor: ({ company }) => company,
  start: ({ pickUp }) => ({ date: dateOf(pickUp.localTime), timeZone: pickUp.timeZone }),
  startsAtMs: ({ pickUp }) => instantMsOf(pickUp.localTime, pickUp.timeZone),
  dueOnSite: () => null,
  itinerary: ({ pickUp, dropOff }) => ({
    startsOn: dateOf(pickUp.localTime),
    endsOn: dateOf(dropOff.localTime),
    place: pickUp.place,
    dropOff: dropOff.place,
    slices: [],
    co2Kg: null,
  }),
  details: ["givenName", "familyName", "birthDate", "phone"],
  // The counter compares it with the driving licence.
  needsLegalName: true,
  passportUntil: () => null,
};
