import { expect, test } from "vitest";
import { DAY_MS } from "../../src/travel/dates.js";
import { statusOf } from "../../src/trip/machine.js";
import { netCostOf } from "../../src/trip/request/changes.js";
import { booked, day, fare, NOW, room, usd } from "./given.js";

const EXCHANGE = fare("450", "economy", { exchange: { orderId: "order", netCost: usd("50") } });
const changing = () =>
  booked()
    .wishes({ date: day("2027-03-11") })
    .chooses(EXCHANGE);
const cancelling = () => booked().clicks("cancel").isQuotedRefunds().clicks("confirm");

test("a trip is still booked while a change is looked at, and as it was if the change is dropped", () => {
  const it = changing();
  expect([statusOf(it.snapshot), netCostOf(it.trip)]).toEqual(["booked", [usd("50")]]);

  it.clicks("cancel");

  const { draft, parts } = booked().trip;
  expect([it.state, it.writes]).toEqual(["booked", []]);
  expect(it.trip).toMatchObject({ draft, parts, bookingBeforeChange: null });
});

test("a ticket is exchanged in its own order, under a new reference, and nothing is cancelled", () => {
  const it = changing().clicks("confirm").isPriced().allSucceed();

  expect(it.calls).toMatchObject([
    { action: "exchange", order: "WL-TEST0000-F1-1", reference: "WL-TEST0000-F1-2" },
  ]);
  expect([it.state, it.trip.ending, it.live]).toEqual(["booked", "changed", ["F1"]]);
});

test("a refused exchange leaves the old ticket", () => {
  const it = changing().clicks("confirm").isPriced().isRefused("sold_out");

  expect([it.state, it.trip.parts]).toEqual(["booked", booked().trip.parts]);
});

test("a hotel is added without touching the ticket", () => {
  const it = booked().wishes({ hotel: { wanted: true, nights: 2 } });

  it.chooses(room("H1", "300")).clicks("confirm").isPriced().allSucceed();

  expect([it.state, it.writes, it.live]).toEqual(["booked", ["H1 book"], ["F1", "H1"]]);
});

test("a wish for what is booked already changes nothing", () => {
  const it = booked().wishes({ date: day("2027-03-10") });

  expect([it.state, it.trip.setback, it.writes]).toEqual(["booked", "nothing_to_change", []]);
});

test("a trip that has been travelled cannot be changed", () => {
  const wish = {
    type: "wish",
    wishes: { further: [{ kind: "stops", most: 0 }] },
    source: { via: "rules" },
  } as const;

  expect(booked().send(wish, NOW + 60 * DAY_MS)).toBe(false);
});

test("a booking is cancelled on the terms that were shown, and only after a yes to them", () => {
  const it = booked().clicks("cancel").isQuotedRefunds();
  expect(it.writes).toEqual([]);

  it.clicks("confirm").allSucceed();

  expect(it.calls).toMatchObject([{ action: "cancel", quote: { refund: usd("400") } }]);
  expect(it.state).toBe("cancelled");
});

test("a refund that has changed since it was shown is quoted again", () => {
  const it = cancelling().isRefused("price_changed");

  expect([it.state, it.live]).toEqual(["cancelling.quoting", ["F1"]]);
});

test("a cancellation that is refused waits for an admin, who can record no more than was paid", () => {
  const it = cancelling().isRefused("not_cancellable");
  const refundOf = (dollars: string) =>
    ({
      type: "settle",
      by: "noor",
      how: "refund",
      reference: "WL-TEST0000-F1-1",
      refund: usd(dollars),
    }) as const;
  expect([it.state, it.send(refundOf("400.01"))]).toEqual(["needsAttention", false]);

  it.does(refundOf("300"));

  expect([it.state, it.trip.orders[0]?.state.charged]).toEqual(["cancelled", usd("100")]);
});

test("a flight that the airline cancels starts a search for another", () => {
  const it = booked();
  const { reference, state } = it.trip.orders[0]!;

  const disruption = {
    kind: "flight" as const,
    what: "cancelled" as const,
    positions: [0],
    strandedAt: null,
    signature: "gone",
  };
  it.does({ type: "reread", reference, order: state, disruption });

  expect([it.state, it.trip.disruption?.partId]).toEqual(["searching", "F1"]);
  expect(it.effects).toContainEqual({ type: "alert", alert: "disrupted" });
});
