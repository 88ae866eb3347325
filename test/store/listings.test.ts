import { afterAll, beforeAll, expect, test } from "vitest";
import { digestOf } from "../../src/audit/digest.js";
import { save } from "../../src/store/db/atomic-write.js";
import type { Database } from "../../src/store/db/database.js";
import { openListings, prepareListing } from "../../src/store/trips/listings.js";
import type { Listing } from "../../src/trip/offers/listing.js";
import { openTestDatabase } from "../support/database.js";

let database: Database;
beforeAll(async () => void (database = await openTestDatabase()));
afterAll(() => database.close());

const listing = (id: string, silent: string[] = []): Listing => ({
  version: 1,
  id,
  kind: "flight",
  partId: "F1",
  entries: [],
  situation: "facts",
  silent,
  named: null,
  nearby: null,
  summary: null,
});

test("another replica reads the same listing and digest, less what PostgreSQL cannot hold", async () => {
  const prepared = prepareListing("WL-1", listing("new", ["a\0b\ud800", "\\u0000 São"]), 0);
  await save(database.prisma, { writes: [prepared.write] });

  const other = openListings(database.prisma);

  expect(prepared.listing).toEqual(listing("new", ["ab\ufffd", "\\u0000 São"]));
  expect(await other.get("new")).toEqual(prepared.listing);
  expect((await other.binding("new")).digest).toBe(prepared.digest);
});

test("a listing that was stored uncompressed keeps its digest", async () => {
  const body = { ...listing("old"), unknownToday: true };
  await database.prisma.listing.create({
    data: { id: "old", tripId: "WL-1", body, createdAt: new Date(0) },
  });

  expect((await openListings(database.prisma).binding("old")).digest).toBe(digestOf(body));
});
