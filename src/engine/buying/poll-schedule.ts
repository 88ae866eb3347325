import type { Job } from "../../store/queue/job.js";
import { MINUTE_MS } from "../../travel/dates.js";
import { liveOrders, type Trip } from "../../trip/context.js";
import { isManual } from "../../trip/part.js";
import { rereadAfterMs } from "../../trip/approval/timetable.js";
import type { Engine } from "../engine.js";

const AWAITING_TICKET_MS = 5 * MINUTE_MS;

/** The next reading of a trip's orders, unless it has none that a supplier could still change. */
export function watchJob(engine: Engine, trip: Trip, id: string): Job[] {
  const nowMs = engine.nowMs();
  const orders = liveOrders(trip).filter((order) => !isManual(order));
  const parts = [...trip.parts, ...(trip.bookingBeforeChange?.parts ?? [])].filter(
    ({ endsAtMs }) => endsAtMs > nowMs,
  );
  if (orders.length === 0 || parts.length === 0) return [];
  // A connection can still be cancelled after its slice has left, so one under way counts as now.
  const starts = parts.flatMap(({ slices, startsAtMs }) =>
    slices.length > 0
      ? slices
          .filter(({ arrivesAtMs }) => arrivesAtMs > nowMs)
          .map(({ departsAtMs }) => departsAtMs)
      : startsAtMs > nowMs
        ? [startsAtMs]
        : [],
  );
  const afterMs = orders.some(({ state }) => state.status === "reserved")
    ? AWAITING_TICKET_MS
    : rereadAfterMs(Math.min(...starts) - nowMs);
  return [
    {
      id,
      queue: "drive",
      data: { tripId: trip.id, watch: trip.bookingGeneration },
      startAtMs: nowMs + afterMs,
    },
  ];
}
