// When to try again. Each event has its own schedule, and the receiver as a whole is given rests.
import { z } from "zod";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../travel/dates.js";
import type { Failure } from "./request.js";

/** Just over three days in all. */
const WAITS_MS = [
  5_000,
  30_000,
  ...[2, 10, 30].map((minutes) => minutes * MINUTE_MS),
  ...[1, 2, 5, 10, 14, 20, 24].map((hours) => hours * HOUR_MS),
];
const JITTER = 0.2;
const LONGEST_REST_MS = 5 * MINUTE_MS;
const BUSY_REST_MS = 5_000;
const BUSY = ["429", "502", "503", "504"];

/** Fewer failures in a row than this may be the events' own fault. */
export const OUTAGE_AFTER = 3;

/** The failures that say nothing about the event that met them. */
export const OUTAGE_CODES: string[] = [
  ...BUSY,
  "410",
  "timeout",
  "unknown_host",
  "tls",
  "refused",
  "no_answer",
];

export const receiverSchema = z.object({
  failuresInARow: z.int().default(0),
  /** Nothing is sent before this. */
  restsUntilMs: z.number().default(0),
  /** It answered 410, so nothing is sent until an admin says so. */
  isGone: z.boolean().default(false),
  deliveredAtMs: z.number().nullable().default(null),
});
export type Receiver = z.infer<typeof receiverSchema>;

const askedFor = ({ retryAfterMs }: Failure): number => Math.min(retryAfterMs, DAY_MS);

/** How long an event waits after its nth failure, from 1. Null gives up. `chance` is from 0 to 1. */
export function waitAfter(nth: number, failure: Failure, chance: number): number | null {
  const waitMs = WAITS_MS[nth - 1];
  if (waitMs === undefined) return null;
  return Math.max(Math.round(waitMs * (1 + JITTER * chance)), askedFor(failure));
}

/** However long the backlog, a receiver that stays down ends up with one request in five minutes. */
export function afterFailure(receiver: Receiver, failure: Failure, nowMs: number): Receiver {
  const failuresInARow = receiver.failuresInARow + 1;
  const beyond = failuresInARow - OUTAGE_AFTER;
  const restMs = Math.max(
    beyond < 0 ? 0 : Math.min(1000 * 2 ** beyond, LONGEST_REST_MS),
    BUSY.includes(failure.code) ? BUSY_REST_MS : 0,
    askedFor(failure),
  );
  // With no rest there is no time, which a replica with a slower clock would wait for.
  const restsUntilMs = restMs && nowMs + restMs;
  return { ...receiver, failuresInARow, restsUntilMs, isGone: failure.code === "410" };
}

export function freshStart(deliveredAtMs: number | null): Receiver {
  return receiverSchema.parse({ deliveredAtMs });
}
