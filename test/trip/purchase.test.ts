import { expect, test } from "vitest";
import { getMicrosteps } from "xstate";
import { tripMachine } from "../../src/trip/machine.js";
import { buying, choosing, fare, HOUR, NOW, orderFor, usd, type TestTrip } from "./given.js";

const lookedUp = (it: TestTrip, kind: "absent" | "inconclusive") =>
  it.does({ type: "lookedUp", call: it.callKey, outcome: { kind } });
const replyLost = (it: TestTrip) =>
  it.does({ type: "wrote", call: it.callKey, outcome: { kind: "unknown" } });

function overdue(): TestTrip {
  const it = replyLost(buying());
  while (it.state === "booking") lookedUp(it, "inconclusive");
  return it;
}

function reserved(): TestTrip {
  return buying().succeeds({ status: "reserved", deadlineMs: NOW + 48 * HOUR });
}

function rereadAs(it: TestTrip, status: "confirmed" | "cancelled"): TestTrip {
  const { reference, state } = it.trip.orders[0]!;
  return it.does({ type: "reread", reference, order: { ...state, status }, disruption: null });
}

test("a purchase that succeeds goes straight to booked, through no other state", () => {
  const { state, trip, callKey } = buying();
  const current = tripMachine.resolveState({ value: state, context: trip });

  const steps = getMicrosteps(tripMachine, current, {
    type: "wrote",
    call: callKey,
    outcome: { kind: "done", order: orderFor(trip) },
  });

  expect(steps.map(([snapshot]) => snapshot.value)).toEqual(["booking", "booked"]);
});

test("a write that keeps going missing is sent five times under one reference, and then given up", () => {
  const it = buying();

  while (it.trip.call) lookedUp(replyLost(it), "absent");

  expect(it.calls.map(({ reference, attempt }) => `${reference} ${attempt}`)).toEqual(
    [1, 2, 3, 4, 5].map((attempt) => `WL-TEST0000-F1-1 ${attempt}`),
  );
  expect([it.state, it.trip.failure?.why]).toEqual(["notBooked", "unavailable"]);
});

test("an outcome that stays unknown goes to the admins, and the trip is booked once the order turns up", () => {
  const it = overdue();
  expect(it.effects).toContainEqual({ type: "alert", alert: "needs_attention" });

  it.does({
    type: "lookedUp",
    call: it.callKey,
    outcome: { kind: "found", order: orderFor(it.trip) },
  });

  expect([it.state, it.writes]).toEqual(["booked", ["F1 book"]]);
});

test("a write that proves absent only after the admins were told is not sent again", () => {
  const it = lookedUp(overdue(), "absent");

  expect([it.state, it.writes]).toEqual(["notBooked", ["F1 book"]]);
});

test("an order that costs more than was agreed is cancelled, and the fare is priced again", () => {
  const it = buying()
    .succeeds({ total: usd("401") })
    .allSucceed();

  expect([it.state, it.writes, it.live]).toEqual(["pricing", ["F1 book", "F1 cancel"], []]);
});

test("an order for other flights than were agreed is cancelled", () => {
  const it = buying();

  it.does({
    type: "wrote",
    call: it.callKey,
    outcome: { kind: "done", order: orderFor(it.trip) },
    differences: ["segments"],
  }).allSucceed();

  expect([it.state, it.trip.failure?.why, it.live]).toEqual(["notBooked", "different", []]);
});

test("a price that keeps slipping is tried again twice, each time under a new reference", () => {
  const it = buying().isRefused("price_changed");

  while (it.state === "pricing") it.isPriced().isRefused("price_changed");

  expect(new Set(it.calls.map(({ reference }) => reference)).size).toBe(3);
  expect(it.state).toBe("notBooked");
});

test("a sold-out fare cannot be picked again, but one that the company could not pay for can be retried", () => {
  const pick = {
    type: "pick",
    part: fare("400"),
    missingDetails: [],
    needsAdmission: false,
  } as const;
  expect(
    buying()
      .isRefused("sold_out")
      .send({ ...pick, missingDetails: [] }),
  ).toBe(false);

  expect(buying().isRefused("account").clicks("confirm").state).toBe("pricing");
});

test("a fare that comes back from pricing with other terms counts as sold out", () => {
  const it = choosing().chooses(fare("400")).clicks("confirm");

  it.isPriced(fare("400", "economy", { fareBrand: "Basic" }));

  expect([it.state, it.trip.failure?.why, it.writes]).toEqual(["notBooked", "sold_out", []]);
});

test("a reservation is booked only once it is ticketed", () => {
  const it = reserved();
  expect(it.state).toBe("awaitingTicket");

  expect(rereadAs(it, "confirmed").state).toBe("booked");
});

test("a reservation that lapses leaves a trip that is not booked", () => {
  const it = rereadAs(reserved(), "cancelled");

  expect([it.state, it.trip.failure?.why]).toEqual(["notBooked", "unticketed"]);
});

test("a reservation still waits for its ticket after the traveller decides not to cancel it", () => {
  const it = reserved().clicks("cancel").isQuotedRefunds().clicks("back");

  expect(it.state).toBe("awaitingTicket");
});
