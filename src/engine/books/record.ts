// Enters in the books whatever a supplier, an agent or an admin has just reported of an order.
import type { Sql } from "sql-template-tag";
import type { Runtime, Sellers, Staff, Webhooks } from "../../delivery/ports.js";
import { companyRate, type CompanyRate } from "../../policy/evaluate/company-rate.js";
import { fullName } from "../../travel/names.js";
import { nameForOrder } from "../../store/people/passenger-details.js";
import { routeOf } from "../../store/reports/facts.js";
import {
  addTransactions,
  loadTransactionsWithNoTrip,
  type StoredTransaction,
} from "../../store/transactions/rows.js";
import type { StrayOrder } from "../../store/trips/cases.js";
import type { TripMove } from "../../store/trips/writes.js";
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import { booksForReal } from "../../suppliers/ports.js";
import { SANDBOX } from "../../suppliers/sandbox/listing.js";
import {
  changedOrders,
  isOwn,
  orderKeyOf,
  sourceOf,
  stateForBooks,
  wasExchanged,
  type AnyOrder,
} from "../../trip/booking/orders.js";
import { newTransactions } from "../../trip/booking/transactions.js";
import type { Trip } from "../../trip/context.js";
import type { TripEvent } from "../../trip/events.js";
import { tripIdIn } from "../../trip/purchase/references.js";
import type { Writes } from "../commit.js";
import { withWebhooksForNoTrip } from "../webhooks.js";
import { NO_TRIP, rowsFor, type Row, type TripFacts } from "./rows.js";
import { verdictForReports } from "../../trip/pre-approval/covering.js";

type Ports = Stores & Sellers & Pick<Staff, "company">;

/** The same move with its new transactions, and the writes that must be in its commit. */
export async function withTransactions(
  ports: Ports,
  move: TripMove,
  event: TripEvent,
): Promise<{ move: TripMove; writes: Sql[] }> {
  const { before, after } = move;
  const { trip } = after.snapshot;
  const rows: Row[] = [];
  for (const order of changedOrders(before.snapshot.trip, trip)) {
    const { kind, supplier } = order;
    const listed = isOwn(order) ? await ports.listings.entry(order.entry) : null;
    const report = {
      tripId: trip.id,
      atMs: trip.nowMs,
      source: sourceOf(order, event.type),
      orderKey: orderKeyOf(order),
      partId: isOwn(order) ? order.partId : null,
      kind,
      state: stateForBooks(order),
      offer: listed?.offer ?? null,
      isExchange: wasExchanged(before.snapshot.trip, order),
    };
    const added = newTransactions(report, before.transactions);
    if (added.length === 0) continue;
    const earlier = before.transactions.filter(({ orderKey }) => orderKey === report.orderKey);
    const [first] = earlier;
    const circumstances = {
      ...report,
      company: ports.company,
      trip: await factsOf(ports, trip, order, earlier),
      supplier,
      real: first?.real ?? isReal(ports, trip, order),
      verdict: listed && verdictForReports(listed),
      replacedBy: replacementOf(trip, order),
      rate: await todaysRate(ports, order.state.charged.currency),
    };
    rows.push(...rowsFor(added, [...before.transactions, ...rows], circumstances));
  }
  const transactions = [...before.transactions, ...rows];
  return { move: { ...move, after: { ...after, transactions } }, writes: addTransactions(rows) };
}

/** The writes for an order that no trip accounts for. The company pays for it all the same. */
export async function transactionsWithNoTrip(
  ports: Ports & Runtime & Webhooks,
  order: StrayOrder,
): Promise<Writes> {
  const { kind, supplier, reference, state } = order;
  const orderKey = orderKeyOf(order);
  const report = {
    tripId: tripIdIn(reference) ?? null,
    atMs: ports.nowMs(),
    source: "supplier" as const,
    orderKey,
    partId: null,
    kind,
    state,
    offer: null,
  };
  const earlier = await loadTransactionsWithNoTrip(ports.db, orderKey);
  const circumstances = {
    ...report,
    company: ports.company,
    trip: NO_TRIP,
    supplier,
    real: earlier[0]?.real ?? (supplier !== SANDBOX && booksForReal(ports)),
    verdict: null,
    rate: await todaysRate(ports, state.charged.currency),
  };
  const rows = rowsFor(newTransactions(report, earlier), earlier, circumstances);
  return withWebhooksForNoTrip(ports, rows, { besides: addTransactions(rows) });
}

async function todaysRate({ policies, nowMs }: Stores, currency: string): Promise<CompanyRate> {
  return companyRate(currency, await policies.current(), await policies.rates(), nowMs());
}

function replacementOf({ orders }: Trip, order: AnyOrder): string | undefined {
  const cheaper = orders.find(({ reference }) => isOwn(order) && reference === order.replacedBy);
  return cheaper && orderKeyOf(cheaper);
}

function isReal(sellers: Sellers, { parts }: Trip, order: AnyOrder): boolean {
  const part = parts.find(
    ({ id, supplier }) => isOwn(order) && id === order.partId && supplier === order.supplier,
  );
  return part?.real ?? (order.supplier !== SANDBOX && booksForReal(sellers));
}

/** `earlier` are the order's rows. Its refunds go back to whoever paid, wherever the traveller has moved. */
async function factsOf(
  ports: Ports,
  trip: Trip,
  order: AnyOrder,
  earlier: StoredTransaction[],
): Promise<TripFacts> {
  const person = await ports.people.get(trip.travellerId);
  const { id: personId, name, email } = person;
  const { department, costCentre, legalEntity } = earlier[0] ?? person;
  const { sent } = await nameForOrder(ports, trip, person, order);
  const nameOnBooking = sent && fullName(sent);
  const { purpose = null, answers = null } = trip.draft;
  // What a change gives up keeps the route that it was bought for.
  const isWanted = isOwn(order) && trip.parts.some((part) => part.order === order.reference);
  return {
    tripId: trip.id,
    personId,
    department,
    costCentre,
    legalEntity,
    // With no trip as its owner, it outlasts the retention period, as the books do.
    traveller: await ports.vault.put({ name, email, nameOnBooking }, { personId, tripId: null }),
    purpose,
    answers,
    route: isWanted ? routeOf(trip, trip) : (earlier.at(-1)?.route ?? routeOf(trip)),
  };
}
