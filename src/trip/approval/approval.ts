// One request for approval: what it covers, who is asked, and what they said.
import { z } from "zod";
import { platformSchema } from "../../people/account.js";
import { moneySchema } from "../../travel/money.js";
import { partIdSchema } from "../part-id.js";
import { digestSchema } from "../request/draft.js";
import { entryRefSchema } from "../offers/listing.js";
import { termsSchema } from "../pre-approval/terms.js";

const answerSchema = z.object({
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
  /** What `why` calls an admin's choice was made through the API, by no person. */
  byToken: z.literal(true).optional(),
  /** The position of the one slot that moves. Without it, every slot that `from` holds does. */
  slot: z.int().optional(),
  /** When the absence that caused it was found to be over. */
  endedAtMs: z.number().optional(),
});
export type Detour = z.infer<typeof detourSchema>;

const slotSchema = z.object({
  /** Lower stages are asked first. */
  stage: z.int(),
  /** `admission` lets someone outside the directory spend real money. */
  role: z.enum(["manager", "named", "admission"]),
  /** The parts that this yes is about. */
  partIds: z.array(partIdSchema),
  /** Any one of these people can answer. */
  personIds: z.array(z.string()),
  answer: answerSchema.nullable(),
});
/** One yes that is needed. */
export type ApprovalSlot = z.infer<typeof slotSchema>;

export const routeSchema = z.object({
  slots: z.array(slotSchema),
  detours: z.array(detourSchema),
  /** The first approver's time zone, so that reminders come during their working day. */
  timeZone: z.string(),
});
export type ApprovalRoute = z.infer<typeof routeSchema>;

/** The booking that a change would alter, as it stood when the approvers were asked. */
const changeSchema = z.object({
  /** What the company had paid for the trip, and not got back. */
  paid: z.array(moneySchema),
  orders: z.array(
    z.object({
      entry: entryRefSchema,
      fate: z.enum(["kept", "exchanged", "cancelled"]),
      total: moneySchema,
      charged: moneySchema,
      /** What cancelling it would give back. Both are null if nobody can say yet. */
      refund: moneySchema.nullable(),
      credit: moneySchema.nullable(),
    }),
  ),
});
export type BookingChange = z.infer<typeof changeSchema>;

export const approvalSchema = z.object({
  /** Counts from 1 within the trip. */
  id: z.int(),
  /** Each part that is asked about, and the most that a yes allows for it. */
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
  change: changeSchema.optional(),
  /** What is asked for when nothing has been chosen yet. It then covers no part, and its reason is the purpose. */
  ahead: termsSchema.optional(),
  /** One of those who gave that yes has taken it back. */
  takenBack: z.object({ by: z.string(), atMs: z.number() }).optional(),
  /** The admin who asked for it, for the traveller. */
  admin: z.string().optional(),
  reason: digestSchema.nullable(),
  slots: z.array(slotSchema),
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

const MAX_DETOURS = 12;

/** The people whose answer is wanted now. */
export function holdersOf(approval: Approval): string[] {
  if (approval.outcome) return [];
  const open = approval.slots.filter((slot) => !slot.answer);
  const stage = Math.min(...open.map((slot) => slot.stage));
  return [
    ...new Set(open.filter((slot) => slot.stage === stage).flatMap((slot) => slot.personIds)),
  ];
}

/** Someone who holds several slots is asked once, so their answer fills them all. */
export function withAnswerFrom(approval: Approval, answer: Answer): Approval {
  const slots = approval.slots.map((slot) =>
    !slot.answer && slot.personIds.includes(answer.by) ? { ...slot, answer } : slot,
  );
  const complete = slots.every((slot) => slot.answer);
  return {
    ...approval,
    slots,
    outcome: !answer.approved ? "declined" : complete ? "approved" : null,
  };
}

/** Someone who is merely silent may still answer. Anyone else is taken off the request. */
export function withDetour(approval: Approval, detour: Detour): Approval {
  const { from, to, why } = detour;
  const slots = approval.slots.map((slot, position) => {
    const isMeant = (detour.slot ?? position) === position;
    if (!isMeant || slot.answer || !slot.personIds.includes(from)) return slot;
    const staying = slot.personIds.filter((id) => id !== from || why === "silent");
    return { ...slot, personIds: [...new Set([...staying, ...to])] };
  });
  const stuck = slots.some((slot) => slot.personIds.length === 0);
  const detours = [...approval.detours, detour].slice(-MAX_DETOURS);
  return { ...approval, slots, detours, outcome: stuck ? "unreachable" : null };
}

/** A leaver can be reactivated, as after a slip in the identity provider. */
function isAbsence({ why }: Detour): boolean {
  return why === "away" || why === "left";
}

/** Those whom the request has gone around because they are away or have left. */
export function absentFrom({ detours }: Approval): string[] {
  const current = detours.filter((detour) => isAbsence(detour) && detour.endedAtMs === undefined);
  return [...new Set(current.map(({ from }) => from))];
}

export function withAbsenceEnded(
  approval: Approval,
  personId: string,
  endedAtMs: number,
): Approval {
  const detours = approval.detours.map((detour) =>
    detour.from === personId && isAbsence(detour) ? { endedAtMs, ...detour } : detour,
  );
  return { ...approval, detours };
}

/** How this person came to hold the request, now or at an earlier time, if the policy did not name them. */
export function detourTo(
  approval: Approval,
  personId: string,
  atMs = Infinity,
): Detour | undefined {
  const detour = approval.detours.findLast(
    ({ to, endedAtMs = Infinity }) => to.includes(personId) && atMs <= endedAtMs,
  );
  // A new manager answers in their own right, and not for the former one.
  return detour?.why === "reorganised" ? undefined : detour;
}

export function isGranted({ outcome }: Approval): boolean {
  return outcome === "approved" || outcome === "accepted_by_silence";
}

/** Each person's answer once, oldest first. */
export function answersOf(approval: Approval): Answer[] {
  const answers = approval.slots.flatMap((slot) => slot.answer ?? []);
  return [...new Map(answers.map((answer) => [answer.by, answer])).values()].toSorted(
    (a, b) => a.atMs - b.atMs,
  );
}
