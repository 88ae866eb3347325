// What every kind of offer has in common, and what each kind must say about its own offers.
import type { DetailField } from "../passenger.js";
import type { LocalDate, LocalTime } from "../dates.js";
import { moneySchema, type Money } from "../money.js";
import { z } from "zod";

const refundTermsSchema = z.discriminatedUnion("kind", [
  /** A null `untilMs` means until departure or check-in. `thenFee` is set if some of it comes back after that. */
  z.object({
    kind: z.literal("free"),
    untilMs: z.number().nullable(),
    thenFee: moneySchema.optional(),
  }),
  z.object({ kind: z.literal("fee"), fee: moneySchema }),
  z.object({ kind: z.literal("none") }),
  z.object({ kind: z.literal("unknown") }),
]);
export type RefundTerms = z.infer<typeof refundTermsSchema>;

export const offerFields = {
  supplier: z.string(),
  /** Whatever the supplier needs to recognise its offer. Passed back byte for byte. */
  token: z.string(),
  /** What the company pays the supplier, taxes included. */
  total: moneySchema,
  refund: refundTermsSchema,
  expiresAtMs: z.number(),
};

/** Where an offer puts the traveller, and when. Reports and the whereabouts page are built on it. */
type Itinerary = {
  startsOn: LocalDate;
  endsOn: LocalDate;
  /** The city of a stay. */
  place: string | null;
  /** Where a car is left. */
  dropOff?: string;
  slices: { flights: string[]; airports: string[]; departs: LocalTime; arrives: LocalTime }[];
  co2Kg: number | null;
};

export type OfferKind<Offer> = {
  /** See `termsOf`. It is stored, so it must never change for an existing kind. */
  terms(offer: Offer): string;
  /** Who provides it, such as the airline. */
  vendor(offer: Offer): string;
  /** The first day, and the time zone of the place where it starts. */
  start(offer: Offer): { date: LocalDate; timeZone: string };
  /** From when some of it may have been used. */
  startsAtMs(offer: Offer): number;
  /** Fees on top of the total, which the traveller pays on the spot. */
  dueOnSite(offer: Offer): Money | null;
  itinerary(offer: Offer): Itinerary;
  /** The personal details that its suppliers require. */
  details: readonly DetailField[];
  /** False if the name from a chat profile will do. */
  needsLegalName: boolean;
  /** The time until which a passport must be valid. Null when none is needed. */
  passportUntil(offer: Offer): LocalTime | null;
};
