// Offers that a person typed in: an agent's quote, a traveller's own, or a booking made elsewhere.
import type { StoredTrip } from "../../store/trips/trips.js";
import { isWithin, plus, type Money } from "../../travel/money.js";
import type { Offer } from "../../travel/offers.js";
import type { Wishes } from "../../travel/proposal.js";
import { partBeforeChange } from "../../trip/request/changes.js";
import { orderOf, partIn, type Trip } from "../../trip/context.js";
import { BLANK_DRAFT, withWishes } from "../../trip/request/draft.js";
import type { DeskEvent, TravellerEvent } from "../../trip/events.js";
import { onRecord } from "../../trip/approval/provisions.js";
import type { Task } from "../../trip/agency/task.js";
import { limitFor } from "../../trip/agency/spending-limit.js";
import { partIdFor, FLIGHT } from "../../trip/part-id.js";
import { partOf } from "../../trip/kinds/kinds.js";
import { partBeingChosen } from "../../trip/request/shopping-list.js";
import type { Engine } from "../engine.js";
import { countsIn, offersBefore, judged } from "./judging.js";
import { rejudged } from "../buying/price.js";
import { BY_HAND } from "../buying/suppliers.js";

/** For a change of ticket, the price that was typed is what the change costs. */
export async function quotedEvent(
  engine: Engine,
  { snapshot: { trip } }: StoredTrip,
  typed: Offer,
  by: string,
  taskId: number | null,
): Promise<DeskEvent> {
  const partId = partBeingChosen(trip);
  const ticket =
    typed.kind === "flight" ? orderOf(trip, partBeforeChange(trip, FLIGHT))?.state : undefined;
  const offer: Offer =
    ticket && typed.kind === "flight"
      ? {
          ...typed,
          total: sumOrFirst(typed.total, ticket.total),
          exchange: { orderId: ticket.id, netCost: typed.total },
        }
      : typed;
  const previous = trip.list?.listingId ?? null;
  const before = previous
    ? (await engine.listings.get(previous)).entries.map((entry) => entry.offer)
    : [];
  const offers = [offer, ...before];
  const policy = await engine.policies.current();
  const listing = await judged(engine, trip, {
    policy,
    partId,
    offers,
    market: offers,
    chosen: await offersBefore(engine, trip, partId),
  });
  await engine.listings.put(trip.id, listing, engine.nowMs());
  return { type: "quoted", by, taskId, previous, listingId: listing.id, counts: countsIn(listing) };
}

/** An agent's locator and final price. Above the limit, it goes back through the policy gate. */
export async function recordedEvent(
  engine: Engine,
  trip: Trip,
  task: Task,
  by: string,
  booking: { locator: string; paid: Money },
): Promise<DeskEvent | null> {
  const part = task.partId ? partIn(trip, task.partId) : undefined;
  const limit = part && limitFor(trip, part.id);
  if (!part || !limit) return null;
  const { locator, paid } = booking;
  const ticket = part.netCost ? orderOf(trip, partBeforeChange(trip, FLIGHT))?.state : undefined;
  const total = ticket ? sumOrFirst(paid, ticket.total) : paid;
  if (!isWithin(paid, limit)) {
    const { offer } = await engine.listings.entry(part.entry);
    const dearer =
      offer.kind === "flight" && offer.exchange
        ? { ...offer, total, exchange: { ...offer.exchange, netCost: paid } }
        : { ...offer, total };
    return {
      type: "requoted",
      by,
      taskId: task.id,
      part: await rejudged(engine, trip, part, dearer),
    };
  }
  const order = {
    id: ticket?.id ?? locator,
    status: "confirmed" as const,
    confirmation: locator,
    tickets: [],
    total,
    charged: total,
    freeUndoUntilMs: null,
  };
  return { type: "recorded", by, taskId: task.id, outcome: { kind: "done", order } };
}

export type Report = {
  wishes: Wishes;
  offer: Offer;
  confirmation: string;
  answers: string | undefined;
};

export async function reportEvent(
  engine: Engine,
  { snapshot }: StoredTrip,
  { wishes, offer, confirmation, answers }: Report,
): Promise<TravellerEvent> {
  const trip = { ...snapshot.trip, draft: { ...withWishes(BLANK_DRAFT, wishes), answers } };
  const policy = await engine.policies.current();
  const listing = await judged(engine, trip, {
    policy,
    partId: partIdFor(offer.kind),
    offers: [offer],
    market: [offer],
    chosen: [],
  });
  const entries = listing.entries.map(onRecord);
  await engine.listings.put(trip.id, { ...listing, entries }, engine.nowMs());
  const [entry] = entries;
  if (!entry) throw new Error("A reported booking could not be judged.");
  return {
    type: "report",
    wishes,
    confirmation,
    answers,
    part: partOf(
      listing.partId,
      entry,
      { listingId: listing.id, index: 0 },
      BY_HAND,
      engine.nowMs(),
    ),
  };
}

function sumOrFirst(first: Money, second: Money): Money {
  return first.currency === second.currency ? plus(first, second) : first;
}
