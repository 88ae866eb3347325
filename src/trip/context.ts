// Everything that a trip remembers. It holds ids, digests and policy facts: no names, no typed text.
import { z } from "zod";
import { moneySchema } from "../travel/money.js";
import { partKindSchema } from "../travel/offers.js";
import { detailFieldSchema, personalFieldSchema } from "../travel/passenger.js";
import {
  cancelQuoteSchema,
  refusalSchema,
  supplierOrderSchema,
  creditPaymentSchema,
} from "../travel/supply.js";
import { approvalSchema, routeSchema } from "./approval/approval.js";
import { digestSchema, draftSchema } from "./request/draft.js";
import { listViewSchema, pairSchema } from "./offers/list-view.js";
import { extrasMenuSchema } from "./extras/menu.js";
import { entryRefSchema } from "./offers/listing.js";
import { stagedSearchSchema } from "./offers/staged-searches.js";
import { partIdSchema } from "./part-id.js";
import { partSchema } from "./part.js";
import { stepSchema } from "./purchase/plan.js";
import { taskSchema } from "./agency/task.js";
import { wishState } from "./wishes/state.js";
import { estimateSchema } from "./pre-approval/terms.js";
import { offeredCreditSchema } from "./savings/credit.js";

const orderSchema = z.object({
  partId: partIdSchema,
  kind: partKindSchema,
  entry: entryRefSchema,
  supplier: z.string(),
  reference: z.string(),
  /** As the supplier last reported it. */
  state: supplierOrderSchema,
  /** The agent or admin who reported it. Null when a supplier's API did. */
  recordedBy: z.string().nullable(),
  /** It was once a ticket or a confirmed room, and not only a hold. */
  wasConfirmed: z.boolean(),
  /** What cancelling it would give back, as shown. With no quote, the travel desk cancels it. */
  cancelTerms: z
    .object({
      quote: cancelQuoteSchema.nullable(),
      /** It gives back less than an earlier quote did. */
      hasWorsened: z.literal(true).optional(),
    })
    .nullable(),
  undoAttempts: z.int(),
  undoFailed: z.boolean(),
  /** Raised by each exchange or schedule change, so that calendars replace their event. */
  edition: z.int(),
  /** The same room for less, while that is on offer, and the last such price that came to nothing. */
  lowerPrice: z
    .object({ offered: partSchema.optional(), closedAt: moneySchema.optional() })
    .optional(),
  /** The reference of the order that took its place at a lower price. */
  replacedBy: z.string().optional(),
});
export type Order = z.infer<typeof orderSchema>;

/** An order that a supplier has for this trip and that belongs to no part. An admin decides on it. */
export const straySchema = z.object({
  kind: partKindSchema,
  supplier: z.string(),
  state: supplierOrderSchema,
  /** An admin has chosen to leave it as it is. */
  kept: z.boolean(),
});
export type Stray = z.infer<typeof straySchema>;

/** The write that is under way at a supplier, or whose outcome is being looked up. */
export const supplierCallSchema = stepSchema.extend({
  kind: partKindSchema,
  entry: entryRefSchema,
  supplier: z.string(),
  /** An agent does it, and reports back. */
  manual: z.boolean(),
  total: moneySchema,
  reference: z.string(),
  /** The reference of the order that it makes or changes. It is `reference`, but for an exchange. */
  order: z.string(),
  orderId: z.string().nullable(),
  /** An order that the supplier named without saying what became of it. */
  suspect: z.string().optional(),
  quote: cancelQuoteSchema.nullable(),
  credit: creditPaymentSchema.optional(),
  attempt: z.int(),
  resends: z.int(),
  lookUps: z.int(),
});
export type SupplierCall = z.infer<typeof supplierCallSchema>;

export const failureSchema = z.object({
  partId: partIdSchema,
  kind: partKindSchema,
  why: z.enum([
    ...refusalSchema.options,
    "unavailable",
    "forbidden",
    "different",
    "unticketed",
    "unanswered",
    "over_budget",
  ]),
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
  "stay_has_begun",
  "part_has_begun",
  "quote_failed",
  "refund_changed",
  "saving_gone",
  "unknown_outcome",
  "undo_failed",
  "stalled",
  "stray_order",
  "would_double_stray",
  "by_admin",
  "called_off",
]);
export type Setback = z.infer<typeof setbackSchema>;

const searchResultSchema = z.object({
  listingId: z.string(),
  /** What was asked. A search is repeated only when this changes or the offers run out. */
  key: z.string(),
  expiresAtMs: z.number(),
});

const disruptionSchema = z.object({
  kind: partKindSchema,
  what: z.enum(["cancelled", "moved"]),
  /** The slices that it touches. */
  positions: z.array(z.int()),
  /** When the slices that moved were to leave and land, in local time. Older trips did not keep it. */
  oldTimes: z
    .array(z.object({ position: z.int(), departs: z.string(), arrives: z.string() }))
    .optional(),
  /** The airport at which a traveller is stuck, when a connection was cancelled on their way. */
  strandedAt: z.string().nullable(),
  /** Names this state of the booking, so that it is reported once. */
  signature: z.string(),
});
export type Disruption = z.infer<typeof disruptionSchema>;

const missingPartSchema = partSchema.pick({
  id: true,
  kind: true,
  stay: true,
  rental: true,
  startsAtMs: true,
  endsAtMs: true,
});
export type MissingPart = z.infer<typeof missingPartSchema>;

/** What a purchase or a change that ended half-made has left unbought. */
const missingSchema = z.object({
  parts: z.array(missingPartSchema),
  /** Null when no supplier was at fault, as when a higher price was declined. */
  failure: failureSchema.nullable(),
  /** It was a change that ended so, and not the trip's first purchase. */
  isChange: z.boolean(),
  /** The traveller has been told, and shown other options. */
  isOffered: z.boolean(),
  /** When it becomes an admin's case. Null once it is one. */
  dueAtMs: z.number().nullable(),
});

export const tripSchema = z.object({
  id: z.string(),
  travellerId: z.string(),
  /** The arranger, or the traveller again. */
  requesterId: z.string(),
  home: z.string().nullable(),
  /** The group trip that it is one person's part of. */
  groupId: z.string().optional(),
  /** The time of the current event. The machine reads no other clock. */
  nowMs: z.number(),
  /** When the traveller last acted. */
  touchedAtMs: z.number(),
  /** They have since been left to wait for someone else, so news needs a message of its own. */
  away: z.boolean(),
  /** News has been sent below the status message, so it is the last thing that they see. */
  notified: z.boolean(),
  /** Raised by each new question to the traveller. A button from an earlier round is refused. */
  round: z.int(),
  roundAtMs: z.number(),
  idleTimerSet: z.boolean(),
  /** How often the request was changed, and searched for. Both have limits. */
  changes: z.int(),
  searches: z.int(),

  failedReadsInARow: z.int(),
  draft: draftSchema,
  ...wishState,
  /** The kinds that were asked for, and that the company does not book here. */
  unsold: z.array(partKindSchema).optional(),
  /** The latest search for each part. */
  searchResults: z.partialRecord(partIdSchema, searchResultSchema),
  stagedSearches: z.array(stagedSearchSchema).optional(),
  /** The list of offers that the traveller sees. */
  list: listViewSchema
    .extend({
      partId: partIdSchema,
      kind: partKindSchema,
      listingId: z.string(),
      pair: pairSchema.optional(),
    })
    .nullable(),
  /** The seats and bags that the traveller is choosing from. */
  extrasMenu: extrasMenuSchema.nullish(),
  /** The terms of offers that a supplier turned down. They are not shown or sent again. */
  rejectedOffers: z.array(z.string()),
  /** What has been chosen, in the order of `compareIds`. */
  parts: z.array(partSchema),
  /** The booking as it stands while a change to it is being chosen. */
  bookingBeforeChange: z
    .object({
      draft: draftSchema,
      parts: z.array(partSchema),
      /** The change is about seats or bags, so a flight that the airline moved is not to be replaced. */
      keepsMovedFlights: z.literal(true).optional(),
      /** Set once the ticket has been exchanged, which cannot be undone: the rest of that change. */
      unfinished: z.array(missingPartSchema).optional(),
      /** Wayleave opened the change itself, to ask the travel desk for what has no supplier. */
      asksDesk: z.literal(true).optional(),
      /** The ticket cannot be exchanged, so a new one is bought and the old one cancelled. */
      rebooks: z.literal(true).optional(),
      /** The change was opened to book this room again at a lower price. */
      atLowerPrice: partIdSchema.optional(),
    })
    .nullable(),
  /** Set when admins have worked on the latest change, for the traveller. */
  byAdmin: z
    .object({
      /** None of them may approve it. */
      personIds: z.array(z.string()),
      /** Who took its last step, unless the traveller did or it has ended. */
      leading: z.string().optional(),
      /** Who last said yes to it, unless the traveller did, and the parts that it buys or cancels. */
      confirmed: z.object({ by: z.string(), partIds: z.array(partIdSchema) }).optional(),
      /** It was under way before an admin came, or the traveller has taken a step in it since. */
      isShared: z.literal(true).optional(),
      /** Who dropped such a change, or gave up a part that was missing. */
      droppedBy: z.string().optional(),
    })
    .optional(),
  /** The admin who cancelled the trip. */
  cancelledBy: z.string().optional(),
  missing: missingSchema.nullable(),
  disruption: disruptionSchema.extend({ partId: partIdSchema }).nullable(),
  missingDetails: z.array(z.enum([...detailFieldSchema.options, "passport"])),
  /** What a supplier would not accept. It is asked for before anything more is ordered there. */
  refusedDetails: z
    .object({ kind: partKindSchema, supplier: z.string(), fields: z.array(personalFieldSchema) })
    .optional(),
  /** The name that the traveller is shown and that suppliers are sent. Without it, the one on file. */
  name: digestSchema.nullish(),
  /** That name has changed since they said yes. */
  isRenamed: z.literal(true).optional(),
  /** The traveller's airline credit that fits the chosen flight. */
  credit: offeredCreditSchema.nullish(),
  /** The traveller is not in the directory, so an admin must agree before money is spent. */
  needsAdmission: z.boolean(),
  reason: digestSchema.nullable(),
  /** When the traveller said yes. Notice periods count from then, not from the approval. */
  agreedAtMs: z.number().nullable(),
  /** They were warned that a failure could leave them with only some of the parts. */
  agreedIrreversible: z.boolean(),
  /** It came from a backup, so it may have an order that its supplier does not show yet. */
  wasRestored: z.literal(true).optional(),
  /** Asked for and not bought, when a restore or an admin made a booking of the rest, or the travel desk's turn came to nothing. */
  leftOut: z.array(partKindSchema).optional(),
  /** They have said yes to cancelling, on terms that had lapsed and are being checked. */
  isCancellationConfirmed: z.literal(true).optional(),
  /** They have asked to cancel something that waits or is held, and have yet to confirm that. */
  cancelAskedInRound: z.int().optional(),
  /** What it would cost, while it asks for approval before shopping. */
  estimate: estimateSchema.optional(),
  /** A purchase did not fit in what was left of its pre-approval, so that covers none of it until another search or choice. */
  isPastPreApproval: z.literal(true).optional(),
  /** A pot had no room for all that was approved, so an agent may pay no more than the price until another search or choice. */
  isAgentHeldToPrice: z.literal(true).optional(),
  /** Who will be asked, once the price has been protected. */
  route: routeSchema.nullable(),
  approvals: z.array(approvalSchema),
  tasks: z.array(taskSchema),
  /** Counts purchases begun, so that each has references of its own. */
  purchases: z.int(),
  /** How often the purchase has begun again by itself since the last yes. */
  restarts: z.int(),
  /** What is left of the purchase plan. */
  steps: z.array(stepSchema),
  call: supplierCallSchema.nullable(),
  orders: z.array(orderSchema),
  strays: z.array(straySchema).optional(),
  /** How the latest purchase or change ends. It says where the trip goes after `undoing`. */
  ending: z.enum([
    "failed",
    "asking",
    "drafting",
    "unapproved",
    "cancelled",
    "bought",
    "changed",
    "unchanged",
    /** The traveller does not need what a half-made purchase left out. */
    "forgone",
  ]),
  /** Where it goes once a person has settled what needed attention. */
  resumeAt: z.enum(["drafting", "protecting", "booking", "undoing", "booked"]),
  /** Raised on each booking or change. A polling timer from an earlier generation is ignored. */
  bookingGeneration: z.int(),
  failure: failureSchema.nullable(),
  setback: setbackSchema.nullable(),
  /** The setback that was being dealt with when the trip came to need attention. */
  earlierSetback: setbackSchema.nullable(),
});
export type Trip = z.infer<typeof tripSchema>;
