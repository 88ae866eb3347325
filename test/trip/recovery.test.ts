import { expect, test } from "vitest";
import type { Finding } from "../../src/trip/events.js";
import { publicNameOf, statusOf } from "../../src/trip/machine.js";
import type { PartId } from "../../src/trip/part-id.js";
import {
  answerFrom,
  booked,
  buying,
  choosing,
  fare,
  orderFor,
  room,
  waitingFor,
  withTwoHotels,
  type TestTrip,
} from "./given.js";

const TICKET = { kind: "flight", supplier: "any", state: orderFor(buying().trip) } as const;
const reviewing = () => choosing().chooses(fare("400"));
const restored = (it: TestTrip, ...findings: Finding[]) =>
  it.does({ type: "restored", purchases: it.trip.purchases, findings, vouched: false });

test("a ticket that was bought after the backup becomes the trip's booking", () => {
  const it = restored(reviewing(), { ...TICKET, reference: "WL-TEST0000-F1-1", partId: "F1" });

  expect([it.state, it.live, it.writes]).toEqual(["booked", ["F1"], []]);
});

test("a restored trip's next purchase uses no reference that the lost ones could have", () => {
  const it = restored(reviewing()).clicks("confirm").isPriced();

  expect(it.trip.call?.reference).toBe("WL-TEST0000-F1-101");
});

test("a booking that was cancelled after the backup is cancelled", () => {
  const state = { ...TICKET.state, status: "cancelled" } as const;

  expect(
    restored(booked(), { ...TICKET, state, reference: "WL-TEST0000-F1-1", partId: null }).state,
  ).toBe("cancelled");
});

test("a second order for one hotel is a stray, and is not taken for the other hotel", () => {
  const it = withTwoHotels().chooses(fare("400"), room("H1", "300"), room("H2", "300"));
  const found = (id: string, partId: PartId): Finding => ({
    ...TICKET,
    kind: "hotel",
    reference: id,
    state: { ...TICKET.state, id },
    partId,
  });

  restored(it, found("first", "H2"), found("second", "H2"));

  expect([it.live, it.trip.strays?.map(({ state }) => state.id)]).toEqual([["H2"], ["second"]]);
});

test("a restored request needs its traveller's yes again, as well as its approver's", () => {
  const it = restored(waitingFor("max")).does(answerFrom("max"));

  expect([it.state, it.writes]).toEqual(["reviewing.terms", []]);
});

test("a trip that could not be compared needs attention, and nobody can move it until it has been", () => {
  const it = reviewing();
  const unchecked = { type: "restoreUnchecked", purchases: 0 } as const;

  it.does(unchecked);

  expect([statusOf(it.snapshot), publicNameOf(it.state)]).toEqual([
    "needs_attention",
    "needsAttention",
  ]);
  const { round } = it.trip;
  expect([
    it.send(unchecked),
    it.send({ type: "confirm", round }),
    it.send({ type: "cancel", round }),
    it.send({ type: "cancelByAdmin", by: "noor", quotes: [] }),
    it.send({ type: "settle", by: "noor", how: "check" }),
  ]).not.toContain(true);
  expect(restored(it).state).toBe("reviewing.terms");
});

test("nothing is bought beside a stray order, and an admin can make that order the booking", () => {
  const it = reviewing().does({ type: "stray", stray: { ...TICKET, kept: false }, by: null });
  expect(it.clicks("confirm").state).toBe("needsAttention");

  it.does({ type: "attachStray", by: "noor", orderId: TICKET.state.id, reference: "found" });

  expect([it.state, it.live, it.writes]).toEqual(["booked", ["F1"], []]);
});

test("an admin cannot cancel a paid order without having seen its refund", () => {
  expect(booked().send({ type: "cancelByAdmin", by: "noor", quotes: [] })).toBe(false);
});
