// When a request's approvers are reminded, when it goes over their heads, and when it ends.
import {
  addDays,
  DAY_MS,
  HOUR_MS,
  instantMsOf,
  localDateAt,
  MINUTE_MS,
} from "../../travel/dates.js";

/** An approval must leave time to book and to reach the airport. */
const LEAD_MS = 2 * HOUR_MS;
const SHORTEST_WAIT_MS = 15 * MINUTE_MS;
/** Time to pay for a hold, or to undo a booking with a few retries, before the supplier's clock runs out. */
const SUPPLIER_MARGIN_MS = 20 * MINUTE_MS;
const WORKDAY = { starts: "09:00", lastCall: "17:00" };

export type Limits = {
  nowMs: number;
  policyMs: number;
  startsAtMs: number;
  /** When a hold lapses, or a booking stops being free to undo. */
  supplierMs: number;
};

export function deadlineFor({ nowMs, policyMs, startsAtMs, supplierMs }: Limits): number {
  const beforeDeparture = Math.max(
    startsAtMs - LEAD_MS,
    Math.min(nowMs + SHORTEST_WAIT_MS, startsAtMs),
  );
  const beforeLapse = Math.max(supplierMs - SUPPLIER_MARGIN_MS, (nowMs + supplierMs) / 2);
  return Math.floor(Math.min(policyMs, beforeDeparture, beforeLapse));
}

/** Ideally the reminder comes at half time, and the escalation with a quarter of the time left. */
export function remindersFor(
  nowMs: number,
  deadlineMs: number,
  timeZone: string,
): { remindAtMs: number; escalateAtMs: number } {
  const spanMs = deadlineMs - nowMs;
  const escalateAtMs = duringWork(
    deadlineMs - spanMs / 4,
    nowMs + spanMs / 4,
    deadlineMs - Math.min(spanMs / 4, HOUR_MS),
    timeZone,
  );
  const firstSpanMs = escalateAtMs - nowMs;
  const remindAtMs = duringWork(
    nowMs + (firstSpanMs * 2) / 3,
    nowMs + firstSpanMs / 4,
    escalateAtMs - firstSpanMs / 8,
    timeZone,
  );
  return { remindAtMs, escalateAtMs };
}

/** The working moment nearest to the ideal one, or the ideal one when the range has none. */
function duringWork(
  idealMs: number,
  earliestMs: number,
  latestMs: number,
  timeZone: string,
): number {
  const today = localDateAt(Math.floor(idealMs), timeZone);
  const candidates = [-3, -2, -1, 0, 1, 2, 3].flatMap((days) => {
    const date = addDays(today, days);
    if ([0, 6].includes(new Date(date).getUTCDay())) return [];
    const from = Math.max(instantMsOf(`${date}T${WORKDAY.starts}`, timeZone), earliestMs);
    const until = Math.min(instantMsOf(`${date}T${WORKDAY.lastCall}`, timeZone), latestMs);
    return from > until ? [] : [Math.min(Math.max(idealMs, from), until)];
  });
  const [nearest = idealMs] = candidates.toSorted(
    (a, b) => Math.abs(a - idealMs) - Math.abs(b - idealMs),
  );
  return Math.floor(nearest);
}

/** How long until a booking is read from its supplier again: more often as departure nears. */
export function rereadAfterMs(untilDepartureMs: number): number {
  if (untilDepartureMs > 8 * DAY_MS) return DAY_MS;
  if (untilDepartureMs > 2 * DAY_MS) return 6 * HOUR_MS;
  return untilDepartureMs > 7 * HOUR_MS ? HOUR_MS : 15 * MINUTE_MS;
}
