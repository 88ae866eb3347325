import { expect, test } from "vitest";
import { strayEvent, whyStray } from "../../src/trip/recovery/stray-order.js";
import { booked, buying, choosing, orderFor, usd } from "./given.js";

const purchase = buying().trip;
const ticket = { reference: purchase.call!.order, state: orderFor(purchase) };

test("an order that names no trip of ours is an orphan, unless it is cancelled", () => {
  expect(whyStray(null, ticket)).toBe("orphan");
  expect(whyStray(null, { ...ticket, state: { ...ticket.state, status: "cancelled" } })).toBeNull();
});

test("neither a trip's own booking nor the purchase that it is making is a stray", () => {
  expect(whyStray(booked().trip, ticket)).toBeNull();
  expect(whyStray(purchase, ticket)).toBeNull();
});

test("an order that appears after its trip gave it up is late", () => {
  expect(whyStray(buying().isRefused("sold_out").trip, ticket)).toBe("late");
});

test("a second order under a booking's reference is late", () => {
  expect(whyStray(booked().trip, { ...ticket, state: { ...ticket.state, id: "twin" } })).toBe(
    "late",
  );
});

test("a trip is told of a stray once, and again only when it changes or is kept", () => {
  const stray = { kind: "flight", supplier: "any", state: ticket.state, kept: false } as const;
  const told = choosing();
  const { trip } = told.does(strayEvent(told.trip, stray, null)!);

  expect(strayEvent(trip, stray, null)).toBeNull();
  expect(strayEvent(trip, { ...stray, kept: true }, "admin")).toMatchObject({
    stray: { kept: true },
    by: "admin",
  });
  const refunded = { ...ticket.state, charged: usd("0") };
  expect(strayEvent(trip, { ...stray, state: refunded }, null)).toMatchObject({
    stray: { state: refunded },
  });
});

test("the supplier's record, which names the traveller, stays out of the event", () => {
  const state = {
    ...ticket.state,
    record: { traveller: { givenName: "Ana", familyName: "Silva" } },
  };
  const stray = { kind: "flight", supplier: "any", state, kept: false } as const;

  expect(strayEvent(choosing().trip, stray, null)).toEqual({
    type: "stray",
    stray: { ...stray, state: ticket.state },
    by: null,
  });
});
