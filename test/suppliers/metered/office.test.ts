import { expect, test } from "vitest";
import { ask, book, choose, FLIGHT_AND_HOTEL } from "../../support/journeys.js";
import { HOUR, useOffice } from "../../support/office.js";

const office = useOffice({
  env: () => ({ WAYLEAVE_SANDBOX_SEARCH_COST: "0.02", WAYLEAVE_SEARCH_BUDGET_HOUR: "5" }),
});

test("two colleagues book the same trip on one flight search and one hotel search", async () => {
  const colleagues = [
    await office.hire("Ana Silva"),
    await office.hire("Bo Chen", { on: "teams" }),
  ];

  for (const person of colleagues) {
    await book(person, FLIGHT_AND_HOTEL);
    expect((await office.ledgerOf(person)).summary).toEqual([
      "flight confirmed",
      "hotel confirmed",
    ]);
  }

  const searches = await office.engine.db.searchRecord.findMany({ orderBy: { seq: "asc" } });
  expect(searches.map(({ kind, outcome, microUsd }) => `${kind} ${outcome} ${microUsd}`)).toEqual([
    "flight called 20000",
    "hotel called 20000",
    "flight shared 0",
    "hotel shared 0",
  ]);
});

test("a trip that has used its searches for the day says so, alarms no admin, and goes on later", async () => {
  const cy = await office.hire("Cy Diaz");
  await choose(cy);
  const tripId = (await office.snapshotOf(cy)).trip.id;
  const search = { tripId, supplier: "sandbox", kind: "flight", outcome: "called", microUsd: 0 };
  const at = new Date(office.engine.nowMs());
  await office.engine.db.searchRecord.createMany({ data: Array(40).fill({ ...search, at }) });

  // The offer has expired by now, so its price takes another search
  await office.skip(2 * HOUR);
  await cy.click(/^Confirm/);
  await cy.waitFor(/used its searches for the day, so I couldn't price the flight/);
  await ask(cy, "a day later", /used its searches for the day\. Try again tomorrow/);
  await office.skip(24 * HOUR);
  await cy.click(/^Search again/);

  await cy.waitFor(/Flights within policy/);
  expect(office.admin.transcript()).not.toMatch(/spending cap/);
});

test("someone who has spent their share is told so, alarms no admin, and stops nobody else", async () => {
  const [dee, eli] = [await office.hire("Dee Park"), await office.hire("Eli Roth")];
  await ask(dee, "ORD to DEN April 5, one way");
  const personId = (await office.snapshotOf(dee)).trip.requesterId;
  await office.engine.db.searchRecord.updateMany({ where: { personId }, data: { microUsd: 1e6 } });

  await ask(dee, "a day later", /You have used your share of the company's searches/);

  await ask(eli, "ORD to DEN April 7, one way");
  await office.skip(HOUR);
  await dee.click(/^Search again/);
  await dee.waitFor(/Apr 6[^]*Flights within policy/);
  expect(office.admin.transcript()).not.toMatch(/spending cap/);
});
