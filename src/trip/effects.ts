// What the machine asks for. It only describes these: the engine stores them and carries them out.
import { z } from "zod";
import { askSchema } from "../policy/verdict.js";
import { querySchema } from "../travel/offers.js";
import { supplierCallSchema } from "./context.js";
import type { Decision } from "./decisions.js";
import type { TimerEvent } from "./events.js";
import { partIdSchema } from "./part-id.js";

/** Work that ends in an event. */
export const workSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("search"),
    search: z.int(),
    partId: partIdSchema,
    query: querySchema,
  }),
  z.object({ type: z.literal("lateResults"), listingId: z.string() }),
  z.object({ type: z.literal("estimate"), search: z.int() }),
  z.object({ type: z.literal("pair"), round: z.int() }),
  z.object({
    type: z.literal("route"),
    asks: z.array(askSchema.extend({ partId: partIdSchema })),
    admission: z.boolean(),
  }),
  z.object({ type: z.literal("quoteCancel"), references: z.array(z.string()) }),
  z.object({ type: z.literal("extras"), round: z.int() }),
  z.object({ type: z.literal("extrasMenu"), round: z.int() }),
  z.object({ type: z.literal("price") }),
  z.object({ type: z.literal("write"), call: supplierCallSchema }),
  z.object({ type: z.literal("lookUp"), call: supplierCallSchema }),
]);
export type Work = z.infer<typeof workSchema>;

/** Edits notify nobody, so news for a traveller who has looked away is also a short new message. */
export const newsSchema = z.enum([
  "booked",
  "booked_without_hotel",
  "still_missing",
  "not_booked",
  "declined",
  "expired",
  "no_approver",
  "needs_you",
  "asked_again",
  "pre_approved",
  "approval_taken_back",
  "needs_attention",
  "passed_on",
  "question",
  "suggestion",
  "reserved",
  "changed",
  "change_not_made",
  "cancelled",
  "disrupted",
  "change_dropped",
  "cancellation_dropped",
  "replacements",
  "lower_price",
  "desk_late",
  "stray",
  "restored",
]);
export type News = z.infer<typeof newsSchema>;

export const alertSchema = z.enum([
  "no_approver",
  "needs_attention",
  "no_hotel",
  "missing_part",
  "account",
  "over_cap",
  "over_budget",
  "passed_over",
  "disrupted",
  "desk_late",
  "traveller_left",
]);
export type Alert = z.infer<typeof alertSchema>;

/** Why an approver gets a new message about a card that they already have. */
export const reminderSchema = z.enum(["reminder", "nudge", "reply", "ended", "restored", "back"]);

/** What people who decide nothing are told of. */
export const noticeSchema = z.enum([
  "booked",
  "changed",
  "changed_by_admin",
  "emergency",
  "cancelled",
]);
export type Notice = z.infer<typeof noticeSchema>;

export type Effect =
  | { type: "work"; work: Work; afterMs?: number }
  | { type: "timer"; atMs: number; event: TimerEvent }
  | { type: "record"; decision: Decision }
  | { type: "tell"; news: News }
  | { type: "alert"; alert: Alert }
  /** Posts this person's card, or brings every copy of it up to date. */
  | { type: "card"; approvalId: number; personId: string }
  | { type: "remind"; approvalId: number; personId: string; why: z.infer<typeof reminderSchema> }
  /** At that time, finds whoever is next above the people who hold this request. */
  | { type: "escalation"; atMs: number; approvalId: number }
  | { type: "inform"; what: Notice }
  /** Posts or refreshes the travel desk's card. */
  | { type: "task"; taskId: number }
  /** Starts polling the suppliers for changes to the booking. */
  | { type: "poll"; atOnce: boolean }
  /** An admin has allowed a traveller who is not in the directory to book. */
  | { type: "admit"; by: string };

export function work(what: Work, afterMs?: number): Effect {
  return { type: "work", work: what, afterMs };
}

export function record(decision: Decision): Effect {
  return { type: "record", decision };
}

/** 1 s, 2 s, 4 s and so on, or longer if the supplier asks. */
export function backOffMs(failures: number, retryAfterMs: number | null): number {
  return Math.max(1000 * 2 ** (failures - 1), Math.min(retryAfterMs ?? 0, 120_000));
}
