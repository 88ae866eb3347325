// Gets today's price for each chosen part, and judges it again under the trip's own policy version.
import type { Quote, Read } from "../../suppliers/ports.js";
import { termsOf, type Offer } from "../../travel/offers.js";
import { withPart, unpaidParts, type Trip } from "../../trip/context.js";
import type { TripEvent } from "../../trip/events.js";
import { isManual, type Part } from "../../trip/part.js";
import { partsToPrice } from "../../trip/phases/pricing.js";
import { queryFor } from "../../trip/request/shopping-list.js";
import type { Engine } from "../engine.js";
import { mayStillBook } from "../../delivery/accounts.js";
import { refusalToSpend } from "./purchase-limits.js";
import { isFromOtherMode } from "./trial.js";
import { exchangeOffers } from "../shopping/exchange.js";
import { judgedPart } from "../shopping/judging.js";
import { capabilitiesFor, NO_ANSWER, quoteFor, searchAt } from "./suppliers.js";

export async function price(engine: Engine, trip: Trip): Promise<TripEvent> {
  const traveller = await engine.people.get(trip.travellerId);
  if (!(await mayStillBook(engine, traveller))) return { type: "travellerLeft" };
  const [first] = unpaidParts(trip);
  if (first && isFromOtherMode(engine, trip))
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
    parts.push(
      await rejudged(
        engine,
        { ...trip, parts: parts.reduce(withPart, trip.parts) },
        old,
        quote.value.offer,
      ),
    );
  }
  return (await refusalToSpend(engine, trip, parts)) ?? { type: "priced", parts };
}

/** The same choice at a new price, judged as of the traveller's yes. */
export async function rejudged(engine: Engine, trip: Trip, old: Part, offer: Offer): Promise<Part> {
  const policy = await engine.policies.byVersion(old.verdict.policyVersion);
  return judgedPart(engine, trip, old, { policy, offer, asOfMs: trip.agreedAtMs ?? undefined });
}

/** Offers run out in minutes and approvals take hours, so the same terms are searched for again. */
async function freshQuote(engine: Engine, trip: Trip, part: Part): Promise<Read<Quote<Offer>>> {
  const { offer } = await engine.listings.entry(part.entry);
  const available = (same: Offer): Read<Quote<Offer>> => ({
    kind: "answered",
    value: { kind: "available", offer: same },
  });
  // An agent gives the final price when they book.
  if (isManual(part)) return available(offer);
  const isLive = offer.expiresAtMs > engine.nowMs() && trip.restarts === 0;
  if (isLive && part.netCost) return available(offer);
  if (offer.expiresAtMs > engine.nowMs() && !part.netCost) {
    const quote = await quoteFor(engine, trip.id, offer);
    if (quote.kind === "failed" || quote.value.kind !== "expired") return quote;
  }
  const asking = { tripId: trip.id, personId: trip.requesterId, fresh: true };
  const found = await (part.netCost
    ? exchangeOffers(engine, trip)
    : searchAt(engine, trip, asking, part.supplier, queryFor(trip, part.id)));
  if (found.kind === "failed") return found;
  const [same] = (found.value ?? [])
    .filter((other) => termsOf(other) === part.terms)
    .toSorted((a, b) => a.total.amountMinorUnits - b.total.amountMinorUnits);
  if (!same) return { kind: "answered", value: { kind: "sold_out" } };
  if (part.netCost) return available(same);
  const quote = await quoteFor(engine, trip.id, same);
  return quote.kind === "answered" && quote.value.kind === "expired" ? NO_ANSWER : quote;
}
