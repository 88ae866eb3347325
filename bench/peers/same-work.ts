// The trip's work for the peers that do the same as Wayleave, with nothing durable in it: that is
// each peer's job. It calls Wayleave's reader, policy and wording, and not its state machine.
//
// A trip is two searches, a re-pricing, three supplier writes, and these eleven messages and edits:
//
//   the request   the flights; the audit thread's head
//   a flight      the rooms
//   a room        the review
//   the reason    the manager's card; "waiting"
//   Approve       "booked"; a new message that says so; the closed card; the thread's head and its lines
//
// The peers are spared the directory (a name and a manager are worked out from the user's id), hashing,
// encryption, timers, report rows, checks on what a supplier returns, and edits that show progress.
import { randomBytes } from "node:crypto";
import type { Posted, Recipient } from "../../src/delivery/channel.js";
import { readMessage } from "../../src/language/read.js";
import { decode } from "../../src/messages/actions.js";
import { formatterIn } from "../../src/messages/formatter.js";
import { storyOf } from "../../src/messages/story/story.js";
import type { Told } from "../../src/messages/story/telling.js";
import type { TripViewData } from "../../src/messages/view-data.js";
import type { View } from "../../src/messages/view.js";
import { approvalView } from "../../src/messages/views/approval.js";
import { auditReplyView, auditRootView } from "../../src/messages/views/audit.js";
import { newsView } from "../../src/messages/views/traveller/news.js";
import { statusView } from "../../src/messages/views/traveller/status.js";
import { judgeOffers } from "../../src/policy/evaluate/judge.js";
import { totals } from "../../src/travel/money.js";
import type { FlightOffer, HotelOffer, Offer, Query } from "../../src/travel/offers.js";
import type { SupplierOrder } from "../../src/travel/supply.js";
import { withAnswerFrom, type Approval } from "../../src/trip/approval/approval.js";
import { bookingOf, type Booking } from "../../src/trip/booking/booking.js";
import { orderKeyOf } from "../../src/trip/booking/orders.js";
import { newTransactions } from "../../src/trip/booking/transactions.js";
import type { Trip } from "../../src/trip/context.js";
import type { Decision } from "../../src/trip/decisions.js";
import { openTrip, type State } from "../../src/trip/machine.js";
import type { Listing } from "../../src/trip/offers/listing.js";
import { FIRST_HOTEL, FLIGHT, partIdFor } from "../../src/trip/part-id.js";
import type { Part } from "../../src/trip/part.js";
import { BLANK_DRAFT, withWishes } from "../../src/trip/request/draft.js";
import { flightQueryOf, hotelQueryOf } from "../../src/trip/request/queries.js";
import { partOf } from "../../src/trip/kinds/kinds.js";
import { platform, type Click, type Typed } from "./chat.js";
import { policy } from "./policy.js";
import * as supplier from "./suppliers.js";

export type Request = { tripId: string; by: string; text: string; atMs: number };
export type Pressed = {
  tripId: string;
  of: string;
  by: string;
  atMs: number;
  index?: number;
  reason?: string;
};
export type Listener = {
  start(request: Request): Promise<unknown>;
  resume(pressed: Pressed): Promise<unknown>;
};

/** What a peer keeps of a trip. `trip` has the shape that the wording reads; `lines` are for the audit thread. */
export type Progress = {
  state: State;
  trip: Trip;
  flights?: Listing;
  rooms?: Listing;
  reason?: string;
  lines: Told[];
};
type Change = Partial<Progress>;

const DAY_MS = 86_400_000;
const ZONE = "America/Chicago";
const format = formatterIn("en", "en-US", ZONE);
const nameOf = (): string => "Sample Person";
const managerOf = ({ travellerId }: Trip): string => travellerId.replace("traveller", "manager");

export function inboxOf(listener: Listener) {
  return {
    message({ sender, text }: Typed) {
      const tripId = `WL-${randomBytes(4).toString("hex").toUpperCase()}`;
      return listener.start({ tripId, by: sender.userId, text, atMs: Date.now() });
    },
    click({ sender, action: encoded, values }: Click) {
      const { of, action } = decode(encoded)!;
      if (!("trip" in action && action.trip)) throw new Error("That button names no trip.");
      const index = "index" in action ? action.index : undefined;
      return listener.resume({
        tripId: action.trip,
        of,
        by: sender.userId,
        atMs: Date.now(),
        index,
        reason: values?.reason,
      });
    },
  };
}

// Decisions. Each gives what it changes, and gives the same when it is run again.

function bookingIn(progress: Progress): Booking {
  const { id: tripId, nowMs: atMs } = progress.trip;
  const orders = progress.trip.orders.map((order) => ({
    ...order,
    offer: offerOf(progress, order),
  }));
  const transactions = orders.flatMap((order) =>
    newTransactions(
      { ...order, tripId, atMs, source: "supplier", orderKey: orderKeyOf(order) },
      [],
    ),
  );
  const untroubled = { strays: [], missing: [], disruption: null, isCertain: true };
  return bookingOf({ ...untroubled, orders, transactions, nameOn: () => "Sample Person" });
}

function noted(progress: Progress, ...decisions: Decision[]): Told[] {
  const { travellerId, requesterId, nowMs } = progress.trip;
  const at = new Date(nowMs).toISOString();
  const story = storyOf(
    decisions.map((decision, seq) => ({ seq, at, hash: "", decision })),
    {
      travellerId,
      requesterId,
      booking: bookingIn(progress),
      policies: [policy],
      format,
      codes: "masked",
      nameOf,
    },
  );
  return [...progress.lines, ...story.map(({ weight, lines }) => ({ weight, lines }))];
}

const totalsOf = ({ parts }: Trip) => totals(parts.map(({ total }) => total));
const listingOf = ({ flights, rooms }: Progress, id: string): Listing =>
  (id === "flight" ? flights : rooms)!;
const offerOf = (progress: Progress, { entry }: Pick<Part, "entry">): Offer =>
  listingOf(progress, entry.listingId).entries[entry.index]!.offer;
const flightQuery = ({ trip }: Progress) => flightQueryOf(trip.draft);
const roomQuery = ({ trip }: Progress) => hotelQueryOf(trip.draft, trip.parts[0], FIRST_HOTEL);

export function read({ tripId, by, text, atMs }: Request): Progress {
  const { proposal } = readMessage(text, { nowMs: atMs, timeZone: ZONE, locale: "en-US" });
  if (proposal.kind !== "trip") throw new Error("That is not a request for a trip.");
  const { state, trip } = openTrip({
    id: tripId,
    travellerId: by,
    requesterId: by,
    home: null,
    nowMs: atMs,
  });
  return {
    state,
    trip: { ...trip, draft: withWishes(BLANK_DRAFT, proposal.wishes) },
    lines: noted(
      { state, trip, lines: [] },
      { step: "opened", arranger: null },
      { step: "request", via: "rules", asking: null, change: false },
    ),
  };
}

function judge({ trip }: Progress, offers: Offer[], market: Offer[], chosen: Offer[]) {
  const email = `${trip.travellerId}@example.com`;
  const traveller = {
    email,
    department: null,
    costCentre: null,
    grade: null,
    groups: [],
    homeAirport: null,
    history: [],
  };
  const verdicts = judgeOffers(policy, offers, {
    nowMs: trip.nowMs,
    traveller,
    answers: {},
    chosen,
    market,
    rates: null,
  });
  return offers.map((offer, index) => ({ offer, verdict: verdicts[index]! }));
}

function list(progress: Progress, query: Query, offers: Offer[]): [Listing, Change] {
  const { kind } = query;
  const chosen = progress.trip.parts.map((part) => offerOf(progress, part));
  const entries = judge(progress, offers, offers, chosen);
  const count = (standing: string) =>
    entries.filter(({ verdict }) => verdict.standing === standing).length;
  const counts = {
    inPolicy: count("in_policy"),
    approvable: count("approvable"),
    forbidden: count("forbidden"),
  };
  const partId = partIdFor(kind);
  const shown = { partId, kind, listingId: kind, exceptions: counts.inPolicy === 0, page: 0 };
  return [
    {
      version: 1,
      id: kind,
      kind,
      partId,
      entries,
      situation: "",
      silent: [],
      named: null,
      nearby: null,
      summary: null,
    },
    {
      state: "choosing",
      trip: { ...progress.trip, list: shown },
      lines: noted(progress, { step: "search", query, counts }),
    },
  ];
}

export function judgeFlights(progress: Progress, offers: FlightOffer[]): Change {
  const [flights, change] = list(progress, flightQuery(progress), offers);
  return { ...change, flights };
}

export function judgeRooms(progress: Progress, offers: HotelOffer[]): Change {
  const [rooms, change] = list(progress, roomQuery(progress), offers);
  return { ...change, rooms };
}

export function choose(progress: Progress, { index = 0, atMs }: Pressed): Change {
  const { trip } = progress;
  const { listingId } = trip.list!;
  const entry = listingOf(progress, listingId).entries[index]!;
  const part = partOf(
    partIdFor(entry.offer.kind),
    entry,
    { listingId, index },
    { real: false, hold: true, void: true },
    atMs,
  );
  const { kind, label, total, verdict } = part;
  return {
    state: "reviewing.reason",
    trip: { ...trip, nowMs: atMs, list: null, parts: [...trip.parts, part] },
    lines: noted(
      progress,
      { step: "choice", kind, label, total },
      { step: "gate", verdict, provision: null },
    ),
  };
}

export function askManager(progress: Progress, { reason, atMs }: Pressed): Change {
  const { trip } = progress;
  const personIds = [managerOf(trip)];
  const deadlineMs = atMs + DAY_MS;
  const approval: Approval = {
    id: 1,
    covers: trip.parts.map(({ entry, foundIn, total }) => ({
      entry,
      foundIn,
      was: null,
      ceiling: total,
    })),
    netCost: null,
    reason: "reason",
    slots: [{ stage: 0, role: "manager", partIds: [FLIGHT], personIds, answer: null }],
    detours: [],
    asked: personIds,
    protection: "wait",
    remindAtMs: deadlineMs,
    escalateAtMs: deadlineMs,
    deadlineMs,
    nudgedAtMs: null,
    silence: "expire",
    talk: [],
    suggestion: null,
    outcome: null,
  };
  return {
    state: "awaitingApproval",
    trip: {
      ...trip,
      nowMs: atMs,
      reason: "reason",
      approvals: [approval],
      parts: trip.parts.map((part) => ({ ...part, agreed: part.total })),
    },
    reason,
    lines: noted(
      progress,
      {
        step: "agreed",
        totals: totalsOf(trip),
        change: false,
        withReason: true,
        parts: trip.parts.map(({ kind, label, total, verdict: { checks }, provision }) => ({
          kind,
          label,
          total,
          provision,
          broken: checks.filter(({ outcome }) => outcome !== "allow"),
        })),
      },
      { step: "asked", personIds, deadlineMs, protection: "wait" },
    ),
  };
}

export function approve(progress: Progress, { by, atMs }: Pressed): Change {
  const { trip } = progress;
  const answer = { by, platform: platform.name, atMs, approved: true, upTo: null, comment: null };
  const approval = withAnswerFrom(trip.approvals[0]!, answer);
  if (approval.outcome !== "approved") throw new Error("That is not the approver.");
  return {
    trip: {
      ...trip,
      nowMs: atMs,
      approvals: [approval],
      parts: trip.parts.map((part) => ({ ...part, approved: part.total })),
    },
    lines: noted(progress, {
      step: "answered",
      ...answer,
      onBehalfOf: null,
      afterTheFact: false,
      totals: totalsOf(trip),
    }),
  };
}

export function judgePrices(progress: Progress, offers: Offer[]): Change {
  const decisions = progress.trip.parts.map((part, nth): Decision => {
    const market = listingOf(progress, part.foundIn).entries.map(({ offer }) => offer);
    const { offer, verdict } = judge(progress, [offers[nth]!], market, offers.slice(0, nth))[0]!;
    if (verdict.standing !== part.verdict.standing) throw new Error("The verdict has changed.");
    return {
      step: "repriced",
      kind: part.kind,
      total: offer.total,
      ceiling: part.total,
      held: false,
    };
  });
  return { lines: noted(progress, ...decisions) };
}

export function booked(
  progress: Progress,
  bought: Record<"held" | "room" | "ticket", SupplierOrder>,
): Change {
  const { trip } = progress;
  const parts = trip.parts.map((part) => ({ ...part, order: part.kind }));
  const orders = parts.map((part) => ({
    partId: part.id,
    kind: part.kind,
    entry: part.entry,
    supplier: part.supplier,
    reference: part.order,
    state: part.kind === "flight" ? bought.ticket : bought.room,
    recordedBy: null,
    wasConfirmed: true,
    cancelTerms: null,
    undoAttempts: 0,
    undoFailed: false,
    edition: 0,
  }));
  const done = {
    step: "call" as const,
    supplier: "sandbox",
    lookUp: false,
    attempt: 1,
    outcome: "done",
    differences: [],
    by: null,
  };
  return {
    state: "booked",
    trip: { ...trip, parts, orders },
    lines: noted(
      { ...progress, trip: { ...trip, orders } },
      { ...done, kind: "flight", action: "hold", order: bought.held },
      { ...done, kind: "hotel", action: "book", order: bought.room },
      { ...done, kind: "flight", action: "pay", order: bought.ticket },
      { step: "outcome", status: "booked", setback: null, charged: totalsOf(trip), certain: true },
    ),
  };
}

// Calls to the suppliers.

export const searchFlights = (progress: Progress) =>
  supplier.searchFlights(flightQuery(progress).slices[0]!.date);
export const searchRooms = (progress: Progress) => supplier.searchRooms(roomQuery(progress));
export const reprice = (progress: Progress) =>
  progress.trip.parts.map((part) => supplier.reprice(offerOf(progress, part)));
export const hold = (progress: Progress) =>
  supplier.hold(progress.trip.id, offerOf(progress, progress.trip.parts[0]!));
export const bookRoom = ({ trip }: Progress) => supplier.bookRoom(trip.id, trip.parts[1]!.total);
export const ticket = (held: SupplierOrder) => supplier.ticket(held.id, held.total);

// Messages. Each gives where the message is and what it said, for the peer to store.

function viewData(progress: Progress): TripViewData {
  const { state, trip, reason = "" } = progress;
  return {
    state,
    trip,
    booking: bookingIn(progress),
    nowMs: Date.now(),
    policy,
    answers: {},
    sandbox: true,
    bookingName: { givenName: "Sample", familyName: "Person" },
    managers: [nameOf()],
    hasAdmins: true,
    hasDesk: false,
    agency: [],
    helpContact: null,
    calendarUrl: null,
    clashes: [],
    nameOf,
    words: (digest) => (digest ? reason : ""),
    listing: (id) => listingOf(progress, id),
    entry: ({ listingId, index }) => listingOf(progress, listingId).entries[index]!,
  };
}

const person = (user: string): Recipient => ({ kind: "person", address: { user } });

/** With `earlier`, it edits that message. */
async function send(to: Recipient, view: View, earlier?: Posted): Promise<Posted> {
  return (await (earlier ? platform.update(earlier.message, view) : platform.post(to, view))).value;
}

export const sendStatus = (progress: Progress, earlier?: Posted) =>
  send(person(progress.trip.travellerId), statusView(viewData(progress), format), earlier);

export const sendNews = (progress: Progress) =>
  send(person(progress.trip.travellerId), newsView("booked", viewData(progress), format)!);

export function sendCard(progress: Progress, earlier?: Posted): Promise<Posted> {
  const manager = managerOf(progress.trip);
  return send(
    person(manager),
    approvalView(viewData(progress), progress.trip.approvals[0]!, manager, format),
    earlier,
  );
}

export const sendThreadHead = (progress: Progress, earlier?: Posted) =>
  send({ kind: "channel", channelId: "audit" }, auditRootView(viewData(progress)), earlier);

export const sendThreadLines = ({ lines }: Progress, thread: Posted) =>
  send(
    { kind: "thread", root: thread.message },
    auditReplyView(
      lines.filter(({ weight }) => weight !== "routine"),
      { seq: lines.length, hash: "" },
    ),
  );
