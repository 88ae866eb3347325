// What a receiver is told, as trips go through the real engine.
import { expect, test } from "vitest";
import { markRestored } from "../../src/admin/backup.js";
import { transactionsFile } from "../../src/admin/finance/transactions-file.js";
import { listTrips } from "../../src/admin/reports/trips.js";
import * as trips from "../../src/admin/trips/operations.js";
import { reconcile } from "../../src/engine/recovery/reconcile.js";
import { ALL_TIME } from "../../src/store/transactions/period.js";
import { openTrip } from "../../src/trip/machine.js";
import { newsOf } from "../../src/trip/webhooks/events.js";
import { failToCancel } from "../console/visitor.js";
import {
  ask,
  book,
  bookOption,
  choose,
  FLIGHT_AND_HOTEL,
  REASON,
  requestException,
} from "../support/journeys.js";
import { ADMIN, HOUR, useOffice } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";
import { useReceiver } from "./receiver.js";

const receiver = useReceiver();
const office = useOffice({ env: receiver.env });

async function eventsOf(person: ChatPerson, kind = "") {
  const { id } = await office.tripOf(person);
  return receiver.taken(id).filter(({ type }) => type.startsWith(kind));
}
const typesOf = async (person: ChatPerson, kind?: string) =>
  (await eventsOf(person, kind)).map(({ type }) => type);

test("a booking and its cancellation are told as the commands print them, and nothing is kept", async () => {
  const ana = await office.hire("Ana Silva");
  await book(ana);
  const [charge, booked] = await eventsOf(ana);
  const [order] = (await office.ledgerOf(ana)).orders;

  expect(booked!.type).toBe("trip.booked");
  expect(booked!.data).toMatchObject({
    ...(await listTrips(office.engine.db, {})).find(({ traveller }) => traveller === ana.email),
    status: "booked",
    sandbox: true,
    paid: [order!.charged],
    notBooked: [],
    orders: [{ kind: "flight", confirmation: order!.confirmation, startsOn: "2027-03-10" }],
  });
  const { text } = await transactionsFile(office.engine, ALL_TIME, "json");
  let report = "";
  for await (const chunk of text) report += chunk;
  const { revision: _, ...row } = charge!.data;
  expect(JSON.parse(report)).toContainEqual(row);
  expect(row).toMatchObject({ type: "charge", traveller: ana.email, amount: order!.charged });

  await ana.click(/^Cancel booking/);
  await ana.click(/^Confirm cancellation/);

  const events = await eventsOf(ana);
  expect(events.slice(2)).toMatchObject([
    { type: "transaction.recorded", data: { type: "refund" } },
    { type: "trip.cancelled", data: { status: "cancelled", paid: [] } },
  ]);
  expect(events.at(-1)!.data.revision).toBeGreaterThan(booked!.data.revision);
  expect(new Set(events.map(({ id }) => id)).size).toBe(4);
  expect(await office.engine.db.webhookEvent.count()).toBe(0);
});

test("a change or cancellation that is only looked at is no news, and one that is made is", async () => {
  const ana = await office.hire("Ana Silva");
  await book(ana);
  await office.settled();

  await ana.click(/^Cancel booking/);
  await ana.click(/^Keep/);
  await ana.click(/^Book/, { on: await ask(ana, "a day later") });
  await office.sandboxFails("empty-balance", { on: ["flight.exchange"] });
  await ana.click(/^Confirm change/);
  expect(await typesOf(ana)).toEqual(["transaction.recorded", "trip.booked"]);

  await office.sandboxRecovers();
  await ana.click(/^Book/, { on: await ask(ana, "a day later") });
  await ana.click(/^Confirm change/);
  expect(await eventsOf(ana, "trip.")).toMatchObject([
    { type: "trip.booked" },
    { type: "trip.changed", data: { orders: [{ startsOn: "2027-03-11" }] } },
  ]);
});

test("an exception is told from request to booking, with nothing that anyone typed", async () => {
  const { ana, max } = await office.team("slack", "slack");
  await requestException(ana, "ORD to SFO March 10 to 12 for a conference, no hotel");
  await max.click(/^Approve$/);

  expect(await eventsOf(ana)).toMatchObject([
    {
      type: "approval.requested",
      data: {
        approvalId: 1,
        waitingFor: [max.email],
        trip: { traveller: ana.email, sandbox: true },
      },
    },
    {
      type: "approval.approved",
      data: { outcome: "approved", waitingFor: [], answers: [{ by: max.email, approved: true }] },
    },
    { type: "transaction.recorded", data: { inPolicy: false } },
    { type: "trip.booked" },
  ]);
  const all = receiver.requests.map(({ body }) => body).join();
  for (const hidden of [REASON, "conference", "1988-04-17", "3125550142", "personId"])
    expect(all).not.toContain(hidden);
});

test("an exception that is changed under its earlier approval is still out of policy", async () => {
  const { ana, max } = await office.team("slack", "slack");
  await requestException(ana);
  await max.click(/^Approve$/);
  await office.settled();
  await bookOption(ana, await ask(ana, "a day later", /Covered by your earlier/), /Covered by/);
  await ana.click(/^Confirm change/);

  const rows = await eventsOf(ana, "transaction");
  expect(await typesOf(ana, "trip")).toEqual(["trip.booked", "trip.changed"]);
  expect(rows.length).toBeGreaterThan(1);
  for (const { data } of rows) expect(data).toMatchObject({ inPolicy: false, rules: ["cabin"] });
});

test("an approval that is taken back no longer reads as approved", async () => {
  const { ana, max } = await office.team("slack", "slack");
  const words = "Can I go from ORD to SFO March 10 to 12, no hotel, about 3000 dollars?";
  await ana.click(/^Confirm asking/, { on: await ask(ana, words, /Wayleave's estimate/) });
  await max.click(/^Approve$/);
  await max.click(/^Take back/);

  expect((await eventsOf(ana)).at(-1)).toMatchObject({
    type: "approval.taken_back",
    data: { outcome: "taken_back", takenBackBy: max.email },
  });
});

test("a request can be passed on and withdrawn, declined, or left to expire", async () => {
  const { ana, max } = await office.team("slack", "slack");
  const noor = await office.hire("Noor Haddad");
  const ben = await office.hire("Ben Okafor", { manager: noor });
  const eva = await office.hire("Eva Lind", { manager: noor });

  await requestException(ana);
  await office.settled();
  await office.dismiss(max, noor);
  await trips.cancel(office.engine, { id: (await office.tripOf(ana)).id, by: ADMIN, yes: true });
  expect(await eventsOf(ana)).toMatchObject([
    { type: "approval.requested" },
    { type: "approval.passed_on", data: { waitingFor: [noor.email] } },
    { type: "approval.withdrawn" },
    { type: "trip.cancelled" },
  ]);

  await requestException(ben);
  await noor.click(/^Decline/, { on: await noor.waitFor(/Ben Okafor/), values: {} });
  expect(await typesOf(ben)).toEqual(["approval.requested", "approval.declined", "trip.declined"]);

  await requestException(eva);
  await office.skip(96 * HOUR);
  expect((await typesOf(eva)).slice(-2)).toEqual(["approval.expired", "trip.expired"]);
});

test("a purchase that fails is not booked, and one that is half-made is booked only once it is whole", async () => {
  const [ana, ben] = [await office.hire("Ana Silva"), await office.hire("Ben Okafor")];
  const bens = await choose(ben);
  await office.sandboxFails("empty-balance");
  await ben.click(/^Confirm/, { on: bens });
  expect(await typesOf(ben)).toEqual(["trip.not_booked"]);

  await office.sandboxRecovers();
  await office.sandboxFails("no-voids");
  await office.sandboxFails("prepaid-rooms-only");
  const review = await choose(ana, FLIGHT_AND_HOTEL);
  await office.sandboxFails("hotel-refuses");
  await ana.click(/^Confirm/, { on: review });
  await ana.click(/^Book/, { on: await ana.waitFor(/but the hotel is not[^]*Hotels within/) });
  await office.sandboxFails("hotel-refuses");
  await ana.click(/^Confirm change/);
  expect(await eventsOf(ana, "trip.")).toMatchObject([
    { type: "trip.partly_booked", data: { notBooked: ["hotel"], trouble: "hotel missing" } },
  ]);

  await ana.click(/^Book/);
  await ana.click(/^Confirm change/);
  expect((await eventsOf(ana, "trip.")).slice(1)).toMatchObject([
    {
      type: "trip.booked",
      data: { notBooked: [], orders: [{ kind: "flight" }, { kind: "hotel" }] },
    },
  ]);
});

test("a flight that the airline moves is told once", async () => {
  const ana = await office.hire("Ana Silva");
  await book(ana);
  const { confirmation } = (await office.ledgerOf(ana)).orders[0]!;

  await office.disrupt({ confirmation, kind: "delay", minutes: 30, slice: 0, segment: 0 });
  for (let days = 0; days < 3; days++) await office.skip(25 * HOUR);

  expect(await eventsOf(ana, "trip.")).toMatchObject([
    { type: "trip.booked" },
    { type: "trip.disrupted", data: { orders: [{ disruption: "moved" }] } },
  ]);
});

test("a refund on an admin's word is told, and so is the trip that needed them", async () => {
  const ana = await office.hire("Ana Silva");
  const id = await failToCancel(office, ana);
  for (let tries = 0; tries < 6; tries++) await office.skip(HOUR / 6);

  await trips.settle(office.engine, { id, by: ADMIN, request: { how: "refund", amount: "10" } });

  expect(await typesOf(ana, "trip.")).toEqual([
    "trip.booked",
    "trip.needs_attention",
    "trip.cancelled",
  ]);
  expect((await eventsOf(ana, "transaction.")).map(({ data }) => data)).toContainEqual(
    expect.objectContaining({ source: "admin", type: "refund" }),
  );
});

test("a booking made elsewhere, and an order with no trip, are told like any other", async () => {
  const ana = await office.hire("Ana Silva");
  await ana.say("record a booking");
  const flight = { from: "ORD", to: "SFO", depart: "2027-03-10", flights0: "UA1803 11:15 13:45" };
  await ana.click(/^Record a flight/, {
    values: { ...flight, cabin: "economy", total: "200 USD" },
  });
  expect(await eventsOf(ana)).toMatchObject([
    { type: "transaction.recorded", data: { source: "self_reported" } },
    { type: "trip.booked", data: { selfReported: true } },
  ]);

  const [supplier] = office.engine.suppliers.hotels;
  const stay = {
    kind: "hotel",
    place: "BOS",
    checkIn: "2027-04-01",
    checkOut: "2027-04-03",
  } as const;
  const [offer] = (await supplier!.search(stay, {})).value;
  const guest = { givenName: "Sample", familyName: "Guest", email: "guest@example.com" };
  await supplier!.book(offer, guest, { reference: "WL-00000000-H1-1", number: 1 });
  await reconcile(office.engine);
  await reconcile(office.engine);
  await office.settled();

  expect(receiver.taken().filter(({ data }) => data.tripId === null)).toMatchObject([
    { type: "transaction.recorded", data: { amount: offer.total, revision: null } },
  ]);
});

test("a trip that stops needing attention, or comes from a backup, says so", () => {
  const blank = openTrip({ id: "WL-1", travellerId: "a", requesterId: "a", home: null, nowMs: 0 });
  const move = {
    after: { ...blank, state: "booked" as const },
    event: { type: "restored" as const },
    decisions: [],
    earlier: [],
  };
  const restored = { step: "restored", found: "nothing_new", vouched: false } as const;

  expect(newsOf({ ...move, before: { ...blank, state: "needsAttention" } })).toEqual([
    { type: "trip.resumed" },
  ]);
  expect(newsOf({ ...move, before: move.after, decisions: [restored] })).toEqual([
    { type: "trip.restored" },
  ]);
});

test("a trip that goes on just as the backup has it is told as restored, each time", async () => {
  const ana = await office.hire("Ana Silva");
  await book(ana);
  await office.settled();

  await markRestored(office.context);

  expect(await typesOf(ana, "trip")).toEqual(["trip.booked", "trip.restored"]);

  await markRestored(office.context);

  expect(await typesOf(ana, "trip")).toEqual(["trip.booked", "trip.restored", "trip.restored"]);
});
