// Orders that no trip accounts for, the bookings of people who have left, and an admin's cancelling.
import { beforeAll, expect, test } from "vitest";
import { verifyExport } from "../../src/audit/verify.js";
import type { Overview } from "../../src/console/overview.js";
import type { Case } from "../../src/console/attention.js";
import type { Terms } from "../../src/console/cases.js";
import type { TripPage } from "../../src/console/trips.js";
import { reconcile } from "../../src/engine/recovery/reconcile.js";
import { settleTrip } from "../../src/admin/trips/settle-trip.js";
import {
  ask,
  book,
  choose,
  FLIGHT_AND_HOTEL,
  labels,
  last,
  requestException,
} from "../support/journeys.js";
import { loadTrip } from "../../src/store/trips/trips.js";
import { booksOf } from "../support/books.js";
import { ADMIN, HOUR, useOffice } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";
import { AUDITOR, loseTrack, signIn, WITH_AUDITOR } from "./visitor.js";

const office = useOffice(WITH_AUDITOR);
let ada: Awaited<ReturnType<typeof signIn>>;

const statusMessage = (person: ChatPerson) => person.messages()[0]!;
const attention = async () => {
  await office.settled();
  // The clock skips past the end of a session.
  ada = await signIn(office);
  return ada.get<Case[]>("/attention");
};
const pathOf = ({ id }: Case) => `/cases/${encodeURIComponent(id)}`;

beforeAll(async () => {
  ada = await signIn(office);
});

async function cancel(path: string): Promise<string[]> {
  const shown = await ada.post<Terms>(`${path}/cancel/quote`, {});
  await ada.post(`${path}/cancel`, shown);
  await office.settled();
  return shown.terms;
}

async function expectVerified(id: string) {
  expect(verifyExport(await ada.get(`/trips/${id}/export`))).toMatchObject({ ok: true });
}

/** An admin says that their order did not happen, and hours later the supplier has it. */
async function orderTurnsUp(person: ChatPerson) {
  const review = await choose(person);
  await office.sandboxFails("late-order");
  await office.sandboxFails("inconclusive", { untilCleared: true });
  await person.click(/^Confirm/, { on: review });
  for (let lookUps = 0; lookUps < 10; lookUps++) await office.skip(HOUR / 30);
  const { id } = await office.tripOf(person);
  expect(await settleTrip(office.engine, id, ADMIN, { how: "none" })).toBeNull();
  await office.skip(HOUR);
  expect(statusMessage(person).text).toContain("Nothing was charged");
  await office.skip(3 * HOUR);
  await office.sandboxRecovers();
  expect(await reconcile(office.engine)).toMatchObject([{ why: "late" }]);
  return { id, order: (await office.ledgerOf(person)).orders[0]! };
}

test("an order that turns up is an open case, and the trip says so, until an admin attaches it", async () => {
  const ana = await office.hire("Ana Silva");
  const { id, order } = await orderTurnsUp(ana);

  expect(await reconcile(office.engine)).toEqual([]);
  expect(await attention()).toMatchObject([
    { why: "stray_order", trip: { id }, orders: [{ confirmation: order.confirmation }] },
  ]);
  expect(await ada.get<Overview>("/overview")).toMatchObject({ attention: 1 });
  expect((await office.tripOf(ana)).status).toBe("needs_attention");
  expect(statusMessage(ana).text).toMatch(/has charged [\d,.]+ USD[^]*don't buy it again/);
  expect(statusMessage(ana).text).not.toContain("Nothing was charged");
  expect(labels(statusMessage(ana))).toEqual(["Talk to a person"]);
  expect(JSON.stringify((await ada.get<TripPage>(`/trips/${id}`)).timeline)).toMatch(
    /stray flight order at the sandbox: it is confirmed.* USD was charged/,
  );
  await office.admin.waitFor(/has an order that its trip had given up/);

  expect(
    await settleTrip(office.engine, id, ADMIN, { how: "attach", orderId: order.id }),
  ).toBeNull();

  expect(await attention()).toEqual([]);
  expect(statusMessage(ana).text).toMatch(new RegExp(`trip is booked[^]*${order.confirmation}`));
  expect((await office.ledgerOf(ana)).summary).toEqual(["flight confirmed"]);
  expect(await reconcile(office.engine)).toEqual([]);
  await expectVerified(id);
});

test("or until an admin cancels it, having seen the refund", async () => {
  const ana = await office.hire("Ana Silva");
  const { id } = await orderTurnsUp(ana);
  const [open] = await attention();
  expect(await ada.refusal("post", `${pathOf(open!)}/settle`, { how: "check" })).toContain(
    "still has it as confirmed",
  );

  expect(await cancel(pathOf(open!))).toEqual([
    expect.stringMatching(/USD paid\. If cancelled now: .* refunded/),
  ]);

  expect(await attention()).toEqual([]);
  expect((await office.ledgerOf(ana)).summary).toEqual(["flight cancelled"]);
  expect((await office.tripOf(ana)).status).toBe("not_booked");
  expect(statusMessage(ana).text).toMatch(/has been cancelled[^]*Nothing was charged/);
  await expectVerified(id);
});

test("an answer that comes after the admin's word opens the case at once, with no list of orders", async () => {
  const ana = await office.hire("Ana Silva");
  const id = await loseTrack(office, ana);
  const [stuck] = await attention();
  const earlier = { how: "none", since: new Date(Date.parse(stuck!.since) - 1).toISOString() };
  expect(await ada.refusal("post", `/trips/${id}/settle`, earlier)).toContain("has moved on");
  await ada.post(`/trips/${id}/settle`, { how: "none", since: stuck!.since });
  await office.sandboxRecovers();

  await office.skip(HOUR);

  const [open] = await attention();
  expect(open).toMatchObject({ why: "stray_order", trip: { id } });
  await ada.post(`${pathOf(open!)}/settle`, { how: "keep" });
  expect(await attention()).toEqual([]);
  expect(statusMessage(ana).text).toMatch(/admin has kept it[^]*has been charged and not refunded/);
  expect(await reconcile(office.engine)).toEqual([]);
});

test("an order with no trip is attached only to a trip that chose that flight", async () => {
  const [ana, bea] = [await office.hire("Ana Silva"), await office.hire("Bea Costa")];
  await choose(ana);
  await choose(bea, "BOS to DEN April 6, no hotel");
  const { parts } = (await office.snapshotOf(ana)).trip;
  const { offer } = await office.engine.listings.entry(parts[0]!.entry);
  const passenger = {
    givenName: "Ana",
    familyName: "Silva",
    email: ana.email,
    birthDate: "1988-04-17",
    gender: "female",
    phone: "+13125550142",
  } as const;
  const attempt = { reference: "WL-00000000-F1", number: 1 };
  if (offer.kind === "flight")
    await office.engine.suppliers.flights[0]!.book(offer, passenger, attempt);
  expect(await reconcile(office.engine)).toMatchObject([{ why: "orphan" }]);
  const [open] = await attention();
  const attachTo = async (person: ChatPerson) => ({
    how: "attach",
    tripId: (await office.tripOf(person)).id,
  });

  expect(open).toMatchObject({ trip: null, warning: expect.stringContaining("WL-00000000") });
  expect((await ada.post<Terms>(`${pathOf(open!)}/cancel/quote`, {})).terms.join()).toMatch(
    /has it for: ORD to SFO on \d{4}-03-10.*cannot tell them/,
  );
  expect(await ada.refusal("post", `${pathOf(open!)}/settle`, await attachTo(bea))).toContain(
    "differs from this trip in: segments, price",
  );
  await ada.post(`${pathOf(open!)}/settle`, await attachTo(ana));

  expect((await office.tripOf(ana)).status).toBe("booked");
  expect(await reconcile(office.engine)).toEqual([]);
  expect(await attention()).toEqual([]);
  // It entered the books when it was found, and is now the trip's without being entered again.
  const { id } = await office.tripOf(ana);
  expect(await booksOf(office, id)).toEqual([]);
  expect((await loadTrip(office.engine.db, id))!.transactions).toMatchObject([
    { amount: offer.total },
  ]);
});

test("a leaver's booking is an admin's case, its calendar link dies, and the admin can cancel it", async () => {
  const ana = await office.hire("Ana Leaver");
  await book(ana, FLIGHT_AND_HOTEL);
  const receipt = await ana.waitFor(/Flight confirmation/);
  const link = receipt.buttons.find(({ label }) => label.includes("calendar"))!.url!;
  const { id } = await office.tripOf(ana);
  expect((await office.open(link)).status).toBe(200);

  await office.dismiss(ana);

  await office.admin.waitFor(/Ana Leaver has left the company, and has a trip booked/);
  expect((await office.open(link)).status).toBe(404);
  const [open] = await attention();
  expect(open).toMatchObject({ why: "leaver", trip: { id }, orders: [{}, {}] });
  expect(await ada.refusal("post", `${pathOf(open!)}/cancel`, { terms: [] })).toContain(
    "terms have changed",
  );
  expect((await office.ledgerOf(ana)).summary).toEqual(["flight confirmed", "hotel confirmed"]);

  expect(await cancel(pathOf(open!))).toHaveLength(2);

  expect((await office.ledgerOf(ana)).summary).toEqual(["flight cancelled", "hotel cancelled"]);
  expect(await attention()).toEqual([]);
  expect((await office.auditOf(ana)).text).toMatch(/Ada Admin, an admin, asked to cancel the trip/);
  await expectVerified(id);
});

test("a leaver's booking that an admin keeps is not raised again", async () => {
  const ana = await office.hire("Kay Keeper");
  await book(ana);
  await office.settled();
  await office.dismiss(ana);
  const [open] = await attention();

  await ada.post(`${pathOf(open!)}/settle`, { how: "keep" });
  await office.hire("Someone New");

  expect(await attention()).toEqual([]);
  expect(office.admin.transcript().match(/Kay Keeper has left/g)).toHaveLength(1);
  expect((await office.ledgerOf(ana)).summary).toEqual(["flight confirmed"]);
});

test("an admin cancels a waiting request and a booking that is being changed, and an auditor cannot", async () => {
  const { ana, max } = await office.team();
  const bea = await office.hire("Bea Costa");
  await requestException(ana);
  await book(bea, FLIGHT_AND_HOTEL);
  await bea.waitFor(/Flight confirmation/);
  await ask(bea, "a day later", /WL-/);
  const [request, booking] = [await office.tripOf(ana), await office.tripOf(bea)];
  const auditor = await signIn(office, AUDITOR);
  expect(await auditor.refusal("post", `/trips/${request.id}/cancel`, { terms: [] })).toMatch(
    /^403/,
  );

  expect(await cancel(`/trips/${request.id}`)).toEqual([]);
  await cancel(`/trips/${booking.id}`);

  expect((await office.ledgerOf(ana)).summary).toEqual(["flight cancelled"]);
  expect(last(ana).text).toContain("Ada Admin, a travel admin, has cancelled this trip");
  expect(labels(max.messages()[0]!)).toEqual([]);
  expect((await office.ledgerOf(bea)).summary).toEqual(["flight cancelled", "hotel cancelled"]);
  expect(await office.tripOf(bea)).toMatchObject({ status: "cancelled", startsOn: "2027-03-10" });
  expect(await ada.refusal("post", `/trips/${booking.id}/cancel/quote`, {})).toContain(
    "cancelled already",
  );
});

test("a trip that goes on while the list is being read is not called stalled", async () => {
  const ana = await office.hire("Ana Silva");
  await book(ana);
  const { id } = await office.tripOf(ana);
  // As the list's own query saw it, a moment earlier.
  await office.engine.db.trip.update({ where: { id }, data: { status: "needs_attention" } });

  expect((await attention()).map((one) => one.id)).not.toContain(id);

  await office.engine.db.trip.update({ where: { id }, data: { status: "booked" } });
});
