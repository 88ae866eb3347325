// Judges offers for one trip: the policy, the traveller's facts, and what is booked already.
import { judgeOffers, type Situation } from "../../policy/evaluate/judge.js";
import type { Policy } from "../../policy/policy.js";
import { allowancesIn } from "../../policy/evaluate/provisions.js";
import { answersIn } from "../../store/trips/trip-policy.js";
import type { Offer } from "../../travel/offers.js";
import { partBeforeChange } from "../../trip/request/changes.js";
import { partsBefore, type Trip } from "../../trip/context.js";
import type { Counts } from "../../trip/events.js";
import type { JudgedOffer, Listing } from "../../trip/offers/listing.js";
import { type Part } from "../../trip/part.js";
import { withProvision } from "../../trip/approval/provisions.js";
import { partOf } from "../../trip/kinds/kinds.js";
import { kindOf, type PartId } from "../../trip/part-id.js";
import type { Engine } from "../engine.js";
import { situationOf } from "./policy-facts.js";
import { booksForReal } from "../../suppliers/ports.js";
import { capabilitiesFor } from "../buying/suppliers.js";

export type Case = {
  policy: Policy;
  partId: PartId;
  offers: Offer[];
  /** The whole search that they came from. */
  market: Offer[];
  /** The parts that were chosen ahead of this one. */
  chosen: Offer[];
  asOfMs?: number;
};

/** The verdict on each offer, and the facts that it rests on. Nothing is stored. */
export async function verdictsOn(
  engine: Engine,
  trip: Trip,
  { policy, partId, offers, market, chosen, asOfMs }: Case,
): Promise<{ entries: JudgedOffer[]; situation: Situation }> {
  const traveller = await engine.people.get(trip.travellerId);
  const emergency = trip.bookingBeforeChange !== null && trip.disruption !== null;
  const facts = await situationOf(
    engine,
    traveller,
    await answersIn(engine, trip.draft, policy),
    trip.id,
  );
  const situation = { ...facts, nowMs: asOfMs ?? facts.nowMs, chosen, market, emergency };
  const verdicts = judgeOffers(policy, offers, situation);
  const part = partBeforeChange(trip, partId);
  const baseline = {
    part,
    offer: part && (await engine.listings.entry(part.entry)).offer,
    emergency,
  };
  const entries = offers.flatMap((offer, index): JudgedOffer[] => {
    const verdict = verdicts[index];
    const allowances = allowancesIn(offer.total.currency, policy, situation);
    return verdict ? [withProvision({ offer, verdict }, baseline, allowances)] : [];
  });
  return { entries, situation };
}

/** A listing of these offers, not yet stored. */
export async function judged(engine: Engine, trip: Trip, what: Case): Promise<Listing> {
  const { entries, situation } = await verdictsOn(engine, trip, what);
  // The market is the search's own listing, so it is not stored twice.
  const sealed = await engine.vault.put(
    { ...situation, market: [] },
    { personId: trip.travellerId, tripId: trip.id },
  );
  return {
    version: 1,
    id: engine.newId(),
    kind: kindOf(what.partId),
    partId: what.partId,
    entries,
    real: booksForReal(engine),
    situation: sealed,
    silent: [],
    named: null,
    nearby: null,
    summary: null,
  };
}

/** The same choice, perhaps at a new price, in a listing of its own. */
export async function judgedPart(
  engine: Engine,
  trip: Trip,
  old: Part,
  { policy, offer, asOfMs }: Pick<Case, "policy" | "asOfMs"> & { offer: Offer },
): Promise<Part> {
  const listing = await judged(engine, trip, {
    policy,
    partId: old.id,
    offers: [offer],
    market: (await engine.listings.get(old.foundIn)).entries.map((entry) => entry.offer),
    chosen: await offersBefore(engine, trip, old.id),
    asOfMs,
  });
  await engine.listings.put(trip.id, listing, engine.nowMs());
  const [entry] = listing.entries;
  if (!entry) throw new Error("A chosen offer could not be judged.");
  // Pricing finds out whether its supplier has since been taken out of the settings.
  const can = { hold: false, void: false, ...capabilitiesFor(engine, old), real: old.real };
  return partOf(old.id, entry, { listingId: listing.id, index: 0 }, can, engine.nowMs());
}

export async function offersBefore(engine: Engine, trip: Trip, id: PartId): Promise<Offer[]> {
  const entries = partsBefore(trip, id).map(({ entry }) => engine.listings.entry(entry));
  return (await Promise.all(entries)).map(({ offer }) => offer);
}

export function countsIn({ entries }: Listing): Counts {
  const count = (standing: string): number =>
    entries.filter(({ verdict }) => verdict.standing === standing).length;
  return {
    inPolicy: count("in_policy"),
    approvable: count("approvable"),
    forbidden: count("forbidden"),
  };
}
