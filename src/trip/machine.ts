// A trip is a pure function of its events. No actor runs: the engine stores each snapshot.
import {
  createActor,
  pathToStateValue,
  type AnyActorScope,
  type AnyStateMachine,
  type StateValue,
} from "xstate";
import { z } from "zod";
import { tripSchema, type Trip } from "./context.js";
import { withActor } from "./request/by-admin.js";
import { BLANK_DRAFT } from "./request/draft.js";
import type { Effect } from "./effects.js";
import { isTravellers, type TripEvent } from "./events.js";
import { byAdmin } from "./phases/admin.js";
import { awaitingApproval, routing } from "./phases/approval.js";
import { needsAttention, stalledIn } from "./phases/attention.js";
import { awaitingTicket } from "./phases/buying/awaiting-ticket.js";
import { booked } from "./phases/after-sale/booked.js";
import {
  whileCancellationWaits,
  whileChangeIsStalled,
  whileChangeWaits,
} from "./phases/after-sale/rereading.js";
import { reporting } from "./phases/reporting.js";
import { booking, protecting } from "./phases/buying/booking.js";
import { cancelling } from "./phases/after-sale/cancelling.js";
import { cancelled, declined, expired, notBooked } from "./phases/ending.js";
import { anywhere } from "./phases/anywhere.js";
import { whileMissing } from "./phases/after-sale/missing.js";
import { pairing } from "./phases/choosing/pairing.js";
import { afterPreApproval, estimating, proposing } from "./phases/pre-approval.js";
import { pricing } from "./phases/buying/pricing.js";
import { afterRestore, awaitingRestoreCheck } from "./phases/restored.js";
import { checking } from "./phases/buying/purchase-gate.js";
import { reviewing } from "./phases/choosing/review.js";
import { choosing, drafting, searching, withDesk } from "./phases/choosing/shopping.js";
import { undoing } from "./phases/buying/undoing.js";
import { refuse, tripSetup, type Tag, type TripPhase } from "./setup.js";
import type { Status } from "./statuses.js";

/** A state that waits on a job, and where the trip picks up again if that job gives up. */
function working<Phase extends TripPhase>(phase: Phase, resumeAt: Trip["resumeAt"]): Phase {
  return { ...phase, on: { ...phase.on, stalled: stalledIn(resumeAt) } };
}

/** A state in which a change to a booking can wait, while a supplier changes that booking. */
function polled<Phase extends TripPhase>(phase: Phase): Phase {
  return { ...phase, on: { ...phase.on, ...whileChangeWaits } };
}

const machine = tripSetup.createMachine({
  id: "trip",
  context: ({ input }) => input,
  initial: "drafting",
  on: {
    ...anywhere,
    ...byAdmin,
    ...afterRestore,
    ...whileMissing,
    ...afterPreApproval,
    "*": refuse,
  },
  states: {
    drafting: polled({ ...drafting, on: { ...drafting.on, report: reporting } }),
    searching: working(searching, "drafting"),
    pairing: working(pairing, "drafting"),
    estimating: working(estimating, "drafting"),
    proposing,
    withDesk: polled(withDesk),
    choosing: polled(choosing),
    checking,
    reviewing: working(polled(reviewing), "drafting"),
    routing: working(routing, "drafting"),
    protecting: working(protecting, "protecting"),
    awaitingApproval: polled(awaitingApproval),
    pricing: working(pricing, "drafting"),
    booking: working(booking, "booking"),
    undoing: working(undoing, "undoing"),
    awaitingTicket,
    booked,
    cancelling: working(
      { ...cancelling, on: { ...cancelling.on, ...whileCancellationWaits } },
      "booked",
    ),
    declined,
    expired,
    cancelled,
    notBooked,
    needsAttention: { ...needsAttention, on: { ...needsAttention.on, ...whileChangeIsStalled } },
    awaitingRestoreCheck,
  },
});

export const tripMachine: AnyStateMachine = machine;

const STATUS_OF = {
  drafting: "drafting",
  searching: "drafting",
  pairing: "drafting",
  estimating: "drafting",
  proposing: "drafting",
  withDesk: "drafting",
  choosing: "choosing",
  "reviewing.quoting": "choosing",
  "reviewing.extras": "choosing",
  "reviewing.seats": "choosing",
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
  awaitingRestoreCheck: "needs_attention",
} satisfies Record<string, Status>;

/** The states that a trip can rest in. */
export type State = keyof typeof STATUS_OF;

/** Tags are set on the outer states, and hold for the states inside them. */
export function hasTag(state: State, tag: Tag): boolean {
  return machine.states[outerOf(state)]?.tags.includes(tag) ?? false;
}

/** The name that `trips list`, `trips show` and the demo give a state, whichever release recorded it. */
export function publicNameOf(state: string): string {
  if (state === "pairing" || state === "estimating") return "searching";
  if (state === "proposing") return "reviewing";
  return state === "awaitingRestoreCheck" ? "needsAttention" : outerOf(state);
}

function outerOf(state: string): string {
  return state.split(".")[0] ?? state;
}

/**
 * Raise it, and add a migration, whenever the snapshot's shape changes, or the same events or the
 * same policy and facts would be decided otherwise.
 */
export const MACHINE_VERSION = 5;

const stateSchema = z.custom<State>((name) => typeof name === "string" && name in STATUS_OF);
export const snapshotSchema = z.object({
  schemaVersion: z.literal(MACHINE_VERSION),
  state: stateSchema,
  trip: tripSchema,
});
export type Snapshot = z.infer<typeof snapshotSchema>;

/** A trip is still booked while its traveller only looks at a change. */
export function statusOf({ state, trip }: Pick<Snapshot, "state" | "trip">): Status {
  const status = STATUS_OF[state];
  const isLooking = status === "drafting" || status === "choosing";
  return isLooking && (trip.bookingBeforeChange?.parts.length ?? 0) > 0 ? "booked" : status;
}

export const openingSchema = tripSchema.pick({
  id: true,
  travellerId: true,
  requesterId: true,
  home: true,
  groupId: true,
  nowMs: true,
});
export type Opening = z.infer<typeof openingSchema>;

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
    failedReadsInARow: 0,
    draft: BLANK_DRAFT,
    searchResults: {},
    list: null,
    rejectedOffers: [],
    parts: [],
    bookingBeforeChange: null,
    missing: null,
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
    ending: "failed",
    resumeAt: "drafting",
    bookingGeneration: 0,
    failure: null,
    setback: null,
    earlierSetback: null,
  };
  return { schemaVersion: MACHINE_VERSION, state: "drafting", trip };
}

export type Advance =
  { kind: "advanced"; snapshot: Snapshot; effects: Effect[] } | { kind: "notNow" };

// XState's own `transition` creates an actor for every call, only to borrow its scope. This one is
// made once and never started. The machine spawns, sends and emits nothing, so it has no state.
const idleActor = createActor(machine, {
  input: openTrip({ id: "", travellerId: "", requesterId: "", home: null, nowMs: 0 }).trip,
});
const ignore = (): void => {};
const scope = {
  self: idleActor,
  system: idleActor.system,
  id: "",
  sessionId: "",
  logger: ignore,
  defer: ignore,
  emit: ignore,
  stopChild: ignore,
};

export function advance({ state, trip }: Snapshot, event: TripEvent, nowMs: number): Advance {
  const presence = isTravellers(event)
    ? { touchedAtMs: nowMs, away: false, ...withActor(trip, event) }
    : {};
  const value = pathToStateValue(state.split("."));
  const current = machine.resolveState({ value, context: { ...trip, ...presence, nowMs } });
  const actions: Parameters<AnyActorScope["actionExecutor"]>[0][] = [];
  const next = machine.transition(current, event, {
    ...scope,
    actionExecutor: (action) => actions.push(action),
  });
  if (actions.some(({ type }) => type === "refuse")) return { kind: "notNow" };
  return {
    kind: "advanced",
    snapshot: {
      schemaVersion: MACHINE_VERSION,
      state: stateSchema.parse(nameOf(next.value)),
      trip: next.context,
    },
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- setup.ts types this action
    effects: actions.flatMap(({ type, params }) => (type === "effect" ? [params as Effect] : [])),
  };
}

function nameOf(value: StateValue | undefined): string {
  if (typeof value !== "object") return value ?? "";
  return Object.entries(value)
    .map(([outer, inner]) => `${outer}.${nameOf(inner)}`)
    .join();
}
