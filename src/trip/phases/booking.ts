// The saga: hold or buy step by step, and hand over to undoing when a step fails.
import { newParts, orderOf, partIn, unpaidParts, type Trip } from "../context.js";
import { isManual } from "../part.js";
import { planFor } from "../purchase/plan.js";
import { begin } from "../purchase/saga.js";
import { change, changeOn, type Change, type TripPhase } from "../setup.js";
import { closeTask, openTaskOf } from "../agency/tasks.js";
import { answers, handOverIfOverdue, isBetweenCalls, isThisTask } from "./calling.js";
import { fail, withPrices } from "./pricing.js";
import { undoThen } from "./undoing.js";

type Args = { context: Trip };

export const startPurchase = change((trip) => ({
  purchases: trip.purchases + 1,
  steps: planFor(unpaidParts(trip)).steps,
  failure: null,
}));

const nextStep = {
  guard: isBetweenCalls,
  actions: change((trip) => (trip.steps[0] ? begin(trip, trip.steps[0]) : {})),
};

function hasFailed(args: Args): boolean {
  return isBetweenCalls(args) && args.context.failure !== null;
}

function isFinished(args: Args): boolean {
  return isBetweenCalls(args) && args.context.steps.length === 0;
}

/** The fare itself is fine, and only protecting it failed: the request goes out all the same. */
function canStillAsk(args: Args): boolean {
  const why = args.context.failure?.why;
  return hasFailed(args) && (why === "unavailable" || why === "rejected" || why === "account");
}

export const protecting = {
  on: answers,
  always: [
    handOverIfOverdue("protecting"),
    { guard: canStillAsk, target: "undoing", actions: change((trip) => undoThen(trip, "asking")) },
    { guard: hasFailed, target: "undoing", actions: change((trip) => undoThen(trip, "failed")) },
    { guard: isFinished, target: "awaitingApproval" },
    nextStep,
  ],
} satisfies TripPhase;

/** The ticket cannot be voided, which the traveller was warned of, so it stands without a room. */
function keepsTicket(args: Args): boolean {
  const { context: trip } = args;
  const flight = partIn(trip, "flight");
  const ticket = orderOf(trip, flight)?.state;
  if (
    !flight ||
    !hasFailed(args) ||
    trip.failure?.kind !== "hotel" ||
    ticket?.status !== "confirmed"
  )
    return false;
  const warned = trip.agreedIrreversible || isManual(flight);
  return warned && newParts(trip).includes(flight) && (ticket.freeUndoUntilMs ?? 0) <= trip.nowMs;
}

/** From here on the new parts are the booking, and whatever they replace is undone. */
function conclude(trip: Trip): Change {
  return {
    parts: trip.parts.filter(({ order }) => order),
    kept: null,
    afterUndo: trip.kept ? "changed" : "bought",
  };
}

export const booking = {
  on: {
    ...answers,
    requoted: [
      {
        guard: (args) => isThisTask(args) && args.event.part.verdict.standing === "forbidden",
        target: "undoing",
        actions: [
          changeOn("requoted", (trip, { by }) =>
            closeTask(trip, openTaskOf(trip, "order"), "too_dear", by),
          ),
          changeOn("requoted", (trip, { part }) => ({
            ...fail(trip, { kind: part.kind, why: "forbidden" }),
            call: null,
          })),
        ],
      },
      {
        guard: isThisTask,
        target: "checking",
        actions: [
          changeOn("requoted", (trip, { by }) =>
            closeTask(trip, openTaskOf(trip, "order"), "too_dear", by),
          ),
          changeOn("requoted", (trip, { part }) => ({
            ...withPrices(trip, [part]),
            call: null,
            away: true,
          })),
        ],
      },
    ],
  },
  always: [
    handOverIfOverdue("booking"),
    { guard: keepsTicket, target: "undoing", actions: change(conclude) },
    { guard: hasFailed, target: "undoing", actions: change((trip) => undoThen(trip, "failed")) },
    { guard: isFinished, target: "undoing", actions: change(conclude) },
    nextStep,
  ],
} satisfies TripPhase;
