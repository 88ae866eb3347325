// One request for approval: what it covers, who is asked, and what they said.
import { z } from "zod";
import { platformSchema } from "../../people/account.js";
import { moneySchema } from "../../travel/money.js";
import { partKindSchema } from "../../travel/offers.js";
import { digestSchema } from "../request/draft.js";
import { entryRefSchema } from "../offers/listing.js";

export const answerSchema = z.object({
  by: z.string(),
  platform: platformSchema,
  atMs: z.number(),
  approved: z.boolean(),
  /** The most that they allow for the whole request, when they named an amount. */
  upTo: moneySchema.nullable(),
  comment: digestSchema.nullable(),
});
export type Answer = z.infer<typeof answerSchema>;

/** Why a request went to somebody other than the person whom the policy names. */
export const detourSchema = z.object({
  from: z.string(),
  to: z.array(z.string()),
  why: z.enum(["away", "left", "unreachable", "own_trip", "silent", "admin", "reorganised"]),
  /** The position of the one seat that moves. Without it, all that `from` holds do. */
  seat: z.int().optional(),
});
export type Detour = z.infer<typeof detourSchema>;

export const seatSchema = z.object({
  stage: z.int(),
  /** `admission` lets someone outside the directory spend real money. */
  role: z.enum(["manager", "named", "admission"]),
  /** The parts that this yes is about. */
  kinds: z.array(partKindSchema),
  /** Any one of these people can answer. */
  personIds: z.array(z.string()),
  answer: answerSchema.nullable(),
});
/** One yes that is needed. */
export type Seat = z.infer<typeof seatSchema>;

export const routeSchema = z.object({
  seats: z.array(seatSchema),
  detours: z.array(detourSchema),
  /** The first approver's, for reminders. */
  timeZone: z.string(),
});
export type Route = z.infer<typeof routeSchema>;

export const approvalSchema = z.object({
  /** Counts from 1 within the trip. */
  id: z.int(),
  covers: z.array(
    z.object({
      entry: entryRefSchema,
      foundIn: z.string(),
      was: moneySchema.nullable(),
      ceiling: moneySchema,
    }),
  ),
  /** What the company would pay on top, when this is a change to a booking. */
  netCost: z.array(moneySchema).nullable(),
  reason: digestSchema.nullable(),
  seats: z.array(seatSchema),
  detours: z.array(detourSchema),
  /** Everyone who has been sent a card. */
  asked: z.array(z.string()),
  protection: z.enum(["hold", "book", "wait", "after_the_fact"]),
  remindAtMs: z.number(),
  escalateAtMs: z.number(),
  deadlineMs: z.number(),
  nudgedAtMs: z.number().nullable(),
  silence: z.enum(["expire", "accept"]),
  /** It came from a backup, which cannot know of an answer that was given later. */
  restored: z.boolean().optional(),
  /** The latest questions and replies. */
  talk: z.array(z.object({ by: z.string(), question: z.boolean(), text: digestSchema })),
  /** Another option, offered by an approver. With `settles`, theirs is the only yes that it needs. */
  suggestion: z
    .object({
      by: z.string(),
      platform: platformSchema,
      entry: entryRefSchema,
      settles: z.boolean(),
    })
    .nullable(),
  outcome: z
    .enum([
      "approved",
      "accepted_by_silence",
      "declined",
      "expired",
      "withdrawn",
      "unreachable",
      "replaced",
      "restored",
    ])
    .nullable(),
});
export type Approval = z.infer<typeof approvalSchema>;

const KEPT_DETOURS = 12;

/** The people whose answer is wanted now. */
export function holdersOf(approval: Approval): string[] {
  if (approval.outcome) return [];
  const open = approval.seats.filter((seat) => !seat.answer);
  const stage = Math.min(...open.map((seat) => seat.stage));
  return [
    ...new Set(open.filter((seat) => seat.stage === stage).flatMap((seat) => seat.personIds)),
  ];
}

/** Someone who holds several seats is asked once, so their answer fills them all. */
export function withAnswerFrom(approval: Approval, answer: Answer): Approval {
  const seats = approval.seats.map((seat) =>
    !seat.answer && seat.personIds.includes(answer.by) ? { ...seat, answer } : seat,
  );
  const complete = seats.every((seat) => seat.answer);
  return {
    ...approval,
    seats,
    outcome: !answer.approved ? "declined" : complete ? "approved" : null,
  };
}

/** Someone who is merely silent may still answer. Anyone else is taken off the request. */
export function withDetour(approval: Approval, detour: Detour): Approval {
  const { from, to, why } = detour;
  const seats = approval.seats.map((seat, position) => {
    const isMeant = (detour.seat ?? position) === position;
    if (!isMeant || seat.answer || !seat.personIds.includes(from)) return seat;
    const staying = seat.personIds.filter((id) => id !== from || why === "silent");
    return { ...seat, personIds: [...new Set([...staying, ...to])] };
  });
  const stuck = seats.some((seat) => seat.personIds.length === 0);
  const detours = [...approval.detours, detour].slice(-KEPT_DETOURS);
  return { ...approval, seats, detours, outcome: stuck ? "unreachable" : null };
}

/** How this person came to hold the request, if the policy did not name them. */
export function detourTo(approval: Approval, personId: string): Detour | undefined {
  const detour = approval.detours.findLast(({ to }) => to.includes(personId));
  // A new manager answers in their own right, and not for the former one.
  return detour?.why === "reorganised" ? undefined : detour;
}

/** Each person's answer once, oldest first. */
export function answersOf(approval: Approval): Answer[] {
  const answers = approval.seats.flatMap((seat) => seat.answer ?? []);
  return [...new Map(answers.map((answer) => [answer.by, answer])).values()].toSorted(
    (a, b) => a.atMs - b.atMs,
  );
}
