// A trip is a pure function of its events. No actor runs: the desk stores each snapshot.
import { transition, type AnyStateMachine, type StateValue } from "xstate";
import { z } from "zod";
import { tripSchema, type Trip } from "./context.js";
import { BLANK_DRAFT } from "./request/draft.js";
import type { Effect } from "./effects.js";
import { isTravellers, type TripEvent } from "./events.js";
import { byAdmin } from "./phases/admin.js";
import { awaitingApproval, routing } from "./phases/approval.js";
import { needsAttention, stalledIn } from "./phases/attention.js";
import { awaitingTicket, booked, reporting } from "./phases/booked.js";
import { booking, protecting } from "./phases/booking.js";
import { cancelling } from "./phases/cancelling.js";
import { cancelled, declined, expired, notBooked } from "./phases/ending.js";
import { anywhere } from "./phases/anywhere.js";
import { pricing } from "./phases/pricing.js";
import { afterRestore } from "./phases/restored.js";
import { checking, reviewing } from "./phases/review.js";
import { choosing, drafting, searching, withDesk } from "./phases/shopping.js";
import { undoing } from "./phases/undoing.js";
import { tripSetup, type TripPhase } from "./setup.js";
import type { Status } from "./statuses.js";

/** A state that waits on a job, and where the trip picks up again if that job gives up. */
function working<Phase extends TripPhase>(phase: Phase, resumeAt: Trip["afterAttention"]): Phase {
  return { ...phase, on: { ...phase.on, stalled: stalledIn(resumeAt) } };
}

const machine = tripSetup.createMachine({
  id: "trip",
  context: ({ input }) => input,
  initial: "drafting",
  on: { ...anywhere, ...byAdmin, ...afterRestore },
  states: {
    drafting: { ...drafting, on: { ...drafting.on, report: reporting } },
    searching: working(searching, "drafting"),
    withDesk,
    choosing,
    checking,
    reviewing: working(reviewing, "drafting"),
    routing: working(routing, "drafting"),
    protecting: working(protecting, "protecting"),
    awaitingApproval,
    pricing: working(pricing, "drafting"),
    booking: working(booking, "booking"),
    undoing: working(undoing, "undoing"),
    awaitingTicket,
    booked,
    cancelling: working(cancelling, "booked"),
    declined,
    expired,
    cancelled,
    notBooked,
    needsAttention,
  },
});

export const tripMachine: AnyStateMachine = machine;

const STATUS_OF = {
  drafting: "drafting",
  searching: "drafting",
  withDesk: "drafting",
  choosing: "choosing",
  "reviewing.quoting": "choosing",
  "reviewing.details": "choosing",
  "reviewing.reason": "choosing",
  "reviewing.terms": "choosing",
  routing: "choosing",
  protecting: "choosing",
  awaitingApproval: "awaiting_approval",
  pricing: "booking",
  booking: "booking",
  undoing: "booking",
  awaitingTicket: "booking",
  booked: "booked",
  "cancelling.quoting": "booked",
  "cancelling.terms": "booked",
  declined: "declined",
  expired: "expired",
  cancelled: "cancelled",
  notBooked: "not_booked",
  needsAttention: "needs_attention",
} satisfies Record<string, Status>;

/** The states that a trip can rest in. */
export type State = keyof typeof STATUS_OF;

const stateSchema = z.custom<State>((name) => typeof name === "string" && name in STATUS_OF);
export const snapshotSchema = z.object({
  schemaVersion: z.literal(1),
  state: stateSchema,
  trip: tripSchema,
});
export type Snapshot = z.infer<typeof snapshotSchema>;

/** A trip is still booked while its traveller only looks at a change. */
export function statusOf({ state, trip }: Pick<Snapshot, "state" | "trip">): Status {
  const status = STATUS_OF[state];
  const isLooking = status === "drafting" || status === "choosing";
  return isLooking && (trip.kept?.parts.length ?? 0) > 0 ? "booked" : status;
}

export type Opening = Pick<Trip, "id" | "travellerId" | "requesterId" | "home" | "nowMs">;

export function openTrip(opening: Opening): Snapshot {
  const trip: Trip = {
    ...opening,
    touchedAtMs: opening.nowMs,
    away: false,
    notified: false,
    round: 0,
    roundAtMs: opening.nowMs,
    idleTimerSet: false,
    changes: 0,
    searches: 0,
    misses: 0,
    draft: BLANK_DRAFT,
    found: {},
    list: null,
    gone: [],
    parts: [],
    kept: null,
    disruption: null,
    missingDetails: [],
    needsAdmission: false,
    reason: null,
    agreedAtMs: null,
    agreedIrreversible: false,
    route: null,
    approvals: [],
    tasks: [],
    purchases: 0,
    restarts: 0,
    steps: [],
    call: null,
    orders: [],
    afterUndo: "failed",
    afterAttention: "drafting",
    watch: 0,
    failure: null,
    setback: null,
    interrupted: null,
  };
  return { schemaVersion: 1, state: "drafting", trip };
}

export type Advance =
  { kind: "advanced"; snapshot: Snapshot; effects: Effect[] } | { kind: "notNow" };

export function advance({ state, trip }: Snapshot, event: TripEvent, nowMs: number): Advance {
  const presence = isTravellers(event) ? { touchedAtMs: nowMs, away: false } : {};
  const [outer = state, inner] = state.split(".");
  const value = inner ? { [outer]: inner } : outer;
  const current = machine.resolveState({ value, context: { ...trip, ...presence, nowMs } });
  if (!current.can(event)) return { kind: "notNow" };
  const [next, actions] = transition(machine, current, event);
  return {
    kind: "advanced",
    snapshot: {
      schemaVersion: 1,
      state: stateSchema.parse(nameOf(next.value)),
      trip: next.context,
    },
    effects: actions.flatMap((action) => (action.type === "effect" ? [action.params] : [])),
  };
}

function nameOf(value: StateValue | undefined): string {
  if (typeof value !== "object") return value ?? "";
  return Object.entries(value)
    .map(([outer, inner]) => `${outer}.${nameOf(inner)}`)
    .join();
}
