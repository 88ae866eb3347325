// Whose trip it is, and how the directory's knowledge of the writer changes what their words mean.
import { expect, test } from "vitest";
import { colleaguesCalled } from "../../src/conversation/colleagues.js";
import { ask, FLIGHT } from "../support/journeys.js";
import { useOffice } from "../support/office.js";

const office = useOffice();

test.each([
  ["Zoë Müller-Çelik", "zoe muller celik"],
  ["Łukasz Søby", "Lukasz Soby"],
  ["Andre Simoes", "André Simões"],
  ["Ирина Волкова", "ирина волкова"],
  ["Nuala Quirke", "@Nuala Quirke's"],
])("%s is found as %s", async (name, typed) => {
  await office.hire(name);

  const found = await colleaguesCalled(office.engine, typed);

  expect(found.map((person) => person.name)).toEqual([name]);
});

test("an arranger books for a colleague whose name has accents, without typing them", async () => {
  const jose = await office.hire("José García");
  const pia = await office.hire("Pia Lund");
  await office.applyPolicy(`
name: With an arranger
currency: USD
arrangers: [{ who: ${pia.email}, for: [${jose.email}] }]
rules: { cabin: { max_cabin: economy } }`);

  await ask(pia, `book for Jose Garcia: ${FLIGHT}`);

  expect(await office.tripsOf(pia)).toEqual([]);
  expect(await office.tripsOf(jose)).toHaveLength(1);
});

test("a trip that is plainly somebody else's is not searched for the writer", async () => {
  const ana = await office.hire("Ana Silva");

  await ask(ana, `my boss told me to book his trip: ${FLIGHT}`, /It's for me/);

  expect((await office.snapshotOf(ana)).state).toBe("drafting");
});

test("a message signed with the writer's own name is their own trip", async () => {
  const ines = await office.hire("Ines Prado");

  await ask(ines, `${FLIGHT}\nThanks,\nInes Prado`);

  expect(await office.tripsOf(ines)).toHaveLength(1);
});

test.each([
  ["GB", "2027-03-10"],
  ["FR", "2027-03-10"],
  ["US", "2027-10-03"],
])("with no locale, somebody who works in %s reads 10/03 as %s", async (country, date) => {
  const tom = await office.hire("Tom Hale", { country });

  await ask(tom, "ORD to SFO 10/03 one way, no hotel");

  expect((await office.snapshotOf(tom)).trip.draft.legs[0].date).toMatchObject({ date });
});
