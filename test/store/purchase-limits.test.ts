import { describe, expect, test } from "vitest";
import { readSpendSettings } from "../../src/app/settings/spending.js";
import { policyStore } from "../../src/store/policies.js";
import {
  lastSwitch,
  openPurchaseLimits,
  switchBuying,
} from "../../src/store/spending/purchase-limits.js";
import { DAY_MS, HOUR_MS } from "../../src/travel/dates.js";
import { money } from "../../src/travel/money.js";
import { useReplicas } from "../suppliers/metered/setup.js";
import { DATABASE_KINDS } from "../support/database.js";
import { recordingLog } from "../support/recording-log.js";

const NOON_MS = Date.parse("2027-03-01T12:00Z");
const CAPS = {
  WAYLEAVE_CAP_PERSON_HOUR: "1000 USD, 5000 BRL",
  WAYLEAVE_CAP_PERSON_DAY: "1500 USD, 7500 BRL",
  WAYLEAVE_CAP_COMPANY_HOUR: "2000 USD, 10000 BRL",
  WAYLEAVE_CAP_COMPANY_DAY: "3000 USD, 15000 BRL",
};

/** "600 USD" for Ana, under a key of its own unless one is given. */
let purchases = 0;
function purchase(
  personId: string,
  price: string,
  { key = `key ${++purchases}`, afterMs = 0, real = true } = {},
) {
  const amounts = price.split(" + ").map((part) => money(part.slice(0, -4), part.slice(-3)));
  return { key, personId, tripId: `trip of ${personId}`, amounts, real, nowMs: NOON_MS + afterMs };
}

describe.each(DATABASE_KINDS)("on the %s database", (kind) => {
  const replicas = useReplicas(kind);

  async function open(env: Record<string, string> = CAPS, name = "duffel") {
    const databases = await replicas();
    const log = recordingLog();
    const { caps } = readSpendSettings(env, { flights: [{ name }], hotels: [] });
    const [here, there] = databases.map((database) => openPurchaseLimits(database, caps, { log }));
    const buy = (...what: Parameters<typeof purchase>) => here!.authorise(purchase(...what));
    return {
      here: here!,
      there: there!,
      buy,
      pause: (paused: boolean, by: string) => switchBuying(databases[1], { paused, by, atMs: 0 }),
      log,
      database: databases[0],
      prisma: databases[0].prisma,
    };
  }

  test("a person may spend up to their cap for any hour, and for any day", async () => {
    const { buy } = await open();

    expect(await buy("ana", "600 USD + 400 USD")).toBe("ok");
    expect(await buy("ana", "0.01 USD", { afterMs: HOUR_MS - 1 })).toBe("over_cap");
    expect(await buy("bob", "1000 USD")).toBe("ok");
    expect(await buy("ana", "500 USD", { afterMs: HOUR_MS })).toBe("ok");
    expect(await buy("ana", "0.01 USD", { afterMs: DAY_MS - 1 })).toBe("over_cap");
    expect(await buy("ana", "1000 USD", { afterMs: DAY_MS })).toBe("ok");
  });

  test("the company's caps count everybody", async () => {
    const { buy } = await open();
    await buy("ana", "1000 USD");
    await buy("bob", "1000 USD");

    expect(await buy("cat", "1 USD")).toBe("over_cap");
    expect(await buy("cat", "1000 USD", { afterMs: HOUR_MS })).toBe("ok");
    expect(await buy("dan", "1 USD", { afterMs: HOUR_MS })).toBe("over_cap");
  });

  test("a repeat replaces its amounts, a refused one leaves them, and a release frees them", async () => {
    const { here, buy } = await open();
    const key = "flight";

    expect([await buy("ana", "4500 BRL", { key }), await buy("ana", "900 USD", { key })]).toEqual([
      "ok",
      "ok",
    ]);
    expect(await buy("ana", "1001 USD", { key })).toBe("over_cap");
    expect([await buy("ana", "101 USD"), await buy("ana", "100 USD")]).toEqual(["over_cap", "ok"]);
    await here.release(key);
    expect(await buy("ana", "900 USD")).toBe("ok");
  });

  test("two currencies share one allowance, and a refund makes no room", async () => {
    const { buy } = await open();

    expect(await buy("ana", "500 USD + 2500 BRL")).toBe("ok");
    expect(await buy("ana", "-100 USD + 1 BRL")).toBe("over_cap");
    expect(await buy("ana", "0 JPY")).toBe("ok");
  });

  test("under the default caps, yen are allowed and counted", async () => {
    const { buy } = await open({});

    expect(await buy("ana", "1600000 JPY")).toBe("ok");
    expect([await buy("ana", "5000 USD"), await buy("ana", "2000 USD")]).toEqual([
      "over_cap",
      "ok",
    ]);
  });

  test("another currency counts for the most that it could be worth, until the ECB says", async () => {
    const { buy, database, prisma } = await open();
    expect(await buy("ana", "150000 JPY")).toBe("over_cap");

    await policyStore(database).saveRates({ date: "2027-03-01", perEuro: { USD: 1, JPY: 150 } });
    const answers = [await buy("ana", "150000 JPY"), await buy("ana", "1 JPY")];
    await prisma.exchangeRateDay.deleteMany();

    expect(answers).toEqual(["ok", "over_cap"]);
  });

  test("a currency with no rate at all is refused, and the log says which", async () => {
    const { buy, log } = await open({});

    expect(await buy("ana", "100 USD + 1 XAU")).toBe("over_cap");

    expect(log.lines).toMatchObject([{ level: "error", currencies: "XAU/USD" }]);
  });

  test("a trial's purchases meet the caps, and leave them whole for real ones", async () => {
    const { buy } = await open();

    expect(await buy("ana", "1000 USD", { real: false })).toBe("ok");
    expect(await buy("ana", "1 USD", { real: false })).toBe("over_cap");
    expect(await buy("ana", "1000 USD")).toBe("ok");
  });

  test("the sandbox alone has no caps, but can be paused from any replica", async () => {
    const { buy, prisma, pause } = await open({}, "sandbox");
    const isPaused = async () => (await lastSwitch(prisma))?.paused;
    expect(await buy("ana", "90000000 USD + 1 JPY")).toBe("ok");

    expect([await pause(true, "ada"), await pause(true, "max")]).toEqual([true, false]);
    expect([await isPaused(), await buy("ana", "0 USD")]).toEqual([true, "paused"]);
    await pause(false, "ada");
    expect([await isPaused(), await buy("ana", "1 USD")]).toEqual([false, "ok"]);
  });

  test.each([
    ["one person", () => "ana", 3],
    ["the company", (nth: number) => `person ${nth}`, 6],
  ])("the cap for %s holds when two replicas buy at once", async (_, who, allowed) => {
    const { here, there } = await open();

    const answers = await Promise.all(
      Array.from({ length: 16 }, (__, nth) =>
        (nth % 2 ? here : there).authorise(purchase(who(nth), "300 USD")),
      ),
    );

    expect(answers.filter((answer) => answer === "ok")).toHaveLength(allowed);
  });

  test("nothing is authorised once a pause has returned", async () => {
    const { buy, pause, prisma } = await open({}, "sandbox");
    const buying = Promise.all(Array.from({ length: 40 }, (_, nth) => buy(`p${nth}`, "1 USD")));

    await pause(true, "ada");
    const atPause = await prisma.authorisation.count();

    expect((await buying).filter((answer) => answer === "ok")).toHaveLength(atPause);
  });

  test("a cap of zero refuses the smallest purchase, in any currency", async () => {
    const { buy } = await open({ ...CAPS, WAYLEAVE_CAP_COMPANY_DAY: "0 USD" });

    expect([await buy("ana", "0.01 USD"), await buy("ana", "1 VND")]).toEqual([
      "over_cap",
      "over_cap",
    ]);
  });

  test("one key sent by two replicas at once counts once", async () => {
    const { here, there, buy } = await open();
    const same = purchase("ana", "600 USD");

    const answers = await Promise.all([here, there, here, there].map((it) => it.authorise(same)));

    expect(new Set(answers)).toEqual(new Set(["ok"]));
    expect([await buy("ana", "401 USD"), await buy("ana", "400 USD")]).toEqual(["over_cap", "ok"]);
  });

  test("who bought what is forgotten once no cap can need it", async () => {
    const { buy, prisma } = await open();
    await buy("ana", "1 USD");

    await buy("bob", "1 USD", { afterMs: 3 * DAY_MS });

    expect(await prisma.authorisation.findMany()).toMatchObject([{ personId: "bob" }]);
  });
});
