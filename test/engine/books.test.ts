// What enters the books as trips are bought, changed and cancelled.
import { expect, test } from "vitest";
import { settleTrip } from "../../src/admin/trips/settle-trip.js";
import { reconcile } from "../../src/engine/recovery/reconcile.js";
import { booksOf, expectSameWhenFilledIn, rowsOf } from "../support/books.js";
import { ask, book, bookOption, choose, FLIGHT_AND_HOTEL, last } from "../support/journeys.js";
import { ADMIN, HOUR, useOffice } from "../support/office.js";

const office = useOffice({
  env: () => ({ WAYLEAVE_SANDBOX_CURRENCY: "EUR", WAYLEAVE_TIME_ZONE: "pacific/auckland" }),
});

const sum = (amounts: (number | bigint)[]) =>
  amounts.reduce<number>((all, one) => all + Number(one), 0);

test("a row has the company's day, and the rate that its policy had then", async () => {
  const policy = (rate: string) =>
    `name: Ours\ncurrency: USD\nexchange_rates: { own: { date: 2027-02-01, rates: [1 EUR = ${rate} USD] } }\nrules: { cabin: { max_cabin: economy } }`;
  await office.applyPolicy(policy("1.25"));
  const ana = await office.hire("Ana Silva");
  await bookOption(ana, await ask(ana, "hotel in SFO March 10 to 12"), /Free to cancel/);
  await ana.click(/^Confirm/);
  await office.settled();
  await office.applyPolicy(policy("1.5"));
  await ana.click(/^Cancel booking/);
  await ana.click(/^Confirm cancellation/);

  const { id } = await office.tripOf(ana);
  const paid = (await office.ledgerOf(ana)).orders[0]!.total.amountMinorUnits;
  const common = {
    day: "2027-02-02",
    currency: "EUR",
    companyCurrency: "USD",
    rateSource: "policy",
    real: false,
  };
  expect(await rowsOf(office, id)).toMatchObject([
    { ...common, amount: BigInt(paid), rate: 1.25, companyAmount: BigInt(Math.round(paid * 1.25)) },
    { ...common, amount: BigInt(-paid), rate: 1.5, companyAmount: BigInt(-Math.round(paid * 1.5)) },
  ]);
  await expectSameWhenFilledIn(office, id);
});

test("a trip that is moved and then cancelled adds up to what the supplier kept", async () => {
  const ana = await office.hire("Ana Silva");
  await bookOption(ana, await ask(ana, FLIGHT_AND_HOTEL), /Standard Economy/);
  await bookOption(ana, await ana.waitFor(/Hotels within policy/), /Free to cancel/);
  await ana.click(/^Confirm/);
  const { id } = await office.tripOf(ana);
  const first = await rowsOf(office, id);
  await office.skip(25 * HOUR);

  await ana.click(/^Book/, { on: await ask(ana, "a day later") });
  await bookOption(ana, await ana.waitFor(/Your hotel/), /Free to cancel/);
  await ana.click(/^Confirm change/);
  await office.skip(HOUR);
  await ana.click(/^Cancel booking/);
  await ana.click(/^Confirm cancellation/);

  const { orders } = await office.ledgerOf(ana);
  const rows = await rowsOf(office, id);
  expect(orders.map(({ status }) => status)).toEqual(["cancelled", "cancelled", "cancelled"]);
  expect(sum(rows.map(({ amount }) => amount))).toBe(
    sum(orders.map(({ charged }) => charged.amountMinorUnits)),
  );
  expect(rows.slice(0, first.length)).toEqual(first);
  expect(new Set(rows.flatMap(({ tickets }) => tickets))).toEqual(
    new Set([...orders[0]!.replacedTickets, ...orders[0]!.tickets]),
  );
  await expectSameWhenFilledIn(office, id);
});

test("a refund that an admin records is on the admin's word", async () => {
  const ana = await office.hire("Ana Silva");
  await book(ana);
  await office.sandboxFails("failed-undo");
  await ana.click(/^Cancel booking/);
  await ana.click(/^Confirm cancellation/);
  const { id } = await office.tripOf(ana);

  await settleTrip(office.engine, id, ADMIN, { how: "refund", amount: "100" });

  expect((await booksOf(office, id)).slice(1)).toEqual(["refund -10000 admin", "forfeit 0 admin"]);
  await expectSameWhenFilledIn(office, id);
});

test("a room that the hotel cancels is refunded in the books when that is learned", async () => {
  const ana = await office.hire("Ana Silva");
  await book(ana, FLIGHT_AND_HOTEL);
  const room = (await office.ledgerOf(ana)).orders.find(({ kind }) => kind === "hotel")!;

  await office.disrupt({ confirmation: room.confirmation, kind: "cancel" });
  await office.skip(25 * HOUR);

  const { id } = await office.tripOf(ana);
  expect((await booksOf(office, id)).at(-1)).toBe(
    `refund ${-room.total.amountMinorUnits} supplier`,
  );
  await expectSameWhenFilledIn(office, id);
});

test("a booking made elsewhere is on the traveller's word, and leaves the books if its record is withdrawn", async () => {
  const ana = await office.hire("Ana Silva");
  await ana.say("record a booking");
  const values = {
    from: "ORD",
    to: "SFO",
    depart: "2027-03-10",
    flights0: "UA1803 11:15 13:45",
    total: "200 USD",
  };
  await ana.click(/^Record a flight/, { values });
  await office.skip(HOUR);
  await ana.click(/^Cancel/);
  await ana.click(/^Confirm/);

  const { id } = await office.tripOf(ana);
  expect(await booksOf(office, id)).toEqual([
    "charge 20000 self_reported",
    "refund -20000 self_reported",
  ]);
  await expectSameWhenFilledIn(office, id);
});

test("a ticket keeps the name that it was issued in", async () => {
  const ana = await office.hire("Ana Silva");
  await book(ana);
  await office.settled();

  const profile = await ask(ana, "profile", /Your profile is private/);
  await ana.click(/My profile/, { on: profile, values: { familyName: "Prado" } });
  await ana.click(/^Show/, { on: await ask(ana, "my trips", /Your trips/) });
  await office.settled();

  expect(last(ana).text).toMatch(/Name on the booking\s+Ana Silva/);
  expect((await choose(ana, "BOS to DEN April 6, no hotel")).text).toContain("Ana Prado");
});

test("an order that no trip accounts for is in the books once, however often it is seen", async () => {
  const [supplier] = office.engine.suppliers.hotels;
  const query = {
    kind: "hotel",
    place: "BOS",
    checkIn: "2027-04-01",
    checkOut: "2027-04-03",
  } as const;
  const [offer] = (await supplier!.search(query, {})).value;
  const guest = { givenName: "Sample", familyName: "Guest", email: "guest@example.com" };
  await supplier!.book(offer, guest, { reference: "WL-00000000-H1-1", number: 1 });

  await reconcile(office.engine);
  await reconcile(office.engine);

  expect(await booksOf(office, null)).toEqual([`charge ${offer.total.amountMinorUnits} supplier`]);
});

test("the database refuses to change or remove a row", async () => {
  const { tripTransaction } = office.engine.db;

  await expect(tripTransaction.updateMany({ data: { amount: 0 } })).rejects.toThrow(/append-only/);
  await expect(tripTransaction.deleteMany()).rejects.toThrow(/append-only/);
});
