// What becomes of trips when the suppliers in the settings change.
import { describe, expect, onTestFinished, test } from "vitest";
import type { Suppliers } from "../../src/suppliers/ports.js";
import {
  ask,
  book,
  choose,
  FLIGHT_AND_HOTEL,
  last,
  requestException,
} from "../support/journeys.js";
import { useOffice } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";
import { expectVerified } from "../support/verified.js";

const office = useOffice();
const NO_HOTELS = /Hotels are not booked here/;
const SWITCHED = /switched between trial and real/;

function without(kind: keyof Suppliers): void {
  office.engine.suppliers = { ...office.engine.suppliers, [kind]: [] };
}

/** As when a test key is swapped for a live one, or with `name`, for another supplier. */
async function goLive(name = "sandbox"): Promise<void> {
  await office.settled();
  const live = <Supplier extends { capabilities: object }>(supplier: Supplier): Supplier => ({
    ...supplier,
    name,
    capabilities: { ...supplier.capabilities, real: true },
  });
  const { flights, hotels } = office.engine.suppliers;
  office.engine.suppliers = { flights: flights.map(live), hotels: hotels.map(live) };
}

async function expectToVerify(person: ChatPerson): Promise<void> {
  const { id } = await office.tripOf(person);
  await expectVerified(office.context, id);
}

test("agents who stand behind a trial's supplier are told to buy nothing", async () => {
  office.engine.agency = ["flight"];
  onTestFinished(() => void (office.engine.agency = []));
  const ana = await office.hire("Ana Silva");

  await ana.click(/Ask the travel desk/, { on: await ask(ana, "ORD to SFO March 10, no hotel") });

  const card = await office.admin.waitFor(/Quotes wanted for Ana Silva/);
  expect(card.text).toContain("This is a trial. Buy and cancel nothing for real");
});

describe("with no hotel supplier", () => {
  test("someone who asks for both is told so at every step, and books the flight", async () => {
    without("hotels");
    const ana = await office.hire("Ana Silva");

    const list = await ask(ana, "ORD to SFO March 10, one way, with a hotel", /Flights within/);
    await ana.click(/^Book/, { on: list });
    const review = await ana.waitFor(/Check this, then confirm/);
    await ana.click(/^Confirm/);
    const receipt = await ana.waitFor(/Your trip is booked/);

    for (const { text } of [list, review, receipt]) expect(text).toMatch(NO_HOTELS);
    expect((await office.ledgerOf(ana)).summary).toEqual(["flight confirmed"]);
    await expectToVerify(ana);
  });

  test("someone who asks only for a hotel, or to add one, is told and asked nothing", async () => {
    without("hotels");
    const [bo, cy] = [await office.hire("Bo Chen"), await office.hire("Cy Diaz")];
    await book(cy);
    await cy.waitFor(/Your trip is booked/);

    await ask(bo, "just a hotel in Denver", NO_HOTELS);
    await ask(cy, "add a hotel", NO_HOTELS);

    expect(last(bo).text).not.toContain("?");
    expect(cy.transcript()).not.toContain("booked already");
    expect((await office.tripOf(cy)).status).toBe("booked");
  });

  test("a request from when there was one goes on with the flight", async () => {
    const dee = await office.hire("Dee Park");
    const on = await ask(dee, FLIGHT_AND_HOTEL, /Flights within/);
    without("hotels");

    await dee.click(/^Book/, { on });

    expect((await dee.waitFor(/Check this, then confirm/)).text).toMatch(NO_HOTELS);
  });

  test("a room that is booked already is not dropped by a change of flight", async () => {
    const eli = await office.hire("Eli Roth");
    await book(eli, FLIGHT_AND_HOTEL);
    await eli.waitFor(/Your trip is booked/);
    without("hotels");

    await eli.click(/^Book/, { on: await ask(eli, "come back on March 13 instead") });

    await eli.waitFor(NO_HOTELS);
    expect((await office.ledgerOf(eli)).summary).toEqual(["flight confirmed", "hotel confirmed"]);
  });
});

test("with no flight supplier, someone who asks for both is told so, and books the room", async () => {
  without("flights");
  const ana = await office.hire("Ana Silva");

  const on = await ask(ana, FLIGHT_AND_HOTEL, /Flights are not booked here[^]*Hotels within/);
  await ana.click(/^Book/, { on });
  await ana.click(/^Confirm/);

  expect((await office.ledgerOf(ana)).summary).toEqual(["hotel confirmed"]);
});

describe("once the company has gone live", () => {
  test("what was chosen under a test key is not bought under the live one", async () => {
    const ana = await office.hire("Ana Silva");
    const on = await choose(ana, FLIGHT_AND_HOTEL);
    await goLive();

    await ana.click(/^Confirm/, { on });

    await ana.waitFor(SWITCHED);
    expect((await office.ledgerOf(ana)).orders).toEqual([]);
    await ana.click(/^Search again/);
    expect((await ana.waitFor(/Flights within policy/)).text).not.toContain("not real");
    await expectToVerify(ana);
  });

  test("a trial's list cannot be picked from, and its flight gets no real room", async () => {
    const bo = await office.hire("Bo Chen");
    await bo.click(/^Book$/, { on: await ask(bo, FLIGHT_AND_HOTEL, /Flights within/) });
    const on = await bo.waitFor(/Hotels within policy/);
    await goLive();

    await bo.click(/^Book/, { on });
    expect((await office.snapshotOf(bo)).trip.parts).toHaveLength(1);
    await ask(bo, "a hotel near the airport", SWITCHED);

    expect((await office.snapshotOf(bo)).trip.parts).toEqual([]);
  });

  test("approving a sandbox request buys nothing, and leaves nothing for an admin", async () => {
    const { ana, max } = await office.team();
    await requestException(ana);
    await goLive("acme");

    await max.click(/^Approve$/);

    await ana.waitFor(SWITCHED);
    expect((await office.tripOf(ana)).status).toBe("not_booked");
    expect((await office.ledgerOf(ana)).tickets).toEqual([]);
  });

  test("a sandbox booking cannot be added to, and can be cancelled", async () => {
    const cy = await office.hire("Cy Diaz");
    await book(cy);
    await goLive("acme");

    await cy.click(/^Keep/, { on: await ask(cy, "add a hotel", /can't change it or add to it/) });
    await cy.click(/^Cancel booking/);
    await cy.click(/^Confirm cancellation/);

    expect((await office.tripOf(cy)).status).toBe("cancelled");
    expect(last(cy).text).toMatch(/no money moves[^]*not real/);
    expect(cy.transcript()).not.toContain("refunded");
  });
});
