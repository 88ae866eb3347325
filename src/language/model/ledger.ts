// The port through which model spend is limited and model calls are remembered.
import { z } from "zod";

export type Task = "read" | "summarise";

/** Whom a call was made for, so that its trace can be erased with them. */
export type Scope = { tripId: string; personId: string };

export type Period = "trip" | "hour" | "day" | "person_hour" | "person_day";
export type Budgets = Record<`${"trip" | "hour" | "day"}MicroUsd`, number>;
/** The most that may be spent in each period. */
export type Limits = Record<Period, number>;

/** The server gave no answer. */
export type Outage = "rate_limited" | "server_error" | "rejected" | "unreachable" | "timeout";

/** The server answered, and the answer cannot be used. */
export type Fault = "refusal" | "cut_off" | "bad_json" | "bad_fields" | "bad_label" | "ungrounded";

/** Why the model was wanted and not used. These are stored: keep them stable. */
export type Fallback = Outage | Fault | `budget_${Period | "call"}` | "paused" | "internal";

/** Money set aside for one call, in the hour and day of `atMs`. */
export type Reservation = Scope & { atMs: number; microUsd: number };

type ReserveOutcome =
  /** `fullness` is the largest share of any budget now taken, from 0 to 1. */
  { kind: "reserved"; fullness: number } | { kind: "over"; period: Period };

/** The part of a call that can hold what someone typed. It is stored encrypted. */
export const traceSchema = z.object({
  version: z.literal(1),
  /** Exactly as sent, after the prompt. */
  input: z.string(),
  /** Exactly as received. */
  output: z.string().nullable(),
  /** What was wrong with the output, or what the server said instead. */
  problem: z.string().nullable(),
  /** Needed to read the message again, and never sent. */
  timeZone: z.string().nullable(),
  writtenAtMs: z.number().nullable(),
});
export type Trace = z.infer<typeof traceSchema>;

export type CallRecord = {
  atMs: number;
  task: Task;
  model: string;
  modelVersion: string | null;
  promptVersion: string;
  sent: boolean;
  fallback: Fallback | null;
  inputTokens: number;
  outputTokens: number;
  microUsd: number;
  durationMs: number;
};

export type TracedCall = Omit<CallRecord, "task" | "fallback" | "sent"> & {
  id: string;
  task: string;
  fallback: string | null;
  trace: Trace;
};

/** Totals of the calls that share a task, model, prompt and outcome. */
export type UsageRow = Omit<CallRecord, "atMs" | "modelVersion" | "task" | "fallback"> & {
  task: string;
  fallback: string | null;
  count: number;
};

export type ModelLedger = {
  /** Takes the amount from every budget or from none, however many replicas ask at once. */
  reserve(reservation: Reservation, limits: Limits): Promise<ReserveOutcome>;
  /** Counts a call, and puts its real cost in place of its reservation. */
  settle(
    call: CallRecord,
    reservation: Reservation | null,
    kept: { scope: Scope; trace: Trace; untilMs: number } | null,
  ): Promise<void>;
  /** Drops expired traces, and any older than `traceDays`, which may have been lowered since. */
  sweep(nowMs: number, traceDays: number | null): Promise<void>;
  /** Returns how many traces were erased. */
  erase(whose: { personId: string } | { tripId: string }): Promise<number>;
  /** The newest `limit` traces since then, oldest first. */
  traces(sinceMs: number, limit: number): Promise<TracedCall[]>;
  usage(sinceMs: number): Promise<UsageRow[]>;
  spent(nowMs: number): Promise<{ hourMicroUsd: number; dayMicroUsd: number }>;
};
