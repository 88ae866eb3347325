import { describe, expect, test } from "vitest";
import { readEcbRates } from "../../src/policy/evaluate/ecb-file.js";
import type { Policy } from "../../src/policy/policy.js";
import { starterPolicy } from "../../src/policy/starter.js";
import { readAmount } from "../../src/policy/schema/values.js";
import { policyWarnings } from "../../src/policy/compile/warnings.js";
import { approximateRatesAt } from "../../src/travel/approximate-rates.js";
import { amount, flight, judge, objections, policyOf, type SituationFacts } from "./trips.js";

const RULE = "rules: { fare: { max_fare: 500 } }";
const ecb = policyOf(`exchange_rates: { ecb: true }\n${RULE}`);
const exactOnly = policyOf(`exchange_rates: { ecb: true, approximate: false }\n${RULE}`);
const rates = (date: string) => ({ date, perEuro: { USD: 1.25, JPY: 160, BRL: 6 } });
const nowMs = Date.parse("2027-02-01T18:00Z");

test.each([
  [600, "USD", "600"],
  ["1,650", "USD", "1650"],
  ["1,650.50", "USD", "1650.50"],
  ["$ 126", "USD", "126"],
  ["R$ 1.650,50", "USD", "1650.50 BRL"],
  ["1 650,5 eur", "USD", "1650.50 EUR"],
  ["£200", "USD", "200 GBP"],
  ["1,200,000", "JPY", "1200000 JPY"],
  ["12.345", "KWD", "12.345 KWD"],
])("%j in a policy in %s is %s", (written, currency, expected) => {
  expect(readAmount(written, currency)).toEqual(amount(expected));
});

test.each([
  ["1.200", "USD"],
  ["12,345", "KWD"],
  ["99.5", "JPY"],
  ["1,20,0", "USD"],
  ["$100", "BRL"],
  ["100 XYZ", "USD"],
  ["20%", "USD"],
  ["-5", "USD"],
  ["9".repeat(18), "USD"],
])("%j in a policy in %s is refused", (written, currency) => {
  expect(() => readAmount(written, currency)).toThrow(/is not|is too large|names several/);
});

test("a price in yen is judged through the euro, and the verdict records both rates", () => {
  const verdict = judge(ecb, flight({ price: "64001 JPY" }), { rates: rates("2027-01-29") });

  expect(verdict.checks[0]).toMatchObject({
    outcome: "approval",
    actual: { amount: amount("500.01") },
  });
  expect(verdict.rates).toEqual([
    { from: "EUR", to: "JPY", rate: 160, date: "2027-01-29", source: "ecb" },
    { from: "EUR", to: "USD", rate: 1.25, date: "2027-01-29", source: "ecb" },
  ]);
});

test("a verdict that used no rate records none", () => {
  expect(judge(ecb, flight(), { rates: rates("2027-01-29") }).rates).toBeUndefined();
});

test("rates that set the lowest fare are recorded too", () => {
  const policy = policyOf(
    "exchange_rates: { ecb: true }\nrules: { fare: { max_over_lowest: 10% } }",
  );
  const market = [flight({ price: "200 EUR" }), flight()];

  const verdict = judge(policy, market[1], { market, rates: rates("2027-01-29") });

  expect(verdict.checks[0].reference).toEqual(amount("250"));
  expect(verdict.rates).toMatchObject([{ to: "USD" }]);
});

test("a missing or old rate cannot be verified", () => {
  const inReais = flight({ price: "1000 BRL" });

  expect(objections(ecb, inReais, { rates: rates("2027-01-25") })).toEqual([]);
  expect(objections(ecb, inReais, { rates: rates("2027-01-24") })).toEqual([
    "The rule “Fare” cannot be verified, because the exchange rate of 2027-01-24 is too old.",
  ]);
  expect(objections(policyOf(RULE), inReais, { rates: rates("2027-02-01") })).toEqual([
    "The rule “Fare” cannot be verified, because there is no BRL/USD exchange rate.",
  ]);
});

test("the policy's own rates come first, and the ECB's fill in", () => {
  const policy = policyOf(`${RULE}
exchange_rates:
  ecb: true
  own: { date: 2027-01-04, rates: [1 USD = 5 BRL, 1 KWD = 3.25 USD] }`);
  const priceOf = (price: string) =>
    judge(policy, flight({ price }), { rates: rates("2027-01-29") }).checks[0].actual.amount;

  expect(["1000 BRL", "100.125 KWD", "100 EUR"].map(priceOf)).toEqual(
    ["200", "325.41", "125"].map(amount),
  );
});

test("admins are warned before rates are too old", () => {
  const warnings = (date: string) => policyWarnings(ecb, rates(date), nowMs);

  expect(warnings("2027-01-27")).toEqual([]);
  expect(warnings("2027-01-26")).toEqual([expect.stringContaining("After 2027-02-02, prices")]);
  expect(warnings("2027-01-20")).toEqual([expect.stringContaining("Since 2027-01-27, prices")]);
  expect(policyWarnings(exactOnly, null, nowMs)).toEqual([
    expect.stringContaining("none are loaded"),
  ]);
  expect(policyWarnings(starterPolicy(), null, nowMs)).toEqual([]);
});

describe("with no exact rate", () => {
  const approximateRates = approximateRatesAt(nowMs);
  const said = (policy: Policy, price: string, facts: SituationFacts = {}) =>
    objections(policy, flight({ price }), { approximateRates, ...facts });
  const unsure = (code: string) => [
    `The rule “Fare” cannot be verified, because it takes an exact ${code} exchange rate to tell.`,
  ];

  test.each(["180.10 GBP", "28000 JPY", "900 AED", "800000 COP", "70.125 KWD", "350000 ARS"])(
    "%s is within the starter policy, on a server that has never reached the ECB",
    (price) => {
      const verdict = judge(starterPolicy(), flight({ price }), { approximateRates });

      expect(verdict.standing).toBe("in_policy");
      expect(verdict.rates).toMatchObject([{ to: price.slice(-3), source: "approximate" }]);
    },
  );

  test("a price near the limit cannot be verified, on either side of it", () => {
    expect(said(ecb, "300 GBP")).toEqual([]);
    expect(said(ecb, "370 GBP")).toEqual(unsure("GBP"));
    expect(said(ecb, "390 GBP")).toEqual(unsure("GBP"));
    expect(said(ecb, "760 GBP")).toEqual([
      "Costs 1,000.00 USD, at an approximate exchange rate. Your policy allows 500.00 USD, so this is 500.00 USD over.",
    ]);
  });

  test("a currency that is pegged to the dollar needs little margin", () => {
    expect(said(ecb, "1790 AED")).toEqual([]);
    expect(said(ecb, "1830 AED")).toEqual(unsure("AED"));
  });

  test("the margin widens as the built-in rates age", () => {
    const later = approximateRatesAt(Date.parse("2030-02-01"));

    expect(said(ecb, "300 GBP", { approximateRates: later })).toEqual(unsure("GBP"));
  });

  test("no foreign price is within a limit in a currency that could have collapsed", () => {
    expect(said(policyOf("rules: { fare: { max_fare: 900000 ARS } }"), "50")).toEqual(
      unsure("ARS"),
    );
  });

  test("the ECB's rates are used as far as they go, and only while they are fresh", () => {
    const inEuros = policyOf(
      "exchange_rates: { ecb: true }\nrules: { fare: { max_fare: 500 EUR } }",
    );
    const sources = (price: string, date: string) =>
      judge(inEuros, flight({ price }), { approximateRates, rates: rates(date) }).rates?.map(
        ({ source }) => source,
      );

    expect(sources("1000 BRL", "2027-01-29")).toEqual(["ecb"]);
    expect(sources("900 AED", "2027-01-29")).toEqual(["approximate", "ecb"]);
    expect(sources("1000 BRL", "2027-01-04")).toEqual(["approximate", "approximate"]);
  });

  test.each([
    ["an amount to repay", "{ max_fare: 500, outcome: reimburse_to_cap }", "760 GBP"],
    ["a condition", `{ when: "flight.price > 500", outcome: forbid }`, "370 GBP"],
  ])("%s does not rest on an approximate rate", (_, rule, price) => {
    expect(said(policyOf(`rules: { fare: ${rule} }`), price)).toEqual(unsure("GBP"));
  });

  test("a rule that is surely broken in one way keeps its outcome", () => {
    const policy = policyOf(
      "rules: { fare: { max_fare: 500, max_cabin: economy, outcome: forbid } }",
    );
    const offer = flight({ price: "370 GBP", cabin: "business" });

    expect(judge(policy, offer, { approximateRates }).standing).toBe("forbidden");
  });

  test("a policy can insist on exact rates", () => {
    expect(said(exactOnly, "100 GBP")).toEqual([
      "The rule “Fare” cannot be verified, because there is no GBP/USD exchange rate.",
    ]);
  });
});

describe("the ECB's files", () => {
  const XML = `<?xml version="1.0"?><gesmes:Envelope><Cube><Cube time='2027-01-29'>
    <Cube currency='USD' rate='1.25'/><Cube currency="JPY" rate="160"/><Cube rate='6.0' currency='BRL'/>
    </Cube><Cube time='2027-01-28'><Cube currency='USD' rate='1.1'/></Cube></Cube></gesmes:Envelope>`;
  const read = (text: string) => readEcbRates(Buffer.from(text), nowMs);

  test.each([
    XML,
    "Date, USD, JPY, BRL, \n29 January 2027, 1.25, 160, 6.0, \n",
    "Date,USD,JPY,HRK,BRL,\n2027-01-29,1.25,160,N/A,6,\n2027-01-28,1.1,150,N/A,5,\n",
  ])("each gives its newest day (%#)", (text) => {
    expect(read(text)).toEqual(rates("2027-01-29"));
  });

  test.each([XML.slice(0, 120), XML.replace("160", "0"), "<html>Not found</html>", "", "a,b\n1,2"])(
    "one that is cut short or wrong is refused (%#)",
    (text) => {
      expect(() => read(text)).toThrow("not a whole file");
    },
  );

  test("one from the future is refused", () => {
    expect(() => read(XML.replace("2027-01-29", "2072-01-29"))).toThrow("in the future");
  });
});
