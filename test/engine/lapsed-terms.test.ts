// Somebody says yes long after they were shown what cancelling would give back.
import { expect, test } from "vitest";
import { ask, bookOption, FLIGHT_AND_HOTEL, labels, last } from "../support/journeys.js";
import { HOUR, useOffice } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";
import { expectVerified } from "../support/verified.js";

const office = useOffice();

const inDays = (days: number) =>
  new Date(office.nowMs() + days * 24 * HOUR).toISOString().slice(0, 10);

async function bookBoth(person: ChatPerson, room: RegExp, request = FLIGHT_AND_HOTEL) {
  await bookOption(person, await ask(person, request), /Standard Economy/);
  await bookOption(person, await person.waitFor(/Hotels within policy/), room);
  await person.click(/^Confirm/);
  await office.settled();
}

test("nothing is cancelled until every part's refund has been checked again", async () => {
  const ana = await office.hire("Ana Silva");
  await bookBoth(ana, /Non-refundable/);
  await ana.click(/^Cancel booking/);
  await office.skip(25 * HOUR);

  await ana.click(/^Confirm cancellation/);

  const terms = await ana.waitFor(/The refund changed before I could cancel/);
  expect((await office.ledgerOf(ana)).summary).toEqual(["flight confirmed", "hotel confirmed"]);
  await ana.click(/^Confirm cancellation/, { on: terms });
  expect((await office.ledgerOf(ana)).summary).toEqual(["flight cancelled", "hotel cancelled"]);
  await expectVerified(office.context, (await office.tripOf(ana)).id);
});

test("terms that have lapsed but are as good need no second yes", async () => {
  const bea = await office.hire("Bea Costa");
  await bookBoth(bea, /Free to cancel/);
  await bea.click(/^Cancel booking/);
  await office.skip(2 * HOUR);

  await bea.click(/^Confirm cancellation/);

  expect((await office.ledgerOf(bea)).orders).toMatchObject([
    { status: "cancelled", charged: { amountMinorUnits: 0 } },
    { status: "cancelled", charged: { amountMinorUnits: 0 } },
  ]);
});

test("a change is put to the traveller again if the room that it drops is no longer free to cancel", async () => {
  const cy = await office.hire("Cy Young");
  await bookOption(
    cy,
    await ask(cy, `hotel in SFO from ${inDays(5)} to ${inDays(7)}`),
    /Free to cancel/,
  );
  await cy.click(/^Confirm/);
  await office.settled();
  await bookOption(cy, await ask(cy, "move it a week later"), /Free to cancel/);
  await cy.waitFor(/Net cost of this change/);
  const { freeUndoUntilMs } = (await office.snapshotOf(cy)).trip.orders[0]!.state;
  await office.skip(freeUndoUntilMs! - office.nowMs() + 60_000);

  await cy.click(/^Confirm change/);

  expect((await cy.waitFor(/gives back less than I showed/)).text).toMatch(/0.00 USD refunded/);
  expect((await office.ledgerOf(cy)).summary).toEqual(["hotel confirmed"]);
  await cy.click(/^Confirm change/);
  expect((await office.ledgerOf(cy)).summary).toEqual(["hotel cancelled", "hotel confirmed"]);
  expect((await office.tripOf(cy)).status).toBe("booked");
});

test("a flight that its airline cancels is told of while a cancellation waits for a yes", async () => {
  const dee = await office.hire("Dee Lima");
  await bookBoth(dee, /Free to cancel/);
  await dee.click(/^Cancel booking/);
  const [ticket] = (await office.ledgerOf(dee)).orders;

  await office.disrupt({ confirmation: ticket!.confirmation, kind: "cancel" });
  await office.skip(25 * HOUR);

  await dee.waitFor(/dropped the cancellation that was open/);
  expect(dee.transcript()).toMatch(/airline has cancelled/);
  expect(dee.messages().flatMap(labels)).not.toContain("Confirm cancellation");
  await expectVerified(office.context, (await office.tripOf(dee)).id);
});

test("a traveller gets a new message when their arranger cancels their trip", async () => {
  const [pat, eva] = [await office.hire("Pat Reed"), await office.hire("Eva Prado")];
  await office.applyPolicy(
    `name: Ours\ncurrency: USD\narrangers: [{ who: ${pat.email}, for: ${eva.email} }]\nrules: { cabin: { max_cabin: economy } }`,
  );
  await pat.click(/^Book/, {
    on: await ask(pat, "book for Eva Prado: ORD to SFO March 10, no hotel"),
  });
  await pat.click(/^Confirm/);
  await office.settled();
  const before = eva.messages().length;

  await pat.click(/^Cancel booking/);
  await pat.click(/^Confirm cancellation/);
  await office.settled();

  expect(eva.messages()).toHaveLength(before + 1);
  expect(last(eva).text).toContain("This trip is cancelled");
});
