import { expect, test } from "vitest";
import { statusOf } from "../../src/trip/machine.js";
import { migrate } from "../../src/trip/migrations/migrate.js";
import type { Part } from "../../src/trip/part.js";
import {
  answerFrom,
  day,
  fare,
  HOUR,
  NOW,
  ONE_WAY,
  orderFor,
  place,
  PREPAID,
  room,
  TestTrip,
  usd,
} from "./given.js";

const LATER = { checkIn: "2027-03-11", checkOut: "2027-03-13" };
const [OLD_ROOM, NEW_ROOM] = ["WL-TEST0000-H1-1", "WL-TEST0000-H1-3"];

function exchange(terms = {}): Part {
  const part = fare("450", "economy", {
    exchange: { orderId: "order", netCost: usd("50") },
    ...terms,
  });
  const slices = part.slices.map((slice) => ({ ...slice, arrives: "2027-03-11T13:45" }));
  return { ...part, slices };
}

const planning = () => new TestTrip().wishes({ ...ONE_WAY, hotel: { wanted: true, nights: 2 } });
const booked = () =>
  planning()
    .chooses(fare("400"), room("H1", "300"))
    .clicks("confirm")
    .isPriced()
    .allSucceed()
    .forgetsEffects();
const changing = (ticket = exchange(), stay = room("H1", "320", { ...LATER, ...PREPAID })) =>
  booked()
    .wishes({ date: day("2027-03-11") })
    .chooses(ticket, stay)
    .isQuotedRefunds()
    .clicks("confirm")
    .isPriced();
const halfMade = () => changing().succeeds().isRefused("sold_out");
const OTHER_ROOM = room("H1", "330", { ...LATER, room: "Twin" });

const decisions = (it: TestTrip) =>
  it.effects.flatMap((one) => (one.type === "record" ? [one.decision] : []));
const outcomes = (it: TestTrip) =>
  decisions(it).flatMap((one) => (one.step === "outcome" ? [one.status] : []));
const lastSearch = (it: TestTrip) =>
  it.effects
    .flatMap((one) => (one.type === "work" && one.work.type === "search" ? [one.work.query] : []))
    .at(-1);

test("a room that can be cancelled is bought before the exchange, so a failure changes nothing", () => {
  const it = changing(exchange(), room("H1", "320", LATER));
  expect(it.trip.agreedIrreversible).toBe(false);

  it.succeeds().isRefused("sold_out").allSucceed();

  expect(it.writes).toEqual(["H1 book", "F1 exchange", "H1 cancel"]);
  expect([outcomes(it), it.trip.missing, it.trip.parts]).toEqual([
    ["unchanged"],
    null,
    booked().trip.parts,
  ]);
});

test("when the room fails after the exchange, the old room stays and the new nights are searched at once", () => {
  const it = halfMade();

  expect([it.writes, it.live]).toEqual([
    ["F1 exchange", "H1 book"],
    ["F1", "H1"],
  ]);
  expect([outcomes(it), statusOf(it.snapshot)]).toEqual([["partly changed"], "booked"]);
  expect(lastSearch(it)).toMatchObject({ kind: "hotel", ...LATER });
  expect(it.trip.rejectedOffers).toEqual([room("H1", "320", { ...LATER, ...PREPAID }).terms]);
});

test("so too when the change bought a new ticket that cannot be voided: only the old ticket is cancelled", () => {
  const ticket = { ...exchange({ exchange: undefined, voidable: false }) };
  const it = changing(ticket).succeeds().isRefused("sold_out").allSucceed();

  expect(it.writes).toEqual(["F1 book", "H1 book", "F1 cancel"]);
  expect([outcomes(it), it.state, it.live]).toEqual([
    ["partly changed"],
    "searching",
    ["F1", "H1"],
  ]);
});

test("an old room in another city is not taken for the missing one, though its nights are the same", () => {
  const ticket = fare("450", "economy", { exchange: { orderId: "order", netCost: usd("50") } });
  const it = booked()
    .wishes({ destination: place("LAX") })
    .chooses(ticket, room("H1", "320", PREPAID));

  it.isQuotedRefunds().clicks("confirm").isPriced().succeeds().isRefused("sold_out");

  expect([it.state, lastSearch(it)]).toMatchObject(["searching", { kind: "hotel", place: "LAX" }]);
});

test("a new trip whose room fails after a final ticket is partly booked, and offers rooms", () => {
  const it = planning().chooses(
    fare("400", "economy", { voidable: false }),
    room("H1", "300", PREPAID),
  );

  it.clicks("confirm").isPriced().succeeds().isRefused("rejected");

  expect([outcomes(it), it.live]).toEqual([["partly booked"], ["F1"]]);
  expect(lastSearch(it)).toMatchObject({ kind: "hotel", checkIn: "2027-03-10" });
});

test("a stray ticket that an admin attaches is not taken for the whole trip", () => {
  const it = planning().chooses(fare("400"), room("H1", "300")).clicks("confirm").isPriced();
  const stray = { kind: "flight", supplier: "any", state: orderFor(it.trip), kept: false } as const;
  it.isRefused("paused");
  it.does({ type: "stray", stray, by: null }).forgetsEffects();

  it.does({
    type: "attachStray",
    by: "noor",
    orderId: stray.state.id,
    reference: "WL-TEST0000-F1-1",
  });

  expect([outcomes(it), lastSearch(it)]).toMatchObject([["partly booked"], { kind: "hotel" }]);
});

test("taking an approver's offer of a prepaid room does not skip the warning that it brings", () => {
  const it = planning().chooses(fare("400", "economy", { voidable: false }), room("H1", "900"));
  const part = room("H1", "300", PREPAID);
  const offer = {
    by: "max",
    platform: "slack",
    entry: part.entry,
    option: part,
    settles: true,
  } as const;
  it.givesReason().isRouted({ personIds: ["max"], partIds: ["H1"] });
  it.does({ type: "suggest", approvalId: 1, ...offer });

  it.does({
    type: "takeSuggestion",
    approvalId: 1,
    part,
    missingDetails: [],
    needsAdmission: false,
  });

  expect([it.state, it.writes]).toEqual(["reviewing.terms", []]);
  expect(it.clicks("confirm").isPriced().writes).toEqual(["F1 book"]);
});

test("an agent's change is warned of, and is half-made if the room's new price is turned down", () => {
  const byAgent = { supplier: "agency" };
  const stay = room("H1", "320", { ...LATER, ...byAgent });
  const it = changing(exchange(byAgent), stay);
  expect(it.trip.agreedIrreversible).toBe(true);
  const task = () => ({ by: "noor", taskId: it.trip.tasks.at(-1)!.id });
  const order = { ...it.trip.orders[0]!.state, total: usd("450"), charged: usd("450") };
  it.does({ type: "recorded", ...task(), outcome: { kind: "done", order } });
  it.does({ type: "requoted", ...task(), part: { ...stay, total: usd("500") } });

  it.clicks("cancel");

  expect([outcomes(it), it.state]).toEqual([["partly changed"], "searching"]);
  expect(it.trip.missing).toMatchObject({ parts: [{ id: "H1", stay: LATER }], failure: null });
});

test("booking another room finishes the change, and only then is the old one cancelled", () => {
  const it = halfMade().forgetsEffects();

  it.chooses(OTHER_ROOM).isQuotedRefunds().clicks("confirm").isPriced().allSucceed();

  expect(it.calls).toMatchObject([
    { action: "book", reference: NEW_ROOM },
    { action: "cancel", reference: OLD_ROOM },
  ]);
  expect([outcomes(it), it.trip.missing]).toEqual([["changed"], null]);
  expect(it.send({ type: "missingDue" }, NOW + 4 * HOUR)).toBe(false);
});

test("a second room that fails is followed by a list again, and does not put off the case", () => {
  const it = halfMade().forgetsEffects();
  it.nowMs += HOUR / 2;

  it.chooses(OTHER_ROOM).isQuotedRefunds().clicks("confirm").isPriced().isRefused("sold_out");

  expect([outcomes(it), it.state]).toEqual([["partly changed"], "searching"]);
  expect([it.trip.missing?.dueAtMs, it.trip.rejectedOffers.length]).toEqual([NOW + 4 * HOUR, 2]);
});

test("a list that nobody touches is closed after four hours, and the admins have a case, once", () => {
  const it = halfMade().finds("H1");
  expect(it.effects).toContainEqual({
    type: "timer",
    atMs: NOW + 4 * HOUR,
    event: { type: "missingDue" },
  });
  expect(it.forgetsEffects().send({ type: "missingDue" }, NOW + 3 * HOUR)).toBe(false);

  it.send({ type: "missingDue" }, NOW + 4 * HOUR);

  expect([it.state, decisions(it)]).toMatchObject([
    "booked",
    [{ step: "missing", what: "raised" }],
  ]);
  expect(it.effects).toContainEqual({ type: "alert", alert: "missing_part" });
  expect(it.send({ type: "missingDue" }, NOW + 5 * HOUR)).toBe(false);
  expect(lastSearch(it.clicks("replace"))).toMatchObject(LATER);
});

test("the admins hear sooner when the room is needed that night", () => {
  const it = changing().succeeds();
  it.nowMs = it.trip.parts[1]!.startsAtMs - 2 * HOUR;

  it.isRefused("sold_out");

  expect(it.trip.missing?.dueAtMs).toBe(it.nowMs + HOUR / 2);
});

test("there is no case while another room waits for its approver, and one soon after a no", () => {
  const it = halfMade()
    .chooses(room("H1", "900", LATER))
    .isQuotedRefunds()
    .givesReason();
  it.isRouted({ personIds: ["max"], partIds: ["H1"] }).forgetsEffects();
  it.nowMs += 4 * HOUR;

  it.does({ type: "missingDue" });
  expect(decisions(it)).toEqual([]);
  it.does(answerFrom("max", false)).send({ type: "missingDue" }, NOW + 8 * HOUR);

  expect([outcomes(it), it.trip.missing?.dueAtMs]).toEqual([["partly changed"], null]);
});

test("a wait for an answer puts off the case only until the room is needed", () => {
  const it = halfMade()
    .chooses(room("H1", "900", LATER))
    .isQuotedRefunds()
    .givesReason();
  it.isRouted({ personIds: ["max"], partIds: ["H1"] }).forgetsEffects();

  it.send({ type: "missingDue" }, it.trip.missing!.parts[0]!.startsAtMs);

  expect(decisions(it)).toMatchObject([{ step: "missing", what: "raised" }]);
  expect(it.effects.filter(({ type }) => type === "timer")).toEqual([]);
});

test.each([
  ["from the list", (it: TestTrip) => it.finds("H1").clicks("forgo"), "not_needed"],
  [
    "from the receipt",
    (it: TestTrip) => it.finds("H1").clicks("cancel").clicks("forgo"),
    "not_needed",
  ],
  [
    "through an admin",
    (it: TestTrip) => it.clicks("cancel").does({ type: "settleMissing", by: "noor" }),
    "settled",
  ],
])("doing without the room, %s, ends the matter and cancels nothing", (_, doWithout, what) => {
  const it = doWithout(halfMade().forgetsEffects());

  expect([it.state, it.trip.missing, it.writes, outcomes(it)]).toEqual(["booked", null, [], []]);
  expect(decisions(it).at(-1)).toMatchObject({ step: "missing", what });
});

test("a typed cancellation while rooms are on offer is about the trip, since the traveller opened no change", () => {
  const it = halfMade().finds("H1").does({ type: "cancel" });

  it.isQuotedRefunds().clicks("confirm").allSucceed();

  expect([it.state, it.live, it.trip.missing]).toEqual(["cancelled", [], null]);
});

test("a cancellation that is given up after the room has gone is recorded as a change", () => {
  const it = booked().clicks("cancel").isQuotedRefunds().clicks("confirm");

  it.succeeds().isRefused("price_changed").isQuotedRefunds().clicks("back");

  expect([outcomes(it), it.live, it.trip.draft.hotels]).toEqual([
    ["changed"],
    ["F1"],
    [{ wanted: false }],
  ]);
});

function asVersion2({ state, trip: { missing: _, ...trip } }: TestTrip, fields: object) {
  return new TestTrip(
    migrate({ snapshot: { schemaVersion: 2, state, trip: { ...trip, ...fields } }, work: [] })!
      .snapshot,
  );
}

test("a version 2 trip that is between its exchange and its room can still end half-made", () => {
  const today = changing().succeeds();
  const { unfinished: _, ...bookingBeforeChange } = today.trip.bookingBeforeChange!;

  expect(asVersion2(today, { bookingBeforeChange }).snapshot).toEqual(today.snapshot);
});

test("a change that version 2 left half-made, and called unchanged, is known for what it is", () => {
  const failure = { partId: "H1", kind: "hotel", why: "sold_out" };
  const { searchResults } = changing().trip;
  const left = { failure, searchResults, ending: "unchanged" };

  const exchanged = asVersion2(halfMade().clicks("cancel"), left);
  const untouched = asVersion2(booked(), left);

  expect(exchanged.trip).toMatchObject({ ending: "changed", missing: { isChange: true, failure } });
  expect(untouched.trip).toMatchObject({ ending: "unchanged", missing: null });
});
