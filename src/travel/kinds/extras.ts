// Seats and checked bags: what is bought on top of a fare.
import { z } from "zod";
import { moneySchema, type Money } from "../money.js";

export const EXTRA_KINDS = ["seat", "bags"] as const;
export type ExtraKind = (typeof EXTRA_KINDS)[number];

const extraFields = z.object({
  /** The flights that it is for, each named by `flightKeyOf`. A seat is on one. */
  flights: z.array(z.string()),
  price: moneySchema,
  /** Whatever the supplier needs in order to sell it. */
  token: z.string().optional(),
});

const seatPositionSchema = z.enum(["aisle", "window", "middle"]);
export type SeatPosition = z.infer<typeof seatPositionSchema>;

export const extraSchema = z.discriminatedUnion("kind", [
  extraFields.extend({
    kind: z.literal("seat"),
    number: z.string(),
    position: seatPositionSchema.optional(),
  }),
  /** The price is for all of them. */
  extraFields.extend({
    kind: z.literal("bags"),
    count: z.int(),
    weightKg: z.number().nullable(),
  }),
]);
export type Extra = z.infer<typeof extraSchema>;

const wantedSchema = z.object({
  /** "aisle", "window" or a number. Several, with spaces between, are one for each flight in turn. */
  seat: z.string().optional(),
  /** On each flight, counting those that the fare includes. */
  bags: z.int().optional(),
});
export type WantedExtras = z.infer<typeof wantedSchema>;

/** Why a seat or a bag that was wanted is left out, on some flights or on all. `later`: it can be added once the flights are booked. */
const unmetSchema = z.enum(["not_sold", "none_left", "forbidden", "failed", "later"]);
export type Unmet = z.infer<typeof unmetSchema>;

export const chosenExtrasSchema = z.object({
  wanted: wantedSchema,
  /** What is to be bought. The offer's total includes it. */
  items: z.array(extraSchema),
  unmet: z.partialRecord(z.enum(EXTRA_KINDS), unmetSchema),
  /** Set when the items are added to a ticket that is issued already: those that it has so far. */
  kept: z.array(extraSchema).optional(),
});
export type ChosenExtras = z.infer<typeof chosenExtrasSchema>;

/** `sale` is null for a seat that is taken. A place in a row that is no seat has no number. */
export type MapSeat = { number: string | null; sale: { price: Money; token?: string } | null };

/** A flight's rows from the front. A row is its blocks of seats from left to right, with aisles between. */
export type SeatMap = { flight: string; rows: MapSeat[][][] };

/** The price is for one bag, on all of these flights. */
export type BagsOnSale = Omit<Extract<Extra, { kind: "bags" }>, "kind" | "count"> & {
  most: number;
};

export type ExtrasOnSale = { seatMaps: SeatMap[]; bags: BagsOnSale[] };
