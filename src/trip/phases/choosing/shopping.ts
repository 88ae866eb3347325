// The states from the first message to a chosen flight and room.
import { handToDesk } from "../../agency/tasks.js";
import type { Setback, Trip } from "../../context.js";
import { backOffMs, record, work, type Work } from "../../effects.js";
import type { ReadFailure } from "../../events.js";
import { tell } from "../../news.js";
import { stagedSearchOf } from "../../offers/staged-searches.js";
import {
  listOf,
  MAX_SEARCHES,
  nextPart,
  partBeingChosen,
  queryFor,
  questionIn,
  searchKey,
} from "../../request/shopping-list.js";
import { ticketToRebook } from "../../request/rebooking.js";
import { alsoUnsold, withoutUnsold } from "../../request/unsold.js";
import { isThisRound, nextRound, update, updateOn } from "../../setup.js";
import type { EventOf, GuardArgs, TripPhase } from "../../setup.js";
import { leavingEarlier } from "../../wishes/arrive-by.js";
import { awaitTraveller, closingWhenIdle } from "./idle.js";
import {
  browsing,
  listed,
  mayRevise,
  quoted,
  revising,
  toDrafting,
  unchosen,
  withdrawQuoteRequest,
  withoutChoices,
} from "./revising.js";
import {
  closingOffer,
  doWithout,
  isOnlyOffering,
  mayDoWithout,
  withoutOpenChange,
} from "../after-sale/missing.js";
import { awaitingTheRest, isAwaited, takeLateResults } from "./late-results.js";
import { latePair, mayPair, pairOnceComplete } from "./pairing.js";
import { mayReadAgain } from "../buying/supplier-answers.js";
import { isAskingFirst } from "../../pre-approval/asking.js";

/** Typed, with no round: they mean the booking itself, and not the change that they are looking at. */
function cancelsBooking(args: GuardArgs<{ round?: number }>): boolean {
  const { context: trip, event } = args;
  const { parts = [], unfinished } = trip.bookingBeforeChange ?? {};
  const isOnlyLooking = parts.length > 0 && !unfinished && mayRevise(args);
  return event.round === undefined && (isOnlyOffering(trip) || isOnlyLooking);
}

export const cancelBookingOrRequest = [
  { guard: cancelsBooking, target: "#trip.cancelling", actions: withoutOpenChange },
  revising.cancel,
];

/** Wherever a missing part may be on offer. */
const offering = {
  forgo: { guard: mayDoWithout, ...doWithout },
  cancel: cancelBookingOrRequest,
} satisfies TripPhase["on"];

/** What a request leads to. Null while the traveller has a question to answer or a setback to read. */
function nextMove(trip: Trip): "check" | "choose" | "search" | "estimate" | "stop" | null {
  if (trip.setback !== null || questionIn(trip) !== null) return null;
  if (isAskingFirst(trip)) return trip.searches < MAX_SEARCHES ? "estimate" : "stop";
  const id = nextPart(trip);
  if (id === null) return "check";
  const found = trip.searchResults[id];
  if (found && found.expiresAtMs > trip.nowMs && found.key === searchKey(trip, id)) return "choose";
  return trip.searches < MAX_SEARCHES ? "search" : "stop";
}

function isReadyTo(move: ReturnType<typeof nextMove>): (args: GuardArgs) => boolean {
  return ({ context }) => nextMove(context) === move;
}

function isReadyToPair(args: GuardArgs<{ type: string }>): boolean {
  return mayPair(args) && nextMove(args.context) === "choose";
}

export const drafting = {
  tags: ["revisable", "needsTraveller"],
  entry: awaitTraveller,
  always: [
    { guard: isReadyTo("search"), target: "searching" },
    { guard: isReadyTo("estimate"), target: "estimating" },
    { guard: isReadyTo("check"), target: "checking" },
    { guard: isReadyToPair, target: "pairing" },
    { guard: isReadyTo("choose"), target: "choosing" },
    { guard: isReadyTo("stop"), actions: update(() => ({ setback: "too_many_changes" })) },
  ],
  on: {
    ...revising,
    ...closingWhenIdle,
    ...offering,
    ...closingOffer,
    forMyself: {
      ...toDrafting,
      guard: isThisRound,
      actions: update((trip) => ({ draft: { ...trip.draft, forWhom: undefined } })),
    },
  },
} satisfies TripPhase;

const SEARCH_SETBACKS: Partial<Record<NonNullable<ReadFailure["why"]>, Setback>> = {
  over_cap: "search_capped",
  trip_limit: "trip_limit",
  person_limit: "person_limit",
  other_mode: "other_mode",
};

function isThisSearch({ context, event }: GuardArgs<{ search: number }>): boolean {
  return event.search === context.searches;
}

function maySearchAgain(args: GuardArgs<EventOf<"searchFailed">>): boolean {
  return isThisSearch(args) && mayReadAgain(args);
}

function listsFlightsToPair(args: GuardArgs<EventOf<"listed">>): boolean {
  const { counts, waiting } = args.event;
  return isThisSearch(args) && mayPair(args) && counts.inPolicy > 0 && !waiting;
}

const takeListing = updateOn("listed", (trip, event) => {
  const { listingId, expiresAtMs, counts } = event;
  const [partId, query] = [partBeingChosen(trip), queryFor(trip)];
  const { effects = [], ...staged } = awaitingTheRest(trip, { ...event, partId, query });
  return {
    ...listed(trip, listingId, expiresAtMs),
    ...staged,
    effects: [record({ step: "search", query, counts }), ...effects],
  };
});

const recordLateResults = updateOn("lateResults", (trip, { added }) => {
  const search = added && stagedSearchOf(trip, added.listingId);
  if (!added || !search) return {};
  const { counts, suppliers: late } = added;
  return { effects: [record({ step: "search", query: search.query, counts, late })] };
});

function searchWork(trip: Trip, search: number): Work {
  const partId = partBeingChosen(trip);
  return { type: "search", search, partId, query: queryFor(trip, partId) };
}

export const searching = {
  tags: "revisable",
  entry: update((trip) => {
    const search = trip.searches + 1;
    return {
      searches: search,
      failedReadsInARow: 0,
      isPastPreApproval: undefined,
      isAgentHeldToPrice: undefined,
      effects: [work(searchWork(trip, search))],
    };
  }),
  on: {
    wish: revising.wish,
    ...offering,
    listed: [
      { guard: listsFlightsToPair, target: "pairing", actions: takeListing },
      { guard: isThisSearch, target: "choosing", actions: takeListing },
    ],
    needsAnswers: {
      guard: isThisSearch,
      target: "drafting",
      actions: update(() => ({ setback: "needs_answers" })),
    },
    landsTooLate: {
      guard: isThisSearch,
      target: "drafting",
      actions: updateOn("landsTooLate", ({ draft }, day) => ({
        draft: leavingEarlier(draft, day),
      })),
    },
    needsDesk: { guard: isThisSearch, target: "withDesk" },
    // The supplier was taken out of the settings after the request was made.
    notSold: {
      guard: isThisSearch,
      target: "drafting",
      actions: updateOn("notSold", (trip, { kind }) => {
        const rest = withoutUnsold(trip, [kind]);
        return rest.draft ? rest : { unsold: alsoUnsold(trip, [kind]), setback: "not_sold" };
      }),
    },
    searchFailed: [
      {
        guard: maySearchAgain,
        actions: updateOn("searchFailed", (trip, { search, retryAfterMs }) => ({
          failedReadsInARow: trip.failedReadsInARow + 1,
          effects: [
            work(searchWork(trip, search), backOffMs(trip.failedReadsInARow + 1, retryAfterMs)),
          ],
        })),
      },
      {
        guard: isThisSearch,
        target: "drafting",
        actions: updateOn("searchFailed", (trip, { why }) => ({
          ...(why === "other_mode" && withoutChoices(trip)),
          setback: (why && SEARCH_SETBACKS[why]) ?? "search_failed",
          effects: [
            record({ step: "search", query: queryFor(trip), counts: null }),
            ...(why === "account" || why === "over_cap"
              ? [{ type: "alert", alert: why } as const]
              : []),
            ...tell(trip, "needs_you"),
          ],
        })),
      },
    ],
  },
} satisfies TripPhase;

function mayRebook(args: GuardArgs<{ round: number }>): boolean {
  return mayRevise(args) && ticketToRebook(args.context) !== undefined;
}

const rebook = {
  ...toDrafting,
  guard: mayRebook,
  actions: [
    withdrawQuoteRequest,
    update(({ bookingBeforeChange: before }) => ({
      bookingBeforeChange: before && { ...before, rebooks: true },
      searchResults: {},
    })),
  ],
};

/** Waits for the travel desk's first quote, or for one that the traveller already has. */
export const withDesk = {
  tags: "revisable",
  entry: [
    nextRound,
    update((trip) => ({ ...unchosen, ...handToDesk(trip, "quote", nextPart(trip)) })),
  ],
  on: { wish: revising.wish, ...offering, back: revising.back, quoted, rebook },
} satisfies TripPhase;

export const choosing = {
  tags: ["revisable", "needsTraveller"],
  entry: [
    ...awaitTraveller,
    update((trip, { type }) => ({
      list: trip.list ?? listOf(trip, partBeingChosen(trip)),
      // The news of a half-made purchase has already sent them to this list.
      effects:
        type === "listed" && isOnlyOffering(trip)
          ? []
          : tell(
              trip,
              trip.setback === "no_approver"
                ? "no_approver"
                : trip.disruption
                  ? "replacements"
                  : "needs_you",
            ),
    })),
  ],
  on: {
    ...browsing,
    ...closingWhenIdle,
    ...offering,
    ...closingOffer,
    lateResults: {
      guard: isAwaited,
      actions: [takeLateResults, recordLateResults, pairOnceComplete],
    },
    paired: latePair,
  },
} satisfies TripPhase;
