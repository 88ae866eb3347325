// An admin's change off the straight road: several stops, trains, a failed room, a second admin, a restart.
import { randomBytes } from "node:crypto";
import { afterAll, beforeAll, expect, test } from "vitest";
import type { Activity } from "../../src/console/overview.js";
import type { Database } from "../../src/store/db/database.js";
import { openTestDatabase } from "../support/database.js";
import { ask, book, bookOption, FLIGHT_AND_HOTEL, last } from "../support/journeys.js";
import { ADMIN, HOUR, openOffice, useOffice } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";
import { expectVerified } from "../support/verified.js";
import { changeFor } from "./admins-change.js";
import { signIn, type Visitor } from "./visitor.js";

const BOB = { email: "bob@example.com", name: "Bob Admin" };
const key = randomBytes(32).toString("hex");
let database: Database;
let aheadMs: number | undefined;
const options = {
  env: () => ({ WAYLEAVE_RAIL: "sandbox", WAYLEAVE_ADMINS: `${ADMIN},${BOB.email}` }),
  // The database outlives the server, which the last test restarts.
  storage: async () => ({ database: { ...database, close: async () => {} }, key, aheadMs }),
};
beforeAll(async () => void (database = await openTestDatabase()));
afterAll(() => database.close());
const office = useOffice(options);

let ada: Visitor;
beforeAll(async () => {
  await office.admin.say("help");
  await office.chat.slack.enrol(BOB).say("help");
  await office.settled();
  ada = await signIn(office);
});

type Change = Awaited<ReturnType<typeof changeFor>>;

/** Someone who has booked the first option of each list. */
async function booked(request: string): Promise<{ ana: ChatPerson; trip: Change }> {
  const ana = await office.hire("Ana Silva");
  await ana.say(request);
  for (await office.settled(); !last(ana).text.includes("then confirm"); await office.settled())
    await ana.click(/^Book/, { on: last(ana) });
  await ana.click(/^Confirm/);
  return { ana, trip: await changeFor(office, ada, ana) };
}

async function finish(trip: Change) {
  while (!(await trip.look()).buttons.some(({ label }) => label.startsWith("Confirm")))
    await trip.press(/^Book/);
  await trip.press(/^Confirm/);
}

async function live(trip: Change, kind: string) {
  return (await trip.ledger()).filter((one) => one.kind === kind && one.status === "confirmed");
}

const daysIn = (orders: { description: string }[]) =>
  orders.map(({ description }) => description.match(/(?<=2027-)\d\d-\d\d/g)!.join()).toSorted();

test("an admin moves the middle flight of a trip with two stops, and both rooms follow", async () => {
  const { ana, trip } = await booked(
    "Chicago to Denver March 10, then Seattle on the 12th, home on the 15th, with hotels",
  );
  const slices = async () => (await office.snapshotOf(ana)).trip.parts[0]!.slices;
  const [out, , home] = await slices();

  await trip.press(/^Change dates/, { stopDay2: "2027-03-13" });
  await finish(trip);

  expect(daysIn(await live(trip, "flight"))).toEqual(["03-10,03-13,03-15"]);
  const rooms = await live(trip, "hotel");
  expect(daysIn(rooms)).toEqual(["03-10,03-13", "03-13,03-15"]);

  const isLate = (await slices())[1]!.departs.slice(11) >= "13:00";
  await trip.press(/^Another flight/, { flight: "1", [isLate ? "to" : "from"]: "13:00" });
  await finish(trip);

  const [first, middle, third] = await slices();
  expect([first, middle!.departs.slice(11) >= "13:00", third]).toEqual([out, !isLate, home]);
  expect(await live(trip, "flight")).toMatchObject([{ replacedTickets: { length: 2 } }]);
  expect(await live(trip, "hotel")).toEqual(rooms);
  expect(JSON.stringify((await office.snapshotOf(ana)).trip.draft)).not.toContain("13:00");
  await expectVerified(office.context, trip.id);
});

test.each([
  ["train from London to Paris March 10 to 12", "1"],
  ["fly Madrid to Paris March 10 to 15, then the train to Lyon", "0"],
  ["fly Madrid to Paris March 10 to 15, then the train to Lyon", "1"],
])(
  "an admin takes another train that day, and all else stands: %s, train %s",
  async (request, rail) => {
    const { ana, trip } = await booked(request);
    const train = async () =>
      (await office.snapshotOf(ana)).trip.parts.find(({ id }) => id === `R${Number(rail) + 1}`)!;
    const [before, old] = [await trip.ledger(), await train()];
    const [day, clock] = old.slices[0]!.departs.split("T");
    // The train back from beside a flight must still reach that flight.
    const isEarlier = request.startsWith("fly") && rail === "1";
    const hour = `${String(Number(clock!.slice(0, 2)) + (isEarlier ? -1 : 1)).padStart(2, "0")}:00`;

    await trip.press(/^Another train/, { rail, [isEarlier ? "to" : "from"]: hour });
    await finish(trip);

    const { departs } = (await train()).slices[0]!;
    expect(
      departs.startsWith(day!) &&
        (isEarlier ? departs <= `${day}T${hour}` : departs >= `${day}T${hour}`),
      departs,
    ).toBe(true);
    expect(await trip.ledger()).toMatchObject([
      ...before.map((order) => (order.reference === old.order ? { status: "cancelled" } : order)),
      { kind: "rail", status: "confirmed" },
    ]);
    expect(JSON.stringify((await office.snapshotOf(ana)).trip.draft)).not.toContain(hour);
    await expectVerified(office.context, trip.id);
  },
);

test.each(["at once", "later"])(
  "an admin keeps the old room %s when the new one fails",
  async (when) => {
    const ana = await office.hire("Ana Silva");
    await bookOption(ana, await ask(ana, FLIGHT_AND_HOTEL), /Standard Economy/);
    await bookOption(ana, await ana.waitFor(/Hotels within policy/), /Free to cancel/);
    await ana.click(/^Confirm/);
    const trip = await changeFor(office, ada, ana);
    const room = await live(trip, "hotel");
    await ana.click(/^Book/, { on: await ask(ana, "a day later") });
    await bookOption(ana, await ana.waitFor(/Hotels within policy/), /Non-refundable/);
    await office.sandboxFails("hotel-refuses");
    await trip.press(/^Confirm/);
    if (when === "later") await trip.press(/^Decide later/);
    const [before, told] = [await trip.ledger(), ana.messages().length];

    await trip.press(/^Keep my old room/);

    expect([await trip.ledger(), await live(trip, "hotel")]).toEqual([before, room]);
    expect((await office.snapshotOf(ana)).trip.missing).toBeNull();
    expect(ana.messages().slice(told)).toMatchObject([
      { text: expect.stringContaining("Ada Admin, a travel admin, chose to keep it as it is") },
    ]);
    expect((await ada.get<Activity>("/activity")).actions[0]?.action).toBe("dropped_a_change");
    expect((await office.auditOf(ana)).text).toMatch(/Ada Admin[^.\n]*gave up the missing hotel/);
    await expectVerified(office.context, trip.id);
  },
);

test("two admins on one trip buy once, and only what the one who confirms has seen", async () => {
  const ana = await office.hire("Ana Silva");
  await book(ana);
  const bob = await signIn(office, BOB.email);
  const [adas, bobs] = [await changeFor(office, ada, ana), await changeFor(office, bob, ana)];
  const before = await adas.ledger();
  const bobsForm = await bobs.pressOf(/^Change dates/, { depart: "2027-03-09" });
  await adas.toReview();
  const adasYes = await adas.pressOf(/^Confirm/);
  expect(await bob.refusal("post", bobs.path, bobsForm)).toContain("has moved on");

  await bobs.press(/^Back/);
  await bobs.press(/^Change/, { depart: "2027-03-09" });
  await bobs.press(/^Book/);
  expect(await ada.refusal("post", adas.path, adasYes)).toContain("has moved on");
  expect(await adas.ledger()).toEqual(before);

  const yes = await bobs.pressOf(/^Confirm/);
  const answers = await Promise.all([ada, bob].map((admin) => admin.send("post", adas.path, yes)));

  expect(answers.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([200, 422]);
  expect(await adas.ledger()).toMatchObject([{ replacedTickets: before[0]!.tickets }]);
  expect(daysIn(await adas.ledger())).toEqual(["03-09,03-13"]);
  const winner = answers[0]!.ok ? "Ada" : "Bob";
  expect(last(ana).text).toContain(`${winner} Admin, a travel admin, made this change`);
  await expectVerified(office.context, adas.id);
});

test("a change outlasts the admin's session", async () => {
  const { ana, trip } = await booked("ORD to SFO March 10 to 12, no hotel");
  const before = await trip.ledger();
  await trip.toReview();
  const yes = await trip.pressOf(/^Confirm/);

  await office.skip(25 * HOUR);

  expect(await ada.refusal("post", trip.path, yes)).toMatch(/^401/);
  expect(await trip.ledger()).toEqual(before);
  ada = await signIn(office);
  await finish(await changeFor(office, ada, ana));
  expect(await trip.ledger()).toMatchObject([{ replacedTickets: before[0]!.tickets }]);
  expect(last(ana).text).toContain("Ada Admin, a travel admin, made this change");
});

test("a page that was open before a restart confirms its change after it", async () => {
  const { ana, trip } = await booked("ORD to SFO March 10 to 12, no hotel");
  const before = await trip.ledger();
  await trip.toReview();
  const yes = await trip.pressOf(/^Confirm/);

  aheadMs = office.nowMs() - Date.now();
  const { users, messages } = office.chat.slack.standIn.workspace;
  await office.close();
  Object.assign(office, await openOffice(options));
  Object.assign(office.chat.slack.standIn.workspace, { users, messages });
  await ada.post(trip.path, yes);

  expect(await trip.ledger()).toMatchObject([{ replacedTickets: before[0]!.tickets }]);
  expect(daysIn(await trip.ledger())).toEqual(["03-11,03-13"]);
  expect(last(office.chat.slack.person(ana.email)).text).toContain(
    "Ada Admin, a travel admin, made this change",
  );
  await expectVerified(office.context, trip.id);
});
