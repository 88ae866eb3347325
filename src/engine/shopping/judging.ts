// Judges offers for one trip: the policy, the traveller's facts, and what is booked already.
import { judgeOffers, type Situation } from "../../policy/evaluate/judge.js";
import type { Policy } from "../../policy/policy.js";
import { allowancesIn } from "../../policy/evaluate/provisions.js";
import { answersIn } from "../../store/trips/trip-policy.js";
import type { Offer, PartKind } from "../../travel/offers.js";
import { keptPart } from "../../trip/request/changes.js";
import type { Trip } from "../../trip/context.js";
import type { Counts } from "../../trip/events.js";
import type { Entry, Listing } from "../../trip/offers/listing.js";
import { partOf, type Part } from "../../trip/part.js";
import { withProvision } from "../../trip/approval/provisions.js";
import type { Engine } from "../engine.js";
import { situationOf } from "./policy-facts.js";
import { booksForReal } from "../../suppliers/ports.js";
import { capabilitiesFor } from "../buying/suppliers.js";

export type Case = {
  policy: Policy;
  kind: PartKind;
  offers: Offer[];
  /** The whole search that they came from. */
  market: Offer[];
  /** The flight, when a room is being judged. */
  chosen: Offer[];
  asOfMs?: number;
};

/** The verdict on each offer, and the facts that it rests on. Nothing is stored. */
export async function verdictsOn(
  engine: Engine,
  trip: Trip,
  { policy, kind, offers, market, chosen, asOfMs }: Case,
): Promise<{ entries: Entry[]; situation: Situation }> {
  const traveller = await engine.people.get(trip.travellerId);
  const emergency = trip.kept !== null && trip.disruption !== null;
  const facts = await situationOf(
    engine,
    traveller,
    await answersIn(engine, trip.draft, policy),
    trip.id,
  );
  const situation = { ...facts, nowMs: asOfMs ?? facts.nowMs, chosen, market, emergency };
  const verdicts = judgeOffers(policy, offers, situation);
  const part = keptPart(trip, kind);
  const baseline = {
    part,
    offer: part && (await engine.listings.entry(part.entry)).offer,
    emergency,
  };
  const entries = offers.flatMap((offer, index): Entry[] => {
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
    kind: what.kind,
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
    kind: old.kind,
    offers: [offer],
    market: (await engine.listings.get(old.foundIn)).entries.map((entry) => entry.offer),
    chosen: await flightBeside(engine, trip, old.kind),
    asOfMs,
  });
  await engine.listings.put(trip.id, listing, engine.nowMs());
  const [entry] = listing.entries;
  if (!entry) throw new Error("A chosen offer could not be judged.");
  // Pricing finds out whether its supplier has since been taken out of the settings.
  const can = { hold: false, void: false, ...capabilitiesFor(engine, old), real: old.real };
  return partOf(entry, { listingId: listing.id, index: 0 }, can, engine.nowMs());
}

export async function flightBeside(engine: Engine, trip: Trip, kind: PartKind): Promise<Offer[]> {
  const flight = kind === "hotel" ? trip.parts.find((part) => part.kind === "flight") : undefined;
  return flight ? [(await engine.listings.entry(flight.entry)).offer] : [];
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
