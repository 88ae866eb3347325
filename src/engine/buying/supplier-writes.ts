// The calls that move money, and the look-up that follows when one's fate is unknown.
import type { Read } from "../../suppliers/ports.js";
import type { Offer, PartKind } from "../../travel/offers.js";
import { errorFields } from "../../travel/log.js";
import { nothingIn } from "../../travel/money.js";
import { passengerSchema, type Details } from "../../travel/passenger.js";
import {
  DROPPED_TRIAL,
  type LookUpOutcome,
  type SupplierOrder,
  type WriteOutcome,
} from "../../travel/supply.js";
import type { SupplierCall, Trip } from "../../trip/context.js";
import type { ResultEvent } from "../../trip/events.js";
import type { EntryRef } from "../../trip/offers/listing.js";
import { isManual, SELF_REPORTED } from "../../trip/part.js";
import { differencesFrom } from "../../trip/purchase/read-back.js";
import { keyOf } from "../../trip/purchase/saga.js";
import type { Engine } from "../engine.js";
import { isLeftFromTrial } from "./trial.js";
import { detailsFor } from "../../store/people/passenger-details.js";
import { guarded, NO_ANSWER, supplierFor, supplierNamed } from "./suppliers.js";

type Send = () => Promise<WriteOutcome> | undefined;
type Subject = { offer: Offer; details: Details & { email: string } };

const guestSchema = passengerSchema.pick({ givenName: true, familyName: true, email: true });

export async function write(engine: Engine, trip: Trip, call: SupplierCall): Promise<ResultEvent> {
  const event = { type: "wrote", call: keyOf(call) } as const;
  const undone = trip.orders.find(({ reference }) => reference === call.order);
  if (call.action === "cancel" && undone && isLeftFromTrial(engine, trip, undone)) {
    const { state } = undone;
    const order = {
      ...state,
      status: "cancelled" as const,
      charged: nothingIn(state.total.currency),
    };
    return { ...event, outcome: { kind: "done", order }, differences: [] };
  }
  let subject: Subject;
  let send: Send | undefined;
  try {
    subject = await subjectOf(engine, trip, call);
    send = prepare(engine, call, subject);
  } catch (error) {
    // Nothing has been sent, and saying so spares a look-up that many suppliers cannot answer.
    engine.log.error({ tripId: trip.id, ...errorFields(error) }, "Could not prepare an order");
    return { ...event, outcome: { kind: "busy", retryAfterMs: null } };
  }
  if (!send) return { ...event, outcome: { kind: "refused", why: "account" } };
  const outcome = await guarded(engine, trip.id, send, { kind: "unknown" });
  if (outcome.kind !== "done") return { ...event, outcome };
  const { order, differences } = await readBack(engine, trip, call, subject, outcome.order);
  return { ...event, outcome: { kind: "done", order }, differences };
}

export async function lookUp(engine: Engine, trip: Trip, call: SupplierCall): Promise<ResultEvent> {
  const event = { type: "lookedUp", call: keyOf(call) } as const;
  const supplier = supplierFor(engine, call);
  const subject = await subjectOf(engine, trip, call);
  const attempt = { reference: call.reference, number: call.attempt };
  const unsure: LookUpOutcome = { kind: "inconclusive" };
  const answer = await guarded(
    engine,
    trip.id,
    () => supplier?.lookUp(call.action, attempt, call.orderId, subject.offer),
    unsure,
  );
  if (answer.kind === "found") {
    const { order, differences } = await readBack(engine, trip, call, subject, answer.order);
    return { ...event, outcome: { kind: "found", order }, differences };
  }
  // Cancelling twice does no harm; anything else is sent again only on proof.
  const { lookUp: proof, safeResend } = supplier?.capabilities ?? {};
  const unproven =
    answer.kind === "absent" &&
    proof !== "proves_absence" &&
    !safeResend &&
    call.action !== "cancel";
  return { ...event, outcome: unproven ? unsure : answer };
}

/** A null quote sends the cancellation to the travel desk. */
export async function quoteCancel(
  engine: Engine,
  trip: Trip,
  references: string[],
): Promise<ResultEvent> {
  const quotes = [];
  for (const order of trip.orders.filter(({ reference }) => references.includes(reference))) {
    const { reference, state } = order;
    const isDropped = isLeftFromTrial(engine, trip, order);
    const supplier = isManual(order) || isDropped ? undefined : supplierFor(engine, order);
    const read = supplier?.quoteCancel
      ? await guarded(engine, trip.id, () => supplier.quoteCancel?.(state.id), NO_ANSWER)
      : null;
    if (read?.kind === "failed") return { type: "cancelQuoteFailed" };
    const isFree =
      isDropped ||
      order.supplier === SELF_REPORTED ||
      (!read && supplier && (state.freeUndoUntilMs ?? 0) > engine.nowMs());
    const free = {
      token: isDropped ? DROPPED_TRIAL : "",
      refund: state.charged,
      credit: null,
      expiresAtMs: isDropped ? null : state.freeUndoUntilMs,
    };
    quotes.push({ reference, quote: isFree ? free : (read?.value ?? null) });
  }
  return { type: "cancelQuoted", quotes };
}

export function readOrder(
  engine: Engine,
  supplied: { kind: PartKind; supplier: string },
  orderId: string,
): Promise<Read<SupplierOrder | null>> {
  return guarded(engine, "", () => supplierFor(engine, supplied)?.read(orderId), NO_ANSWER);
}

/** The supplier's record of an order, which is read again if it did not come with it. */
export async function recordOf(
  engine: Engine,
  seen: { kind: PartKind; supplier: string; state: SupplierOrder },
): Promise<SupplierOrder["record"]> {
  if (seen.state.record) return seen.state.record;
  const read = await readOrder(engine, seen, seen.state.id);
  return read.kind === "answered" ? read.value?.record : undefined;
}

/** How an order that turned up differs from this offer for this trip's traveller. */
export async function differencesIn(
  engine: Engine,
  trip: Trip,
  entry: EntryRef,
  { record = {} }: SupplierOrder,
): Promise<string[]> {
  const { offer, details } = await subjectOf(engine, trip, { entry });
  const { givenName = "", familyName = "" } = details;
  return differencesFrom(offer, { givenName, familyName }, record);
}

/** The supplier's record is compared and then dropped, since it names the traveller. */
async function readBack(
  engine: Engine,
  trip: Trip,
  call: SupplierCall,
  { offer, details: { givenName, familyName } }: Subject,
  { record: given, ...order }: SupplierOrder,
): Promise<{ order: SupplierOrder; differences: string[] }> {
  if (call.action === "cancel" || order.status === "cancelled") return { order, differences: [] };
  const read = given
    ? null
    : await guarded(engine, trip.id, () => supplierFor(engine, call)?.read(order.id), NO_ANSWER);
  const record = given ?? (read?.kind === "answered" ? read.value?.record : undefined) ?? {};
  // After an exchange the flown slices may be gone from the record, and the name was checked before.
  if (call.action === "exchange") return { order, differences: [] };
  return {
    order,
    differences: differencesFrom(
      offer,
      givenName && familyName ? { givenName, familyName } : undefined,
      record,
    ),
  };
}

async function subjectOf(
  engine: Engine,
  trip: Trip,
  call: Pick<SupplierCall, "entry">,
): Promise<Subject> {
  const { offer } = await engine.listings.entry(call.entry);
  const person = await engine.people.get(trip.travellerId);
  return { offer, details: { ...detailsFor(engine, person, [offer.kind]), email: person.email } };
}

function prepare(
  engine: Engine,
  call: SupplierCall,
  { offer, details }: Subject,
): Send | undefined {
  const { action, orderId, quote } = call;
  const attempt = { reference: call.reference, number: call.attempt };
  const airline = supplierNamed(engine.suppliers.flights, call.supplier);
  if (action === "cancel" || action === "pay") {
    if (orderId === null) throw new Error(`There is no order to ${action}.`);
    if (action === "pay") return airline && (() => airline.pay(orderId, call.total, attempt));
    const supplier = supplierFor(engine, call);
    return supplier && (() => supplier.cancel(orderId, attempt, quote?.token ? quote : undefined));
  }
  if (offer.kind === "hotel") {
    const hotel = supplierNamed(engine.suppliers.hotels, call.supplier);
    const guest = { ...guestSchema.parse(details), phone: details.phone ?? null };
    return hotel && (() => hotel.book(offer, guest, attempt));
  }
  if (action === "exchange") return airline?.exchange && (() => airline.exchange?.(offer, attempt));
  const passenger = passengerSchema.parse(details);
  return airline && (() => airline[action](offer, passenger, attempt));
}
