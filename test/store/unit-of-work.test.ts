import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { save } from "../../src/store/db/atomic-write.js";
import { openCipher } from "../../src/store/db/cipher.js";
import { saveAccount, SEVERAL_TRIPS, updateAccount } from "../../src/store/people/accounts.js";
import { openPeople } from "../../src/store/people/lookups.js";
import { preferPlatform } from "../../src/store/people/preferences.js";
import { policyStore } from "../../src/store/policies.js";
import { openListings } from "../../src/store/trips/listings.js";
import { openVault } from "../../src/store/trips/sealed.js";
import { FRESH_FOR_MS } from "../../src/store/unit-of-work/read-cache.js";
import { beginUnit } from "../../src/store/unit-of-work/unit-of-work.js";
import { DATABASE_KINDS, openTestDatabase } from "../support/database.js";

describe.each(DATABASE_KINDS)("a unit of work on the %s database", (kind) => {
  let database, stores;
  let nowMs = 0;
  const begin = async () => (await beginUnit(stores, { accountId: "slack:ana" })).ports;

  beforeAll(async () => {
    database = await openTestDatabase(kind);
    const [db, cipher] = [database.prisma, openCipher("ab".repeat(32))];
    stores = {
      db,
      cipher,
      nowMs: () => nowMs,
      people: openPeople(db),
      policies: policyStore(database),
      listings: openListings(db),
      vault: openVault(db, cipher),
    };
    let managerId = null;
    for (const id of ["zoe", "lena", "left", "max", "ana"]) {
      const data = { id, email: `${id}@example.com`, name: id, managerId, active: id !== "left" };
      managerId = (await db.person.create({ data })).id;
      for (const platform of ["slack", "teams"]) {
        const identity = { platform, userId: id, standing: "member", address: { id } };
        await saveAccount(db, { ...identity, locale: null, timeZone: null }, id, 0);
      }
    }
    await preferPlatform(db, "max", "teams");
  });
  afterAll(() => database.close());

  test("answers as the database would, for people in its joined load and for others", async () => {
    const everything = async ({ people, policies }) => ({
      each: await Promise.all(
        ["ana", "max", "zoe"].map(async (id) => [
          await people.get(id),
          await people.getMany([id, "lena", id]),
          await people.managersOf(id, 2),
          await people.managersOf(id, 5),
          await people.account(`teams:${id}`),
          await people.accountsOf(id),
          await people.preferencesOf(id),
          await people.hasMissedMessages(id),
          await people.otherTripsOf(id, null),
        ]),
      ),
      policy: [(await policies.current()).version, await policies.rates()],
    });

    expect(await everything(await begin())).toEqual(await everything(stores));
  });

  test("reads people again after a slow step, or when told that they changed", async () => {
    const { people } = await begin();
    const rename = (name) => stores.db.person.update({ where: { id: "ana" }, data: { name } });
    await rename("Ana Silva");
    expect((await people.get("ana")).name).toBe("ana");

    nowMs += FRESH_FOR_MS;
    expect((await people.get("ana")).name).toBe("Ana Silva");

    await rename("Ana Costa");
    people.changed();
    expect((await people.get("ana")).name).toBe("Ana Costa");
  });

  test("does not take terms as last shown when their record comes after a later message's", async () => {
    const record = async (shownTripId, atMs, statusShownAt) => {
      const change = { id: "slack:ana", shownTripId, shownAt: new Date(atMs), statusShownAt };
      await save(stores.db, { writes: [updateAccount(change)] });
      return (await beginUnit(stores, { accountId: "slack:ana" })).loaded.sender;
    };
    await record("WL-COLLEAGUE", 2000, null);

    expect(await record("WL-OWN", 1000, new Date(1000))).toMatchObject({
      shownTripId: SEVERAL_TRIPS,
      statusShownAt: null,
    });
    expect(await record("WL-OWN", 3000, new Date(3000))).toMatchObject({
      shownTripId: "WL-OWN",
      statusShownAt: new Date(3000),
    });
  });

  test("can read its own encrypted text at once, which is stored only by its commit", async () => {
    const { vault, unit } = await begin();

    const digest = await vault.put("A customer", { personId: "ana", tripId: null });

    expect((await vault.open([digest])).get(digest)).toBe("A customer");
    expect((await stores.vault.open([digest])).size).toBe(0);
    await save(stores.db, { writes: unit.writes });
    expect((await stores.vault.open([digest])).get(digest)).toBe("A customer");
  });
});
