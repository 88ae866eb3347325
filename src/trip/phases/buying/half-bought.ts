// An agent can find a higher price for one part after another is bought, and the traveller is then
// asked again. Their silence must not leave what is bought in limbo, so it fails the rest in time.
import { DAY_MS } from "../../../travel/dates.js";
import { deadlineFor } from "../../approval/timetable.js";
import type { Trip } from "../../context.js";
import { isSelfReported, newParts, orderOf, unpaidParts } from "../../parts-and-orders.js";
import { record } from "../../effects.js";
import { FLIGHT, kindOf } from "../../part-id.js";
import { update, type GuardArgs, type Transition } from "../../setup.js";

/** A day, or less if the trip starts or a free cancellation ends sooner. Null while nothing is bought. */
function answerDueAtMs(trip: Trip): number | null {
  const { roundAtMs: askedAtMs } = trip;
  const bought = newParts(trip).flatMap((part) => orderOf(trip, part) ?? []);
  // What was booked elsewhere is whole, and not Wayleave's to undo.
  if (bought.length === 0 || isSelfReported(trip)) return null;
  const freeUntil = bought.map(({ state }) => state.freeUndoUntilMs ?? 0);
  return deadlineFor({
    nowMs: askedAtMs,
    policyMs: askedAtMs + DAY_MS,
    startsAtMs: Math.min(...newParts(trip).map(({ startsAtMs }) => startsAtMs)),
    supplierMs: Math.min(...freeUntil.filter((ms) => ms > askedAtMs)),
  });
}

export const timeAnswer = update((trip) => {
  const atMs = answerDueAtMs(trip);
  return { effects: atMs === null ? [] : [{ type: "timer", atMs, event: { type: "idle" } }] };
});

/** The saga then undoes what is bought, or keeps it and offers the rest, as after any failure. */
export const failingWhenUnanswered = {
  guard: ({ context }: GuardArgs) => (answerDueAtMs(context) ?? Infinity) <= context.nowMs,
  target: "#trip.booking",
  actions: update((trip) => {
    const partId = unpaidParts(trip)[0]?.id ?? FLIGHT;
    const failure = { kind: kindOf(partId), why: "unanswered" } as const;
    return {
      steps: [],
      away: true,
      failure: { partId, ...failure },
      effects: [record({ step: "failure", failure })],
    };
  }),
} satisfies Transition;
