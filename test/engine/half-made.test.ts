// A change or a purchase whose room fails after its ticket cannot be undone.
import { expect, test } from "vitest";
import type { TripPage } from "../../src/console/trips.js";
import { formatMoney } from "../../src/travel/money.js";
import * as cases from "../../src/admin/cases/operations.js";
import { openCases } from "../../src/store/trips/cases.js";
import {
  ask,
  bookOption,
  choose,
  FLIGHT_AND_HOTEL,
  labels,
  last,
  REASON,
} from "../support/journeys.js";
import { signIn } from "../console/visitor.js";
import { ADMIN, HOUR, useOffice } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";
import { expectVerified } from "../support/verified.js";

const office = useOffice();

async function casesOf(person: ChatPerson) {
  const { id } = await office.tripOf(person);
  return (await openCases(office.engine.db, office.nowMs())).filter(({ tripId }) => tripId === id);
}

async function bookFlightAndRoom(person: ChatPerson) {
  await bookOption(person, await ask(person, FLIGHT_AND_HOTEL), /Standard Economy/);
  await bookOption(person, await person.waitFor(/Hotels within policy/), /Free to cancel/);
  await person.click(/^Confirm/);
  return (await office.ledgerOf(person)).orders;
}

async function changeByHalf(person: ChatPerson) {
  await bookFlightAndRoom(person);
  await person.click(/^Book/, { on: await ask(person, "a day later") });
  await bookOption(person, await person.waitFor(/Hotels within policy/), /Non-refundable/);
  await office.sandboxFails("hotel-refuses");
  await person.click(/^Confirm change/);
  await office.settled();
  return person.waitFor(/Only half of your change[^]*Hotels within policy/);
}

test("when the room fails after an approved exchange, everyone is told what moved, and rooms are offered", async () => {
  const { ana, max } = await office.team();
  const [ticket, oldRoom] = (await bookFlightAndRoom(ana)).toSorted((a, b) =>
    a.kind.localeCompare(b.kind),
  );
  await ask(ana, "Make it July 19 to 21, business class", /Flights/);
  await office.settled();
  if (labels(last(ana)).includes("Request an exception")) await ana.click(/^Request an exception/);
  await ana.click(/^Request approval/, {
    on: await ana.waitFor(/Flights that need approval/),
    leaveOpen: true,
  });
  await bookOption(ana, await ana.waitFor(/Hotels within policy/), /Non-refundable/);
  const review = await ana.waitFor(/This needs a reason/);
  expect(review.text).toContain("so this change could end half-made");
  await ana.click(/^Confirm/, { on: review, values: { reason: REASON } });
  await office.sandboxFails("hotel-refuses");
  await max.click(/^Approve$/);
  await office.settled();

  const [card, news] = ana.messages().slice(-2);
  for (const { text } of [card!, news!]) {
    expect(text).toContain("the flight is changed, but the hotel is not");
    expect(text).toContain("The room for Mon, Jul 19 → Wed, Jul 21 was not booked");
    expect(text).toContain(
      `Wed, Mar 10 → Fri, Mar 12 (${oldRoom!.confirmation}), is still reserved`,
    );
    expect(text).not.toMatch(/still have your booking|booking stands|Nothing was changed/);
  }
  expect(card!.text).toMatch(
    new RegExp(`${ticket!.confirmation}[^]*Hotels within policy[^]*Jul 19 → Wed, Jul 21`),
  );
  const thread = await office.auditOf(ana);
  expect(thread.text).not.toMatch(/unchanged/i);
  expect(thread.root.text).toMatch(/Partly booked[^]*Jul 21 was not booked[^]*Jul 21, 2027/);
  expect(thread.text).toMatch(
    /Exchanged the ticket[^]*Could not book the hotel[^]*Only part of the change was made/,
  );
  const stands = `The old room still stands: .* from Wed, Mar 10 to Fri, Mar 12, at ${formatMoney(oldRoom!.charged, "en")}\\.`;
  const halfMade = new RegExp(`Only part of the change was made\\. ${stands} It has cost`);
  expect(thread.text).toMatch(halfMade);
  expect(thread.root.text).toMatch(new RegExp(stands));
  expect((await ana.openHome()).text).toContain(
    "Partly booked: the room for Mon, Jul 19 → Wed, Jul 21 is missing",
  );

  await ana.click(/^Book/, { on: card });
  await ana.click(/^Confirm change/);
  await office.skip(5 * HOUR);

  expect((await office.ledgerOf(ana)).summary.toSorted()).toEqual([
    "flight confirmed",
    "hotel cancelled",
    "hotel confirmed",
  ]);
  expect(last(ana).text).toContain("Your trip is changed");
  expect(await casesOf(ana)).toEqual([]);
  const { id } = await office.tripOf(ana);
  await expectVerified(office.context, id);
  // The console still tells of the room as it stood then, and says which of the two was cancelled
  const { summary } = await (await signIn(office)).get<TripPage>(`/trips/${id}`);
  const story = summary.map((item) => (item.kind === "decision" ? item.line : "")).join("\n");
  expect(story).toMatch(halfMade);
  expect(story.match(/still stands/g)).toHaveLength(1);
  expect(story).toMatch(/^Cancelled the hotel \(.* from Wed, Mar 10/m);
});

test("a missing room that nobody takes up is an admin's case, until the traveller books one", async () => {
  const ana = await office.hire("Ana Silva");
  await changeByHalf(ana);
  await office.skip(3 * HOUR);
  expect(await casesOf(ana)).toEqual([]);

  await office.skip(HOUR + 1000);

  expect(await casesOf(ana)).toMatchObject([
    { kind: "missing_part", body: { stays: [{ checkIn: "2027-03-11", checkOut: "2027-03-13" }] } },
  ]);
  expect(last(office.admin).text).toContain("Ana Silva still has no room");
  expect(await office.tripOf(ana)).toMatchObject({ status: "booked", trouble: "hotel missing" });
  expect((await office.auditOf(ana)).text).toMatch(
    /Only part of the change was made[^]*Nobody has booked the missing hotel/,
  );
  expect(await (await signIn(office)).get("/attention")).toMatchObject([
    { why: "missing_part", missing: [{ checkIn: "2027-03-11" }] },
  ]);
  expect(last(ana).text).toContain("A room on this trip is still not booked");

  await ana.click(/^Choose a hotel/);
  await ana.click(/^Book/);
  await ana.click(/^Confirm change/);
  expect(await casesOf(ana)).toEqual([]);
});

test("the case lapses when the traveller says that they need no new room", async () => {
  const ana = await office.hire("Ana Silva", { on: "teams" });
  await changeByHalf(ana);
  await office.skip(5 * HOUR);
  expect(await casesOf(ana)).toHaveLength(1);

  await ana.click(/^Keep my old room/);

  expect(await casesOf(ana)).toEqual([]);
  expect(last(ana).text).toContain("Your trip is booked");
  expect((await ana.waitFor(/Your trip is booked[^]*Flight confirmation/)).text).toMatch(
    /Thu, Mar 11 · ORD[^]*Wed, Mar 10 → Fri, Mar 12/,
  );
});

test("an admin can close the case, and the traveller is then no longer asked", async () => {
  const ana = await office.hire("Ana Silva");
  await changeByHalf(ana);
  await office.skip(5 * HOUR);
  const [open] = await casesOf(ana);

  await cases.settle(office.engine, { id: open!.id, by: ADMIN, request: { how: "keep" } });

  expect(await casesOf(ana)).toEqual([]);
  expect(ana.messages().flatMap(labels)).not.toContain("Choose a hotel");
});

test("a new trip's missing room is offered at once, and doing without it raises no case", async () => {
  const ana = await office.hire("Ana Silva");
  await office.sandboxFails("no-voids");
  await office.sandboxFails("prepaid-rooms-only");
  const review = await choose(ana, FLIGHT_AND_HOTEL);
  await office.sandboxFails("hotel-refuses");
  await ana.click(/^Confirm/, { on: review });

  await ana.click(/^I don't need the room/, {
    on: await ana.waitFor(/but the hotel is not[^]*Hotels within policy/),
  });
  await office.skip(5 * HOUR);

  expect([await casesOf(ana), (await office.ledgerOf(ana)).summary]).toEqual([
    [],
    ["flight confirmed"],
  ]);
  expect(ana.messages()[0]!.text).toContain("Your trip is booked");
});

test("when the old room cannot be cancelled, the traveller sees what is new and what still stands", async () => {
  const ana = await office.hire("Ana Silva");
  await bookFlightAndRoom(ana);
  await ana.click(/^Book/, { on: await ask(ana, "a day later") });
  await bookOption(ana, await ana.waitFor(/Hotels within policy/), /Free to cancel/);
  const review = await ana.waitFor(/Confirm change/);
  expect(review.text).not.toContain("half-made");
  await office.sandboxFails("failed-undo");
  await ana.click(/^Confirm change/, { on: review });

  expect((await office.tripOf(ana)).status).toBe("needs_attention");
  expect((await ana.waitFor(/Your change is not finished/)).text).toMatch(
    /should have been cancelled[^]*Thu, Mar 11 · ORD[^]*Mar 10 → Fri, Mar 12[^]*Mar 11 → Sat, Mar 13/,
  );
});
