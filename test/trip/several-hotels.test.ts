import { expect, test } from "vitest";
import { statusOf } from "../../src/trip/machine.js";
import { questionIn } from "../../src/trip/request/shopping-list.js";
import {
  answerFrom,
  day,
  fare,
  ONE_WAY,
  place,
  PREPAID,
  room,
  TestTrip,
  usd,
  withTwoHotels,
} from "./given.js";

const PARTS = [fare("400"), room("H1", "300"), room("H2", "250")];
const buying = (parts = PARTS) =>
  withTwoHotels()
    .chooses(...parts)
    .clicks("confirm")
    .isPriced();
const booked = () => buying().allSucceed().forgetsEffects();
const searchesOf = ({ effects }: TestTrip) =>
  effects.flatMap((one) => (one.type === "work" && one.work.type === "search" ? [one.work] : []));

test("a flight and two hotels are each searched for, and bought under a reference of their own", () => {
  const it = buying().allSucceed();

  expect(searchesOf(it).slice(-2)).toMatchObject([
    { partId: "H1", query: { place: "SFO", checkIn: "2027-03-10", checkOut: "2027-03-12" } },
    { partId: "H2", query: { place: "SJC", checkIn: "2027-03-12", checkOut: "2027-03-14" } },
  ]);
  expect(it.state).toBe("booked");
  expect(it.trip.orders).toMatchObject([
    { reference: "WL-TEST0000-F1-1", state: { charged: usd("400") } },
    { reference: "WL-TEST0000-H1-1", state: { charged: usd("300") } },
    { reference: "WL-TEST0000-H2-1", state: { charged: usd("250") } },
  ]);
});

test("when the second hotel sells out, the rest is undone, newest first, and only that hotel is chosen again", () => {
  const it = buying().succeeds().succeeds();

  it.isRefused("sold_out").allSucceed();

  expect(it.writes).toEqual(["F1 book", "H1 book", "H2 book", "H1 cancel", "F1 cancel"]);
  expect([it.state, it.live]).toEqual(["notBooked", []]);
  expect(it.trip).toMatchObject({
    failure: { partId: "H2" },
    list: { partId: "H2" },
    parts: [{ id: "F1" }, { id: "H1" }],
  });
});

test("a prepaid hotel is bought after a ticket that can be voided, wherever it is in the trip", () => {
  const it = buying([
    fare("400", "economy", { holdable: true }),
    room("H1", "300", PREPAID),
    room("H2", "250"),
  ]).allSucceed();

  expect(it.writes).toEqual(["F1 book", "H2 book", "H1 book"]);
});

test("with two prepaid hotels the traveller is warned, and keeps what was bought if the last one fails", () => {
  const it = buying([fare("400"), room("H1", "300", PREPAID), room("H2", "250", PREPAID)]);
  expect(it.trip.agreedIrreversible).toBe(true);

  it.succeeds().succeeds().isRefused("sold_out");

  expect([statusOf(it.snapshot), it.live]).toEqual(["booked", ["F1", "H1"]]);
  expect(searchesOf(it).at(-1)?.partId).toBe("H2");
  expect(it.effects).toContainEqual({ type: "alert", alert: "no_hotel" });
});

test.each([
  ["H1", ["F1", "H2"]],
  ["H2", ["F1", "H1"]],
] as const)("hotel %s is cancelled alone", (id, left) => {
  const it = booked();

  it.wishes({ hotel: { wanted: false } }, { id })
    .isQuotedRefunds()
    .clicks("confirm")
    .isPriced()
    .allSucceed();

  expect(it.writes).toEqual([`${id} cancel`]);
  expect([it.state, it.live, it.trip.parts.map((part) => part.id)]).toEqual(["booked", left, left]);
});

test("one hotel is changed alone, and its old room is cancelled only once the new one is bought", () => {
  const it = booked().wishes({ hotel: { wanted: true, nights: 3 } }, { id: "H2" });

  it.chooses(room("H2", "375", { checkOut: "2027-03-15" }))
    .isQuotedRefunds()
    .clicks("confirm")
    .isPriced()
    .allSucceed();

  expect(searchesOf(it).map(({ partId }) => partId)).toEqual(["H2"]);
  expect(it.calls).toMatchObject([
    { action: "book", reference: "WL-TEST0000-H2-2" },
    { action: "cancel", reference: "WL-TEST0000-H2-1" },
  ]);
  expect([it.state, it.live]).toEqual(["booked", ["F1", "H1", "H2"]]);
});

test("a rise in one hotel's price is put to the traveller, and leaves the other's alone", () => {
  const it = withTwoHotels()
    .chooses(...PARTS)
    .clicks("confirm");

  it.isPriced(room("H2", "260"));

  expect([it.state, it.writes]).toEqual(["reviewing.terms", []]);
  expect(it.trip.parts.map(({ was }) => was)).toEqual([null, null, usd("250")]);
});

test("a yes to one hotel does not approve the other, and survives a no to it", () => {
  const it = withTwoHotels()
    .chooses(fare("400"), room("H1", "900"), room("H2", "900"))
    .givesReason();
  it.isRouted({ personIds: ["max"], partIds: ["H1"] }, { personIds: ["noor"], partIds: ["H2"] });

  it.does(answerFrom("max")).does(answerFrom("noor", false));

  expect([it.state, it.writes]).toEqual(["declined", []]);
  expect(it.trip.parts).toMatchObject([{ id: "F1" }, { id: "H1", approved: usd("900") }]);
  expect(it.trip.list?.partId).toBe("H2");
});

test("declining to cancel the booking gives each hotel its own order back", () => {
  const it = booked();
  const { parts } = it.trip;

  it.clicks("cancel").isQuotedRefunds().clicks("back");

  expect([it.state, it.trip.parts, it.writes]).toEqual(["booked", parts, []]);
});

test("a second stay with no dates is asked about, and the answers go to it", () => {
  const it = new TestTrip().wishes({ ...ONE_WAY, hotel: { wanted: true, nights: 2 } });

  it.wishes({ hotel: { wanted: true } }, { id: "H2", place: "SJC" });
  expect(questionIn(it.trip)).toMatchObject({ field: "checkIn", partId: "H2" });
  it.wishes({ date: day("2027-03-12") }).chooses(fare("400"));
  expect(questionIn(it.trip)).toMatchObject({ field: "nights", partId: "H2" });
  it.wishes({ nights: 2 }).chooses(room("H1", "300"));

  expect(searchesOf(it).at(-1)).toMatchObject({
    partId: "H2",
    query: { place: "SJC", checkIn: "2027-03-12", checkOut: "2027-03-14" },
  });
});

test("on a trip with two legs, the second stay is where the second leg ends", () => {
  const onward = [{ origin: place("SFO"), destination: place("SEA"), date: day("2027-03-12") }];
  const it = new TestTrip().wishes({ ...ONE_WAY, onward, hotel: { wanted: true, nights: 2 } });

  it.wishes({ hotel: { wanted: true, nights: 1 } }, { id: "H2" }).chooses(
    fare("400"),
    room("H1", "300"),
  );

  expect(searchesOf(it).at(-1)?.query).toMatchObject({
    place: "SEA",
    checkIn: "2027-03-12",
    checkOut: "2027-03-13",
  });
});
