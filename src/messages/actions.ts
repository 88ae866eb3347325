// What a button carries. Posted cards outlive releases, so these shapes may grow but never change.
// They only name things: who may do what is decided from the signed sender.
import { z } from "zod";
import { safetyAnswerSchema } from "../people/safety.js";
import { partKindSchema } from "../travel/offers.js";
import { listViewSchema } from "../trip/offers/list-view.js";
import { entryRefSchema } from "../trip/offers/listing.js";
import { partIdSchema } from "../trip/part-id.js";

const ofTrip = { trip: z.string().max(20) };
const ofRound = { ...ofTrip, round: z.int() };
const ofApproval = { ...ofTrip, approval: z.int() };
const ofEntry = { listing: z.string(), index: z.int().min(0) };

const settingSchema = z.enum([
  "origin",
  "destination",
  "date",
  "returnDate",
  "nights",
  "hotel",
  "car",
  "flight",
  "rail",
  "oneWay",
  "credit",
  "askFirst",
]);
export type Setting = z.infer<typeof settingSchema>;

/** A stretch of one of the lists in "my trips". `others` are past trips and searches. */
export const listPageSchema = z.object({
  list: z.enum(["waiting", "upcoming", "others"]),
  from: z.int().min(0),
});
export type ListPage = z.infer<typeof listPageSchema>;

/** What an approver's message amounts to. `words` is the digest of their reason or question. */
export const typedAnswerSchema = z.object({
  verb: z.enum(["approve", "decline", "question", "unclear"]),
  words: z.string().optional(),
});
export type TypedAnswer = z.infer<typeof typedAnswerSchema>;

const travellerSchema = z.discriminatedUnion("do", [
  z.object({ do: z.literal("set"), ...ofRound, field: settingSchema, value: z.string() }),
  listViewSchema.extend({ do: z.literal("browse"), ...ofTrip, listing: z.string() }),
  /** Takes back the wish at this position in the request. */
  z.object({ do: z.literal("drop"), ...ofRound, wish: z.int().min(0) }),
  z.object({ do: z.literal("pick"), ...ofTrip, ...ofEntry, hotel: entryRefSchema.optional() }),
  z.object({
    do: z.enum([
      "back",
      "searchAgain",
      "forMyself",
      "confirm",
      "cancel",
      "confirmCancel",
      "keepRequest",
      "rebook",
      "askDesk",
      "replace",
      "forgo",
      "chooseExtras",
    ]),
    ...ofRound,
  }),
  z.object({
    do: z.enum(["reason", "details", "editDetails", "answers", "extras", "car", "ownQuote"]),
    ...ofRound,
  }),
  z.object({ do: z.enum(["takeLowerPrice", "keepRoom"]), ...ofRound, part: partIdSchema }),
  /** Without a part, it adds a hotel. */
  z.object({ do: z.literal("stay"), ...ofRound, part: partIdSchema.optional() }),
  z.object({ do: z.enum(["nudge", "reply"]), ...ofApproval }),
  z.object({ do: z.literal("takeSuggestion"), ...ofApproval, ...ofEntry }),
  z.object({ do: z.enum(["talk", "repeat", "receipt"]), ...ofTrip }),
  /** A sponsor's, on their guest's trip. */
  z.object({ do: z.enum(["newLink", "revokeLink"]), ...ofTrip }),
]);
const approverSchema = z.object({
  do: z.enum(["approve", "approveUpTo", "decline", "question", "suggest", "takeBack"]),
  ...ofApproval,
  /** The ceiling, in minor units, that this form asked the approver to confirm. */
  asked: z.int().optional(),
  /** The digest of a comment or question that they have typed already. */
  words: z.string().optional(),
});
const agentSchema = z.object({
  do: z.enum(["quote", "record", "refuse", "handled", "passenger"]),
  ...ofTrip,
  task: z.int(),
  /** The price or refund, in minor units, that this form asked the agent to confirm. */
  asked: z.int().optional(),
});
const personalSchema = z.discriminatedUnion("do", [
  /** Without a trip, or with one that can no longer change, it starts a new one. */
  z.object({ do: z.literal("plan"), trip: ofTrip.trip.nullable() }),
  z.object({ do: z.literal("show"), ...ofTrip, typed: typedAnswerSchema.optional() }),
  z.object({ do: z.literal("list"), page: listPageSchema }),
  /** The answer to "which trip?". `question` is the digest of what was asked for. */
  z.object({ do: z.literal("thisTrip"), ...ofTrip, question: z.string().max(100) }),
  z.object({ do: z.literal("export"), ...ofTrip }),
  z.object({ do: z.literal("profile"), trip: ofTrip.trip.nullable() }),
  z.object({ do: z.enum(["away", "return"]) }),
  /** `typed` is the digest of what a message said. `asTyped` sends that, with no form. */
  z.object({
    do: z.literal("inviteGuest"),
    typed: z.string().max(100).optional(),
    asTyped: z.literal(true).optional(),
  }),
  /** Takes a lasting preference out of the profile. */
  z.object({ do: z.literal("forget"), wish: z.string() }),
  /** The answer to "Are you safe?" of the person whom this card asked. */
  z.object({
    do: z.literal("safety"),
    check: z.string(),
    person: z.string(),
    answer: safetyAnswerSchema,
  }),
  z.object({ do: z.literal("report"), kind: partKindSchema.nullable() }),
]);

const ofGroup = { group: z.string().max(20) };

const groupSchema = z.discriminatedUnion("do", [
  /** Without a group, it starts a draft. */
  z.object({ do: z.literal("planGroup"), group: ofGroup.group.nullable() }),
  /** `hasNotBooked` is their word, after a restore, that they have no booking from before it. */
  z.object({ do: z.literal("join"), ...ofGroup, hasNotBooked: z.boolean().optional() }),
  z.object({ do: z.enum(["cannotCome", "leaveOut", "openRequest"]), ...ofGroup }),
  z.object({ do: z.enum(["remind", "addPeople", "move", "callOff", "closeReview"]), ...ofGroup }),
  z.object({ do: z.enum(["budget", "arrange", "reviewTrips", "openTrip"]), ...ofGroup }),
  z.object({ do: z.literal("page"), ...ofGroup, page: z.int().min(0) }),
  z.object({ do: z.enum(["invite", "confirmReview"]), ...ofGroup, revision: z.int() }),
  /** `mark` stands for the first `count` trips that wait, as the card showed them. */
  z.object({
    do: z.enum(["approveAll", "bookTrips"]),
    ...ofGroup,
    count: z.int().min(1),
    mark: z.string(),
  }),
]);

export type GroupAction = z.infer<typeof groupSchema>;
export type TravellerAction = z.infer<typeof travellerSchema>;
export type ApproverAction = z.infer<typeof approverSchema>;
export type AgentAction = z.infer<typeof agentSchema>;
export type PersonalAction = z.infer<typeof personalSchema>;
export type Action = TravellerAction | ApproverAction | AgentAction | PersonalAction | GroupAction;

const decodedSchema = z.union([
  travellerSchema.transform((action) => ({ of: "traveller" as const, action })),
  approverSchema.transform((action) => ({ of: "approver" as const, action })),
  agentSchema.transform((action) => ({ of: "agent" as const, action })),
  groupSchema.transform((action) => ({ of: "group" as const, action })),
  personalSchema.transform((action) => ({ of: "anyone" as const, action })),
]);

export function encode(action: Action): string {
  return JSON.stringify({ v: 1, ...action });
}

export function decode(text: string): z.infer<typeof decodedSchema> | null {
  try {
    return text.includes("\\u0000") ? null : decodedSchema.parse(JSON.parse(text));
  } catch {
    return null;
  }
}
