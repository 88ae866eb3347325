// Changing a request and choosing from a list: the transitions that several states share.
import { canonicalJson } from "../../../travel/canonical.js";
import { DAY_MS } from "../../../travel/dates.js";
import { closeTask, openTaskOf } from "../../agency/tasks.js";
import type { Trip } from "../../context.js";
import { isAlreadyBooked, newParts, orderOf, withPart } from "../../parts-and-orders.js";
import { record } from "../../effects.js";
import type { Choice } from "../../events.js";
import { altersTerms, withVerdicts } from "../../offers/rejudging.js";
import { latestListing, withListingsReplaced } from "../../offers/staged-searches.js";
import { FLIGHT, kindOf } from "../../part-id.js";
import type { Part } from "../../part.js";
import { leftWithout } from "../../request/changes.js";
import {
  MAX_CHANGES,
  nextPart,
  partBeingChosen,
  questionIn,
  revised,
  searchKey,
} from "../../request/shopping-list.js";
import { withUnsoldSettled } from "../../request/unsold.js";
import { isThisRound, update, updateOn } from "../../setup.js";
import type { EventOf, GuardArgs, TripPhase, TripUpdate } from "../../setup.js";
import { sentSoFar } from "../../wishes/passing-on.js";
import { undoThen } from "../buying/undoing.js";

/** An agent's quote is checked again when they book it. */
const QUOTE_LIFE_MS = 2 * DAY_MS;

export const unchosen = { list: null, failure: null, setback: null } satisfies TripUpdate;

export const applyWish = updateOn("wish", (trip, event) => {
  const wished = revised(trip, event);
  const next = { ...wished, ...withUnsoldSettled({ ...trip, ...wished }, event) };
  const changes = trip.changes + 1;
  const asking = questionIn({ ...trip, ...next })?.field ?? null;
  return {
    ...unchosen,
    ...sentSoFar(trip, event.passTo),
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
  { part, missingDetails, needsAdmission, name, credit }: Choice,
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
    isPastPreApproval: undefined,
    isAgentHeldToPrice: undefined,
    ...(name !== undefined && { name }),
    ...(credit !== undefined && { credit }),
    effects: [
      record({ step: "choice", kind: part.kind, label: part.label, total: part.total }),
      record({ step: "gate", verdict: part.verdict, provision: part.provision }),
    ],
  };
}

function withPairedHotel(
  trip: Trip,
  { hotel, hotelsAreGone, ...choice }: EventOf<"pick">,
): TripUpdate {
  if (hotel) return withChoice(trip, { ...choice, part: hotel });
  return hotelsAreGone ? { searchResults: { [FLIGHT]: trip.searchResults[FLIGHT] } } : {};
}

/** The policy gate: a forged click cannot choose what the list would never show. */
function mayPick({ context, event: { part, hotel } }: GuardArgs<EventOf<"pick">>): boolean {
  const { list, rejectedOffers } = context;
  // A hotel's verdict and nights hold only with the flight that it was found for.
  const isPair = (room: Part): boolean =>
    canonicalJson({ flight: part.entry, hotel: room.entry }) === canonicalJson(list?.pair ?? null);
  return (
    latestListing(context, part.entry.listingId) === list?.listingId &&
    (!hotel || isPair(hotel)) &&
    [part, hotel ?? part].every(
      ({ verdict, terms }) => verdict.standing !== "forbidden" && !rejectedOffers.includes(terms),
    )
  );
}

/** Once an agent has bought one part, the rest can be confirmed or cancelled, but not redrawn. */
export function mayRevise(args: GuardArgs<{ round?: number }>): boolean {
  return isThisRound(args) && newParts(args.context).every((part) => !orderOf(args.context, part));
}

function mayGoBack(args: GuardArgs<{ round: number }>): boolean {
  return mayRevise(args) && newParts(args.context).length > 0;
}

function hasNewTerms(args: GuardArgs<EventOf<"rejudged">>): boolean {
  return isThisRound(args) && altersTerms(args.context, args.event);
}

export const withdrawQuoteRequest = update((trip) =>
  closeTask(trip, openTaskOf(trip, "quote"), "withdrawn"),
);
export const toDrafting = { target: "#trip.drafting", reenter: true } as const;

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
      const parts = trip.parts.flatMap((part) =>
        dropped.includes(part) ? leftWithout(trip, part) : part,
      );
      return { ...unchosen, parts };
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

export function listed(trip: Trip, listingId: string, expiresAtMs: number): TripUpdate {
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
  return latestListing(context, event.listingId) === context.list?.listingId;
}

function mayAskDesk(args: GuardArgs<{ round: number }>): boolean {
  return isThisRound(args) && nextPart(args.context) !== null && !openTaskOf(args.context, "quote");
}

export const quoted = {
  guard: addsToThisList,
  target: "#trip.choosing",
  reenter: true,
  actions: updateOn("quoted", (trip, { listingId, previous, counts, by }) => ({
    ...withListingsReplaced(trip, previous ? { [previous]: listingId } : {}),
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
    actions: updateOn("browse", ({ list }, { exceptions, page, outbound, faresOf }) => ({
      list: list && { ...list, exceptions, page, outbound, faresOf },
    })),
  },
  pick: {
    guard: mayPick,
    target: "#trip.drafting",
    actions: [
      update((trip) => closeTask(trip, openTaskOf(trip, "quote"), "done")),
      updateOn("pick", withChoice),
      updateOn("pick", withPairedHotel),
    ],
  },
  askDesk: { guard: mayAskDesk, target: "#trip.withDesk" },
} satisfies TripPhase["on"];

/** Keeps the request and whatever is booked, and forgets every list and what was picked from it. */
export function withoutChoices({ parts }: Trip): TripUpdate {
  return { parts: parts.filter(({ order }) => order !== null), searchResults: {}, list: null };
}
