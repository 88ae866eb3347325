// Whatever a traveller has not confirmed is judged by the policy in force when they next act on it.
import type { StoredTrip } from "../../store/trips/trips.js";
import type { Trip } from "../../trip/context.js";
import type { EntryRef } from "../../trip/offers/listing.js";
import type { Part } from "../../trip/part.js";
import { asksTheSame } from "../../trip/offers/rejudging.js";
import { apply } from "../apply.js";
import type { Engine } from "../engine.js";
import { offersBefore, judged, judgedPart, verdictsOn } from "./judging.js";

/** The same object when there was nothing to judge again. */
export async function underCurrentPolicy(engine: Engine, stored: StoredTrip): Promise<StoredTrip> {
  const { trip } = stored.snapshot;
  const chosen = trip.parts.filter(({ order }) => order === null);
  const searches = Object.values(trip.searchResults).flatMap((found) => found?.listingId ?? []);
  if (chosen.length + searches.length === 0) return stored;
  const policy = await engine.policies.current();

  const listings: Record<string, string> = {};
  for (const id of searches) {
    const old = await engine.listings.get(id);
    if (old.entries.every(({ verdict }) => verdict.policyVersion === policy.version)) continue;
    const { partId, named, nearby, silent } = old;
    const offers = old.entries.map(({ offer }) => offer);
    const beside = await offersBefore(engine, trip, partId);
    const fresh = await judged(engine, trip, {
      policy,
      partId,
      offers,
      market: offers,
      chosen: beside,
    });
    await engine.listings.put(trip.id, { ...fresh, named, nearby, silent }, engine.nowMs());
    listings[id] = fresh.id;
  }
  const parts: Part[] = [];
  for (const part of chosen.filter(({ verdict }) => verdict.policyVersion !== policy.version)) {
    const { offer } = await engine.listings.entry(part.entry);
    parts.push(await judgedPart(engine, trip, part, { policy, offer }));
  }
  if (parts.length + Object.keys(listings).length === 0) return stored;

  const { round } = trip;
  const event = { type: "rejudged", round, version: policy.version, listings, parts } as const;
  return (await apply(engine, stored, event)).stored;
}

/**
 * The options of which today's policy asks the same as the policy that listed them. Taking an
 * approver's suggestion is a yes to its terms, so those must not have changed. Nothing is stored.
 */
export async function stillAsOffered<Option extends { entry: EntryRef }>(
  engine: Engine,
  trip: Trip,
  options: Option[],
): Promise<Option[]> {
  const policy = await engine.policies.current();
  const unchanged = new Set<Option>();
  for (const id of new Set(options.map(({ entry }) => entry.listingId))) {
    const { partId, entries } = await engine.listings.get(id);
    const market = entries.map(({ offer }) => offer);
    const chosen = await offersBefore(engine, trip, partId);
    const today = entries.every(({ verdict }) => verdict.policyVersion === policy.version)
      ? entries
      : (await verdictsOn(engine, trip, { policy, partId, offers: market, market, chosen }))
          .entries;
    for (const option of options.filter(({ entry }) => entry.listingId === id)) {
      const [before, now] = [entries[option.entry.index], today[option.entry.index]];
      if (before && now && asksTheSame(now.verdict, before.verdict)) unchanged.add(option);
    }
  }
  return options.filter((option) => unchanged.has(option));
}
