import { expect, test } from "vitest";
import { apply, requireTrip } from "../../src/engine/apply.js";
import type { Wishes } from "../../src/travel/proposal.js";
import { formatMoney, totals, type Money } from "../../src/travel/money.js";
import { choose, FLIGHT_AND_HOTEL, last, REASON } from "../support/journeys.js";
import { useOffice } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";

const office = useOffice();

const sum = (amounts: Money[]) => formatMoney(totals(amounts)[0]!, "en");
const status = (person: ChatPerson) => person.messages()[0]!;
const nameIn = (label: string) => label.replace(/ \S+ to \S+$/, "");

/** The wish goes straight to the engine. stops.test.ts asks in chat. */
async function wishFor(
  person: ChatPerson,
  id: "H1" | "H2",
  hotel: Wishes["hotel"],
  place?: string,
) {
  const stored = await requireTrip(office.engine, (await office.tripOf(person)).id);
  const wish = { wishes: { hotel }, stay: { id, place }, source: { via: "rules" } } as const;
  expect((await apply(office.engine, stored, { type: "wish", ...wish })).kind).toBe("applied");
  await office.skip(1000);
}

/** A flight and two nights in San Francisco, then two in San Jose: up to the second hotel's list. */
async function askForSecondHotel(person: ChatPerson) {
  await choose(person, FLIGHT_AND_HOTEL);
  const checkIn = { kind: "known", date: "2027-03-12" } as const;
  await wishFor(person, "H2", { wanted: true, checkIn, nights: 2 }, "SJC");
  while ((await office.snapshotOf(person)).trip.list?.partId !== "H2")
    await person.click(/^Book/, { on: status(person) });
}

async function bookTwoHotels(person: ChatPerson) {
  await askForSecondHotel(person);
  await person.click(/^Book/, { on: status(person) });
  await office.skip(1000);
  const review = status(person);
  await person.click(/^Confirm/, { on: review });
  const { trip } = await office.snapshotOf(person);
  const [, first = "", second = ""] = trip.parts.map(({ label }) => nameIn(label));
  return { review, trip, first, second };
}

test("a flight and two hotels are reviewed, bought, put on the receipt and cancelled together", async () => {
  const ana = await office.hire("Ana Silva");

  const { review, trip, first, second } = await bookTwoHotels(ana);

  const total = sum(trip.parts.map((part) => part.total));
  for (const line of [first, second, "Mar 10 → Fri, Mar 12", "Mar 12 → Sun, Mar 14", total])
    expect(review.text).toContain(line);
  const { orders, summary } = await office.ledgerOf(ana);
  expect(summary.toSorted()).toEqual(["flight confirmed", "hotel confirmed", "hotel confirmed"]);
  const codeOf = (id: string) =>
    orders.find(({ reference }) => reference.includes(`-${id}-`))!.confirmation;
  const receipt = status(ana).text.replace(/\s+/g, " ");
  expect(receipt).toContain(`Hotel confirmation (${first}) ${codeOf("H1")}`);
  expect(receipt).toContain(`Hotel confirmation (${second}) ${codeOf("H2")}`);
  expect(receipt).toContain(`Paid by the company ${total}`);
  const calendar = await office.open(status(ana).buttons.find(({ url }) => url)!.url!);
  expect((await calendar.text()).match(/(?<=^UID:WL-\w+-).*(?=@)/gm)).toEqual([
    "flight-0",
    "flight-1",
    "hotel",
    "hotel2",
  ]);

  await ana.click(/^Cancel booking/, { on: status(ana) });
  await ana.click(/^Confirm cancellation/);

  expect((await office.ledgerOf(ana)).orders.map((order) => order.status)).toEqual(
    Array(3).fill("cancelled"),
  );
  expect(status(ana).text).toContain(`The first hotel (${codeOf("H1")}) is cancelled`);
  expect(status(ana).text).toContain(`The second hotel (${codeOf("H2")}) is cancelled`);
});

test("cancelling one of two hotels says which, and leaves the other booked", async () => {
  const ana = await office.hire("Ana Silva");
  const { trip } = await bookTwoHotels(ana);

  await wishFor(ana, "H1", { wanted: false });

  expect(status(ana).text).toMatch(
    /This cancels your first hotel[^]*Your second hotel stays booked/,
  );
  await ana.click(/^Confirm cancelling the first hotel/, { on: status(ana) });
  const { orders } = await office.ledgerOf(ana);
  expect(Object.fromEntries(orders.map((order) => [order.reference, order.status]))).toEqual({
    [`${trip.id}-F1-1`]: "confirmed",
    [`${trip.id}-H1-1`]: "cancelled",
    [`${trip.id}-H2-1`]: "confirmed",
  });
});

test.each([
  ["cancel %", "H2", /This cancels your second hotel[^]*Your first hotel stays booked/],
  ["cancel %", "H1", /This cancels your first hotel[^]*Your second hotel stays booked/],
  ["extend % by one night", "H2", /Hotels within policy[^]*Mar 12 → Mon, Mar 15/],
])("%j with the confirmation code of %s is about that hotel alone", async (text, partId, shown) => {
  const ana = await office.hire("Ana Silva");
  await bookTwoHotels(ana);
  const { orders } = await office.ledgerOf(ana);
  const { confirmation } = orders.find(({ reference }) => reference.endsWith(`-${partId}-1`))!;

  await ana.say(text.replace("%", confirmation));
  await office.settled();

  expect(last(ana).text).toMatch(shown);
});

test("when a hotel cancels its room, the traveller is told to call that hotel and not the other", async () => {
  const ana = await office.hire("Ana Silva");
  const { trip, first } = await bookTwoHotels(ana);
  const { confirmation } = trip.orders.find(({ partId }) => partId === "H1")!.state;

  await office.disrupt({ confirmation, kind: "cancel" });
  await office.skip(25 * 3_600_000);
  await office.skip(25 * 3_600_000);

  await ana.waitFor(`call ${first} and give the booking reference ${confirmation}`);
  expect((await office.snapshotOf(ana)).trip.disruption).toMatchObject({ partId: "H1" });
});

test("a cap on the whole trip counts both hotels, and the approver sees all three parts", async () => {
  const { ana, max } = await office.team();
  await choose(ana, FLIGHT_AND_HOTEL);
  const chosen = (await office.snapshotOf(ana)).trip.parts.map((part) => part.total);
  await ana.say("cancel");
  await office.settled();
  // The flight and the first hotel just fit under it.
  const cap = totals(chosen)[0]!.amountMinorUnits / 100;
  await office.applyPolicy(
    `{ name: Capped, currency: USD, rules: { trip: { max_trip_total: ${cap.toFixed(2)} } } }`,
  );
  const bia = await office.hire("Bia Costa", { manager: max });

  await askForSecondHotel(bia);
  await bia.click(/^Request approval/, { on: status(bia), leaveOpen: true });
  const review = await bia.waitFor(/This needs a reason/);
  await bia.click(/^Confirm/, { on: review, values: { reason: REASON } });

  const { parts } = (await office.snapshotOf(bia)).trip;
  const total = sum(parts.map((part) => part.total));
  const card = await max.waitFor(/Bia Costa asks for your approval/);
  for (const line of [
    nameIn(parts[1]!.label),
    nameIn(parts[2]!.label),
    "ORD",
    `The whole trip comes to ${total}`,
    "second hotel",
  ])
    expect(card.text).toContain(line);
  await max.click(/^Approve$/, { on: card });
  expect(
    (await office.ledgerOf(bia)).summary.filter((it) => it.endsWith("confirmed")),
  ).toHaveLength(3);
});
