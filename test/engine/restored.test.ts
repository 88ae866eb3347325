// A backup is restored, and the suppliers and people have gone on since it was made.
import path from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { markRestored, listPaused, makeBackup, releasePaused } from "../../src/admin/backup.js";
import { listBudgets, setBudget } from "../../src/admin/budgets.js";
import { settle } from "../../src/admin/cases/operations.js";
import { GATHER_MS } from "../../src/delivery/groups/lanes.js";
import { apply, requireTrip } from "../../src/engine/apply.js";
import { reconcile } from "../../src/engine/recovery/reconcile.js";
import { compareRestoredTrips } from "../../src/engine/recovery/restored-trips.js";
import { settleTrip } from "../../src/admin/trips/settle-trip.js";
import { ownTables } from "../../src/store/backup/tables.js";
import { restoreBackup } from "../../src/store/backup/backup.js";
import { checkKey } from "../../src/store/db/cipher.js";
import { openQueue } from "../../src/store/queue/queue.js";
import { formatMoney } from "../../src/travel/money.js";
import { linkOf, signIn, useLink } from "../console/visitor.js";
import { temporaryFolder } from "../support/cli.js";
import {
  ask,
  book,
  bookOption,
  choose,
  FLIGHT_AND_HOTEL,
  labels,
  last,
  requestException,
  withdraw,
} from "../support/journeys.js";
import { ADMIN, HOUR, useOffice } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";
import { expectVerified } from "../support/verified.js";

const office = useOffice();
beforeAll(() => checkKey(office.engine.db, office.context.cipher));

const SILENCE_ACCEPTS = `
name: Silence accepts
currency: USD
approval: { silence: accept }
rules: { cabin: { max_cabin: economy } }`;

/** Backs up now. Going back replaces every row and job, while the supplier's ledger goes on. */
async function backUp() {
  await office.skip(1000);
  const file = path.join(temporaryFolder(), "monday.backup");
  await makeBackup(office.context, { file });
  return async function goBack({ start = true } = {}) {
    await office.skip(1000);
    const { database, cipher } = office.context;
    await database.prisma.$transaction(async (tx) => {
      // This lifts the append-only triggers, as dropping the database would.
      await tx.$executeRaw`SET LOCAL session_replication_role = replica`;
      for (const table of await ownTables(tx)) await tx.$executeRawUnsafe(`DELETE FROM "${table}"`);
      await tx.$executeRaw`DELETE FROM pgboss.job`;
    });
    // The backup's timers are by the real clock, which the office's queue is ahead of.
    const queue = await openQueue(database, office.log);
    await restoreBackup({ database, cipher, queue }, file).finally(() => queue.stop());
    if (start) await compareRestoredTrips(office.engine);
    await office.settled();
  };
}

const statusMessage = (person: ChatPerson) => person.messages()[0]!;
const paused = async ({ id }: { id: string }) =>
  (await listPaused(office.context)).find((trip) => trip.id === id);

async function expectTripsVerified(...people: ChatPerson[]) {
  for (const person of people)
    await expectVerified(office.context, (await office.tripOf(person)).id);
}

function withoutOrderLists() {
  const { flights, hotels } = office.engine.suppliers;
  office.engine.suppliers = {
    flights: flights.map((one) => ({ ...one, orders: undefined })),
    hotels,
  };
}

test("silence accepts neither a request that was declined after the backup, nor one that was withdrawn", async () => {
  await office.applyPolicy(SILENCE_ACCEPTS);
  const { ana, max } = await office.team();
  const bea = await office.hire("Bea Costa", { manager: max });
  await requestException(ana);
  const card = await max.waitFor(/Ana Silva asks for your approval/);
  await requestException(bea);
  const goBack = await backUp();
  await max.click(/^Decline/, { on: card, values: { comment: "No" } });
  await withdraw(bea);

  await goBack();

  for (const person of [ana, bea]) {
    expect(last(person).text).toMatch(/restored from a backup[^]*confirm it again/);
    expect(labels(statusMessage(person))).toContain("Confirm I still want it");
  }
  expect(max.transcript()).toMatch(/restored from a backup, so please answer Ana Silva's request/);
  expect(max.messages()[0]!.text).toMatch(/even if you have before[^]*the request expires/);

  await office.skip(25 * HOUR);
  for (const person of [ana, bea]) {
    expect((await office.tripOf(person)).status).toBe("expired");
    expect((await office.ledgerOf(person)).summary).toEqual(["flight cancelled"]);
  }
  await expectTripsVerified(ana, bea);
});

test("a restored request is bought once both have said yes again, in either order", async () => {
  const { ana, max } = await office.team();
  const bea = await office.hire("Bea Costa", { manager: max });
  await requestException(ana);
  const anasCard = await max.waitFor(/Ana Silva asks/);
  await requestException(bea);
  const beasCard = await max.waitFor(/Bea Costa asks/);
  const goBack = await backUp();
  await goBack();

  // The timer from the backup is for a deadline that no longer holds
  const { id } = await office.tripOf(ana);
  await apply(office.engine, await requireTrip(office.engine, id), {
    type: "deadline",
    approvalId: 1,
  });
  await ana.click(/^Confirm I still want it/);
  await max.click(/^Approve$/, { on: anasCard });
  expect((await office.ledgerOf(ana)).summary).toEqual(["flight confirmed"]);

  await max.click(/^Approve$/, { on: beasCard });
  expect((await office.ledgerOf(bea)).tickets).toEqual([]);
  await bea.click(/^Confirm \d/);
  expect((await office.ledgerOf(bea)).tickets).toHaveLength(1);
  await expectTripsVerified(ana, bea);
});

test("what was ticketed after the backup is booked, what was cancelled is cancelled, and the rest is left alone", async () => {
  const { ana, max } = await office.team();
  const [bea, cal, dee] = [
    await office.hire("Bea Costa"),
    await office.hire("Cal Ortiz"),
    await office.hire("Dee Quiet"),
  ];
  await requestException(ana);
  await book(bea, FLIGHT_AND_HOTEL);
  const review = await choose(cal, FLIGHT_AND_HOTEL);
  await book(dee);
  const goBack = await backUp();
  await max.click(/^Approve$/);
  await bea.click(/^Cancel booking/);
  await bea.click(/^Confirm cancel/);
  const click = await cal.click(/^Confirm/, { on: review });
  const [before, told] = [await office.tripOf(dee), dee.transcript()];

  await goBack();
  await click.redeliver();
  await office.skip(25 * HOUR);

  const [ticket] = (await office.ledgerOf(ana)).orders;
  expect(ticket).toMatchObject({ status: "confirmed" });
  expect(statusMessage(ana).text).toMatch(new RegExp(`trip is booked[^]*${ticket!.confirmation}`));
  expect(ana.transcript()).not.toMatch(/expired|Nothing was charged/);
  expect(labels(max.messages()[0]!)).toEqual([]);
  expect(max.messages()[0]!.text).toContain("The trip is booked");
  expect((await office.tripOf(bea)).status).toBe("cancelled");
  expect(statusMessage(bea).text).toContain("This trip is cancelled");
  expect((await office.ledgerOf(cal)).summary).toEqual(["flight confirmed", "hotel confirmed"]);
  expect(await office.tripOf(cal)).toMatchObject({ status: "booked", orders: [{}, {}] });
  expect(cal.transcript()).not.toContain("confirm it again");
  // Its chain gains only the mark that it was restored.
  expect(await office.tripOf(dee)).toMatchObject({
    status: "booked",
    story: before.story,
    audit: { intact: true, records: before.audit.records + 1 },
  });
  expect(dee.transcript()).toBe(told);
  expect(await listPaused(office.context)).toEqual([]);
  await expectTripsVerified(ana, bea, cal);
});

test("money that was lost on a cancellation after the backup is shown, and counts as spend", async () => {
  const flo = await office.hire("Flo Later");
  const review = await choose(flo);
  const goBack = await backUp();
  await flo.click(/^Confirm/, { on: review });
  await office.skip(25 * HOUR);
  await flo.click(/^Cancel booking/);
  await flo.click(/^Confirm cancel/);
  const { charged } = (await office.ledgerOf(flo)).orders[0]!;

  await goBack();

  expect(charged.amountMinorUnits).toBeGreaterThan(0);
  expect(statusMessage(flo).text).toContain(`${formatMoney(charged, "en")} of it was not refunded`);
  const where = { tripId: (await office.tripOf(flo)).id };
  const { db } = office.engine;
  expect(await db.orderFact.findMany({ where })).toMatchObject([{ status: "cancelled" }]);
  expect(await db.tripTransaction.aggregate({ where, _sum: { amount: true } })).toEqual({
    _sum: { amount: BigInt(charged.amountMinorUnits) },
  });
});

test("a sandbox that has lost its ledger gives no new order the id or code of a restored one", async () => {
  const [cy, ed] = [await office.hire("Cy Before"), await office.hire("Ed After")];
  await book(cy);
  const goBack = await backUp();
  const known = await office.engine.db.sandboxOrder.findMany();
  await office.engine.db.$executeRaw`TRUNCATE sandbox.booking, sandbox.attempt RESTART IDENTITY`;

  await goBack();
  await book(ed);

  const [order] = (await office.ledgerOf(ed)).orders;
  expect(known.map(({ id }) => id)).not.toContain(order!.id);
  expect(known.map(({ confirmation }) => confirmation)).not.toContain(order!.confirmation);
});

test("a ticket that was exchanged after the backup shows its new flights", async () => {
  const ana = await office.hire("Ana Silva");
  await bookFlexible(ana);
  const goBack = await backUp();
  await ana.click(/^Book/, { on: await ask(ana, "a day later", /Flights within policy/) });
  await ana.click(/^Confirm change/);
  const { tickets } = await office.ledgerOf(ana);

  await goBack();
  await office.skip(25 * HOUR);

  expect(await office.tripOf(ana)).toMatchObject({
    status: "booked",
    startsOn: "2027-03-11",
    orders: [{ tickets }],
  });
  expect(statusMessage(ana).text).toMatch(/Thu, Mar 11[^]*trip is booked/);
  expect(statusMessage(ana).text).not.toContain("Mar 10");
  await expectTripsVerified(ana);
});

test("a flight that was cancelled before the backup, and replaced after it, is not called cancelled", async () => {
  const ana = await office.hire("Ana Silva");
  await bookFlexible(ana);
  const [{ confirmation }] = (await office.ledgerOf(ana)).orders;
  await office.disrupt({ confirmation, kind: "cancel" });
  await office.skip(25 * HOUR);
  const goBack = await backUp();
  await ana.click(/^Book/, { on: statusMessage(ana) });
  await ana.click(/^Confirm change/);
  await office.settled();

  await goBack();
  await office.skip(HOUR);

  expect(statusMessage(ana).text).toMatch(/trip is booked/);
  expect(statusMessage(ana).text).not.toMatch(/airline has cancelled/);
});

test("a ticket that was only held at the backup, and then exchanged, shows its new flights", async () => {
  const { ana, max } = await office.team();
  await requestException(ana);
  const card = await max.waitFor(/Ana Silva asks/);
  const goBack = await backUp();
  await max.click(/^Approve$/, { on: card });
  await office.settled();
  const options = await ask(ana, "a day later", /Flights/);
  await ana.click(/^Book/, { on: options });
  await ana.click(/^Confirm change/);
  await office.settled();

  await goBack();

  expect(await office.tripOf(ana)).toMatchObject({ status: "booked", startsOn: "2027-03-11" });
  expect(statusMessage(ana).text).not.toContain("Mar 10");
  await expectTripsVerified(ana);
});

test("so does an exchange on an airline that issues no ticket numbers", async () => {
  const { flights, hotels } = office.engine.suppliers;
  const real = flights[0]!;
  const ticketless = async <Answer>(answer: Promise<Answer>): Promise<Answer> =>
    JSON.parse(JSON.stringify(await answer), (key, value) => (key === "tickets" ? [] : value));
  const airline: typeof real = {
    ...real,
    book: (...args) => ticketless(real.book(...args)),
    exchange: (...args) => ticketless(real.exchange!(...args)),
    read: (id) => ticketless(real.read(id)),
    orders: (sinceMs) => ticketless(real.orders!(sinceMs)),
  };
  office.engine.suppliers = { flights: [airline], hotels };
  const ana = await office.hire("Ana Silva");
  await bookFlexible(ana);
  const goBack = await backUp();
  await ana.click(/^Book/, { on: await ask(ana, "a day later", /Flights within policy/) });
  await ana.click(/^Confirm change/);

  await goBack();

  expect(await office.tripOf(ana)).toMatchObject({
    status: "booked",
    startsOn: "2027-03-11",
    orders: [{ tickets: [] }],
  });
});

async function bookFlexible(person: ChatPerson) {
  const list = await ask(person, "ORD to SFO March 10 to 12, no hotel");
  await bookOption(person, list, /Refundable|Flex/);
  await person.click(/^Confirm/);
}

test("another flight that was bought after the backup is an admin's case, and nothing more is bought", async () => {
  const { ana } = await office.team();
  await requestException(ana);
  const goBack = await backUp();
  await office.skip(25 * HOUR);
  await ana.click(/^Book/);
  await ana.click(/^Confirm/);
  const bought = (await office.ledgerOf(ana)).orders.at(-1)!;

  await goBack();

  expect((await office.tripOf(ana)).status).toBe("needs_attention");
  expect(statusMessage(ana).text).toContain(`didn't know of (${bought.confirmation})`);
  expect(await reconcile(office.engine)).toContainEqual(
    expect.objectContaining({ orderId: bought.id }),
  );
  await office.settled();
  expect(office.admin.transcript()).toContain(bought.confirmation);
});

test("while a supplier is silent nothing is said of a trip's orders, and it is compared once it answers", async () => {
  const ana = await office.hire("Ana Silva");
  await book(ana);
  const { orders } = await office.ledgerOf(ana);
  const goBack = await backUp();
  await office.sandboxFails("search-fails", {
    on: ["flight.orders", "flight.read"],
    untilCleared: true,
  });

  await goBack();

  expect(statusMessage(ana).text).toContain("can't yet tell how this trip stands");
  expect((await ask(ana, "my trips", /Your trips/)).text).not.toContain(orders[0]!.confirmation);
  expect(await paused(await office.tripOf(ana))).toMatchObject({
    status: "needs_attention",
    why: expect.stringContaining("not answering"),
  });
  await office.admin.waitFor(/restored from a backup, and could not compare/);
  expect((await office.tripOf(ana)).story.at(-1)!.line).toContain("charges not checked");

  await office.sandboxRecovers();
  await office.skip(HOUR / 10);
  expect((await office.tripOf(ana)).status).toBe("booked");
  expect(statusMessage(ana).text).toContain(orders[0]!.confirmation);
  await expectTripsVerified(ana);
});

test("with a supplier that lists no orders, bookings are read one by one, and the rest wait for an admin", async () => {
  const [ana, bea] = [await office.hire("Ana Silva"), await office.hire("Bea Costa")];
  const review = await choose(ana);
  await book(bea);
  const goBack = await backUp();
  withoutOrderLists();
  onTestFinished(async () => {
    await releasePaused(office.context, { ids: "all" });
    await office.settled();
  });

  await goBack();

  const trip = await office.tripOf(ana);
  expect((await office.tripOf(bea)).status).toBe("booked");
  expect((await ana.click(/^Confirm/, { on: review })).note).toContain("nothing changed");
  expect(await settleTrip(office.engine, trip.id, ADMIN, { how: "none" })).toContain("release it");
  await expect(releasePaused(office.context, { ids: [trip.id, "WL-NONE"] })).rejects.toMatchObject({
    code: "not_paused",
  });
  expect((await office.ledgerOf(ana)).orders).toEqual([]);

  const ids = [trip.id.toLowerCase()];
  expect(await releasePaused(office.context, { ids })).toEqual({ released: 1 });
  expect((await office.ledgerOf(ana)).orders).toEqual([]);
  await ana.click(/^Confirm \d/);
  expect((await office.ledgerOf(ana)).summary).toEqual(["flight confirmed"]);
  expect(await paused(trip)).toBeUndefined();
});

test("a purchase that was under way at the backup, and left no order, is not sent again", async () => {
  const ana = await office.hire("Ana Silva");
  const review = await choose(ana);
  await office.sandboxFails("busy", { on: ["flight.book"], untilCleared: true });
  // The sandbox asks for a second's wait, so the next try could run during the restore.
  const { suppliers } = office.engine;
  const real = suppliers.flights[0]!;
  const airline: typeof real = {
    ...real,
    async book(...args) {
      const outcome = await real.book(...args);
      return outcome.kind === "busy" ? { ...outcome, retryAfterMs: 120_000 } : outcome;
    },
  };
  office.engine.suppliers = { ...suppliers, flights: [airline] };
  await ana.click(/^Confirm/, { on: review });
  const goBack = await backUp();

  await goBack();
  await office.sandboxRecovers();
  await office.skip(HOUR);

  expect((await office.ledgerOf(ana)).orders).toEqual([]);
  expect((await paused(await office.tripOf(ana)))?.why).toContain("was under way");
});

test("after a move to another database, released trips go on as they were, but silence accepts none", async () => {
  const { ana, max } = await office.team();
  await requestException(ana);
  const card = await max.waitFor(/asks for your approval/);
  await office.applyPolicy(SILENCE_ACCEPTS);
  const bea = await office.hire("Bea Costa", { manager: max });
  await requestException(bea);
  const goBack = await backUp();
  await goBack({ start: false });
  expect(await office.tripOf(ana)).toMatchObject({ unchecked: true });

  await releasePaused(office.context, { ids: "all" });
  await office.settled();
  await max.click(/^Approve$/, { on: card });
  await office.skip(25 * HOUR);

  expect((await office.ledgerOf(ana)).summary).toEqual(["flight confirmed"]);
  expect(ana.transcript()).not.toContain("backup");
  expect((await office.tripOf(bea)).status).toBe("expired");
});

test("marking the trips of a database that was restored another way has them compared too", async () => {
  const { ana } = await office.team();
  await requestException(ana);
  await office.settled();

  await markRestored(office.context);

  await office.settled();
  expect(labels(statusMessage(ana))).toContain("Confirm I still want it");
});

test("no session or sign-in link comes back with a backup", async () => {
  const [admin, link] = [await signIn(office), await linkOf(office)];

  await markRestored(office.context);

  await office.settled();
  expect((await admin.send("get", "/trips")).status).toBe(401);
  expect((await useLink(office.url, link)).headers.get("Set-Cookie")).toBeNull();
});

test("what was bought after the backup counts against its budget again", async () => {
  const { db } = office.engine;
  const ana = await office.hire("Ana Silva");
  await db.person.update({ where: { email: ana.email }, data: { department: "Lab" } });
  await setBudget(office.context, {
    kind: "department",
    name: "Lab",
    year: "2027",
    amount: "5000",
  });
  const review = await choose(ana);
  const goBack = await backUp();
  await ana.click(/^Confirm/, { on: review });
  const [ticket] = (await office.ledgerOf(ana)).orders;

  await goBack();

  expect((await listBudgets(office.context)).budgets).toMatchObject([{ spent: ticket!.charged }]);
  await db.budget.deleteMany();
});

async function press(person: ChatPerson, ...buttons: RegExp[]) {
  for (const label of buttons) {
    await person.click(label);
    await office.settled();
  }
}

/** Leaves no redraw of the organiser's card to fall due during the restore. */
async function joinAndBook(person: ChatPerson) {
  await press(person, /^Join/, /^Book/, /^Confirm/);
  await office.skip(GATHER_MS);
}

async function offsite() {
  const olga = await office.hire("Olga Berg");
  const ana = await office.hire("Ana Silva", { home: "ORD", groups: "Board" });
  const raj = await office.hire("Raj Patel", { home: "ORD", groups: "Board", on: "teams" });
  await office.applyPolicy(`${SILENCE_ACCEPTS}\narrangers: [{ who: ${olga.email}, for: [Board] }]`);
  const request = `Offsite in Denver, March 10 to 12, for ${ana.email} and ${raj.email}, no hotel`;
  await olga.click(/^Invite/, { on: await ask(olga, request, /2 people/) });
  await office.skip(GATHER_MS);
  return { olga, ana, raj, invitation: last(ana) };
}

test("what a group's member bought after the backup is matched to them, and not bought again", async () => {
  const { olga, ana, raj } = await offsite();
  const goBack = await backUp();
  await joinAndBook(ana);
  const [ticket] = (await office.ledgerOf(ana)).orders;

  await goBack();

  await ana.waitFor(new RegExp(`that I didn't know of \\(${ticket!.confirmation}\\)`));
  await office.skip(GATHER_MS);
  expect(olga.transcript()).toContain(
    `Ana Silva · needs attention · ${formatMoney(ticket!.charged, "en-US")}`,
  );
  await press(ana, /^Book/);
  expect((await office.tripOf(ana)).status).toBe("needs_attention");
  expect((await office.ledgerOf(ana)).orders).toEqual([]);

  const { id: tripId } = await office.tripOf(ana);
  const id = `sandbox:${ticket!.id}`;
  await settle(office.engine, { id, by: ADMIN, request: { how: "attach", tripId } });
  await office.skip(GATHER_MS);
  expect(olga.transcript()).toMatch(/Ana Silva · booked · lands/);
  expect(await office.engine.db.tripTransaction.count({ where: { orderKey: id } })).toBe(1);
  await expectTripsVerified(ana);

  // A supplier that lists no orders could have sold Raj one, so he is asked.
  await ask(olga, "book for them all", /each person joins for themselves/);
  await ask(olga, "remind the rest", /may have made one since/);
  await raj.waitFor(/reminds you[^]*that booking still stands/);
  await press(raj, /^Join/);
  expect(await office.tripsOf(raj)).toEqual([]);
  await releasePaused(office.context, { ids: "all" });
  expect(labels(await ask(olga, "who has booked?", /of 2 booked/))).toContain(
    "Arrange for everyone",
  );
});

test("dropping an arranged trip does not shake off a ticket that was bought after the backup", async () => {
  const { olga, ana, invitation } = await offsite();
  await press(olga, /^Arrange for everyone/);
  await office.skip(GATHER_MS);
  const goBack = await backUp();
  await joinAndBook(ana);

  await goBack();

  expect(ana.transcript()).toContain("that I didn't know of");
  const join = async () => (await ana.click(/^(Join|Show my trip)/, { on: invitation })).note;
  expect(await join()).toContain("already been bought for you");
  await ana.say("I can't come");
  await office.settled();
  await join();
  expect(await office.tripsOf(ana)).toHaveLength(1);
  await office.skip(GATHER_MS);
  expect((await ask(olga, "who has booked?", /of 2 booked/)).text).toContain(
    "Ana Silva · needs attention",
  );
});

test("nobody joins a restored group while a supplier is silent, and it is asked again", async () => {
  const { ana, raj } = await offsite();
  const goBack = await backUp();
  await joinAndBook(ana);
  await goBack({ start: false });
  const { suppliers } = office.engine;
  const orders = () => Promise.reject(new Error("No answer"));
  const flights = suppliers.flights.map((one) => ({ ...one, orders }));
  office.engine.suppliers = { ...suppliers, flights };

  await compareRestoredTrips(office.engine);
  expect((await raj.click(/^Join/)).note).toContain("a supplier has yet to say");
  office.engine.suppliers = suppliers;
  await office.skip(6 * 60_000);

  expect((await office.snapshotOf(ana)).trip.strays).toMatchObject([{ kind: "flight" }]);
  await press(raj, /^Join/, /^Join: I have not booked/);
  expect(await office.tripsOf(raj)).toHaveLength(1);
});

test("a restored trip does not say that nothing has been bought, since an order may yet appear", async () => {
  const { ana, max } = await office.team();
  await office.sandboxFails("no-holds");
  await requestException(ana);
  const card = await max.waitFor(/Ana Silva asks/);
  const goBack = await backUp();
  await goBack();
  await office.sandboxFails("details-refused");

  await ana.click(/^Confirm I still want it/);
  await max.click(/^Approve$/, { on: card });

  const refused = await ana.waitFor(/didn't accept the phone number/);
  expect(refused.text).not.toContain("Nothing has been bought");
});

test("a hold whose answer the backup still awaited is released, though the policy buys ahead", async () => {
  await office.applyPolicy(SILENCE_ACCEPTS.replace("silence: accept", "while_waiting: book"));
  const { ana } = await office.team();
  await office.sandboxFails("no-voids");
  await office.sandboxFails("lost-reply", { on: ["flight.hold"] });
  await office.sandboxFails("inconclusive", { times: 1000 });
  await requestException(ana);
  // A server compares before it starts its workers, but the office's never stop. So the backup is
  // made when the next look-up is two minutes off, and cannot run during the restore.
  const call = async () => (await office.snapshotOf(ana)).trip.call!;
  while ((await call()).lookUps < 10) await office.skip(60_000);
  expect((await call()).action).toBe("hold");
  const goBack = await backUp();
  await office.sandboxRecovers();

  await goBack();

  expect((await office.ledgerOf(ana)).summary).toEqual(["flight cancelled"]);
});

test("a trip that goes on unchanged claims neither that nothing was bought nor that nothing was charged", async () => {
  const ana = await office.hire("Ana Silva");
  const review = await choose(ana);
  const goBack = await backUp();
  await goBack();
  expect((await office.snapshotOf(ana)).state).toBe("reviewing.terms");
  await office.sandboxFails("details-refused");

  await ana.click(/^Confirm/, { on: review });
  const refused = await ana.waitFor(/didn't accept the phone number/);
  expect(refused.text).not.toContain("Nothing has been bought");

  await office.skip(8 * 24 * HOUR);
  const { status, story } = await office.tripOf(ana);
  expect(status).toBe("expired");
  expect(ana.transcript()).not.toContain("Nothing was charged");
  expect(story.at(-1)!.line).toContain("No charge is known of so far");
  await expectTripsVerified(ana);
});
