// An admin changes or cancels a booking for its traveller. Outcomes are checked at the sandbox.
import { beforeAll, expect, test } from "vitest";
import type { ChangeView } from "../../src/admin/trips/change/view.js";
import type { Activity } from "../../src/console/overview.js";
import type { TripPage } from "../../src/console/trips.js";
import { buttonsOf } from "../../src/messages/fitting.js";
import { wishesToRepeat } from "../../src/trip/request/repeat.js";
import {
  ask,
  book,
  bookOption,
  choose,
  FLIGHT,
  FLIGHT_AND_HOTEL,
  labels,
  last,
} from "../support/journeys.js";
import { ADMIN, HOUR, useOffice } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";
import { expectVerified } from "../support/verified.js";
import { changeFor } from "./admins-change.js";
import { AUDITOR, signIn, WITH_AUDITOR, type Visitor } from "./visitor.js";

const office = useOffice({
  env: (chat) => ({
    ...WITH_AUDITOR.env(),
    ...chat.slack.deskEnv(),
    WAYLEAVE_FLIGHTS: "sandbox,agency",
    WAYLEAVE_CARS: "sandbox",
  }),
});
let ada: Visitor;
beforeAll(async () => {
  // Wayleave learns an admin's name from chat, or from the directory.
  await office.admin.say("help");
  await office.settled();
  ada = await signIn(office);
});

const card = (person: ChatPerson) => person.messages()[0]!;

async function booked(person: ChatPerson, request = FLIGHT) {
  await book(person, request);
  return changing(person);
}

const changing = (person: ChatPerson) => changeFor(office, ada, person);

test("an admin moves a trip at the price shown, in their own name, and the traveller is told what changed", async () => {
  const ana = await office.hire("Ana Silva");
  const trip = await booked(ana, FLIGHT_AND_HOTEL);
  const before = await trip.ledger();
  const messages = ana.messages().length;

  await trip.toReview();
  await trip.press(/^Book/);
  const review = await trip.look();
  expect(await trip.ledger()).toEqual(before);
  expect(ana.messages()).toHaveLength(messages);
  expect(card(ana).text).toContain("Ada Admin, a travel admin, is looking at a change");
  expect(card(ana).text).toContain(before[0]!.confirmation);
  await trip.press(/^Confirm/);

  const after = await trip.ledger();
  const paid = (orders: typeof after) =>
    orders.reduce((sum, { charged }) => sum + charged.amountMinorUnits, 0);
  const shown = /"label":"(?:Net cost|Money back)[^"]*","value":"([\d,.]+) USD"/.exec(
    review.text,
  )?.[1];
  expect(Math.abs(paid(after) - paid(before)), review.text).toBe(Number(shown?.replace(/\D/g, "")));
  expect(review.text).toMatch(/Fare difference.*Change fee.*25.00 USD/);
  const live = after.filter(({ status }) => status === "confirmed");
  expect(live.map(({ description }) => description)).toEqual(
    Array.from({ length: 2 }, () => expect.stringMatching(/2027-03-11.*2027-03-13/)),
  );
  expect((await trip.look()).text).toContain("trip is changed");
  expect(last(ana).text).toMatch(/Ada Admin, a travel admin, made this change for you[^]*Mar 11/);
  const thread = (await office.auditOf(ana)).text;
  expect(thread).toContain("Ada Admin, an admin acting for Ana Silva, asked to change the booking");
  const page = await ada.get<TripPage>(`/trips/${trip.id}`);
  expect(JSON.stringify(page.timeline).split("described a change")[1]).not.toMatch(/"Ana Silva /);
  const { actions } = await ada.get<Activity>("/activity");
  expect(actions.slice(0, 2)).toMatchObject([
    { action: "confirmed_a_change", tripId: trip.id },
    { action: "began_a_change", tripId: trip.id },
  ]);
  await expectVerified(office.context, trip.id);

  // The traveller's next change is their own.
  await ana.click(/^Book/, { on: await ask(ana, "leave on March 12 instead") });
  await office.settled();
  expect((await office.snapshotOf(ana)).trip.byAdmin).toBeUndefined();
});

test("a double press buys once, and a page that is out of date is refused", async () => {
  const trip = await booked(await office.hire("Ana Silva"));
  const oldForm = await trip.pressOf(/^Change dates/, { depart: "2027-03-09" });
  await trip.toReview();
  const confirm = await trip.pressOf(/^Confirm/);

  const answers = await Promise.all([1, 2, 3].map(() => ada.send("post", trip.path, confirm)));

  expect(answers.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([200, 422, 422]);
  expect(await trip.ledger()).toMatchObject([{ replacedTickets: [expect.any(String)] }]);
  for (const stale of [confirm, oldForm])
    expect(await ada.refusal("post", trip.path, stale)).toContain("has moved on");
  // Nor does a button work that only the traveller has.
  const { round } = await trip.look();
  const action = JSON.stringify({ v: 1, do: "cancel", trip: trip.id, round });
  expect(await ada.refusal("post", trip.path, { round, action })).toMatch(/^422/);
});

test("a price that has risen is put to the admin again, and dropping the change leaves the booking", async () => {
  const ana = await office.hire("Ana Silva");
  const trip = await booked(ana);
  const before = await trip.ledger();
  await trip.toReview();
  await office.sandboxFails("price-rise", { on: ["flight.exchange"] });

  await trip.press(/^Confirm/);

  expect((await trip.look()).text).toMatch(/price.* from [\d,.]+ USD to [\d,.]+ USD/);
  await trip.press(/^Keep/);
  expect(await trip.ledger()).toEqual(before);
  expect(card(ana).text).not.toContain("Ada Admin");
  expect(labels(card(ana))).toContain("Change trip");
});

test("a typed yes does not buy what an admin picked, and a traveller's own button takes the change over", async () => {
  const ana = await office.hire("Ana Silva");
  const trip = await booked(ana);
  const before = await trip.ledger();
  await trip.toReview();
  const confirm = await trip.pressOf(/^Confirm/);

  await ana.say("yes");
  expect(await trip.ledger()).toEqual(before);
  await ana.click(/^Confirm/);
  await office.settled();

  expect(await ada.refusal("post", trip.path, confirm)).toContain("has moved on");
  expect(await trip.ledger()).toMatchObject([{ replacedTickets: [expect.any(String)] }]);
  expect((await office.auditOf(ana)).text).toContain("Ana Silva asked to change the booking");
  expect(ana.transcript()).not.toContain("made this change");
});

test("an exception goes to the traveller's approver, in the admin's name", async () => {
  const { ana, max } = await office.team();
  const trip = await booked(ana);
  const before = await trip.ledger();

  await trip.toApprover();

  const request = await max.waitFor(/Ada Admin asks you to approve a change for Ana Silva/);
  expect(await trip.look()).toMatchObject({
    isWaiting: true,
    text: expect.stringContaining("You get no message"),
  });
  expect(await trip.ledger()).toEqual(before);
  expect((await trip.look()).buttons.map(({ label }) => label).join()).not.toMatch(/Approve/);
  expect(card(ana).text).toContain("Ada Admin, a travel admin, asked for this change");
  await max.click(/^Approve$/, { on: request });
  expect(await trip.ledger()).toMatchObject([{ description: expect.stringContaining("Business") }]);
  expect(last(ana).text).toMatch(/Approved by Max Oduya.* Ada Admin, a travel admin, made this/);
  const page = await ada.get<TripPage>(`/trips/${trip.id}`);
  expect(page.signOffs).toMatchObject([{ subject: "change", names: ["Max Oduya"] }]);
  expect(page.timeline).toContainEqual(
    expect.objectContaining({ what: "Reason", by: "Ada Admin" }),
  );
  await expectVerified(office.context, trip.id);
});

test("an admin is never asked to approve what they asked for, and cannot join a request that they hold", async () => {
  const lena = await office.hire("Lena Park");
  const policy = `name: Admins approve\ncurrency: USD\napproval: { approvers: ${ADMIN}, fallback: ${lena.email} }\nrules:\n  cabin: { max_cabin: economy }`;
  await office.applyPolicy(policy);
  const ana = await office.hire("Ana Silva");
  const trip = await booked(ana);
  const before = await trip.ledger();

  await trip.toApprover();

  const request = await lena.waitFor(/Ada Admin worked on this change, so can't approve it/);
  expect(office.admin.transcript()).not.toContain(trip.id);
  const { id: approvalId, asked } = (await office.snapshotOf(ana)).trip.approvals[0]!;
  const reassign = { approvalId, from: asked[0], to: ADMIN };
  expect(await ada.refusal("post", `/trips/${trip.id}/reassign`, reassign)).toContain("worked on");
  await lena.click(/^Decline/, { on: request, values: {} });
  expect(await trip.ledger()).toEqual(before);
  expect(last(ana).text).toMatch(/Lena Park.*Ada Admin, a travel admin, was trying to change/);
  expect(lena.transcript()).not.toContain("on behalf of");

  await ana.click(/^Request an exception/, { on: await ask(ana, "change it to business class") });
  const list = await ana.waitFor(/need approval/);
  await ana.click(/^Request approval/, { on: list, leaveOpen: true });
  await ana.click(/^Confirm/, {
    on: await ana.waitFor(/needs a reason/),
    values: { reason: "Ow" },
  });
  expect(await trip.look()).toMatchObject({
    whyNot: expect.stringMatching(/You are one of/),
    buttons: [],
  });
  await office.admin.waitFor(/Ana Silva asks for your approval/);
});

test("an admin changes a hotel's nights, takes a later flight home, and cancels only the hotel", async () => {
  const ana = await office.hire("Ana Silva", { on: "teams" });
  const trip = await booked(ana, FLIGHT_AND_HOTEL);
  const standing = async (kind: string) =>
    (await trip.ledger()).filter((order) => order.kind === kind && order.status === "confirmed");
  const ticket = await standing("flight");

  expect(await trip.press(/^Change the hotel/, { checkOut: "2027-03-01" })).toMatchObject({
    errors: { checkOut: expect.stringContaining("Check-out") },
  });
  await trip.press(/^Change the hotel/, { checkOut: "2027-03-11" });
  await trip.press(/^Book/);
  await trip.press(/^Confirm/);
  expect(await standing("hotel")).toMatchObject([{ description: expect.stringMatching(/03-11/) }]);

  await trip.press(/^Cancel only the hotel/);
  expect((await trip.look()).text).toMatch(/refunded/);
  await trip.press(/^Confirm cancelling the hotel/);
  expect([await standing("hotel"), await standing("flight")]).toEqual([[], ticket]);
  expect(last(ana).text).toMatch(/Ada Admin, a travel admin, made this change[^]*Cancelled/);

  const slices = async () => (await office.snapshotOf(ana)).trip.parts[0]!.slices;
  const [out, back] = await slices();
  const isLate = back!.departs.slice(11) >= "13:00";
  await trip.press(/^Another flight/, { flight: "1", [isLate ? "to" : "from"]: "13:00" });
  await trip.press(/^Book/);
  await trip.press(/^Confirm/);
  const [sameOut, otherBack] = await slices();
  expect([sameOut, otherBack!.departs.slice(11) >= "13:00"]).toEqual([out, !isLate]);
  expect(await standing("flight")).toMatchObject([{ replacedTickets: ticket[0]!.tickets }]);
});

test("an admin replaces a flight that the airline has cancelled, while the traveller sleeps", async () => {
  const ana = await office.hire("Ana Silva");
  await book(ana, "ORD to SFO February 5, no hotel");
  const { confirmation } = (await office.ledgerOf(ana)).orders[0]!;
  await office.disrupt({ confirmation, kind: "cancel" });
  await office.skip(25 * HOUR);
  ada = await signIn(office);
  const trip = await changing(ana);

  await trip.press(/^Book/);
  await trip.press(/^Confirm/);

  expect((await ada.get<TripPage>(`/trips/${trip.id}`)).trouble).toBeNull();
  expect((await trip.ledger()).filter(({ status }) => status === "confirmed")).toHaveLength(1);
  expect(last(ana).text).toContain("Ada Admin, a travel admin, made this change");
});

test("an admin adds a bag, and is told when a fare cannot be changed", async () => {
  const ana = await office.hire("Ana Silva");
  const trip = await booked(ana);
  const [before] = await trip.ledger();
  await trip.press(/^Seats and bags/);
  await trip.press(/^Choose/, { bags: "2" });
  await trip.press(/^Confirm/);
  const [after] = await trip.ledger();
  expect(after!.charged.amountMinorUnits).toBeGreaterThan(before!.charged.amountMinorUnits);

  // No airline exchanges a return ticket for a one-way.
  await trip.press(/^Change dates/, { back: "" });

  expect((await trip.look()).text).toMatch(/can't add or drop a leg.*Its terms: Free to cancel/);
  await trip.press(/^Keep/);
  expect(await trip.ledger()).toEqual([after]);
});

test("the page offers only what can work, and says why a trip cannot be changed", async () => {
  const [ana, leo, sam] = [
    await office.hire("Ana Silva"),
    await office.hire("Leo Leaver"),
    await office.hire("Sam Lee"),
  ];
  const offers = async (id: string) => (await ada.get<TripPage>(`/trips/${id}`)).offers;
  const [anas, leos] = [await booked(ana), await booked(leo)];
  await choose(sam);
  const { id: search } = await office.tripOf(sam);
  await office.dismiss(leo);

  expect(await offers(anas.id)).toEqual({ cancel: true, change: "new" });
  expect((await anas.look()).buttons.map(({ label }) => label).join()).not.toMatch(/Cancel/);
  expect((await anas.look()).text).not.toContain("https:");
  expect(await offers(search)).toEqual({ cancel: true, change: null });
  expect((await ada.get<ChangeView>(`/trips/${search}/change`)).whyNot).toMatch(
    /^Nothing is booked/,
  );
  expect(await leos.look()).toMatchObject({
    whyNot: expect.stringMatching(/Leo Leaver has left/),
    buttons: [],
  });
  const read = await (await signIn(office, AUDITOR)).get<ChangeView>(anas.path);
  expect(read.blocks.flatMap(buttonsOf)).toEqual([]);

  await anas.toReview();
  expect(await offers(anas.id)).toEqual({ cancel: true, change: "open" });
  await ada.post(
    `/trips/${anas.id}/cancel`,
    await ada.post<object>(`/trips/${anas.id}/cancel/quote`, {}),
  );
  expect(await anas.ledger()).toMatchObject([{ status: "cancelled", replacedTickets: [] }]);
  expect(last(ana).text).toContain("Ada Admin, a travel admin, has cancelled this trip");
  expect(await offers(anas.id)).toEqual({ cancel: false, change: null });
});

test("nobody is told to type a reason that would not be taken", async () => {
  const { ana } = await office.team();
  const trip = await booked(ana);
  await trip.press(/^Change dates/, { cabin: "business" });
  await trip.press(/^Request an exception/);
  await trip.press(/^Request approval/);

  for (const text of [(await trip.look()).text, card(ana).text])
    expect(text).toMatch(/This needs a reason\.(?! You can)/);
});

test("a traveller who steps in is told of the admin's part, and of an admin who drops their change", async () => {
  const ana = await office.hire("Ana Silva");
  const trip = await booked(ana, FLIGHT_AND_HOTEL);
  await trip.toReview();
  await ana.click(/^Book/, { on: card(ana) });
  await office.settled();
  expect(card(ana).text).toContain("Ada Admin, a travel admin, has also worked on this change");
  await trip.press(/^Keep/);
  expect(last(ana).text).toMatch(/still have your booking. Ada Admin, a travel admin, dropped/);

  await ask(ana, "move it to March 11 to 13");
  await office.settled();
  const told = ana.messages().length;
  await trip.press(/^Keep/);
  expect(ana.messages().slice(told)).toMatchObject([{ text: expect.stringContaining("dropped") }]);
  await expectVerified(office.context, trip.id);
});

test("the traveller's own hours can be lifted on another day", async () => {
  const trip = await booked(
    await office.hire("Ana Silva"),
    "ORD to SFO March 10 in the afternoon, one way, no hotel",
  );
  // They outlast an admin's change that left them alone.
  await trip.press(/^Seats and bags/);
  await trip.press(/^Choose/, { bags: "2" });
  await trip.press(/^Confirm/);
  await trip.press(/^Change dates/, { depart: "2027-03-09" });
  expect((await trip.look()).text).toContain("leaving 12:00");

  await trip.press(/^Any time of day/);

  const { text } = await trip.look();
  expect(text).toMatch(/Mar 9 · ORD \d+:\d+\sAM/);
  expect(text).not.toMatch(/leaving 12:00|Any time of day/);
});

test("hours that an admin chose are no wish of the traveller's, on this trip or the next", async () => {
  const ana = await office.hire("Ana Silva");
  const trip = await booked(ana);
  await trip.press(/^Another flight/, { from: "02:00", to: "03:00" });
  await trip.press(/^Book/);
  await trip.press(/^Confirm/);

  expect(card(ana).text).toContain("trip is changed");
  expect(card(ana).text).not.toContain("Not met");
  expect(wishesToRepeat((await office.snapshotOf(ana)).trip).window).toBeUndefined();
  await expectVerified(office.context, trip.id);
});

test("hours that an admin chose do not narrow the traveller's own later change", async () => {
  const ana = await office.hire("Ana Silva");
  const trip = await booked(ana);
  await trip.press(/^Another flight/, { from: "12:00" });
  expect((await trip.look()).text).toContain("leaving 12:00");
  await trip.press(/^Book/);
  await ana.click(/^Confirm/, { on: card(ana) });
  await office.settled();

  const list = await ask(ana, "leave on March 9 instead");

  expect(list.text).not.toContain("leaving 12:00");
  await bookOption(ana, list, /Mar 9 · ORD \d+:\d+\sAM/);
  await office.settled();
  await ana.click(/^Confirm/);
  expect(await trip.ledger()).toMatchObject([
    { description: expect.stringContaining("2027-03-09") },
  ]);
});

test("an approver is not said to have approved a hotel's cancellation", async () => {
  const { ana, max } = await office.team();
  const trip = await booked(ana, FLIGHT_AND_HOTEL);
  await trip.toApprover();
  await max.click(/^Approve$/);

  await trip.press(/^Cancel only the hotel/);
  await trip.press(/^Confirm/);

  expect(last(ana).text).toContain("Your trip is changed. Max Oduya approved the flight.");
});

test("while the travel desk cancels an exchanged ticket, it sees the whole fare, and the traveller who asked", async () => {
  const ana = await office.hire("Ana Silva");
  const desk = async (label: RegExp, values: Record<string, string>) => {
    await office.settled();
    const on = office.chat.slack.desk().findLast(({ buttons }) => buttons.length > 0);
    await office.admin.click(label, { on, values });
    await office.settled();
  };
  const quote = { Cabin: "Economy", Currency: "USD", "Flights, ORD": "UA1803 11:15 13:45" };
  await ana.click(/^Ask the travel desk/, {
    on: await ask(ana, "ORD to SFO March 10, one way, no hotel"),
  });
  await desk(/Add a quote/, { ...quote, price: "111" });
  await ana.click(/^Book/, { near: /111\.00/ });
  await ana.click(/^Confirm/);
  await desk(/Record/, { reference: "ABC123", price: "111" });
  const trip = await changing(ana);
  await trip.press(/^Another flight/, { from: "15:00" });
  expect(await trip.look()).toMatchObject({
    isWaiting: true,
    text: expect.not.stringContaining("enter it"),
  });
  await desk(/Add a quote/, { ...quote, "Flights, ORD": "UA1807 16:15 18:45", price: "80" });
  await trip.press(/^Book/);
  await trip.press(/^Confirm/);
  await desk(/Record/, { reference: "ABC123", price: "80" });

  const path = `/trips/${trip.id}/cancel`;
  await ada.post(path, await ada.post<object>(`${path}/quote`, {}));

  await office.settled();
  expect((await office.chat.slack.waitForDesk(/Please cancel/)).text).toContain("191.00 USD");
  expect(card(ana).text).toContain("Ada Admin, a travel admin, asked to cancel this trip");
  expect((await ada.get<TripPage>(`/trips/${trip.id}`)).offers.change).toBeNull();
});

test("a later flight home says that the room and car stay as they are, and another night can be added", async () => {
  const ana = await office.hire("Ana Silva");
  await ana.click(/^Book/, {
    on: await ask(ana, "ORD to SFO February 5 to 8, with a hotel and a rental car"),
  });
  for (
    await office.settled();
    !labels(card(ana)).join().includes("Confirm");
    await office.settled()
  )
    await ana.click(/^Book/, { on: card(ana) });
  await ana.click(/^Confirm/);
  await office.skip(Date.parse("2027-02-06T20:00Z") - office.nowMs());
  ada = await signIn(office);
  const trip = await changing(ana);

  await trip.press(/^Change dates/, { back: "2027-02-09" });
  await trip.press(/^Book/);

  const { text } = await trip.look();
  expect(text.match(/has begun, so it stays as it is/g)).toHaveLength(2);
  expect(text).toContain("For more nights, add a hotel");
  await trip.press(/^Confirm/);
  expect(last(ana).text).toMatch(/Feb 8, which no longer fits your flights.*Feb 9/);

  const night = { checkIn: "2027-02-08", checkOut: "2027-02-09" };
  await trip.press(/^Add a hotel/, { ...night, place: "San Francisco" });
  await trip.press(/^Book/);
  expect((await trip.look()).text).not.toContain("has begun");
  await trip.press(/^Confirm/);
  expect((await trip.ledger()).at(-1)?.description).toContain("2027-02-08 to 2027-02-09");
  expect(last(ana).text).not.toContain("no longer fits your flights");
});

test("a change that an admin abandons closes by itself, with the booking as it was", async () => {
  const ana = await office.hire("Ana Silva");
  const trip = await booked(ana);
  const before = await trip.ledger();
  await trip.toReview();

  await office.skip(8 * 24 * HOUR);
  ada = await signIn(office);

  expect((await ada.get<TripPage>(`/trips/${trip.id}`)).offers.change).toBe("new");
  expect(await trip.ledger()).toEqual(before);
  expect(card(ana).text).not.toContain("Ada Admin");
});
