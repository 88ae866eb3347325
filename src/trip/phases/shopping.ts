// From the first message to a chosen flight and room.
import { DAY_MS } from "../../travel/dates.js";
import {
  isAlreadyBooked,
  newParts,
  orderOf,
  withPart,
  type Setback,
  type Trip,
} from "../context.js";
import { backOffMs, record, work, type Work } from "../effects.js";
import type { Choice, ReadFailure } from "../events.js";
import { kindOf } from "../part-id.js";
import { tell } from "../news.js";
import { altersTerms, withVerdicts } from "../offers/rejudging.js";
import {
  listOf,
  MAX_CHANGES,
  MAX_SEARCHES,
  nextPart,
  partBeingChosen,
  queryFor,
  questionIn,
  revised,
  searchKey,
} from "../request/shopping-list.js";
import { isThisRound, nextRound, update, updateOn } from "../setup.js";
import type { EventOf, GuardArgs, TripPhase, TripUpdate } from "../setup.js";
import { closeTask, handToDesk, openTaskOf } from "../agency/tasks.js";
import { withoutUnsold } from "../request/unsold.js";
import { undoThen } from "./undoing.js";

const MAX_READ_TRIES = 4;
/** A trip that its traveller leaves alone for this long is closed. */
export const IDLE_MS = 7 * DAY_MS;
/** An agent's quote is checked again when they book it. */
const QUOTE_LIFE_MS = 2 * DAY_MS;

const unchosen = { list: null, failure: null, setback: null } satisfies TripUpdate;

export const applyWish = updateOn("wish", (trip, event) => {
  const wished = revised(trip, event);
  const next = { ...wished, ...withoutUnsold({ ...trip, ...wished }, event.unsold) };
  const changes = trip.changes + 1;
  const asking = questionIn({ ...trip, ...next })?.field ?? null;
  return {
    ...unchosen,
    ...next,
    changes,
    reason: null,
    setback: changes > MAX_CHANGES ? "too_many_changes" : (next.setback ?? null),
    effects: [
      record({
        step: "request",
        via: event.source.via,
        asking,
        change: trip.bookingBeforeChange !== null,
      }),
    ],
  };
});

export function withChoice(
  trip: Trip,
  { part, missingDetails, needsAdmission }: Choice,
): TripUpdate {
  // A change that an earlier approval covers is still measured against that approval.
  const approved = part.provision
    ? (trip.bookingBeforeChange?.parts.find(({ id }) => id === part.id)?.approved ?? null)
    : null;
  const others = trip.parts.map((other) =>
    isAlreadyBooked(trip, other) ? other : { ...other, agreed: null },
  );
  return {
    ...unchosen,
    parts: withPart(others, { ...part, approved }),
    reason: part.verdict.needsReason ? null : trip.reason,
    missingDetails,
    needsAdmission,
    effects: [
      record({ step: "choice", kind: part.kind, label: part.label, total: part.total }),
      record({ step: "gate", verdict: part.verdict, provision: part.provision }),
    ],
  };
}

/** The policy gate: a forged click cannot choose what the list would never show. */
function mayPick({ context, event: { part } }: GuardArgs<EventOf<"pick">>): boolean {
  return (
    part.entry.listingId === context.list?.listingId &&
    part.verdict.standing !== "forbidden" &&
    !context.rejectedOffers.includes(part.terms)
  );
}

/** Once an agent has bought one part, the rest can be confirmed or cancelled, but not redrawn. */
function mayRevise(args: GuardArgs<{ round?: number }>): boolean {
  return isThisRound(args) && newParts(args.context).every((part) => !orderOf(args.context, part));
}

function mayGoBack(args: GuardArgs<{ round: number }>): boolean {
  return mayRevise(args) && newParts(args.context).length > 0;
}

function hasNewTerms(args: GuardArgs<EventOf<"rejudged">>): boolean {
  return isThisRound(args) && altersTerms(args.context, args.event);
}

/** A failure with no known cause may be brief, so a search or a pricing is tried a few times. */
export function mayReadAgain({ context, event }: GuardArgs<ReadFailure>): boolean {
  return !event.why && context.failedReadsInARow + 1 < MAX_READ_TRIES;
}

const withdrawQuoteRequest = update((trip) =>
  closeTask(trip, openTaskOf(trip, "quote"), "withdrawn"),
);
const toDrafting = { target: "#trip.drafting", reenter: true } as const;

/** Wherever nothing has been asked of an approver or a supplier, the request can still change. */
export const revising = {
  wish: { ...toDrafting, guard: mayRevise, actions: [withdrawQuoteRequest, applyWish] },
  searchAgain: {
    ...toDrafting,
    guard: mayRevise,
    actions: update(({ changes }) => ({
      ...unchosen,
      searchResults: {},
      setback: changes > MAX_CHANGES ? "too_many_changes" : null,
    })),
  },
  back: {
    ...toDrafting,
    guard: mayGoBack,
    actions: update((trip) => {
      // From a list of hotels, the way back is to the flights.
      const dropped = trip.list ? newParts(trip) : newParts(trip).slice(-1);
      return { ...unchosen, parts: trip.parts.filter((part) => !dropped.includes(part)) };
    }),
  },
  cancel: {
    guard: isThisRound,
    target: "#trip.undoing",
    actions: [
      withdrawQuoteRequest,
      update((trip) => ({ ...unchosen, ...undoThen(trip, "cancelled") })),
    ],
  },
  rejudged: [
    {
      ...toDrafting,
      guard: hasNewTerms,
      actions: [updateOn("rejudged", withVerdicts), update(() => unchosen)],
    },
    { guard: isThisRound, actions: updateOn("rejudged", withVerdicts) },
  ],
} satisfies TripPhase["on"];

function listed(trip: Trip, listingId: string, expiresAtMs: number): TripUpdate {
  const partId = partBeingChosen(trip);
  const result = { listingId, expiresAtMs, key: searchKey(trip, partId) };
  return {
    searchResults: { ...trip.searchResults, [partId]: result },
    list: { partId, kind: kindOf(partId), listingId, exceptions: false, page: 0 },
  };
}

/** Two agents may quote at once: whoever comes second adds to the first one's listing. */
function addsToThisList({ context, event }: GuardArgs<EventOf<"quoted">>): boolean {
  return (
    nextPart(context) !== null &&
    event.previous === (context.list?.listingId ?? null) &&
    (event.taskId === null || event.taskId === openTaskOf(context, "quote")?.id)
  );
}

function isThisList({ context, event }: GuardArgs<{ listingId: string }>): boolean {
  return event.listingId === context.list?.listingId;
}

function mayAskDesk(args: GuardArgs<{ round: number }>): boolean {
  return isThisRound(args) && nextPart(args.context) !== null && !openTaskOf(args.context, "quote");
}

const quoted = {
  guard: addsToThisList,
  target: "#trip.choosing",
  reenter: true,
  actions: updateOn("quoted", (trip, { listingId, counts, by }) => ({
    ...listed(trip, listingId, trip.nowMs + QUOTE_LIFE_MS),
    failure: null,
    setback: null,
    away: by !== trip.requesterId && by !== trip.travellerId,
    effects: [record({ step: "quote", by, counts })],
  })),
};

/** Wherever a list is on show. */
export const browsing = {
  ...revising,
  quoted,
  browse: {
    guard: isThisList,
    actions: updateOn("browse", ({ list }, { exceptions, page }) => ({
      list: list && { ...list, exceptions, page },
    })),
  },
  pick: {
    guard: mayPick,
    target: "#trip.drafting",
    actions: [
      update((trip) => closeTask(trip, openTaskOf(trip, "quote"), "done")),
      updateOn("pick", withChoice),
    ],
  },
  askDesk: { guard: mayAskDesk, target: "#trip.withDesk" },
} satisfies TripPhase["on"];

/** One timer serves every wait: if it fires early, the machine sets it again. */
export const awaitTraveller = [
  nextRound,
  update(({ idleTimerSet, nowMs }) => ({
    idleTimerSet: true,
    effects: idleTimerSet
      ? []
      : [{ type: "timer", atMs: nowMs + IDLE_MS, event: { type: "idle" } }],
  })),
];

export function isIdle({ context }: { context: Trip }): boolean {
  return context.nowMs - context.roundAtMs >= IDLE_MS;
}

function isAbandoned({ context }: GuardArgs): boolean {
  return isIdle({ context }) && mayRevise({ context, event: {} });
}

export const closingWhenIdle = {
  idle: {
    guard: isAbandoned,
    target: "#trip.undoing",
    actions: [
      withdrawQuoteRequest,
      update((trip) => ({
        ...unchosen,
        ...undoThen(trip, "unapproved"),
        setback: "idle",
        idleTimerSet: false,
      })),
    ],
  },
} satisfies TripPhase["on"];

/** What a request leads to. Null while the traveller has a question to answer or a setback to read. */
function nextMove(trip: Trip): "check" | "choose" | "search" | "stop" | null {
  if (trip.setback !== null || questionIn(trip) !== null) return null;
  const id = nextPart(trip);
  if (id === null) return "check";
  const found = trip.searchResults[id];
  if (found && found.expiresAtMs > trip.nowMs && found.key === searchKey(trip, id)) return "choose";
  return trip.searches < MAX_SEARCHES ? "search" : "stop";
}

function isReadyTo(move: ReturnType<typeof nextMove>): (args: GuardArgs) => boolean {
  return ({ context }) => nextMove(context) === move;
}

export const drafting = {
  tags: ["revisable", "needsTraveller"],
  entry: awaitTraveller,
  always: [
    { guard: isReadyTo("search"), target: "searching" },
    { guard: isReadyTo("check"), target: "checking" },
    { guard: isReadyTo("choose"), target: "choosing" },
    { guard: isReadyTo("stop"), actions: update(() => ({ setback: "too_many_changes" })) },
  ],
  on: {
    ...revising,
    ...closingWhenIdle,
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

/** Keeps the request and whatever is booked, and forgets every list and what was picked from it. */
export function withoutChoices({ parts }: Trip): TripUpdate {
  return { parts: parts.filter(({ order }) => order !== null), searchResults: {}, list: null };
}

function isThisSearch({ context, event }: GuardArgs<{ search: number }>): boolean {
  return event.search === context.searches;
}

function maySearchAgain(args: GuardArgs<EventOf<"searchFailed">>): boolean {
  return isThisSearch(args) && mayReadAgain(args);
}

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
      effects: [work(searchWork(trip, search))],
    };
  }),
  on: {
    wish: revising.wish,
    cancel: revising.cancel,
    listed: {
      guard: isThisSearch,
      target: "choosing",
      actions: updateOn("listed", (trip, { listingId, expiresAtMs, counts }) => ({
        ...listed(trip, listingId, expiresAtMs),
        effects: [record({ step: "search", query: queryFor(trip), counts })],
      })),
    },
    needsAnswers: {
      guard: isThisSearch,
      target: "drafting",
      actions: update(() => ({ setback: "needs_answers" })),
    },
    needsDesk: { guard: isThisSearch, target: "withDesk" },
    // The supplier was taken out of the settings after the request was made.
    notSold: {
      guard: isThisSearch,
      target: "drafting",
      actions: updateOn("notSold", (trip, { kind }) => {
        const rest = withoutUnsold(trip, kind);
        return rest.draft ? rest : { unsold: kind, setback: "not_sold" };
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

/** Waits for the travel desk's first quote, or for one that the traveller already has. */
export const withDesk = {
  tags: "revisable",
  entry: [
    nextRound,
    update((trip) => ({ ...unchosen, ...handToDesk(trip, "quote", nextPart(trip)) })),
  ],
  on: { wish: revising.wish, cancel: revising.cancel, back: revising.back, quoted },
} satisfies TripPhase;

export const choosing = {
  tags: ["revisable", "needsTraveller"],
  entry: [
    ...awaitTraveller,
    update((trip) => ({
      list: trip.list ?? listOf(trip, partBeingChosen(trip)),
      effects: tell(
        trip,
        trip.setback === "no_approver"
          ? "no_approver"
          : trip.disruption
            ? "replacements"
            : "needs_you",
      ),
    })),
  ],
  on: { ...browsing, ...closingWhenIdle },
} satisfies TripPhase;
