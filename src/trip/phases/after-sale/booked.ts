// A booking is not the end: it is polled, and can be changed or cancelled.
import type { Trip } from "../../context.js";
import { isSelfReported } from "../../parts-and-orders.js";
import { type Effect } from "../../effects.js";
import { recordOutcome, tell } from "../../news.js";
import { draftOf } from "../../purchase/strays.js";
import { isDeskNext } from "../../request/unsold.js";
import { isThisRound, nextRound, refuse, update, updateOn } from "../../setup.js";
import type { EventOf, GuardArgs, TripPhase, TripUpdate } from "../../setup.js";
import { partsStayingBooked } from "../../request/shopping-list.js";
import { mayChooseExtras, toExtrasMenu } from "../choosing/extras.js";
import { caseTimer, doWithout, mayDoWithout } from "./missing.js";
import { applyWish } from "../choosing/revising.js";
import {
  leavesBookingAlone,
  statesOnlyWishes,
  noteWish,
  passRequestsOn,
} from "../choosing/wishing.js";
import {
  answersOpenOffer,
  closeFailedOffer,
  isCurrentCheck,
  keepRoom,
  takePriceCheck,
  withCheaperRoom,
} from "../../savings/transitions.js";
import { beginChange } from "../../request/begin-change.js";
import { findReplacement, isStale, takeReading, wasCancelledBySupplier } from "./rereading.js";

export const startPolling = update((trip, { type }) => ({
  bookingGeneration: trip.bookingGeneration + 1,
  // An order can be in doubt for days, and nobody watches its flights meanwhile.
  effects: [{ type: "poll", atOnce: trip.away && (type === "lookedUp" || type === "settle") }],
}));

function announce(trip: Trip): TripUpdate {
  const orders = trip.orders.map((order) =>
    order.state.status === "cancelled" ? order : { ...order, cancelTerms: null },
  );
  const byAdmin = trip.byAdmin && { ...trip.byAdmin, leading: undefined };
  return { orders, byAdmin, effects: [...announcements(trip), ...caseTimer(trip)] };
}

function announcements(trip: Trip): Effect[] {
  const { ending, failure, setback, missing } = trip;
  // Whoever is watching, it is not the traveller whose change an admin has dropped.
  const wasDropped = trip.byAdmin?.droppedBy !== undefined;
  const toTell = { ...trip, away: trip.away || wasDropped };
  if (ending === "forgone") return tell(toTell, "booked");
  const halfMade = missing && (missing.isChange ? "partly changed" : "partly booked");
  if (ending === "unchanged") {
    const unasked = failure !== null || (setback !== null && setback !== "idle");
    if (halfMade && !unasked) return [];
    const news = missing?.isOffered === false ? "booked_without_hotel" : "change_not_made";
    return [
      ...recordOutcome(trip, halfMade ?? "unchanged"),
      ...(unasked || wasDropped ? tell(toTell, news) : []),
    ];
  }
  const made = ending === "changed" ? "changed" : "booked";
  const emergency = trip.parts.some(({ provision }) => provision === "emergency");
  const changed = trip.byAdmin?.confirmed ? "changed_by_admin" : "changed";
  const effects: Effect[] = [
    ...recordOutcome(trip, halfMade ?? (isSelfReported(trip) ? "recorded as self-reported" : made)),
    // The card is about to turn to the travel desk, so watching it is not enough.
    ...tell(
      { ...trip, away: trip.away || isDeskNext(trip) },
      missing ? "booked_without_hotel" : made,
    ),
    {
      type: "inform",
      what: ending === "bought" ? "booked" : emergency ? "emergency" : changed,
    },
  ];
  if (missing) effects.push({ type: "alert", alert: "no_hotel" });
  return effects;
}

function hasPartToOffer({ context }: GuardArgs): boolean {
  return context.missing?.isOffered === false;
}

/** The traveller is not left to ask: the search for the missing part begins at once. */
const offerMissingPart = update((trip) => {
  const begun = { ...trip, ...beginChange(trip) };
  return {
    ...begun,
    parts: partsStayingBooked(begun, trip.draft),
    rejectedOffers: trip.rejectedOffers,
    byAdmin: trip.byAdmin,
    missing: trip.missing && { ...trip.missing, isOffered: true },
  };
});

/** What was left for later becomes a change, which the booking outlives if nothing comes of it. */
const askDeskForTheRest = update((trip) => {
  const { later: _, ...draft } = trip.draft;
  const { parts = [], ...begun } = beginChange(trip);
  const before = { draft: draftOf(draft, parts), parts, asksDesk: true } as const;
  return { ...begun, draft, parts, bookingBeforeChange: before, byAdmin: trip.byAdmin };
});

function isChangeable({ context, event }: GuardArgs<{ round?: number }>): boolean {
  return (
    isThisRound({ context, event }) &&
    !isSelfReported(context) &&
    context.parts.some(({ endsAtMs }) => endsAtMs > context.nowMs)
  );
}

function mayReplace(args: GuardArgs<{ round: number }>): boolean {
  return isChangeable(args) && (args.context.disruption ?? args.context.missing) !== null;
}

function mayAddExtras(args: GuardArgs<{ round?: number }>): boolean {
  const { disruption, missing } = args.context;
  const isWhole = missing === null && disruption?.what !== "cancelled";
  return isChangeable(args) && isWhole && mayChooseExtras(args.context);
}

/** Tried after `leavesBookingAlone`, so such wishes include a seat or bags. */
function wishesOnlyExtras(args: GuardArgs<EventOf<"wish">>): boolean {
  return mayAddExtras(args) && statesOnlyWishes(args) && !args.event.unfit?.length;
}

const beginAdding = update((trip) => {
  const { bookingBeforeChange: before, ...begun } = beginChange(trip);
  const keeps = trip.disruption && ({ keepsMovedFlights: true } as const);
  return { ...begun, bookingBeforeChange: before ? { ...before, ...keeps } : null };
});

export const booked = {
  entry: [nextRound, update(announce), closeFailedOffer, startPolling, passRequestsOn],
  always: [
    { guard: hasPartToOffer, target: "drafting", actions: offerMissingPart },
    {
      guard: ({ context }: GuardArgs) => isDeskNext(context),
      target: "drafting",
      actions: askDeskForTheRest,
    },
  ],
  on: {
    forgo: { guard: mayDoWithout, ...doWithout },
    wish: [
      {
        guard: (args) => isChangeable(args) && leavesBookingAlone(args),
        actions: [noteWish, passRequestsOn],
      },
      { guard: wishesOnlyExtras, target: "drafting", actions: [beginAdding, applyWish] },
      { guard: isChangeable, target: "drafting", actions: [update(beginChange), applyWish] },
    ],
    chooseExtras: { ...toExtrasMenu, guard: mayAddExtras, actions: beginAdding },
    priceChecked: { guard: isCurrentCheck, actions: [takePriceCheck, nextRound] },
    keepRoom: { guard: answersOpenOffer, actions: [keepRoom, nextRound] },
    takeLowerPrice: {
      guard: answersOpenOffer,
      target: "checking",
      actions: updateOn("takeLowerPrice", (trip, event) =>
        withCheaperRoom(trip, beginChange(trip), event),
      ),
    },
    replace: { guard: mayReplace, target: "drafting", actions: findReplacement },
    cancel: {
      guard: isThisRound,
      target: "cancelling",
      actions: update(() => ({ setback: null })),
    },
    reread: [
      { guard: isStale, ...refuse },
      {
        guard: wasCancelledBySupplier,
        target: "drafting",
        actions: [takeReading, ...findReplacement],
      },
      { actions: takeReading },
    ],
  },
} satisfies TripPhase;
