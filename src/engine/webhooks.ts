// What a commit adds for the company's other systems. With no receiver set, that is nothing.
import type { Runtime, Sellers, Webhooks } from "../delivery/ports.js";
import { loadBooking } from "../delivery/view-data/booking.js";
import { webhookJob } from "../delivery/webhooks/send.js";
import { decisionsIn } from "../messages/story/story.js";
import { addEvents, type NewEvent } from "../store/messages/webhook-events.js";
import { loadRecords } from "../store/trips/audit-chains.js";
import type { TripMove } from "../store/trips/writes.js";
import type { Stores } from "../store/unit-of-work/unit-of-work.js";
import { booksForReal } from "../suppliers/ports.js";
import type { TripEvent } from "../trip/events.js";
import { approvalData, tripData } from "../trip/webhooks/data.js";
import { isAboutBooking, newsOf } from "../trip/webhooks/events.js";
import type { Writes } from "./commit.js";

type Ports = Pick<Stores, "db" | "listings"> & Runtime & Sellers & Webhooks;

/** `move` has its new transactions already. */
export async function withWebhooks(
  ports: Ports,
  move: TripMove,
  event: TripEvent,
  writes: Writes,
): Promise<Writes> {
  if (!ports.webhooks) return writes;
  const { before, after } = move;
  const decisions = decisionsIn(move.records).map(({ decision }) => decision);
  const history = decisions.some(isAboutBooking) ? await loadRecords(ports.db, after.id) : [];
  const earlier = decisionsIn(history).map(({ decision }) => decision);
  const news = newsOf({
    before: before.snapshot,
    after: after.snapshot,
    event,
    decisions,
    earlier,
  });
  const events = after.transactions
    .slice(before.transactions.length)
    .map(({ id }) => transactionEvent(id, after));
  if (news.length > 0) {
    const booking = await loadBooking({ listings: ports.listings }, after);
    const trip = tripData(after, booking, booksForReal(ports));
    for (const { type, approval } of news) {
      const data = approval ? approvalData(approval, after, trip) : trip;
      events.push({ id: eventId(ports.newId()), type, tripId: after.id, data });
    }
  }
  return withEvents(ports, events, writes);
}

/** For the transactions of an order that no trip accounts for. */
export function withWebhooksForNoTrip(
  ports: Runtime & Webhooks,
  rows: readonly { id: string }[],
  writes: Writes,
): Writes {
  const events = ports.webhooks ? rows.map(({ id }) => transactionEvent(id, null)) : [];
  return withEvents(ports, events, writes);
}

export function eventId(uuid: string): string {
  return `msg_${uuid.replaceAll("-", "")}`;
}

/** Its id is the transaction's, so one that is learned again after a restore is known as a repeat. */
function transactionEvent(id: string, trip: { id: string; revision: number } | null): NewEvent {
  const data = { transactionId: id, revision: trip?.revision ?? null };
  return { id: eventId(id), type: "transaction.recorded", tripId: trip?.id ?? null, data };
}

function withEvents(ports: Runtime, events: NewEvent[], writes: Writes): Writes {
  if (events.length === 0) return writes;
  return {
    ...writes,
    besides: [...(writes.besides ?? []), ...addEvents(events, ports.nowMs())],
    jobs: [...(writes.jobs ?? []), webhookJob(ports)],
  };
}
