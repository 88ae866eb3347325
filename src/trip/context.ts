// Everything that a trip remembers. It holds ids, digests and policy facts: no names, no typed text.
import { z } from "zod";
import { moneySchema } from "../travel/money.js";
import { partKindSchema, type PartKind } from "../travel/offers.js";
import { detailFieldSchema } from "../travel/passenger.js";
import { cancelQuoteSchema, refusalSchema, supplierOrderSchema } from "../travel/supply.js";
import { approvalSchema, routeSchema } from "./approval/approval.js";
import { digestSchema, draftSchema } from "./request/draft.js";
import { entryRefSchema } from "./offers/listing.js";
import { partSchema, SELF_REPORTED, type Part } from "./part.js";
import { stepSchema } from "./purchase/plan.js";
import { taskSchema } from "./agency/task.js";

export const orderSchema = z.object({
  kind: partKindSchema,
  entry: entryRefSchema,
  supplier: z.string(),
  reference: z.string(),
  /** As the supplier last reported it. */
  state: supplierOrderSchema,
  /** The agent or admin on whose word it rests, when no supplier's API said so. */
  recordedBy: z.string().nullable(),
  /** It was once a ticket or a confirmed room, and not only a hold. */
  wasConfirmed: z.boolean(),
  /** The terms on which the traveller was offered its cancellation. Null terms go to the desk. */
  wayOut: z.object({ quote: cancelQuoteSchema.nullable() }).nullable(),
  undoAttempts: z.int(),
  undoFailed: z.boolean(),
  /** Counts its exchanges and schedule changes, which calendars need. */
  edition: z.int(),
});
export type Order = z.infer<typeof orderSchema>;

/** An order that a supplier has for this trip, and that no part stands on. An admin decides on it. */
export const straySchema = z.object({
  kind: partKindSchema,
  supplier: z.string(),
  state: supplierOrderSchema,
  /** An admin has chosen to leave it as it is. */
  kept: z.boolean(),
});
export type Stray = z.infer<typeof straySchema>;

/** The write that is under way at a supplier, or whose fate is being looked up. */
export const callSchema = stepSchema.extend({
  entry: entryRefSchema,
  supplier: z.string(),
  /** An agent does it, and reports back. */
  manual: z.boolean(),
  total: moneySchema,
  reference: z.string(),
  /** The reference of the order that it makes or changes. Only an exchange has another of its own. */
  order: z.string(),
  orderId: z.string().nullable(),
  /** An order that the supplier named without saying what became of it. */
  suspect: z.string().optional(),
  quote: cancelQuoteSchema.nullable(),
  attempt: z.int(),
  resends: z.int(),
  lookUps: z.int(),
});
export type Call = z.infer<typeof callSchema>;

export const failureSchema = z.object({
  kind: partKindSchema,
  why: z.enum([...refusalSchema.options, "unavailable", "forbidden", "different", "unticketed"]),
});
export type Failure = z.infer<typeof failureSchema>;

/** Why the trip is where it is, when that is not the plain next step. */
export const setbackSchema = z.enum([
  "search_failed",
  "search_capped",
  "trip_limit",
  "person_limit",
  "not_sold",
  "other_mode",
  "needs_answers",
  "too_many_changes",
  "no_approver",
  "declined",
  "expired",
  "idle",
  "traveller_left",
  "nothing_to_change",
  "quote_failed",
  "refund_changed",
  "unknown_outcome",
  "undo_failed",
  "stalled",
  "stray_order",
  "restored",
  "by_admin",
]);
export type Setback = z.infer<typeof setbackSchema>;

const foundSchema = z.object({
  listingId: z.string(),
  /** What was asked. A search is repeated only when this changes or the offers run out. */
  key: z.string(),
  expiresAtMs: z.number(),
});

export const disruptionSchema = z.object({
  kind: partKindSchema,
  what: z.enum(["cancelled", "moved"]),
  /** The slices that it touches. */
  positions: z.array(z.int()),
  /** Where the first of them now has to start, for someone who is already on their way. */
  strandedAt: z.string().nullable(),
  /** Names this state of the booking, so that it is reported once. */
  signature: z.string(),
});
export type Disruption = z.infer<typeof disruptionSchema>;

export const tripSchema = z.object({
  id: z.string(),
  travellerId: z.string(),
  /** The arranger, or the traveller again. */
  requesterId: z.string(),
  home: z.string().nullable(),
  /** The time of the event in hand: the machine's only clock. */
  nowMs: z.number(),
  /** When the traveller last acted, and whether they have since been left waiting. */
  touchedAtMs: z.number(),
  away: z.boolean(),
  /** News has been sent below the status message, so it is the last thing that they see. */
  notified: z.boolean(),
  /** Counts each new thing put to the traveller. A click names the round that it answers. */
  round: z.int(),
  roundAtMs: z.number(),
  idleTimerSet: z.boolean(),
  changes: z.int(),
  searches: z.int(),
  /** Failed reads in a row. */
  misses: z.int(),
  draft: draftSchema,
  /** A kind that was asked for, and that the company does not book here. */
  unsold: partKindSchema.optional(),
  found: z.object({ flight: foundSchema.optional(), hotel: foundSchema.optional() }),
  list: z
    .object({ kind: partKindSchema, listingId: z.string(), exceptions: z.boolean(), page: z.int() })
    .nullable(),
  /** The terms of offers that a supplier turned down. They are not shown or sent again. */
  gone: z.array(z.string()),
  /** The flight first. */
  parts: z.array(partSchema),
  /** The booking as it stands while a change to it is being chosen. */
  kept: z.object({ draft: draftSchema, parts: z.array(partSchema) }).nullable(),
  disruption: disruptionSchema.nullable(),
  missingDetails: z.array(z.enum([...detailFieldSchema.options, "passport"])),
  needsAdmission: z.boolean(),
  reason: digestSchema.nullable(),
  /** When the traveller said yes. Notice periods count from then, not from the approval. */
  agreedAtMs: z.number().nullable(),
  agreedIrreversible: z.boolean(),
  /** Who will be asked, once the price has been protected. */
  route: routeSchema.nullable(),
  approvals: z.array(approvalSchema),
  tasks: z.array(taskSchema),
  /** Counts purchases begun, so that each has references of its own. */
  purchases: z.int(),
  /** How often the purchase has begun again by itself since the last yes. */
  restarts: z.int(),
  steps: z.array(stepSchema),
  call: callSchema.nullable(),
  orders: z.array(orderSchema),
  strays: z.array(straySchema).optional(),
  /** Where the trip goes once every order that it no longer wants has been undone. */
  afterUndo: z.enum([
    "failed",
    "asking",
    "drafting",
    "unapproved",
    "cancelled",
    "bought",
    "changed",
    "kept",
  ]),
  /** Where it goes once a person has settled what needed attention. */
  afterAttention: z.enum(["drafting", "protecting", "booking", "undoing", "booked"]),
  /** Counts the times that it has come to be booked. Only the latest time's re-reading goes on. */
  watch: z.int(),
  failure: failureSchema.nullable(),
  setback: setbackSchema.nullable(),
  /** The setback that was being dealt with when the trip came to need attention. */
  interrupted: setbackSchema.nullable(),
});
export type Trip = z.infer<typeof tripSchema>;

export function partIn(trip: Pick<Trip, "parts">, kind: PartKind): Part | undefined {
  return trip.parts.find((part) => part.kind === kind);
}

export function withPart(parts: readonly Part[], part: Part): Part[] {
  const others = parts.filter(({ kind }) => kind !== part.kind);
  return part.kind === "flight" ? [part, ...others] : [...others, part];
}

export function liveOrders(trip: Trip): Order[] {
  return trip.orders.filter((order) => order.state.status !== "cancelled");
}

export function orderOf(trip: Trip, part: Part | undefined): Order | undefined {
  return trip.orders.find(({ reference }) => reference === part?.order);
}

/** It was booked before the change in hand, and is not being replaced. */
export function isKept(trip: Pick<Trip, "kept">, part: Part): boolean {
  return (
    part.order !== null && (trip.kept?.parts.some(({ order }) => order === part.order) ?? false)
  );
}

/** What is being decided on: everything, or during a change only what is new. */
export function newParts(trip: Trip): Part[] {
  return trip.parts.filter((part) => !isKept(trip, part));
}

export function unpaidParts(trip: Trip): Part[] {
  return trip.parts.filter((part) => (orderOf(trip, part)?.state.status ?? "held") === "held");
}

/** Bookings that the change in hand would cancel. An exchanged ticket lives on. */
export function droppedOrders(trip: Trip): Order[] {
  const exchanging = trip.parts.some((part) => part.netCost !== null && part.order === null);
  return (trip.kept?.parts ?? [])
    .filter(
      (old) =>
        !trip.parts.some(({ order }) => order === old.order) &&
        !(exchanging && old.kind === "flight"),
    )
    .flatMap((old) => orderOf(trip, old) ?? []);
}

export function isSelfReported(trip: Trip): boolean {
  return trip.parts.some(({ supplier }) => supplier === SELF_REPORTED);
}
