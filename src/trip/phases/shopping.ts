// From the first message to a chosen flight and room.
import { DAY_MS } from "../../travel/dates.js";
import { isKept, newParts, orderOf, withPart, type Setback, type Trip } from "../context.js";
import { backOffMs, record, work } from "../effects.js";
import type { Choice, ReadFailure } from "../events.js";
import { tell } from "../news.js";
import { altersTerms, withVerdicts } from "../offers/rejudging.js";
import {
  listOf,
  MAX_CHANGES,
  MAX_SEARCHES,
  queryFor,
  questionIn,
  revised,
  searchKey,
  wanted,
} from "../request/shopping-list.js";
import { change, changeOn, isThisRound, nextRound } from "../setup.js";
import type { Change, EventOf, TripPhase } from "../setup.js";
import { closeTask, handToDesk, openTaskOf } from "../agency/tasks.js";
import { withoutUnsold } from "../request/unsold.js";
import { undoThen } from "./undoing.js";

export const MAX_READ_TRIES = 4;
/** A trip that its traveller leaves alone for this long is closed. */
export const IDLE_MS = 7 * DAY_MS;
/** An agent's quote is checked again when they book it. */
const QUOTE_LIFE_MS = 2 * DAY_MS;

const unchosen = { list: null, failure: null, setback: null } satisfies Change;

export const applyWish = changeOn("wish", (trip, event) => {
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
      record({ step: "request", via: event.source.via, asking, change: trip.kept !== null }),
    ],
  };
});

export function withChoice(trip: Trip, { part, missingDetails, needsAdmission }: Choice): Change {
  // A provision rests on the old approval, which therefore goes on being the measure.
  const approved = part.provision
    ? (trip.kept?.parts.find(({ kind }) => kind === part.kind)?.approved ?? null)
    : null;
  const others = trip.parts.map((other) =>
    isKept(trip, other) ? other : { ...other, agreed: null },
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
function mayPick({ context, event: { part } }: { context: Trip; event: EventOf<"pick"> }): boolean {
  return (
    part.entry.listingId === context.list?.listingId &&
    part.verdict.standing !== "forbidden" &&
    !context.gone.includes(part.terms)
  );
}

/** Once an agent has bought one part, the rest can be confirmed or cancelled, but not redrawn. */
function mayRevise(args: { context: Trip; event: { round?: number } }): boolean {
  return isThisRound(args) && newParts(args.context).every((part) => !orderOf(args.context, part));
}

const withdrawQuoteRequest = change((trip) =>
  closeTask(trip, openTaskOf(trip, "quote"), "withdrawn"),
);
const toDrafting = { target: "#trip.drafting", reenter: true } as const;

/** Wherever nothing has been asked of an approver or a supplier, the request can still change. */
export const revising = {
  wish: { ...toDrafting, guard: mayRevise, actions: [withdrawQuoteRequest, applyWish] },
  searchAgain: {
    ...toDrafting,
    guard: mayRevise,
    actions: change(({ changes }) => ({
      ...unchosen,
      found: {},
      setback: changes > MAX_CHANGES ? "too_many_changes" : null,
    })),
  },
  back: {
    ...toDrafting,
    guard: (args) => mayRevise(args) && newParts(args.context).length > 0,
    actions: change((trip) => {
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
      change((trip) => ({ ...unchosen, ...undoThen(trip, "cancelled") })),
    ],
  },
  rejudged: [
    {
      ...toDrafting,
      guard: (args) => isThisRound(args) && altersTerms(args.context, args.event),
      actions: [changeOn("rejudged", withVerdicts), change(() => unchosen)],
    },
    { guard: isThisRound, actions: changeOn("rejudged", withVerdicts) },
  ],
} satisfies TripPhase["on"];

function listed(trip: Trip, listingId: string, expiresAtMs: number): Change {
  const { kind } = queryFor(trip);
  return {
    found: { ...trip.found, [kind]: { listingId, expiresAtMs, key: searchKey(trip) } },
    list: { kind, listingId, exceptions: false, page: 0 },
  };
}

/** Two agents may quote at once: whoever comes second adds to the first one's listing. */
const quoted = {
  guard: ({ context, event }: { context: Trip; event: EventOf<"quoted"> }) =>
    wanted(context) !== null &&
    event.previous === (context.list?.listingId ?? null) &&
    (event.taskId === null || event.taskId === openTaskOf(context, "quote")?.id),
  target: "#trip.choosing",
  reenter: true,
  actions: changeOn("quoted", (trip, { listingId, counts, by }) => ({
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
    guard: ({ context, event }) => event.listingId === context.list?.listingId,
    actions: changeOn("browse", ({ list }, { exceptions, page }) => ({
      list: list && { ...list, exceptions, page },
    })),
  },
  pick: {
    guard: mayPick,
    target: "#trip.drafting",
    actions: [
      change((trip) => closeTask(trip, openTaskOf(trip, "quote"), "done")),
      changeOn("pick", withChoice),
    ],
  },
  askDesk: {
    guard: (args) =>
      isThisRound(args) && wanted(args.context) !== null && !openTaskOf(args.context, "quote"),
    target: "#trip.withDesk",
  },
} satisfies TripPhase["on"];

/** One timer serves every wait: if it rings early, the machine sets it again. */
export const awaitTraveller = [
  nextRound,
  change(({ idleTimerSet, nowMs }) => ({
    idleTimerSet: true,
    effects: idleTimerSet
      ? []
      : [{ type: "timer", atMs: nowMs + IDLE_MS, event: { type: "idle" } }],
  })),
];

export const closingWhenIdle = {
  idle: {
    guard: ({ context }) =>
      context.nowMs - context.roundAtMs >= IDLE_MS && mayRevise({ context, event: {} }),
    target: "#trip.undoing",
    actions: [
      withdrawQuoteRequest,
      change((trip) => ({
        ...unchosen,
        ...undoThen(trip, "unapproved"),
        setback: "idle",
        idleTimerSet: false,
      })),
    ],
  },
} satisfies TripPhase["on"];

function isReady({ context }: { context: Trip }): boolean {
  return context.setback === null && questionIn(context) === null;
}

function hasListing(trip: Trip): boolean {
  const found = trip.found[queryFor(trip).kind];
  return found?.key === searchKey(trip) && found.expiresAtMs > trip.nowMs;
}

export const drafting = {
  entry: awaitTraveller,
  always: [
    { guard: (args) => isReady(args) && wanted(args.context) === null, target: "checking" },
    { guard: (args) => isReady(args) && hasListing(args.context), target: "choosing" },
    { guard: (args) => isReady(args) && args.context.searches < MAX_SEARCHES, target: "searching" },
    { guard: isReady, actions: change(() => ({ setback: "too_many_changes" })) },
  ],
  on: {
    ...revising,
    ...closingWhenIdle,
    forMyself: {
      ...toDrafting,
      guard: isThisRound,
      actions: change((trip) => ({ draft: { ...trip.draft, forWhom: undefined } })),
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
export function withoutChoices({ parts }: Trip): Change {
  return { parts: parts.filter(({ order }) => order !== null), found: {}, list: null };
}

function isThisSearch({ context, event }: { context: Trip; event: { search: number } }): boolean {
  return event.search === context.searches;
}

export const searching = {
  entry: change((trip) => {
    const search = trip.searches + 1;
    return {
      searches: search,
      misses: 0,
      effects: [work({ type: "search", search, query: queryFor(trip) })],
    };
  }),
  on: {
    wish: revising.wish,
    cancel: revising.cancel,
    listed: {
      guard: isThisSearch,
      target: "choosing",
      actions: changeOn("listed", (trip, { listingId, expiresAtMs, counts }) => ({
        ...listed(trip, listingId, expiresAtMs),
        effects: [record({ step: "search", query: queryFor(trip), counts })],
      })),
    },
    needsAnswers: {
      guard: isThisSearch,
      target: "drafting",
      actions: change(() => ({ setback: "needs_answers" })),
    },
    needsDesk: { guard: isThisSearch, target: "withDesk" },
    // The supplier was taken out of the settings after the request was made.
    notSold: {
      guard: isThisSearch,
      target: "drafting",
      actions: changeOn("notSold", (trip, { kind }) => {
        const rest = withoutUnsold(trip, kind);
        return rest.draft ? rest : { unsold: kind, setback: "not_sold" };
      }),
    },
    searchFailed: [
      {
        guard: (args) =>
          isThisSearch(args) && !args.event.why && args.context.misses + 1 < MAX_READ_TRIES,
        actions: changeOn("searchFailed", (trip, { search, retryAfterMs }) => ({
          misses: trip.misses + 1,
          effects: [
            work(
              { type: "search", search, query: queryFor(trip) },
              backOffMs(trip.misses + 1, retryAfterMs),
            ),
          ],
        })),
      },
      {
        guard: isThisSearch,
        target: "drafting",
        actions: changeOn("searchFailed", (trip, { why }) => ({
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
  entry: [
    nextRound,
    change((trip) => ({ ...unchosen, ...handToDesk(trip, "quote", wanted(trip)) })),
  ],
  on: { wish: revising.wish, cancel: revising.cancel, back: revising.back, quoted },
} satisfies TripPhase;

export const choosing = {
  entry: [
    ...awaitTraveller,
    change((trip) => ({
      list: trip.list ?? listOf(trip, queryFor(trip).kind),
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
