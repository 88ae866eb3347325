// What is waiting to be said. A post names its subject only: it is worded when it is sent.
import { moneySchema } from "../travel/money.js";
import { z } from "zod";
import { addressSchema, platformSchema } from "../people/account.js";
import { safetyNewsSchema } from "../people/safety.js";
import { alertSchema, newsSchema, noticeSchema, reminderSchema } from "../trip/effects.js";
import { listPageSchema, typedAnswerSchema } from "./actions.js";

const remarkSchema = z.enum([
  "help",
  "welcome",
  "thanks",
  "not_understood",
  "too_long",
  "too_fast",
  "not_a_member",
  "no_email",
  "no_trip",
  "no_such_option",
  "use_the_button",
  "policy_changed",
  "offer_lapsed",
  "not_listed",
  "guest_chooses",
  "not_for_guests",
  "invitation_lapsed",
  "which_trip",
  // Only a post that an earlier release queued still has this one.
  "choose_trip",
  "left_as_it_is",
  "not_a_reason",
  "which_part",
  "which_hotel",
  "lower_prices",
  "one_at_a_time",
  "one_change_at_a_time",
  "one_car",
  "mixed_ways",
  "too_many_hotels",
  "has_hotel_there",
  "no_such_part",
  "no_part_to_change",
  "journey_has_begun",
  "change_is_open",
  "cannot_change",
  "cannot_cancel",
  "nothing_to_answer",
  "still_booked",
  "still_waiting",
  "cancellation_is_open",
  "hotel_apart",
  "car_apart",
  "language_set",
  "started_over",
  "could_not_read",
  "welcome_back",
  "already_with_desk",
  "no_desk",
  "nudged_lately",
  "nothing_waiting",
  "not_done",
  "nothing_done",
  "foreign_language",
  "trip_from_it",
  "no_trip_in_it",
  "already_cancelled",
  "change_dropped",
  "change_waits",
  "less_than_a_part",
  "how_to_cancel",
  "how_to_change",
  "not_cancelled_on_a_condition",
  "not_on_a_condition",
  "started_over_keeping",
  "retry_by_button",
  "nothing_to_retry",
  "nothing_to_check",
  "supplier_sees_nothing",
  "supplier_is_silent",
  "no_supplier_to_ask",
  "erasure_asked",
  "erasure_by_admin",
  "nothing_to_approve",
  "edit_taken",
  "edit_changes_nothing",
  "edit_not_taken",
  "edit_too_late",
  "edit_while_waiting",
]);
export type Remark = z.infer<typeof remarkSchema>;

const formNameSchema = z.enum(["trip", "away", "profile", "report", "group"]);
export type FormName = z.infer<typeof formNameSchema>;

const straySchema = z.object({
  supplier: z.string(),
  /** An orphan belongs to no trip. A late one belongs to a trip that had given it up. */
  why: z.enum(["orphan", "late"]),
  orderId: z.string(),
  confirmation: z.string(),
  reference: z.string().nullable(),
  total: moneySchema,
  real: z.boolean().optional(),
});
export type Stray = z.infer<typeof straySchema>;

/** `app`: the platform refuses Wayleave's credentials, or the app itself. */
export const problemCauseSchema = z.enum(["app", "audit_channel", "desk_channel", "outage"]);
export type ProblemCause = z.infer<typeof problemCauseSchema>;

export const deliveryProblemSchema = z.object({
  platform: platformSchema,
  cause: problemCauseSchema,
  /** The platform's own error code. */
  code: z.string(),
  /** When the oldest message that waits was stored. */
  sinceMs: z.number(),
});
export type DeliveryProblem = z.infer<typeof deliveryProblemSchema>;

const toAccount = { accountId: z.string() };
const toAdmin = { email: z.string() };
const ofTrip = { tripId: z.string() };
/** Set for the traveller's own copy, when somebody else arranges their trip. */
const copyTo = { personId: z.string().optional() };

/** Why a member of a group gets a new message about an invitation that they already have. */
export const groupNewsSchema = z.enum(["reminder", "moved", "calledOff", "restored", "mayDecline"]);

/** With `gathers`, it waits a moment for others, so that one edit covers them all. */
const ofGroupCard = { groupId: z.string(), gathers: z.literal(true).optional() };

const ofAsked = { checkId: z.string(), personId: z.string() };

export const postSchema = z.discriminatedUnion("kind", [
  /** `afreshAt` moves the message to the foot of that conversation, below what was just typed. */
  z.object({
    kind: z.literal("status"),
    ...ofTrip,
    ...copyTo,
    afreshAt: z.string().optional(),
    /** It follows "use the Confirm button", so an "ok" to that is no yes to the terms. */
    buttonOnly: z.boolean().optional(),
  }),
  /** Points an earlier status message to the new one below it, after a first try has failed. */
  z.object({ kind: z.literal("moved"), ...ofTrip, ...toAccount, message: addressSchema }),
  z.object({ kind: z.literal("news"), ...ofTrip, ...copyTo, news: newsSchema }),
  z.object({
    kind: z.literal("approval"),
    ...ofTrip,
    approvalId: z.int(),
    personId: z.string(),
    why: reminderSchema.optional(),
    /** A new copy is wanted in this conversation, perhaps to confirm what was typed there. */
    accountId: z.string().optional(),
    typed: typedAnswerSchema.optional(),
  }),
  /** Without a person, it finds everyone who should be told, and becomes a post to each. */
  z.object({ kind: z.literal("notice"), ...ofTrip, ...copyTo, what: noticeSchema }),
  /** Redraws a person's notices. Without a person, it finds the cards that the trip has no record of. */
  z.object({ kind: z.literal("refresh"), ...ofTrip, ...copyTo }),
  z.object({
    kind: z.literal("task"),
    ...ofTrip,
    taskId: z.int(),
    platform: platformSchema.optional(),
    email: z.string().optional(),
  }),
  z.object({ kind: z.literal("passenger"), ...ofTrip, ...toAccount }),
  z.object({ kind: z.literal("alert"), ...ofTrip, ...toAdmin, alert: alertSchema }),
  z.object({ kind: z.literal("stray"), ...toAdmin, stray: straySchema }),
  z.object({ kind: z.literal("warning"), ...toAdmin, lines: z.array(z.string()) }),
  z.object({ kind: z.literal("problem"), ...toAdmin, problem: deliveryProblemSchema }),
  z.object({ kind: z.literal("low_disk"), ...toAdmin, freeMb: z.int(), reserveMb: z.int() }),
  z.object({ kind: z.literal("audit"), ...ofTrip, platform: platformSchema }),
  /** Somebody has asked to have their data erased. */
  z.object({ kind: z.literal("erasure"), ...toAdmin, requesterId: z.string() }),
  /** `quote` is the digest of the words that it is about. */
  z.object({
    kind: z.literal("remark"),
    ...toAccount,
    remark: remarkSchema,
    quote: z.string().optional(),
  }),
  z.object({ kind: z.literal("tripRemark"), ...toAccount, ...ofTrip, remark: remarkSchema }),
  /** `question` is the digest of what was asked for, and `unknown` of a name that fits no trip. */
  z.object({
    kind: z.literal("whichTrip"),
    ...toAccount,
    trips: z.array(z.string()),
    moreCount: z.int(),
    question: z.string(),
    unknown: z.string().optional(),
  }),
  z.object({ kind: z.literal("policy"), ...toAccount, lines: z.array(z.string()) }),
  /** The answer to a click that was decided after it was acknowledged. */
  z.object({ kind: z.literal("note"), ...toAccount, lines: z.array(z.string()) }),
  z.object({
    kind: z.literal("form"),
    ...toAccount,
    form: formNameSchema,
    tripId: z.string().nullable(),
  }),
  z.object({ kind: z.literal("overview"), ...toAccount, page: listPageSchema.optional() }),
  /** Asks an approver which request their typed answer is for. */
  z.object({
    kind: z.literal("requests"),
    ...toAccount,
    why: z.enum(["several", "no_such", "closed", "own_trip"]),
    requests: z.array(z.object({ trip: z.string(), typed: typedAnswerSchema })),
    moreCount: z.int(),
  }),
  /** A sign-in link, made as it is sent so that no row holds it. */
  z.object({ kind: z.literal("console"), ...toAccount }),
  /** `typed` is the digest of what a sponsor said. `isReady` when that is a whole invitation. */
  z.object({
    kind: z.literal("invitation"),
    ...toAccount,
    typed: z.string(),
    isReady: z.boolean(),
  }),
  z.object({ kind: z.literal("ownData"), ...toAccount }),
  z.object({
    kind: z.literal("preferences"),
    ...toAccount,
    news: z.enum(["saved", "full"]).optional(),
  }),
  /** How to get a trip's export. It is no part of that trip's story, so it has no `tripId`. */
  z.object({ kind: z.literal("export"), ...toAccount, trip: z.string() }),
  /** `hasOthers` when it was chosen for them from among several trips. */
  z.object({
    kind: z.literal("receipt"),
    ...toAccount,
    ...ofTrip,
    hasOthers: z.boolean().optional(),
  }),
  /** Asks which of these trips' receipts is wanted. `isUnknown` when they named none of them. */
  z.object({
    kind: z.literal("receipts"),
    ...toAccount,
    trips: z.array(z.string()),
    moreCount: z.int(),
    isUnknown: z.boolean(),
  }),
  /** Reminds a person that the airline credit from this cancelled order will soon expire. */
  z.object({ kind: z.literal("credit"), personId: z.string(), key: z.string() }),
  /** The organiser's card. `accountId` moves it to the foot of that conversation. */
  z.object({ kind: z.literal("group"), ...ofGroupCard, accountId: z.string().optional() }),
  /** An approver's card for a group. `isNews` when a request has come, or is being chased. */
  z.object({
    kind: z.literal("groupRequests"),
    ...ofGroupCard,
    personId: z.string(),
    isNews: z.literal(true).optional(),
  }),
  z.object({
    kind: z.literal("groupInvitation"),
    groupId: z.string(),
    personId: z.string(),
    why: groupNewsSchema.optional(),
  }),
  /** "Are you safe?". It is dropped if a later round has taken its place. */
  z.object({ kind: z.literal("safetyQuestion"), ...ofAsked, round: z.int() }),
  /**
   * Redraws a person's cards of that question, or the one with this `name`. A new one goes to
   * `accountId` in answer to what was typed there, or anywhere if it `isNews`.
   */
  z.object({
    kind: z.literal("safetyCard"),
    ...ofAsked,
    name: z.string().optional(),
    accountId: z.string().optional(),
    isDoubt: z.boolean().optional(),
    isNews: z.boolean().optional(),
  }),
  /** `position` tells it from the other admins' alerts about the answer that was given at `atMs`. */
  z.object({
    kind: z.literal("safetyAlert"),
    ...ofAsked,
    ...toAdmin,
    position: z.int(),
    answer: safetyNewsSchema,
    atMs: z.number(),
  }),
  z.object({ kind: z.literal("redact"), digest: z.string() }),
]);
export type Post = z.infer<typeof postSchema>;
export type PostOf<Kind extends Post["kind"]> = Extract<Post, { kind: Kind }>;

/** Posts in one lane go out in order, and a lane that is stuck holds up no other. */
export type Outgoing = { lane: string; post: Post };

export function toConversation(post: Extract<Post, { accountId: string }>): Outgoing {
  return { lane: post.accountId, post };
}
