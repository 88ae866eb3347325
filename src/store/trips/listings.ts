import sql from "sql-template-tag";
import { digestOf } from "../../audit/digest.js";
import type { ListingEntry } from "../../audit/entries.js";
import {
  listingSchema,
  type EntryRef,
  type Entry,
  type Listing,
} from "../../trip/offers/listing.js";
import type { Transaction } from "../db/database.js";
import { asJson } from "../db/json.js";
import { execute, instant, jsonb } from "../db/sql.js";

export type Listings = {
  put(tripId: string, listing: Listing, nowMs: number): Promise<void>;
  get(id: string): Promise<Listing>;
  entry(ref: EntryRef): Promise<Entry>;
  /** What a trip's chain says of this listing, which binds it and its policy by digest. */
  binding(id: string): Promise<ListingEntry>;
};

type Known = { listing: Listing; digest: string };

const CACHED_LISTINGS = 200;

function known(body: unknown): Known {
  return { listing: listingSchema.parse(body), digest: digestOf(body) };
}

export function openListings(db: Transaction): Listings {
  // A listing never changes, and every redraw of a card reads it again.
  const cache = new Map<string, Known>();
  const policyDigests = new Map<string, string>();

  async function cached(id: string): Promise<Known> {
    const found =
      cache.get(id) ?? known((await db.listing.findUniqueOrThrow({ where: { id } })).body);
    return remember(id, found);
  }

  function remember(id: string, found: Known): Known {
    cache.delete(id);
    cache.set(id, found);
    const [oldest] = cache.keys();
    if (oldest && cache.size > CACHED_LISTINGS) cache.delete(oldest);
    return found;
  }

  async function policyDigest(version: string): Promise<string> {
    const digest =
      policyDigests.get(version) ??
      digestOf(
        await db.policyVersion.findUniqueOrThrow({ where: { version }, omit: { version: true } }),
      );
    policyDigests.set(version, digest);
    return digest;
  }

  const get = async (id: string): Promise<Listing> => (await cached(id)).listing;

  return {
    get,
    async binding(id) {
      const { listing, digest } = await cached(id);
      const version = listing.entries[0]?.verdict.policyVersion;
      const policy = version ? { version, digest: await policyDigest(version) } : null;
      return { kind: "listing", id, digest, situation: listing.situation, policy };
    },
    async put(tripId, listing, nowMs) {
      const body = asJson(listing);
      await execute(
        db,
        sql`INSERT INTO listing (id, trip_id, body, created_at)
            VALUES (${listing.id}, ${tripId}, ${jsonb(body)}, ${instant(nowMs)})`,
      );
      remember(listing.id, known(body));
    },
    async entry({ listingId, index }) {
      const entry = (await get(listingId)).entries[index];
      if (!entry) throw new Error(`Listing ${listingId} has no entry ${index}.`);
      return entry;
    },
  };
}
