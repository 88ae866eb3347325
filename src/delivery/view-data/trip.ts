// Everything needed to word a trip's cards, gathered so that the wording itself can be pure.
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import { MANAGER_LEVELS } from "../../store/unit-of-work/joined-load.js";
import type { StoredTrip } from "../../store/trips/trips.js";
import type { Trip } from "../../trip/context.js";
import type { Listing } from "../../trip/offers/listing.js";
import type { Sellers, Staff } from "../ports.js";
import { answersAmong } from "../../trip/request/answers.js";
import { typedFieldsOf } from "../../travel/wishes.js";
import { hasTag, type State } from "../../trip/machine.js";
import { booksForReal, suppliersOf } from "../../suppliers/ports.js";
import { detailsFor, longestNameAt } from "../../store/people/passenger-details.js";
import { detailsOf, peopleByEmail } from "../../store/people/people.js";
import { approversByAddress } from "../../policy/policy.js";
import { nameIn, nameSchema } from "../../travel/names.js";
import { policyOf } from "../../store/trips/trip-policy.js";
import type { TripViewData } from "../../messages/view-data.js";
import { loadBooking } from "./booking.js";
import { loadPots } from "./pots.js";
import { guestFacts } from "./guest.js";

/** No view of these says whom a choice would go to, so the policy's approvers are not looked up. */
const PAST_CHOOSING = new Set<State>([
  "routing",
  "protecting",
  "pricing",
  "booking",
  "awaitingTicket",
  "booked",
]);

export async function loadTripViewData(
  ports: Stores & Staff & Sellers,
  stored: StoredTrip,
): Promise<TripViewData> {
  const { state, trip } = stored.snapshot;
  const { draft, parts, approvals, orders, call, list } = trip;
  const covers = approvals.flatMap((approval) => approval.covers);
  const listingIds = new Set([
    ...[
      ...parts,
      ...(trip.bookingBeforeChange?.parts ?? []),
      ...covers,
      ...approvals.flatMap(({ change }) => change?.orders ?? []),
      ...trip.tasks.flatMap(({ subject }) => subject ?? []),
      ...orders,
      ...orders.flatMap(({ lowerPrice }) => lowerPrice?.offered ?? []),
      ...(call ? [call] : []),
    ].map(({ entry }) => entry.listingId),
    ...covers.map(({ foundIn }) => foundIn),
    ...(list ? [list.listingId] : []),
    ...(list?.pair ? [list.pair.hotel.listingId] : []),
  ]);
  const slots = approvals.flatMap((approval) => approval.slots);
  const digests = [
    ...draft.legs
      .flatMap(({ origin, destination }) => [origin, destination])
      .concat([
        draft.car?.from,
        draft.car?.to,
        draft.rail?.link?.origin,
        draft.rail?.link?.destination,
      ])
      .map((place) => (place?.kind === "unclear" ? place.said : null)),
    ...draft.hotels.flatMap(({ name, near, doubt }) => [name, near, doubt?.said]),
    ...draft.wishes.flatMap(typedFieldsOf).map(([, digest]) => digest),
    draft.purpose,
    draft.answers,
    draft.forWhom,
    trip.reason,
    trip.name,
    ...approvals.map((approval) => approval.reason),
    ...slots.map((slot) => slot.answer?.comment),
    ...approvals.flatMap(({ talk }) => talk.map(({ text }) => text)),
  ].flatMap((digest) => digest || []);
  const personIds = [
    trip.travellerId,
    trip.requesterId,
    ...(trip.byAdmin?.personIds ?? []),
    ...[trip.cancelledBy, ...approvals.map(({ admin }) => admin)].flatMap((id) => id ?? []),
    ...approvals.flatMap(({ talk }) => talk.map(({ by }) => by)),
    ...slots.flatMap((slot) => slot.personIds),
    ...approvals.flatMap(({ asked, detours }) => [...asked, ...detours.map(({ from }) => from)]),
    ...[...trip.tasks.map(({ by }) => by), ...orders.map(({ recordedBy }) => recordedBy)].flatMap(
      (id) => id ?? [],
    ),
  ];

  const [listings, words, people, managers] = await Promise.all([
    Promise.all([...listingIds].map((id) => ports.listings.get(id))),
    ports.vault.open(digests),
    ports.people.getMany(personIds),
    ports.people.managersOf(trip.travellerId, MANAGER_LEVELS),
  ]);
  const listing = (id: string): Listing => found(listings.find((one) => one.id === id));
  const policy = await policyOf(ports, trip);
  const named = await peopleByEmail(
    ports.db,
    PAST_CHOOSING.has(state) ? [] : approversByAddress(policy),
  );
  const traveller = found(people.find(({ id }) => id === trip.travellerId));

  return {
    state,
    trip,
    booking: await loadBooking(ports, stored),
    nowMs: ports.nowMs(),
    policy,
    answers: answersAmong(words, draft, policy),
    sandbox:
      parts.length > 0
        ? parts.some((part) => !part.real)
        : !((list && listing(list.listingId).real) ?? booksForReal(ports)),
    // Decrypted only for the few views that show it.
    get bookingName() {
      const kept = nameSchema.safeParse(words.get(trip.name ?? "")).data;
      return kept ?? nameIn(detailsFor(ports, traveller, parts)) ?? {};
    },
    get onFile() {
      return detailsOf(traveller, ports.cipher);
    },
    longestNameAt: (part) => longestNameAt(ports, part),
    guest: await guestFacts(ports, traveller),
    personFor(approver) {
      if (approver.kind === "manager") return managers[approver.level - 1];
      return approver.kind === "person" ? named.get(approver.email) : undefined;
    },
    managers: managers.map(({ name }) => name),
    hasAdmins: ports.admins.length > 0 || ports.auditedOn.length > 0,
    hasDesk: ports.admins.length + ports.deskOn.length > 0,
    agency: ports.agency,
    helpContact: ports.helpContact,
    calendarUrl: ports.calendarUrl(trip.id),
    ticketUrl: ({ supplier, reference }) =>
      suppliersOf(ports, "rail").some((it) => it.name === supplier && it.documents !== undefined)
        ? (ports.ticketUrl?.(reference) ?? null)
        : null,
    clashes: hasTag(state, "reviewing") ? await clashesWith(ports, trip) : [],
    pots: await loadPots(ports, stored.snapshot),
    nameOf: (id) => people.find((person) => person.id === id)?.name ?? "",
    words(digest) {
      const value = words.get(digest ?? "");
      return typeof value === "string" ? value : "";
    },
    listing,
    entry: ({ listingId, index }) => found(listing(listingId).entries[index]),
  };
}

async function clashesWith(ports: Pick<Stores, "people">, trip: Trip): Promise<Trip[]> {
  const span = ({ parts }: Trip): [number, number] => [
    Math.min(...parts.map(({ startsAtMs }) => startsAtMs)),
    Math.max(...parts.map(({ endsAtMs }) => endsAtMs)),
  ];
  const [from, until] = span(trip);
  const others = await ports.people.otherTripsOf(trip.travellerId, trip.id);
  return (
    others
      // What is booked counts, and not a change that is being looked at.
      .map(({ snapshot }) => ({ ...snapshot.trip, ...snapshot.trip.bookingBeforeChange }))
      .filter((other) => span(other)[0] < until && from < span(other)[1])
      // A room for the days of a flight that is booked already is no clash: it is the rest of that trip.
      .filter((other) =>
        other.parts.some(({ kind }) => trip.parts.some((part) => part.kind === kind)),
      )
  );
}

function found<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Error("A trip refers to something that is not stored.");
  return value;
}
