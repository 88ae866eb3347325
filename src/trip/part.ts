// A chosen flight or room, reduced to the facts that the machine decides on.
import { z } from "zod";
import { verdictSchema, type Check } from "../policy/verdict.js";
import {
  dateOf,
  instantMsOf,
  localDateSchema,
  localTimeSchema,
  MINUTE_MS,
} from "../travel/dates.js";
import { isWithin, moneySchema } from "../travel/money.js";
import { arrivalOf, departureOf, partKindSchema, segmentsOf, termsOf } from "../travel/offers.js";
import type { AirportTime, Offer } from "../travel/offers.js";
import type { Capabilities } from "../travel/supply.js";
import { entryRefSchema, provisionSchema, type Entry, type EntryRef } from "./offers/listing.js";

/** Suppliers that are people: the travel desk's agents, and a traveller who booked elsewhere. */
export const AGENCY = "agency";
export const SELF_REPORTED = "self_reported";

export function isManual({ supplier }: { supplier: string }): boolean {
  return supplier === AGENCY || supplier === SELF_REPORTED;
}

export const partSchema = z.object({
  kind: partKindSchema,
  entry: entryRefSchema,
  /** The search that it was chosen from. `entry` moves on with each re-pricing. */
  foundIn: z.string(),
  supplier: z.string(),
  real: z.boolean(),
  terms: z.string(),
  /** For the audit thread. */
  label: z.string(),
  total: moneySchema,
  /** What is paid now, when this replaces a ticket. */
  netCost: moneySchema.nullable(),
  /** Departure, or the end of the check-in day. */
  startsAtMs: z.number(),
  endsAtMs: z.number(),
  slices: z.array(
    z.object({
      departs: localTimeSchema,
      arrives: localTimeSchema,
      departsAtMs: z.number(),
      arrivesAtMs: z.number(),
    }),
  ),
  stay: z.object({ checkIn: localDateSchema, checkOut: localDateSchema }).nullable(),
  holdable: z.boolean(),
  /** Once bought, it can be voided or cancelled at no cost. */
  undoable: z.boolean(),
  verdict: verdictSchema,
  provision: provisionSchema.nullable(),
  /** The most that the traveller has said yes to, and that approvers have. */
  agreed: moneySchema.nullable(),
  approved: moneySchema.nullable(),
  /** The price that people saw before it rose. */
  was: moneySchema.nullable(),
  /** The reference of the hold or booking that it stands on. An order that no part names is undone. */
  order: z.string().nullable(),
});
export type Part = z.infer<typeof partSchema>;

/** A room that stops being free to cancel sooner than this is no safe first step. */
const UNDO_MARGIN_MS = 15 * MINUTE_MS;
const MAX_CHECKS = 6;

export function partOf(
  { offer, verdict, provision }: Entry,
  entry: EntryRef,
  can: Pick<Capabilities, "real" | "hold" | "void">,
  nowMs: number,
): Part {
  const common = {
    kind: offer.kind,
    entry,
    foundIn: entry.listingId,
    supplier: offer.supplier,
    real: can.real,
    terms: termsOf(offer),
    label: labelOf(offer),
    total: offer.total,
    verdict: { ...verdict, checks: mainChecks(verdict.checks) },
    provision: provision ?? null,
    agreed: null,
    approved: null,
    was: null,
    order: null,
  };
  if (offer.kind === "hotel") {
    const { refund, checkIn, checkOut, property } = offer;
    const refundable =
      refund.kind === "free" && (refund.untilMs ?? Infinity) > nowMs + UNDO_MARGIN_MS;
    return {
      ...common,
      netCost: null,
      startsAtMs: instantMsOf(`${checkIn}T23:59`, property.timeZone),
      endsAtMs: instantMsOf(`${checkOut}T12:00`, property.timeZone),
      slices: [],
      stay: { checkIn, checkOut },
      holdable: false,
      undoable: refundable && !isManual(offer),
    };
  }
  const at = ({ localTime, timeZone }: AirportTime): number => instantMsOf(localTime, timeZone);
  const slices = offer.slices.map((slice) => ({
    departs: departureOf(slice).localTime,
    arrives: arrivalOf(slice).localTime,
    departsAtMs: at(departureOf(slice)),
    arrivesAtMs: at(arrivalOf(slice)),
  }));
  const departures = slices.map(({ departsAtMs }) => departsAtMs);
  return {
    ...common,
    netCost: offer.exchange?.netCost ?? null,
    // A change made on the road starts with the next flight, not with the one already flown.
    startsAtMs: departures.find((atMs) => atMs > nowMs) ?? Math.max(...departures),
    endsAtMs: Math.max(...slices.map(({ arrivesAtMs }) => arrivesAtMs)),
    slices,
    stay: null,
    holdable: offer.holdable && can.hold && !offer.exchange,
    undoable: offer.voidable && can.void && !offer.exchange,
  };
}

export function isAgreed(part: Part): boolean {
  return part.agreed !== null && isWithin(part.total, part.agreed);
}

export function needsApproval(part: Part): boolean {
  return part.verdict.asks.length > 0 && !(part.approved && isWithin(part.total, part.approved));
}

export function labelOf(offer: Offer): string {
  if (offer.kind === "hotel")
    return `${offer.property.name.slice(0, 60)} ${offer.checkIn} to ${offer.checkOut}`;
  const slices = offer.slices.map((slice) => {
    const numbers = slice.segments
      .map(({ airline, flightNumber }) => airline + flightNumber)
      .join("+");
    return `${numbers} ${departureOf(slice).airport}-${arrivalOf(slice).airport} ${dateOf(departureOf(slice).localTime)}`;
  });
  const cabins = new Set(
    segmentsOf(offer).map(({ cabin }) => cabin?.replace("_", " ") ?? "cabin not stated"),
  );
  return [...slices, ...cabins].join(", ");
}

/** The listing keeps every check. A trip's context stays small, so it keeps the broken ones first. */
function mainChecks(checks: Check[]): Check[] {
  const passed = checks.filter((check) => check.outcome === "allow");
  return [...checks.filter((check) => check.outcome !== "allow"), ...passed].slice(0, MAX_CHECKS);
}
