import { expect, test } from "vitest";
import { replayReport } from "../../src/app/commands/policy/report-text.js";
import { replayPolicy, type ReplayedTrip } from "../../src/policy/replay.js";
import { starterPolicy } from "../../src/policy/starter.js";
import type { Offer } from "../../src/travel/offers.js";
import { amount, flight, hotel, policyOf, situation } from "./trips.js";

function tripOf(id: string, offer: Offer, others: Offer[], status = "booked"): ReplayedTrip {
  const market = [offer, ...others];
  const part = { offer, situation: situation({ market }) };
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

const edit = { current: starterPolicy(), draft };

test("a draft is compared with the current policy, by trip, rule and approver", async () => {
  const replay = await replayPolicy(edit, trips, null);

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

test("spend is the difference that the edit makes to booked trips", async () => {
  const replay = await replayPolicy(edit, trips, null);

  expect(replay.spend).toEqual({
    paid: [amount("1920")],
    cheapestEverywhere: [amount("390")],
    cheapestWhereNeeded: [amount("-70")],
    withoutCompliantOffer: 1,
  });
  expect(replayReport(replay)).toContain("for every booking: 390.00 USD more");
  expect(replayReport(replay)).toContain(
    "Costs 550.00 USD. The policy allows 500.00 USD, so this is 50.00 USD over. Rule: Fare.",
  );
});

test.each([
  ["the policy that judged the trips", starterPolicy()],
  ["a policy that was applied since", draft],
])("%s, unchanged, changes no trip and saves nothing", async (_, policy) => {
  const exception = tripOf("approved", flight({ price: "900" }), [flight({ price: "200" })]);

  const replay = await replayPolicy(
    { current: policy, draft: policy },
    [...trips, exception],
    null,
  );

  expect(replay).toMatchObject({ trips: 7, changes: [] });
  expect(replay.spend.cheapestWhereNeeded).toEqual([amount("0")]);
  expect(replay.spend.cheapestEverywhere).toEqual([amount("0")]);
  expect(replayReport(replay)).not.toMatch(/USD (less|more)/);
});
