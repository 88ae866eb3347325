import fc from "fast-check";
import { expect, test } from "vitest";
import { brokenRuleSentence } from "../../src/policy/wording/checks.js";
import { amount, flight, hotel, judge, objections, policyOf } from "./trips.js";

const seasonal = (options = "") =>
  policyOf(`rules:
  cap:
    ${options}
    max_per_night:
      - { place: New York, season: Dec 1 to Jan 2, limit: 400 }
      - { place: New York, limit: 300 }
      - { place: US, breakfast: true, limit: 220 }
      - { place: US, limit: 200 }
      - { limit: 250 }`);

test.each([
  [{ place: "JFK", checkIn: "2027-12-01" }, "400"],
  [{ place: "NYC", checkIn: "2028-01-02" }, "400"],
  [{ place: "NYC", checkIn: "2028-01-03" }, "300"],
  [{ place: "DEN" }, "200"],
  [{ place: "DEN", breakfast: true }, "220"],
  [{ place: "LIS" }, "250"],
])("the cap for %j is %s", (facts, cap) => {
  expect(judge(seasonal(), hotel(facts)).checks[0].limit.amount).toEqual(amount(cap));
});

test("a stay across two seasons is held to their average, or to each night's cap", () => {
  const stay = hotel({ place: "NYC", checkIn: "2028-01-02", nights: 2, perNight: "350" });

  expect(objections(seasonal(), stay)).toEqual([]);
  expect(objections(seasonal("nights: each"), stay)).toEqual([
    "Costs 350.00 USD a night. Your policy allows 300.00 USD, so this is 50.00 USD over.",
  ]);
});

test("a stay is within a flat cap exactly when its total is within the cap times the nights", () => {
  const policy = policyOf("rules: { cap: { max_per_night: 200 } }");
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 30 }),
      fc.integer({ min: -3, max: 3 }),
      (nights, cents) => {
        const total = { amountMinorUnits: 200_00 * nights + cents, currency: "USD" };
        const [{ outcome, actual, limit }] = judge(policy, hotel({ nights, total })).checks;

        expect(outcome).toBe(cents > 0 ? "approval" : "allow");
        expect(actual.amount.amountMinorUnits > limit.amount.amountMinorUnits).toBe(cents > 0);
      },
    ),
  );
});

test("fees due at the desk count towards the cap", () => {
  const stay = hotel({ place: "DEN", perNight: "190", nights: 2, dueAtHotel: amount("50") });

  expect(objections(seasonal(), stay)).toEqual([
    "Costs 215.00 USD a night. Your policy allows 200.00 USD, so this is 15.00 USD over.",
  ]);
});

test("a cap before tax needs the tax only when the price with it is over", () => {
  const policy = seasonal("taxes: excluded");
  const stay = (perNight: string, taxes: string | null) =>
    objections(policy, hotel({ place: "DEN", perNight, taxes: taxes && amount(taxes) }));

  expect(stay("230", "30")).toEqual([]);
  expect(stay("199", null)).toEqual([]);
  expect(stay("230", null)).toEqual([
    "The rule “Cap” cannot be verified, because the price before tax is not known.",
  ]);
});

test("a hard ceiling can stand above a soft cap", () => {
  const policy = policyOf(
    "rules: { cap: { max_per_night: 200 }, top: { max_per_night: 600, outcome: forbid } }",
  );
  const standings = ["200", "600", "600.01"].map(
    (perNight) => judge(policy, hotel({ perNight })).standing,
  );

  expect(standings).toEqual(["in_policy", "approvable", "forbidden"]);
});

test("reimbursing to the cap books the room, and says what the traveller repays", () => {
  const policy = policyOf(`rules:
    cap: { max_per_night: 200, outcome: reimburse_to_cap }
    trip: { max_trip_total: 700, outcome: reimburse_to_cap }`);
  const stay = hotel({ perNight: "250", nights: 3 });
  const verdict = judge(policy, stay);

  expect(verdict).toMatchObject({ standing: "in_policy", asks: [], owed: amount("150") });
  expect(objections(policy, stay)[0]).toBe(
    "Costs 250.00 USD a night. Your policy allows 200.00 USD, so this is 50.00 USD over. " +
      "The traveller repays the company 150.00 USD.",
  );
  expect(brokenRuleSentence(verdict.checks[0])).toContain("repays the company 150.00 USD");
});

test("a whole-trip cap counts the part that is already chosen", () => {
  const policy = policyOf("rules: { trip: { max_trip_total: 1000 } }");
  const stay = hotel({ perNight: "200", nights: 3 });

  expect(objections(policy, stay)).toEqual([]);
  expect(objections(policy, stay, { chosen: [flight({ price: "450" })] })).toEqual([
    "The whole trip comes to 1,050.00 USD. Your policy allows 1,000.00 USD, so this is 50.00 USD over.",
  ]);
});

test("a hotel with no star rating cannot pass a rule on stars", () => {
  const policy = policyOf("rules: { stars: { max_stars: 4 } }");

  expect(objections(policy, hotel({ stars: 4.5 }))).toEqual([
    "4.5 stars. Your policy allows 4 stars, so this is 0.5 stars over.",
  ]);
  expect(objections(policy, hotel({ stars: null }))).toEqual([
    "The rule “Stars” cannot be verified, because the star rating is not known.",
  ]);
});

test("a hotel is abroad by the policy's country, else the flight's start, else the home airport", () => {
  const RULE = "rules: { abroad: { for: hotels, route: international } }";
  const inLisbon = hotel({ place: "LIS" });
  const outcome = (yaml: string, facts = {}) =>
    judge(policyOf(yaml), inLisbon, facts).checks[0]?.outcome;

  expect(outcome(`country: Portugal\n${RULE}`)).toBeUndefined();
  expect(outcome(RULE, { chosen: [flight({ route: "OPO-LIS" })] })).toBeUndefined();
  expect(outcome(RULE)).toBe("approval");
  expect(outcome(RULE, { traveller: { homeAirport: null } })).toBe("cannot_verify");
});

test.each([
  ["LON", "450"],
  ["ZRH", "250"],
  ["BKK", "150"],
  ["BOS", "300"],
  ["DEN", "400"],
])("a continent or a region is a place, so the cap in %s is %s", (place, cap) => {
  const policy = policyOf(`rules:
  cap:
    max_per_night:
      - { place: London, limit: 450 }
      - { place: Europe, limit: 250 }
      - { place: Asia, limit: 150 }
      - { place: New England, limit: 300 }
      - { limit: 400 dollars }`);

  expect(judge(policy, hotel({ place })).checks[0].limit.amount).toEqual(amount(cap));
});
