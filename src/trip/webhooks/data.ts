// What an event says of a trip or a request. It is stored, so it names people by id and has no typed text.
import { z } from "zod";
import { totals } from "../../travel/money.js";
import { offerKind, vendorOf } from "../../travel/offers.js";
import { answersOf, holdersOf, type Approval } from "../approval/approval.js";
import type { Booking } from "../booking/booking.js";
import type { Snapshot } from "../machine.js";
import { isSelfReported } from "../parts-and-orders.js";
import { leftWithDesk } from "../request/unsold.js";
import { asListed } from "../summary.js";

/** Stands for someone's email, which is looked up when the event is sent. */
export const personRefSchema = z.strictObject({ personId: z.string() });

const person = (personId: string): z.infer<typeof personRefSchema> => ({ personId });
const iso = (atMs: number): string => new Date(atMs).toISOString();

type Facts = {
  id: string;
  revision: number;
  createdAtMs: number;
  snapshot: Snapshot;
  transactions: { orderKey: string; real: boolean }[];
};

/** `isLive` is whether the installation books for real, for a trip that has chosen nothing. */
export function tripData(stored: Facts, booking: Booking, isLive: boolean): object {
  const { trip } = stored.snapshot;
  const known = [...stored.transactions, ...trip.parts];
  const isReal = known.length > 0 ? known.some(({ real }) => real) : isLive;
  const notBooked = [
    ...booking.missing.map(({ kind }) => kind),
    ...(trip.leftOut ?? leftWithDesk(trip).leftOut ?? []),
  ];
  return {
    ...asListed(stored, person(trip.travellerId)),
    arranger: trip.requesterId === trip.travellerId ? null : person(trip.requesterId),
    revision: stored.revision,
    sandbox: !isReal,
    selfReported: isSelfReported(trip),
    orders: [...booking.items, ...booking.holds, ...booking.cancelled].map((item) => {
      const { kind, supplier, reference, status, confirmation, tickets, bought } = item;
      const { startsOn, endsOn, place, slices } = offerKind(bought.kind).itinerary(bought);
      const row = stored.transactions.find(({ orderKey }) => orderKey === item.key);
      return {
        kind,
        supplier,
        reference,
        status,
        confirmation,
        tickets,
        vendor: vendorOf(bought),
        startsOn,
        endsOn,
        place,
        slices,
        disruption: item.disruption?.what ?? null,
        paid: item.paid,
        sandbox: !(row?.real ?? isReal),
      };
    }),
    notBooked: [...new Set(notBooked)],
    paid: booking.paid,
    certain: booking.isCertain,
  };
}

export function approvalData(approval: Approval, { id, revision }: Facts, trip: object): object {
  const { ahead, covers, outcome, takenBack } = approval;
  return {
    tripId: id,
    approvalId: approval.id,
    revision,
    outcome: takenBack ? "taken_back" : outcome,
    beforeShopping: ahead !== undefined,
    isChange: approval.netCost !== null,
    upTo: ahead ? [ahead.amount] : totals(covers.map(({ ceiling }) => ceiling)),
    deadline: iso(approval.deadlineMs),
    waitingFor: holdersOf(approval).map(person),
    answers: answersOf(approval).map(({ by, atMs, approved, upTo }) => ({
      by: person(by),
      at: iso(atMs),
      approved,
      upTo,
    })),
    takenBackBy: takenBack ? person(takenBack.by) : null,
    trip,
  };
}
