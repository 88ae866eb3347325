// A part that a half-made purchase left unbought: it becomes an admin's case, unless the traveller
// books it in time or says that they do not need it.
import { MINUTE_MS } from "../../../travel/dates.js";
import { closeTask, openTaskOf } from "../../agency/tasks.js";
import type { Trip } from "../../context.js";
import { newParts } from "../../parts-and-orders.js";
import { record, type Effect } from "../../effects.js";
import { caseDueAtMs } from "../../purchase/half-made.js";
import { draftOf } from "../../purchase/strays.js";
import { requestedParts } from "../../request/draft.js";
import { isThisRound, update, updateOn } from "../../setup.js";
import type { GuardArgs, TripPhase, TripUpdate } from "../../setup.js";
import { undoTo } from "../buying/undoing.js";

/** A list is not taken from under someone who has used it this recently. */
const STILL_LOOKING_MS = 10 * MINUTE_MS;

export function caseTimer({ missing }: Pick<Trip, "missing">): Effect[] {
  const atMs = missing?.dueAtMs;
  return atMs ? [{ type: "timer", atMs, event: { type: "missingDue" } }] : [];
}

function decision(
  { missing }: Trip,
  what: "raised" | "not_needed" | "settled",
  by: string | null,
): Effect {
  return record({ step: "missing", what, kinds: missing?.parts.map(({ kind }) => kind) ?? [], by });
}

function isDue({ context: { missing, nowMs } }: GuardArgs): boolean {
  return (missing?.dueAtMs ?? Infinity) <= nowMs;
}

/** An approver or a supplier has it. Either may never answer, so that counts only until it is needed. */
function isTakenUp(args: GuardArgs): boolean {
  const { call, approvals, missing, nowMs } = args.context;
  const hasTime = missing?.parts.every(({ startsAtMs }) => startsAtMs > nowMs) ?? false;
  const isWithOthers = call !== null || approvals.some(({ outcome }) => outcome === null);
  return isDue(args) && hasTime && isWithOthers;
}

const waitLonger = update(({ missing: old, nowMs }) => {
  const missing = old && { ...old, dueAtMs: caseDueAtMs(old.parts, nowMs) };
  return { missing, effects: caseTimer({ missing }) };
});

const raiseCase = update((trip) => ({
  missing: trip.missing && { ...trip.missing, dueAtMs: null },
  effects: [
    decision(trip, "raised", null),
    { type: "alert", alert: "missing_part" },
    { type: "tell", news: "still_missing" },
  ],
}));

function hasMissingPart({ context }: GuardArgs): boolean {
  return context.missing !== null;
}

/** The booking no longer asks for what it lacks. A change that is open goes on. */
function settledByAdmin(trip: Trip, { by }: { by: string }): TripUpdate {
  const { bookingBeforeChange: before } = trip;
  const { draft, parts } = before ?? trip;
  const booking = { draft: draftOf(draft, parts), parts };
  return {
    ...(before ? { bookingBeforeChange: { ...before, ...booking } } : booking),
    missing: null,
    effects: [decision(trip, "settled", by)],
  };
}

/** In any state. */
export const whileMissing = {
  missingDue: [
    { guard: isTakenUp, actions: waitLonger },
    { guard: isDue, actions: raiseCase },
  ],
  settleMissing: { guard: hasMissingPart, actions: updateOn("settleMissing", settledByAdmin) },
} satisfies TripPhase["on"];

/** The only change that is open is the one that Wayleave began, to offer the missing part. */
export function isOnlyOffering(trip: Trip): boolean {
  return (
    trip.missing !== null &&
    trip.changes === 0 &&
    trip.disruption === null &&
    newParts(trip).length === 0
  );
}

function isOfferIgnored(args: GuardArgs): boolean {
  const { context: trip } = args;
  const isLooking = trip.nowMs - trip.touchedAtMs < STILL_LOOKING_MS;
  return isDue(args) && isOnlyOffering(trip) && !isLooking && !openTaskOf(trip, "quote");
}

/** Its prices are old by now. */
export const closingOffer = {
  missingDue: {
    guard: isOfferIgnored,
    target: "#trip.undoing",
    actions: [raiseCase, undoTo("unchanged", { setback: null }).actions],
  },
} satisfies TripPhase["on"];

/** Drops whatever is being chosen, and leaves the trip as the booking that it has. */
export const withoutOpenChange = [
  update((trip) => closeTask(trip, openTaskOf(trip, "quote"), "withdrawn")),
  update((trip) => {
    const { draft, parts } = trip.bookingBeforeChange ?? trip;
    return { draft, parts, bookingBeforeChange: null, list: null, failure: null, setback: null };
  }),
];

export const doWithout = {
  target: "#trip.booked",
  reenter: true,
  actions: [
    ...withoutOpenChange,
    update((trip) => ({
      draft: draftOf(trip.draft, trip.parts),
      missing: null,
      ending: "forgone",
      byAdmin: trip.byAdmin && { ...trip.byAdmin, droppedBy: trip.byAdmin.leading },
      effects: [decision(trip, "not_needed", null)],
    })),
  ],
};

export function mayDoWithout(args: GuardArgs<{ round: number }>): boolean {
  return isThisRound(args) && hasMissingPart(args);
}

/** They have said "no hotel" to the offer of one. */
export function wantsNothingMissing({ context: { missing, draft } }: GuardArgs): boolean {
  return missing?.parts.every(({ id }) => !requestedParts(draft).includes(id)) ?? false;
}
