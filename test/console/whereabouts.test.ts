// Who is where, from real bookings.
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import type { Whereabouts } from "../../src/admin/reports/whereabouts.js";
import type { Activity } from "../../src/console/overview.js";
import { DATABASE_KINDS } from "../support/database.js";
import { book } from "../support/journeys.js";
import { HOUR, useOffice } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";
import { loseTrack, signIn } from "./visitor.js";

const office = useOffice({ database: DATABASE_KINDS.at(-1) });

async function list(query: Record<string, string>) {
  await office.settled();
  const search = new URLSearchParams(query).toString();
  return (await signIn(office)).get<Whereabouts>(`/whereabouts?${search}`);
}

/** Their city on each day, with a "+" if they have no return. */
async function citiesOf({ email }: ChatPerson, ...days: string[]) {
  const cities = [];
  for (const day of days) {
    const [one] = (await list({ q: email, date: `2027-${day}` })).travellers;
    cities.push(one ? one.city + (one.noReturn ? "+" : "") : null);
  }
  return cities;
}

async function flies(person: ChatPerson, from: string, to: string, out: string, back?: string) {
  const values = { from, to, depart: `2027-${out}`, flights0: "UA1 09:00-12:00", total: "200" };
  const home = back && { back: `2027-${back}`, flights1: "UA2 09:00-23:00" };
  await person.say("record a booking");
  await office.settled();
  const { errors } = await person.click(/Record a flight/, { values: { ...values, ...home } });
  expect(errors).toEqual({});
  await office.settled();
}

test("somebody who flew one way stays listed, and for longer once a way back is booked", async () => {
  const ana = await office.hire("Ana Silva");
  await book(ana, "ORD to DEN March 10, one way, no hotel");
  expect(await citiesOf(ana, "03-09", "03-11", "04-09", "04-10")).toEqual([
    null,
    "Denver+",
    "Denver+",
    null,
  ]);

  await flies(ana, "DEN", "ORD", "07-01");
  expect(await citiesOf(ana, "03-11", "05-15", "07-02")).toEqual(["Denver", "Denver", null]);
});

test("home is where their return trips began before, and a side trip does not make it elsewhere", async () => {
  const bo = await office.hire("Bo Jensen");
  await flies(bo, "SEA", "BOS", "01-04", "01-06");
  await flies(bo, "BOS", "SEA", "01-20");
  await flies(bo, "SEA", "MIA", "04-01");
  await flies(bo, "MIA", "ATL", "06-01", "06-03");

  expect(await citiesOf(bo, "01-21", "04-02", "05-20", "06-02", "06-20")).toEqual([
    null,
    "Miami+",
    "Miami+",
    "Atlanta+",
    "Miami+",
  ]);
});

test("a search says how it was read, and tells no such place from nobody there", async () => {
  const [cy, di] = [await office.hire("Cy Jordan"), await office.hire("Di Ukwu")];
  await office.engine.db.person.update({
    where: { email: cy.email },
    data: { department: "=Sales" },
  });
  await book(cy, "CDG to Oxford, UK August 10 to 14, no hotel");
  await flies(di, "AUS", "DFW", "08-16", "08-18");
  await office.dismiss(di);
  await office.hire("Homer Stayput");
  const week = { from: "2027-08-12", to: "2027-08-17" };
  const names = async (q: string) => (await list({ ...week, q })).travellers.map((it) => it.name);

  for (const q of ["UK", "Oxford", "sales in England", "Jordan", "jord"])
    expect(await names(q), q).toEqual(["Cy Jordan"]);
  expect(await names("Texas, Oxford")).toEqual(["Cy Jordan", "Di Ukwu"]);
  expect(await names("sales Texas")).toEqual([]);
  expect(
    (await list({ ...week, q: "England; Peru; Lodnon; Homer Stayput" })).readings,
  ).toMatchObject([
    { places: ["United Kingdom (all of it)"], count: 1 },
    { places: ["Peru"], count: 0, isKnown: true },
    { places: [], isKnown: false, suggestions: expect.arrayContaining(["London"]) },
    { places: [], words: "homer stayput", count: 0, isKnown: true },
  ]);

  const admin = await signIn(office);
  const file = await admin.send(
    "get",
    "/whereabouts.csv?q=Oxford,Dallas&from=2027-08-12&to=2027-08-17",
  );
  expect(parse(await file.text(), { columns: true })).toMatchObject([
    { Name: "Cy Jordan", Department: "'=Sales", Country: "United Kingdom", Until: "2027-08-14" },
    { Name: "Di Ukwu", City: "Dallas", Notes: "Self-reported · Has left the company" },
  ]);
  expect((await admin.get<Activity>("/activity")).actions[0]).toMatchObject({
    action: "exported_who_is_where",
    detail: "2027-08-12 to 2027-08-17, 2 listed",
  });
  expect(await admin.refusal("get", "/whereabouts?from=2027-08-12&to=2027-08-11")).toBe(
    "400 From (2027-08-12) is after To (2027-08-11). Change one of them.",
  );
});

test("stops are in order, with the flight that ends a stay, and today's is the main one", async () => {
  const ida = await office.hire("Ida Berg");
  await flies(ida, "AMS", "LIS", "02-01");
  // It has left already, and stays on record while it waits for a reason.
  expect(ida.transcript()).not.toMatch(/voided|couldn't book/);
  await flies(ida, "LIS", "MAD", "02-05");
  await flies(ida, "MAD", "AMS", "02-20");
  const week = { from: "2027-02-01", to: "2027-02-07" };

  const [one] = (await list({ ...week, q: "Europe" })).travellers;
  expect(one?.stops.map(({ city }) => city)).toEqual(["Amsterdam", "Lisbon", "Madrid"]);
  expect([one?.city, one?.flights.at(-1)]).toEqual(["Lisbon", expect.stringMatching(/MAD → AMS/)]);
  expect((await list({ ...week, q: "UA 1 in Spain" })).travellers).toMatchObject([
    { name: "Ida Berg" },
  ]);
  expect((await list({ q: "Isreal" })).readings[0]?.suggestions).toEqual(["Israel"]);
});

test("today's list has whoever is there now, where it is already tomorrow", async () => {
  const eve = await office.hire("Eve Kato");
  await flies(eve, "ICN", "HND", "02-02", "02-04");

  expect((await list({ q: "Japan", zone: "America/Chicago" })).travellers).toMatchObject([
    { name: "Eve Kato", city: "Tokyo" },
  ]);
});

test("a ticket whose answer was lost is listed as unconfirmed, and a cancelled one is not listed", async () => {
  const [flo, gil] = [await office.hire("Flo Reyes"), await office.hire("Gil Adler")];
  await book(gil);
  await gil.click(/^Cancel booking/);
  await gil.click(/^Confirm cancellation/);
  await office.settled();
  await loseTrack(office, flo);

  expect((await list({ q: "SFO", date: "2027-03-11" })).travellers).toMatchObject([
    { name: "Flo Reyes", isUnconfirmed: true },
  ]);
});

test("somebody whose way back the airline has cancelled stays listed", async () => {
  const hal = await office.hire("Hal Ito");
  await book(hal, "ORD to PHX February 3 to 5, no hotel");
  const { confirmation } = (await office.ledgerOf(hal)).orders[0]!;
  await office.disrupt({ confirmation, kind: "cancel", slice: 1, segment: 0 });
  await office.skip(7 * HOUR);

  expect((await list({ q: "Arizona", date: "2027-02-09" })).travellers).toMatchObject([
    { name: "Hal Ito", noReturn: true, isDisrupted: true },
  ]);
});

test("a long list says how long it is, and the CSV has all of it", async () => {
  const { db } = office.engine;
  const ids = Array.from({ length: 501 }, (_, index) => `crowd-${index}`);
  await db.person.createMany({
    data: ids.map((id) => ({ id, email: `${id}@example.com`, name: id })),
  });
  const room = {
    kind: "hotel",
    supplier: "sandbox",
    vendor: "Inn",
    real: false,
    status: "confirmed",
  };
  await db.orderFact.createMany({
    data: ids.map((id) => ({
      ...room,

      tripId: id,
      reference: id,
      travellerId: id,
      boughtAt: new Date(0),
      currency: "USD",
      lost: 0,
      startsOn: "2027-11-01",
      endsOn: "2027-11-02",
      detail: { tickets: [], place: "LIM", slices: [] },
    })),
  });

  const [first, all] = [
    await list({ date: "2027-11-01" }),
    await list({ date: "2027-11-01", all: "true" }),
  ];
  expect([first.total, first.travellers.length, all.travellers.length]).toEqual([501, 500, 501]);
  const file = await (await signIn(office)).send("get", "/whereabouts.csv?date=2027-11-01");
  expect(parse(await file.text(), { columns: true })).toHaveLength(501);
});
