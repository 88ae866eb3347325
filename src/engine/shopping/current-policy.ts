// Whatever a traveller has not confirmed is judged by the policy in force when they next act on it.
import type { Policy } from "../../policy/policy.js";
import type { StoredTrip } from "../../store/trips/trips.js";
import type { Trip } from "../../trip/context.js";
import type { Part } from "../../trip/part.js";
import { asksTheSame } from "../../trip/offers/rejudging.js";
import { apply } from "../apply.js";
import type { Engine } from "../engine.js";
import { flightBeside, judged, judgedPart } from "./judging.js";

/** The same object when there was nothing to judge again. */
export async function underCurrentPolicy(engine: Engine, stored: StoredTrip): Promise<StoredTrip> {
  const { trip } = stored.snapshot;
  const chosen = trip.parts.filter(({ order }) => order === null);
  const searches = Object.values(trip.found).flatMap((found) => found?.listingId ?? []);
  if (chosen.length + searches.length === 0) return stored;
  const policy = await engine.policies.current();

  const listings: Record<string, string> = {};
  for (const id of searches) {
    const old = await engine.listings.get(id);
    if (old.entries.every(({ verdict }) => verdict.policyVersion === policy.version)) continue;
    const { kind, named, nearby, silent } = old;
    const offers = old.entries.map(({ offer }) => offer);
    const beside = await flightBeside(engine, trip, kind);
    const fresh = await judged(engine, trip, {
      policy,
      kind,
      offers,
      market: offers,
      chosen: beside,
    });
    await engine.listings.put(trip.id, { ...fresh, named, nearby, silent }, engine.nowMs());
    listings[id] = fresh.id;
  }
  const parts: Part[] = [];
  for (const part of chosen.filter(({ verdict }) => verdict.policyVersion !== policy.version))
    parts.push(await judgedBy(engine, trip, part, policy));
  if (parts.length + Object.keys(listings).length === 0) return stored;

  const { round } = trip;
  const event = { type: "rejudged", round, version: policy.version, listings, parts } as const;
  return (await apply(engine, stored, event)).stored;
}

async function judgedBy(engine: Engine, trip: Trip, part: Part, policy: Policy): Promise<Part> {
  const { offer } = await engine.listings.entry(part.entry);
  return judgedPart(engine, trip, part, { policy, offer });
}

/** Taking an approver's offer is a yes to terms that the traveller has not confirmed before. */
export async function isStillAsOffered(engine: Engine, trip: Trip, part: Part): Promise<boolean> {
  const policy = await engine.policies.current();
  if (part.verdict.policyVersion === policy.version) return true;
  const { verdict } = await judgedBy(engine, trip, part, policy);
  return asksTheSame(verdict, part.verdict);
}
