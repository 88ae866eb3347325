// A booking is not the end: it is watched, and can be changed or cancelled.
import { dateOf, HOUR_MS, localDateAt } from "../../travel/dates.js";
import { placeByCode } from "../../travel/places/places.js";
import { supplierOrderSchema } from "../../travel/supply.js";
import { isSelfReported, liveOrders, withPart, type Trip } from "../context.js";
import { BLANK_DRAFT, codeOf, dayOf, withWishes, type Draft, type Leg } from "../request/draft.js";
import { record, type Effect, type News } from "../effects.js";
import { recordOutcome, tell } from "../news.js";
import type { Part } from "../part.js";
import { journeyOf } from "../request/queries.js";
import {
  change,
  changeOn,
  isThisRound,
  nextRound,
  type Change,
  type EventOf,
  type TripPhase,
} from "../setup.js";
import { standingParts } from "../request/shopping-list.js";
import { closeTask, handToDesk, openTaskOf } from "../agency/tasks.js";
import { fail } from "./pricing.js";
import { agree } from "./review.js";
import { applyWish } from "./shopping.js";

/** How long before the ticketing deadline the travel desk is asked to step in. */
const TICKETING_LEAD_MS = 6 * HOUR_MS;

const startWatching = change((trip) => ({
  watch: trip.watch + 1,
  effects: [{ type: "watch", watch: trip.watch + 1 }],
}));

function announce(trip: Trip): Change {
  const { afterUndo, failure, setback } = trip;
  const orders = trip.orders.map((order) =>
    order.state.status === "cancelled" ? order : { ...order, wayOut: null },
  );
  if (afterUndo === "kept") {
    const unasked = failure !== null || (setback !== null && setback !== "idle");
    return {
      orders,
      effects: [
        ...recordOutcome(trip, "unchanged"),
        ...(unasked ? tell(trip, "change_not_made") : []),
      ],
    };
  }
  const news: News = failure
    ? "booked_without_hotel"
    : afterUndo === "changed"
      ? "changed"
      : "booked";
  const emergency = trip.parts.some(({ provision }) => provision === "emergency");
  const effects: Effect[] = [
    ...recordOutcome(
      trip,
      isSelfReported(trip)
        ? "recorded as self-reported"
        : afterUndo === "changed"
          ? "changed"
          : "booked",
    ),
    ...tell(trip, news),
    {
      type: "inform",
      what: afterUndo === "bought" ? "booked" : emergency ? "emergency" : "changed",
    },
  ];
  if (failure) effects.push({ type: "alert", alert: "no_hotel" });
  return { orders, effects };
}

/** The booking is set aside, to be returned to unless something better is bought. */
function beginChange(trip: Trip): Change {
  const parts = trip.parts.filter(({ order }) =>
    liveOrders(trip).some(({ reference }) => reference === order),
  );
  return {
    kept: { draft: trip.draft, parts },
    parts,
    found: {},
    gone: [],
    changes: 0,
    searches: 0,
    reason: null,
    agreedAtMs: null,
    failure: null,
    setback: null,
  };
}

/** Someone who is stuck halfway leaves from where they are, today. */
function fromWhereTheyAre({ draft, disruption, nowMs }: Trip): Draft {
  const [position] = disruption?.positions ?? [];
  if (position === undefined) return draft;
  const legs = journeyOf(draft).map((leg, index) => {
    if (index !== position) return leg;
    const code = disruption?.strandedAt ?? codeOf(leg.origin) ?? "";
    const today = localDateAt(nowMs, placeByCode(code)?.timeZone ?? "UTC");
    const date = (dayOf(leg.date) ?? "") < today ? today : (dayOf(leg.date) ?? today);
    return {
      origin: { kind: "known", code } as const,
      destination: leg.destination,
      date: { kind: "known", date } as const,
    };
  });
  const [first = {}, ...rest] = legs;
  return {
    ...draft,
    legs: [first, ...rest],
    returnDate: undefined,
    returnWindow: undefined,
    oneWay: undefined,
  };
}

const findReplacement = [
  change(beginChange),
  change((trip) => {
    const draft = fromWhereTheyAre(trip);
    return { draft, parts: standingParts(trip, draft) };
  }),
];

function withReading(
  trip: Trip,
  { reference, order: state, disruption, part }: EventOf<"reread">,
): Change {
  const orders = trip.orders.map((order) =>
    order.reference === reference
      ? {
          ...order,
          state: supplierOrderSchema.parse(state),
          entry: part?.entry ?? order.entry,
          edition: order.edition + 1,
        }
      : order,
  );
  const old = trip.parts.find(({ order }) => order === reference);
  const moved = part &&
    old && {
      ...old,
      entry: part.entry,
      slices: part.slices,
      startsAtMs: part.startsAtMs,
      endsAtMs: part.endsAtMs,
    };
  const fields = { orders, parts: moved ? withPart(trip.parts, moved) : trip.parts };
  if (!disruption)
    return {
      ...fields,
      ...(part && old && exchanged(trip, old, part)),
      effects: [record({ step: "reread", kind: old?.kind ?? "flight", found: state.status })],
    };
  return {
    ...fields,
    disruption,
    effects: [
      record({ step: "reread", kind: disruption.kind, found: disruption.what }),
      { type: "tell", news: "disrupted" },
      ...(disruption.what === "cancelled" ? [{ type: "alert", alert: "disrupted" } as const] : []),
    ],
  };
}

/** New flights with no disruption: the ticket was exchanged after the backup that this trip is from. */
function exchanged(trip: Trip, old: Part, { entry, terms, label, total, ...times }: Part): Change {
  const { slices, startsAtMs, endsAtMs } = times;
  const dateAt = (position: number): Leg["date"] => {
    const slice = slices[position];
    return slice && { kind: "known", date: dateOf(slice.departs) };
  };
  const [first, ...onward] = trip.draft.legs;
  const legs: Draft["legs"] = [
    { ...first, date: dateAt(0) },
    ...onward.map((leg, index) => ({ ...leg, date: dateAt(index + 1) })),
  ];
  const part = { ...old, entry, terms, label, total, slices, startsAtMs, endsAtMs };
  return {
    parts: withPart(trip.parts, part),
    draft: { ...trip.draft, legs, returnDate: dateAt(legs.length) },
  };
}

const takeReading = changeOn("reread", withReading);

function isChangeable({ context, event }: { context: Trip; event: { round?: number } }): boolean {
  return (
    isThisRound({ context, event }) &&
    !isSelfReported(context) &&
    context.parts.some(({ endsAtMs }) => endsAtMs > context.nowMs)
  );
}

export const booked = {
  entry: [nextRound, change(announce), startWatching],
  on: {
    wish: { guard: isChangeable, target: "drafting", actions: [change(beginChange), applyWish] },
    replace: {
      guard: (args) => isChangeable(args) && args.context.disruption !== null,
      target: "drafting",
      actions: findReplacement,
    },
    cancel: {
      guard: isThisRound,
      target: "cancelling",
      actions: change(() => ({ setback: null })),
    },
    reread: [
      {
        guard: ({ event }) => event.disruption?.what === "cancelled",
        target: "drafting",
        actions: [takeReading, ...findReplacement],
      },
      { actions: takeReading },
    ],
  },
} satisfies TripPhase;

const ticketSettled = change((trip) => closeTask(trip, openTaskOf(trip, "ticket"), "withdrawn"));

function ticketingDeadline(trip: Trip): number {
  return Math.min(
    ...liveOrders(trip).map(({ state }) =>
      state.status === "reserved"
        ? (state.deadlineMs ?? trip.nowMs + TICKETING_LEAD_MS + HOUR_MS)
        : Infinity,
    ),
  );
}

/** Seats are reserved, but somebody else issues the ticket, so the trip is not booked yet. */
export const awaitingTicket = {
  entry: [
    nextRound,
    startWatching,
    change((trip) => ({
      away: true,
      effects: [
        {
          type: "timer",
          atMs: ticketingDeadline(trip) - TICKETING_LEAD_MS,
          event: { type: "ticketDue", watch: trip.watch },
        },
        ...tell(trip, "reserved"),
      ],
    })),
  ],
  on: {
    cancel: { guard: isThisRound, target: "cancelling", actions: ticketSettled },
    ticketDue: {
      guard: ({ context, event }) =>
        event.watch === context.watch && !openTaskOf(context, "ticket"),
      actions: change((trip) =>
        handToDesk(trip, "ticket", "flight", ticketingDeadline(trip) - HOUR_MS),
      ),
    },
    reread: [
      {
        guard: ({ event }) => event.order.status === "cancelled",
        target: "undoing",
        actions: [
          changeOn("reread", (trip, event) => withReading(trip, { ...event, disruption: null })),
          ticketSettled,
          change((trip) => fail(trip, { kind: "flight", why: "unticketed" })),
        ],
      },
      {
        guard: ({ event }) => event.order.status === "confirmed",
        target: "undoing",
        actions: [takeReading, ticketSettled, change(() => ({ afterUndo: "bought" }))],
      },
    ],
  },
} satisfies TripPhase;

/** A booking made elsewhere enters as an order that already exists, and is judged like any other. */
export const reporting = {
  guard: ({ context }: { context: Trip }) => context.changes === 0,
  target: "#trip.checking",
  actions: [
    changeOn("report", (trip, { wishes, part, confirmation, answers }) => {
      const { kind, entry, supplier, total } = part;
      const reference = `${trip.id}-${kind === "flight" ? "F" : "H"}0`;
      const state = {
        id: reference,
        status: "confirmed" as const,
        confirmation,
        tickets: [],
        total,
        charged: total,
        freeUndoUntilMs: null,
      };
      const facts = {
        recordedBy: trip.requesterId,
        wasConfirmed: true,
        wayOut: null,
        undoAttempts: 0,
        undoFailed: false,
        edition: 0,
      };
      return {
        draft: { ...withWishes(BLANK_DRAFT, wishes), answers },
        changes: 1,
        parts: [{ ...part, order: reference }],
        orders: [{ kind, entry, supplier, reference, state, ...facts }],
        effects: [
          record({ step: "reported", kind, label: part.label, total }),
          record({ step: "gate", verdict: part.verdict, provision: null }),
        ],
      };
    }),
    change((trip) => ({ ...agree(trip), effects: [] })),
  ],
};
