// Gets today's price for each chosen part, and judges it again under the trip's own policy version.
import { booksForReal, type Quote, type Read, type Supplier } from "../../suppliers/ports.js";
import type { Offer } from "../../travel/offers.js";
import { withPart, unpaidParts, type Trip } from "../../trip/context.js";
import type { TripEvent } from "../../trip/events.js";
import type { Part } from "../../trip/part.js";
import { partsToPrice } from "../../trip/phases/pricing.js";
import { queryFor } from "../../trip/request/shopping-list.js";
import type { Engine } from "../engine.js";
import { mayStillBook } from "../../delivery/accounts.js";
import { refusalToSpend } from "./purchase-limits.js";
import { isFromOtherMode } from "../../trip/purchase/trial.js";
import { howToPrice, sameOfferAmong } from "../../trip/offers/same-offer.js";
import { judgedPart } from "../shopping/judging.js";
import { exchangeOffers, searchAt } from "../shopping/search.js";
import { capabilitiesFor, NO_ANSWER, guarded, supplierFor } from "./suppliers.js";

export async function price(engine: Engine, trip: Trip): Promise<TripEvent> {
  const traveller = await engine.people.get(trip.travellerId);
  if (!(await mayStillBook(engine, traveller))) return { type: "travellerLeft" };
  const [first] = unpaidParts(trip);
  if (first && isFromOtherMode(trip, booksForReal(engine)))
    return { type: "pricingFailed", partId: first.id, retryAfterMs: null, why: "other_mode" };

  const quotes = await Promise.all(
    partsToPrice(trip).map(async (old) => ({ old, quote: await freshQuote(engine, trip, old) })),
  );
  const parts: Part[] = [];
  for (const { old, quote } of quotes) {
    const partId = old.id;
    if (!capabilitiesFor(engine, old)) return { type: "soldOut", partId };
    if (quote.kind === "failed")
      return { type: "pricingFailed", partId, retryAfterMs: quote.retryAfterMs, why: quote.why };
    if (quote.value.kind !== "available") return { type: "soldOut", partId };
    const soFar = { ...trip, parts: parts.reduce(withPart, trip.parts) };
    parts.push(
      await judgedPart(engine, soFar, quote.value.offer, { kind: "repricing", part: old }),
    );
  }
  return (await refusalToSpend(engine, trip, parts)) ?? { type: "priced", parts };
}

async function freshQuote(engine: Engine, trip: Trip, part: Part): Promise<Read<Quote<Offer>>> {
  const available = (offer: Offer) =>
    ({ kind: "answered", value: { kind: "available", offer } }) as const;
  const supplier: Supplier<Offer> | undefined = supplierFor(engine, part);
  const ask = (offer: Offer) =>
    guarded(engine, trip.id, () => supplier?.price(offer, { tripId: trip.id }), NO_ANSWER);

  const { offer } = await engine.listings.entry(part.entry);
  const how = howToPrice(trip, part, offer, engine.nowMs());
  if (how === "as_is") return available(offer);
  if (how === "ask") {
    const quote = await ask(offer);
    if (quote.kind === "failed" || quote.value.kind !== "expired") return quote;
  }
  const asking = { tripId: trip.id, personId: trip.requesterId, fresh: true };
  const found = await (part.netCost
    ? exchangeOffers(engine, trip, part.id)
    : searchAt(part.supplier, queryFor(trip, part.id), { engine, trip, asking }));
  if (found.kind === "failed") return found;
  const same = sameOfferAmong(found.value ?? [], part);
  if (!same) return { kind: "answered", value: { kind: "sold_out" } };
  if (part.netCost) return available(same);
  const quote = await ask(same);
  return quote.kind === "answered" && quote.value.kind === "expired" ? NO_ANSWER : quote;
}
