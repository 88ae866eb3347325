import { describe, expect, test, vi } from "vitest";
import { readSpendSettings } from "../../../src/app/settings/spending.js";
import { purgeSearches } from "../../../src/store/spending/search-ledger.js";
import { searchKey } from "../../../src/suppliers/metered/marks.js";
import { metered } from "../../../src/suppliers/metered/metered.js";
import { CLAIM_MS } from "../../../src/suppliers/metered/sharing.js";
import { clearFaults } from "../../../src/suppliers/sandbox/faults.js";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../../src/travel/dates.js";
import { times } from "../../../src/travel/money.js";
import { DATABASE_KINDS } from "../../support/database.js";
import { FIRST_OF_MARCH_MS, flightQuery, sandboxOn, TWO_NIGHTS } from "../sandbox/setup.js";
import { answerOf, firstAttempt, SAMPLE_PASSENGER } from "../shopping.js";
import { acmeOn, by, onDay, portsOn, useReplicas } from "./setup.js";

const EXPIRED = { kind: "answered", value: { kind: "expired" } } as const;
const FAILED = { kind: "failed", retryAfterMs: null } as const;

describe.each(DATABASE_KINDS)("on the %s database", (kind) => {
  const replicas = useReplicas(kind);

  /** Ana has searched, and holds the one offer. */
  async function searched(oneOrderASearch = false) {
    const scene = acmeOn(await replicas(), {}, oneOrderASearch);
    const [offer] = answerOf(await scene.here.search(onDay(0), by("ana")));
    return { ...scene, offer: offer! };
  }

  test("the same search is shared between replicas until its offers are about to run out", async () => {
    const { acme, there, offer, skip, recorded } = await searched();

    skip(17 * MINUTE_MS);
    expect(answerOf(await there.search(onDay(0), by("bob")))).toEqual([offer]);
    expect(acme.search).toHaveBeenCalledTimes(1);
    skip(MINUTE_MS);
    expect(answerOf(await there.search(onDay(0), by("bob")))).not.toEqual([offer]);

    expect(await recorded("ana")).toEqual(["called 10000"]);
    expect(await recorded("bob")).toEqual(["shared 0", "called 10000"]);
  });

  test("the order of airports makes no other search, and a date, a cabin or `fresh` does", async () => {
    const { acme, here } = acmeOn(await replicas());
    const chicago = flightQuery("ORD,MDW SFO 2027-03-10");

    await here.search(chicago);
    await here.search(flightQuery("MDW,ORD SFO 2027-03-10"));
    expect(acme.search).toHaveBeenCalledTimes(1);

    await here.search(flightQuery("ORD,MDW SFO 2027-03-11"));
    await here.search({ ...chicago, cabin: "business" });
    await here.search(chicago, { tripId: "ana", fresh: true });
    expect(acme.search).toHaveBeenCalledTimes(4);
  });

  test("twenty searches at the same moment on two replicas make one call", async () => {
    const { acme, here, there } = acmeOn(await replicas());

    const reads = await Promise.all(
      Array.from({ length: 20 }, (_, nth) =>
        (nth % 2 ? here : there).search(onDay(0), by(`trip ${nth}`)),
      ),
    );

    expect(new Set(reads.map((read) => answerOf(read)[0]!.token)).size).toBe(1);
    expect(acme.search).toHaveBeenCalledTimes(1);
  });

  test("a dead replica's claim is waited for, and then lapses", async () => {
    const { acme, here, ports, nowMs, skip } = acmeOn(await replicas());
    const key = searchKey({ supplier: "acme", real: true }, onDay(0));
    await ports.searches.claim(
      { id: "dead", key, supplier: "acme", untilMs: nowMs() + CLAIM_MS },
      nowMs(),
    );
    const claims = vi.spyOn(ports.searches, "claim");

    const read = here.search(onDay(0));
    await vi.waitFor(() => expect(claims.mock.calls.length).toBeGreaterThan(1), 30_000);
    expect(acme.search).not.toHaveBeenCalled();
    skip(CLAIM_MS);

    expect(answerOf(await read)).toHaveLength(1);
  });

  test("a living replica keeps its claim through a long call", async () => {
    const { acme, here, there, ports, skip, stallSearch } = acmeOn(await replicas());
    const [stall, renewals] = [stallSearch(), vi.spyOn(ports.searches, "renew")];
    const first = here.search(onDay(0));
    await stall.arrived;

    skip(CLAIM_MS);
    renewals.mockClear();
    await vi.waitFor(() => expect(renewals).toHaveResolved(), 30_000);
    const second = there.search(onDay(0));
    stall.letGo();

    expect(await second).toEqual(await first);
    expect(acme.search).toHaveBeenCalledTimes(1);
  });

  test("a failure or a throw is not kept", async () => {
    const { acme, here } = acmeOn(await replicas());
    acme.search
      .mockResolvedValueOnce({ ...FAILED, why: "account" })
      .mockRejectedValueOnce(new Error("Oops"));

    expect(await here.search(onDay(0))).toEqual({ ...FAILED, why: "account" });
    expect(await here.search(onDay(0))).toEqual(FAILED);
    expect(answerOf(await here.search(onDay(0)))).toHaveLength(1);
  });

  test("one malformed offer is skipped and counted", async () => {
    const { acme, here, offer, ports } = await searched();
    acme.search.mockResolvedValueOnce({
      kind: "answered",
      value: [{ ...offer, slices: [] as never }, offer],
    });

    expect(answerOf(await here.search(onDay(1)))).toEqual([offer]);
    expect(ports.log.lines).toMatchObject([{ level: "warn", skipped: 1 }]);
  });

  test("pricing and booking at the listed fare leave the search shared", async () => {
    const { here, there, offer } = await searched();

    await here.price(offer, by("ana"));
    await here.book(offer, SAMPLE_PASSENGER, firstAttempt());

    expect(answerOf(await there.search(onDay(0), by("bob")))).toEqual([offer]);
  });

  type Scene = Awaited<ReturnType<typeof searched>>;
  const refusedAt =
    (call: "hold" | "book", why: "unconfirmed" | "price_changed") =>
    ({ acme, here, offer }: Scene) => {
      acme[call].mockResolvedValueOnce({ kind: "refused", why });
      return here[call](offer, SAMPLE_PASSENGER, firstAttempt());
    };
  const pricedAs =
    (news: "sold_out" | "expired") =>
    ({ acme, here, offer }: Scene) => {
      acme.price.mockResolvedValueOnce({ kind: "answered", value: { kind: news } });
      return here.price(offer);
    };
  const BAD_NEWS: Record<string, (scene: Scene) => Promise<unknown>> = {
    "a rise": ({ acme, here, offer }) => {
      const dearer = { ...offer, total: times(offer.total, 1.2) };
      acme.price.mockResolvedValueOnce({
        kind: "answered",
        value: { kind: "available", offer: dearer },
      });
      return here.price(offer);
    },
    "a higher price that held, from another search": ({ here, offer }) =>
      here.price({ ...offer, total: times(offer.total, 1.2) }),
    "a sell-out": pricedAs("sold_out"),
    "an early expiry": pricedAs("expired"),
    "a UC": refusedAt("hold", "unconfirmed"),
    "a rise at the order": refusedAt("book", "price_changed"),
    "a UC at the payment": ({ acme, here, offer }) => {
      acme.pay.mockResolvedValueOnce({ kind: "refused", why: "unconfirmed" });
      return here.pay("order", offer.total, firstAttempt());
    },
  };

  test.each(Object.keys(BAD_NEWS))("after %s, nobody is given the old fare", async (news) => {
    const scene = await searched();

    await BAD_NEWS[news]!(scene);

    expect(answerOf(await scene.there.search(onDay(0), by("bob")))).not.toContainEqual(scene.offer);
  });

  test("a sell-out spares searches without that fare, but not one in flight", async () => {
    const scene = await searched();
    const { here, there, stallSearch } = scene;
    const other = await here.search(onDay(1));
    const [stall, wider] = [stallSearch(), flightQuery("ORD,MDW SFO 2027-03-10")];
    const inFlight = there.search(wider);
    await stall.arrived;

    await pricedAs("sold_out")(scene);
    stall.letGo();
    const stale = await inFlight;

    expect(await here.search(wider)).not.toEqual(stale);
    expect(await here.search(onDay(1))).toEqual(other);
  });

  test("with one order a search, one of two trips that price at once takes it", async () => {
    const { acme, here, there, offer } = await searched(true);
    expect(answerOf(await there.search(onDay(0), by("bob")))).toEqual([offer]);

    const quotes = await Promise.all([here.price(offer, by("ana")), there.price(offer, by("bob"))]);

    expect(quotes.map((quote) => answerOf(quote).kind).toSorted()).toEqual([
      "available",
      "expired",
    ]);
    expect(acme.price).toHaveBeenCalledTimes(1);
  });

  test.each([true, false])(
    "the second trip then gets a search that it can order from (fresh: %s)",
    async (fresh) => {
      const { here, there, offer } = await searched(true);
      await here.price(offer, by("ana"));
      expect(await there.price(offer, by("bob"))).toEqual(EXPIRED);

      const [own] = answerOf(await there.search(onDay(0), { tripId: "bob", fresh }));

      expect(own!.token).not.toBe(offer.token);
      expect(answerOf(await there.price(own!, by("bob"))).kind).toBe("available");
      expect(await there.price(offer, by("bob"))).toEqual(EXPIRED);
    },
  );

  test("the trip that took a search may price again, until it has ordered from it", async () => {
    const { here, offer } = await searched(true);
    await here.price(offer, by("ana"));
    const quote = answerOf(await here.price(offer, by("ana")));
    if (quote.kind !== "available") throw new Error("Ana lost her own search.");

    await here.hold(quote.offer, SAMPLE_PASSENGER, firstAttempt());

    expect(await here.price(offer, by("ana"))).toEqual(EXPIRED);
  });

  test("old searches are purged, and their records a year later", async () => {
    const { here, prisma, skip, nowMs, recorded } = await searched();

    skip(2 * HOUR_MS);
    await here.search(onDay(1));
    expect(await prisma.sharedSearch.count()).toBe(1);
    expect(await recorded("ana")).toHaveLength(1);
    skip(400 * DAY_MS);
    await purgeSearches(prisma, nowMs());
    expect(await prisma.sharedSearch.count()).toBe(0);
    expect(await recorded("ana")).toEqual([]);
  });

  async function sandboxHotels() {
    const [database] = await replicas();
    const sandbox = sandboxOn(database);
    const calls = {
      search: vi.spyOn(sandbox.hotels, "search"),
      properties: vi.spyOn(sandbox.hotels, "properties"),
    };
    const suppliers = { flights: [], hotels: [sandbox.hotels] };
    const ports = portsOn(database, () => FIRST_OF_MARCH_MS);
    return {
      ...sandbox,
      calls,
      hotels: metered(suppliers, readSpendSettings({}, suppliers), ports).hotels[0]!,
    };
  }

  test("rooms and the hotel catalogue are shared too", async () => {
    const { hotels, calls } = await sandboxHotels();
    const shop = () => Promise.all([hotels.search(TWO_NIGHTS), hotels.properties("SFO")]);

    const [rooms, catalogue] = await shop();

    expect(await shop()).toEqual([rooms, catalogue]);
    expect(answerOf(catalogue).length).toBeGreaterThan(10);
    expect([calls.search.mock.calls.length, calls.properties.mock.calls.length]).toEqual([1, 1]);
  });

  test("arming or clearing a sandbox fault shows in the very next search", async () => {
    const { hotels, fail, ledger } = await sandboxHotels();
    const refunds = async () =>
      new Set(answerOf(await hotels.search(TWO_NIGHTS)).map(({ refund }) => refund.kind));
    expect(await refunds()).toContain("free");

    await fail("prepaid-rooms-only");
    expect(await refunds()).toEqual(new Set(["none"]));
    await clearFaults(ledger, {});
    expect(await refunds()).toContain("free");
  });

  test("the search budget holds when two replicas spend it at once", async () => {
    const { acme, here, there } = acmeOn(await replicas(), { WAYLEAVE_SEARCH_BUDGET_HOUR: "0.05" });

    const reads = await Promise.all(
      Array.from({ length: 14 }, (_, day) => (day % 2 ? here : there).search(onDay(day))),
    );

    expect(acme.search).toHaveBeenCalledTimes(5);
    expect(reads.filter((read) => read.kind === "failed" && read.why === "over_cap")).toHaveLength(
      9,
    );
  });

  test("one person spends only their share, on either replica, and has more an hour later", async () => {
    const { here, there, skip } = acmeOn(await replicas(), { WAYLEAVE_SEARCH_BUDGET_HOUR: "0.10" });
    const search = async (personId: string, day: number) => {
      const asking = { tripId: `${personId} ${day}`, personId };
      const read = await (day % 2 ? here : there).search(onDay(day), asking);
      return read.kind === "failed" ? read.why : "found";
    };

    const answers = [await search("ana", 0), await search("ana", 1), await search("ana", 2)];
    expect(answers).toEqual(["found", "found", "person_limit"]);
    expect(await search("bo", 2)).toBe("found");
    skip(HOUR_MS);
    expect(await search("ana", 3)).toBe("found");
  });

  test("someone whose share is spent does not stop a colleague who asks the same at once", async () => {
    const { here } = acmeOn(await replicas(), { WAYLEAVE_SEARCH_BUDGET_PERSON_DAY: "0.01" });
    const search = (personId: string, day: number) =>
      here.search(onDay(day), { tripId: personId, personId });
    await search("ana", 0);

    const [, colleague] = await Promise.all([search("ana", 1), search("bo", 1)]);

    expect(colleague.kind).toBe("answered");
  });

  test("one trip cannot spend everyone's budget, and may search again a day later", async () => {
    const { here, skip, recorded } = acmeOn(await replicas(), {});
    const afresh = (tripId: string) => here.search(onDay(0), { ...by(tripId), fresh: true });

    for (let searches = 0; searches < 41; searches++) {
      skip(60_000);
      await afresh("ana");
    }

    expect((await recorded("ana")).slice(39)).toEqual(["called 10000", "trip_limit 0"]);
    expect(await afresh("max")).toMatchObject({ kind: "answered" });
    skip(DAY_MS);
    expect(await afresh("ana")).toMatchObject({ kind: "answered" });
  });

  test("a spent budget still shares, and frees after its hour or its day", async () => {
    const { here, skip, recorded } = acmeOn(await replicas(), {
      WAYLEAVE_ACME_SEARCH_COST: "0.005",
      WAYLEAVE_ACME_CALLS_AT_ONCE: "1",
      WAYLEAVE_SEARCH_BUDGET_HOUR: "0.005",
      WAYLEAVE_SEARCH_BUDGET_DAY: "0.01",
    });

    for (const [day, waitMs] of [
      [0, 0],
      [0, 0],
      [1, HOUR_MS - 1],
      [1, 1],
      [2, HOUR_MS],
      [2, DAY_MS],
    ] as const) {
      skip(waitMs);
      await here.search(onDay(day), by("ana"));
    }

    expect(await recorded("ana")).toEqual([
      "called 5000",
      "shared 0",
      "over_cap 0",
      "called 5000",
      "over_cap 0",
      "called 5000",
    ]);
  });
});
