// Asks every supplier at once, judges what comes back, and stores it as a listing.
import { z } from "zod";
import type { Read } from "../../suppliers/ports.js";
import { MINUTE_MS } from "../../travel/dates.js";
import { isWithin } from "../../travel/money.js";
import { offerSchema, termsOf, type Offer, type Property } from "../../travel/offers.js";
import type { Query } from "../../travel/supply.js";
import { partBeforeChange } from "../../trip/request/changes.js";
import type { Trip } from "../../trip/context.js";
import type { ResultEvent } from "../../trip/events.js";
import { propertiesNamed, propertiesNear } from "../../trip/offers/hotel-names.js";
import type { Listing } from "../../trip/offers/listing.js";
import { shortlist } from "../../trip/offers/shortlist.js";
import { positionOf, FLIGHT } from "../../trip/part-id.js";
import { type Work } from "../../trip/effects.js";
import type { Engine } from "../engine.js";
import { languageFor } from "../../delivery/accounts.js";
import { unanswered } from "../../policy/policy.js";
import { answersIn } from "../../store/trips/trip-policy.js";
import { isFromOtherMode } from "../buying/trial.js";
import { exchangeOffers } from "./exchange.js";
import { countsIn, offersBefore, judged } from "./judging.js";
import {
  guarded,
  NO_ANSWER,
  searchAt,
  supplierNamed,
  suppliersOf,
  unsoldKind,
} from "../buying/suppliers.js";

const EMPTY_LISTING_LIFE_MS = 10 * MINUTE_MS;

type Stock = { offers: Offer[]; properties: Property[] };

export async function search(
  engine: Engine,
  trip: Trip,
  { search: number, partId, query }: Extract<Work, { type: "search" }>,
): Promise<ResultEvent> {
  const { kind } = query;
  if (isFromOtherMode(engine, trip))
    return { type: "searchFailed", search: number, why: "other_mode", retryAfterMs: null };
  // A ticket that is booked already is changed by whoever sold it, or by the travel desk.
  if (kind === unsoldKind(engine) && !(kind === "flight" && partBeforeChange(trip, partId)))
    return { type: "notSold", search: number, kind };
  const policy = await engine.policies.current();
  if (unanswered(policy, await answersIn(engine, trip.draft, policy)).length > 0)
    return { type: "needsAnswers", search: number };

  const reads = await stocksFor(engine, trip, query);
  if (reads === null) return { type: "needsDesk", search: number };
  const stocks = [...reads.values()].flatMap((read) =>
    read.kind === "answered" ? [read.value] : [],
  );
  const failures = [...reads.values()].flatMap((read) => (read.kind === "failed" ? [read] : []));
  if (stocks.length === 0 && failures.length > 0) {
    const why = failures.every((failure) => failure.why) ? failures[0]?.why : undefined;
    return {
      type: "searchFailed",
      search: number,
      why,
      retryAfterMs: Math.min(...failures.map((failure) => failure.retryAfterMs ?? 0)),
    };
  }

  const offers = merged(stocks.flatMap((stock) => stock.offers));
  const listing: Listing = {
    ...(await judged(engine, trip, {
      policy,
      partId,
      offers,
      market: offers,
      chosen: await offersBefore(engine, trip, partId),
    })),
    ...(kind === "hotel" &&
      (await hotelsAskedFor(
        engine,
        trip.draft.hotels[positionOf(partId)],
        stocks.flatMap((stock) => stock.properties),
      ))),
    silent: [...reads].flatMap(([name, read]) => (read.kind === "failed" ? [name] : [])),
  };
  await engine.listings.put(
    trip.id,
    { ...listing, summary: await summaryOf(engine, trip, listing) },
    engine.nowMs(),
  );
  const expiries = offers.map((offer) => offer.expiresAtMs);
  const expiresAtMs =
    expiries.length > 0 ? Math.min(...expiries) : engine.nowMs() + EMPTY_LISTING_LIFE_MS;
  return {
    type: "listed",
    search: number,
    listingId: listing.id,
    expiresAtMs,
    counts: countsIn(listing),
  };
}

/** By supplier. Null when only the travel desk can find this. */
async function stocksFor(
  engine: Engine,
  trip: Trip,
  query: Query,
): Promise<Map<string, Read<Stock>> | null> {
  const ticket = query.kind === "flight" ? partBeforeChange(trip, FLIGHT) : undefined;
  if (ticket) {
    const read = await exchangeOffers(engine, trip);
    if (read.kind === "failed") return new Map([[ticket.supplier, read]]);
    return read.value?.length
      ? new Map([
          [ticket.supplier, { kind: "answered", value: { offers: read.value, properties: [] } }],
        ])
      : null;
  }
  const names = suppliersOf(engine, query.kind).map(({ name }) => name);
  if (names.length === 0 && engine.agency.includes(query.kind)) return null;
  return new Map(
    await Promise.all(
      names.map(async (name) => [name, await stockAt(engine, trip, name, query)] as const),
    ),
  );
}

/** The same fare from several suppliers is shown once, at the lowest price. */
function merged(offers: Offer[]): Offer[] {
  const best = new Map<string, Offer>();
  for (const offer of offers) {
    const key = `${termsOf(offer)} ${offer.total.currency}`;
    const rival = best.get(key);
    if (!rival || !isWithin(rival.total, offer.total)) best.set(key, offer);
  }
  return [...best.values()];
}

/** A room counts only if the supplier's own catalogue has its hotel. */
async function stockAt(
  engine: Engine,
  trip: Trip,
  name: string,
  query: Query,
): Promise<Read<Stock>> {
  const { id: tripId, requesterId: personId } = trip;
  const asking = { tripId, personId };
  const catalogue = (): Promise<Read<Property[]>> | undefined =>
    query.kind === "hotel"
      ? supplierNamed(engine.suppliers.hotels, name)?.properties(query.place, asking)
      : Promise.resolve({ kind: "answered", value: [] });
  const [found, known] = await Promise.all([
    searchAt(engine, trip, asking, name, query),
    guarded(engine, tripId, catalogue, NO_ANSWER),
  ]);
  if (found.kind === "failed") return found;
  if (known.kind === "failed") return known;
  const ids = new Set(known.value.map((property) => property.id));
  const offers = found.value.filter(
    (offer) =>
      offerSchema.safeParse(offer).success &&
      (offer.kind === "flight" || ids.has(offer.property.id)),
  );
  const skipped = found.value.length - offers.length;
  if (skipped > 0)
    engine.log.warn(
      { tripId, supplier: name, skipped },
      "Left out malformed offers or unknown hotels",
    );
  return { kind: "answered", value: { offers, properties: known.value } };
}

async function hotelsAskedFor(
  engine: Engine,
  { name, near }: { name?: string; near?: string } = {},
  properties: Property[],
): Promise<Pick<Listing, "named" | "nearby">> {
  const words = await engine.vault.open([name, near].flatMap((digest) => digest ?? []));
  const said = (digest: string): string => z.string().catch("").parse(words.get(digest));
  return {
    named: name ? propertiesNamed(said(name), properties) : null,
    nearby: near ? propertiesNear(said(near), properties) : null,
  };
}

async function summaryOf(
  engine: Engine,
  trip: Trip,
  listing: Listing,
): Promise<Listing["summary"]> {
  const { shown } = shortlist(listing, trip, { exceptions: false, page: 0 });
  // A change is shown by its net cost, which is not among the fields that a model is given.
  if (shown.length < 2 || trip.bookingBeforeChange) return null;
  const language = await languageFor(engine, trip.requesterId);
  const scope = { tripId: trip.id, personId: trip.travellerId };
  const text = await engine.reader.summarise(
    shown.map(({ offer }) => offer),
    language,
    scope,
  );
  return text === null ? null : { text, language, indexes: shown.map(({ index }) => index) };
}
