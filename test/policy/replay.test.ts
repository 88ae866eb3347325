import { expect, test } from "vitest";
import { replayReport } from "../../src/app/commands/policy/report-text.js";
import { replayPolicy, type ReplayedTrip } from "../../src/policy/replay.js";
import { starterPolicy } from "../../src/policy/starter.js";
import type { Offer } from "../../src/travel/offers.js";
import { amount, flight, hotel, judge, policyOf, situation } from "./trips.js";

function tripOf(id: string, offer: Offer, others: Offer[], status = "booked"): ReplayedTrip {
  const market = [offer, ...others];
  const part = {
    offer,
    verdict: judge(starterPolicy(), offer, { market }),
    situation: situation({ market }),
  };
  return { id, status, travellerEmail: "ana@example.com", parts: [part] };
}

const trips = [
  tripOf("same", flight({ price: "300" }), [flight({ price: "280" })]),
  tripOf("dear", flight({ price: "550" }), [
    flight({ price: "450" }),
    flight({ price: "90", airline: "NK" }),
  ]),
  tripOf("spirit", flight({ price: "100", airline: "NK" }), [flight({ price: "130" })]),
  tripOf("room", hotel({ perNight: "380" }), []),
  tripOf("declined", flight({ price: "700" }), [flight({ price: "200" })], "declined"),
  tripOf("no choice", flight({ price: "590" }), []),
];

const draft = policyOf(`roles: { finance: finance@example.com }
airlines: { blocked: NK }
rules:
  fare: { max_fare: 500, approvers: finance }
  hotel: { max_per_night: 400 }`);

test("a draft is compared with what happened, by trip, rule and approver", async () => {
  const replay = await replayPolicy(draft, trips, null);

  expect(replay.changes.map(({ id, change }) => [id, change])).toEqual([
    ["dear", "needs_approval"],
    ["spirit", "blocked"],
    ["room", "no_approval"],
    ["declined", "other_approvers"],
    ["no choice", "needs_approval"],
  ]);
  expect(replay.byRule).toEqual([
    { name: "fare", before: 1, after: 3 },
    { name: "blocked_airlines", before: 0, after: 1 },
    { name: "hotel", before: 1, after: 0 },
  ]);
  expect(replay.byApprover).toEqual([
    { name: "finance", before: 0, after: 3 },
    { name: "manager", before: 2, after: 0 },
  ]);
});

test("spend counts booked trips, against the cheapest offer that the draft allows", async () => {
  const replay = await replayPolicy(draft, trips, null);

  expect(replay.spend).toEqual({
    paid: [amount("1920")],
    cheapestEverywhere: [amount("-90")],
    cheapestWhereNeeded: [amount("-70")],
    withoutCompliantOffer: 1,
  });
  expect(replayReport(replay)).toContain("for every booking: 90.00 USD less");
  expect(replayReport(replay)).toContain(
    "Fare: price 550.00 USD, limit 500.00 USD, 50.00 USD over",
  );
});

test("the policy that judged the trips changes none of them", async () => {
  expect(await replayPolicy(starterPolicy(), trips, null)).toMatchObject({ trips: 6, changes: [] });
});
