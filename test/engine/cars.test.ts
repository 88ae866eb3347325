import { expect, onTestFinished, test } from "vitest";
import { whoIsWhere } from "../../src/admin/reports/whereabouts.js";
import { readDuffelSettings } from "../../src/app/settings/supplier-access.js";
import { openDuffelCars } from "../../src/suppliers/duffel/cars/cars.js";
import { SEARCH, startDuffelCars, WRITES } from "../suppliers/duffel-cars/stand-in.js";
import { ask, bookOption, FLIGHT, last, REASON } from "../support/journeys.js";
import { HOUR, useOffice } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";
import { expectVerified } from "../support/verified.js";

const office = useOffice({ env: () => ({ WAYLEAVE_CARS: "sandbox" }) });

const ALONE = "rent a car at Denver March 10 at 9am, drop it off March 12 at 5pm";
const REVIEW = /Check this, then confirm/;
const CARS = /Cars within policy/;
const POLICY = `
name: Cars
currency: USD
rules:
  car_class: { max_car_class: midsize }
  car_price: { max_car_per_day: 100, outcome: forbid }
examples:
  - { name: An SUV, car: { place: Denver, per_day: 80, class: suv }, expect: approval }
`;

async function press(person: ChatPerson, label: RegExp, on: RegExp) {
  await person.click(label, { on: await person.waitFor(on) });
  await office.settled();
}

async function say(person: ChatPerson, words: string) {
  await person.say(words);
  await office.settled();
  return last(person);
}

async function bookFlightAndCar(person: ChatPerson) {
  await person.click(/^Book/, { on: await ask(person, `${FLIGHT}, with a rental car`) });
  await press(person, /^Book/, CARS);
  await press(person, /^Confirm/, REVIEW);
  return person.waitFor(/Your trip is booked/);
}

const summaryOf = async (person: ChatPerson) => (await office.ledgerOf(person)).summary.toSorted();

test("a car follows the flight, and is on the receipt, the calendar, the books, the audit thread and the map", async () => {
  const ana = await office.hire("Ana Silva");

  const receipt = await bookFlightAndCar(ana);

  const { trip } = await office.snapshotOf(ana);
  const [flight, car] = trip.parts;
  const [out, back] = flight!.slices;
  expect(car).toMatchObject({ id: "C1", rental: { pickUp: { place: "SFO" } } });
  expect((car!.startsAtMs - out!.arrivesAtMs) / 60_000).toBeGreaterThanOrEqual(30);
  expect((car!.startsAtMs - out!.arrivesAtMs) / 60_000).toBeLessThan(60);
  expect((back!.departsAtMs - car!.endsAtMs) / 60_000).toBeGreaterThanOrEqual(120);
  const order = (await office.ledgerOf(ana)).orders.find(({ kind }) => kind === "car")!;
  expect(order).toMatchObject({ status: "confirmed", reference: `${trip.id}-C1-1` });
  expect(receipt.text).toMatch(new RegExp(`Car confirmation\\s+${order.confirmation}`));
  const calendar = await (await office.open(office.engine.calendarUrl(trip.id)!)).text();
  expect(calendar).toMatch(/SUMMARY:Pick-up: [^]*SUMMARY:Drop-off: /);
  const rows = await office.engine.db.tripTransaction.findMany({
    where: { tripId: trip.id, kind: "car" },
  });
  expect(rows.map(({ type }) => type)).toEqual(["charge"]);
  const company = order.description.split(",")[0]!;
  expect(JSON.stringify(await office.auditOf(ana))).toContain(`The car is ${company}`);
  const { travellers } = await whoIsWhere(office.engine, { q: ana.email, date: "2027-03-11" });
  expect(travellers).toMatchObject([{ city: "San Francisco", car: company, hotel: null }]);
  await expectVerified(office.context, trip.id);
});

test("a car is added to a booked trip, changed and cancelled, and the ticket is never touched", async () => {
  const ana = await office.hire("Ana Silva", { on: "teams" });
  await ana.click(/^Book/, { on: await ask(ana, FLIGHT) });
  await press(ana, /^Confirm/, REVIEW);

  await bookOption(
    ana,
    await say(ana, "add a compact car"),
    /Compact[^]*Free to cancel|Compact[^]*[Ff]ree/,
  );
  await press(ana, /^Confirm/, REVIEW);
  expect(await summaryOf(ana)).toEqual(["car confirmed", "flight confirmed"]);

  await ana.click(/^Book/, { on: await say(ana, "change the car to an SUV") });
  await press(ana, /^Confirm/, REVIEW);
  const { orders } = await office.ledgerOf(ana);
  expect(orders.map(({ status, description }) => `${status} ${description}`).slice(1)).toEqual([
    expect.stringMatching(/^cancelled .*compact/),
    expect.stringMatching(/^confirmed .*suv/),
  ]);

  await ana.click(/^Confirm cancelling the car/, { on: await say(ana, "cancel the car") });
  expect(await summaryOf(ana)).toEqual(["car cancelled", "car cancelled", "flight confirmed"]);
});

test("a car that keeps its stated day is pointed out when the new flight lands after it", async () => {
  const ana = await office.hire("Ana Silva");
  const request = `${FLIGHT}, with a rental car, pick it up March 10 at 11pm`;
  await ana.click(/^Book/, { on: await ask(ana, request) });
  await press(ana, /^Book/, CARS);
  await press(ana, /^Confirm/, REVIEW);
  expect(ana.transcript()).not.toContain("no longer fits");

  await ana.click(/^Book|^Change|^Choose/, { on: await say(ana, "change my flight to March 11") });
  await press(ana, /^Confirm/, REVIEW);

  expect(last(ana).text).toMatch(/Your trip is changed[^]*Your car from .* no longer fits/);
});

test("cancelling the flight keeps the car as it was booked", async () => {
  const ana = await office.hire("Ana Silva");
  await bookFlightAndCar(ana);

  const terms = await say(ana, "cancel the flight");
  expect(terms.text).toContain("Your car stays booked");
  await ana.click(/^Confirm cancelling the flight/, { on: terms });

  expect(await summaryOf(ana)).toEqual(["car confirmed", "flight cancelled"]);
  expect(last(ana).text).toContain("Car in San Francisco");
});

test("a car alone is asked about in its own words, in Portuguese, and no hotel is searched for", async () => {
  const ana = await office.hire("Ana Silva", { locale: "pt-BR" });

  expect((await say(ana, "preciso alugar um carro")).text).toContain("Onde você retira o carro?");
  expect((await say(ana, "Recife")).text).toContain("Quando você retira o carro?");
  expect((await say(ana, "10 de março às 14h")).text).toContain("Quando você devolve o carro?");
  const list = await say(ana, "12 de março");
  expect(list.text).toMatch(/Carro em Recife[^]*Carros dentro da política[^]*14:00[^]*2 diárias/);
  await ana.click(/^Reservar/, { on: list });
  await press(ana, /^Confirmar/, /Total/);

  expect(await summaryOf(ana)).toEqual(["car confirmed"]);
});

test.each(["slack", "teams"] as const)(
  "the forms ask for a car and move its drop-off, in %s",
  async (on) => {
    const ana = await office.hire("Ana Silva", { on });
    const trip = { need: "car", to: "DEN", depart: "2027-03-10", back: "2027-03-12", car: "van" };
    await ana.click(/^Use the form/, { on: await say(ana, "help"), values: trip });
    const list = await ana.waitFor(CARS);
    expect(list.text).toMatch(/Van[^]*Pick-up: Denver \(DEN\) · Wed, Mar 10, 10:00 AM/);

    await ana.click(/^Pick-up and drop-off/, {
      on: list,
      values: { to: "COS", dropOffTime: "4:30 pm" },
    });

    await ana.waitFor(/Van[^]*Drop-off: Colorado Springs \(COS\) · Fri, Mar 12, 4:30 PM/);
  },
);

test("the policy's class needs approval, and its price a day hides the dearest", async () => {
  await office.applyPolicy(POLICY);
  const { ana, max } = await office.team();

  const list = await say(ana, ALONE.replace("a car", "an SUV"));
  expect(list.text).toContain("Nothing in that class is within policy");
  await ana.click(/^Request an exception/, { on: list });
  const exceptions = await ana.waitFor(/Cars that need approval/);
  expect(exceptions.text).toContain("The car's class is SUV. Your policy allows midsize.");
  await ana.click(/^Request approval/, { on: exceptions, leaveOpen: true });
  await ana.click(/^Confirm/, {
    on: await ana.waitFor(/This needs a reason/),
    values: { reason: REASON },
  });
  expect(await summaryOf(ana)).toEqual([]);
  await press(max, /^Approve$/, /SUV/);

  expect(await summaryOf(ana)).toEqual(["car confirmed"]);
  const luxury = await say(await office.hire("Bo Chen"), ALONE.replace("a car", "a luxury car"));
  expect(luxury.text).not.toMatch(/\bBMW\b/);
});

test("a car that sells out leaves no ticket, and a lost reply buys one car", async () => {
  const [ana, bo] = [await office.hire("Ana Silva"), await office.hire("Bo Chen")];
  await ana.click(/^Book/, { on: await ask(ana, `${FLIGHT}, with a rental car`) });
  await press(ana, /^Book/, CARS);
  await office.sandboxFails("sold-out", { on: ["car.book"] });
  await press(ana, /^Confirm/, REVIEW);
  await ana.waitFor(/The car that you chose has sold out/);
  expect((await summaryOf(ana)).filter((order) => order !== "flight cancelled")).toEqual([]);

  await bo.click(/^Book/, { on: await say(bo, ALONE) });
  await office.sandboxFails("lost-reply", { on: ["car.book"] });
  await press(bo, /^Confirm/, REVIEW);
  await office.skip(60_000);
  expect(await summaryOf(bo)).toEqual(["car confirmed"]);
  expect((await office.tripOf(bo)).status).toBe("booked");
});

test("a car that fails after a ticket that cannot be undone is missing as a car, not as a room", async () => {
  await office.sandboxFails("no-holds");
  await office.sandboxFails("no-voids");
  const ana = await office.hire("Ana Silva");
  await ana.click(/^Book/, { on: await ask(ana, `${FLIGHT}, with a rental car`) });
  await bookOption(ana, await ana.waitFor(CARS), /Non-refundable/);
  await office.sandboxFails("sold-out", { on: ["car.book"] });
  await press(ana, /^Confirm/, REVIEW);

  const offer = await ana.waitFor(/but the car is not[^]*Cars within policy/);
  expect(offer.text).toMatch(/The car for .*Mar 10.* was not booked/);
  expect(JSON.stringify([ana.messages(), office.admin.messages()])).not.toMatch(/\broom/);
  await ana.click(/^I don't need the car/, { on: offer });
  await ana.waitFor(/Your trip is booked/);
});

test("a car that was booked elsewhere is recorded", async () => {
  const ana = await office.hire("Ana Silva");
  const days = { to: "DEN", depart: "2027-03-10", back: "2027-03-10", total: "80" };
  const car = { company: "Hertz", carClass: "compact", pickUpTime: "9:00", dropOffTime: "18:00" };

  await ana.click(/^Record a car/, {
    on: await say(ana, "I booked elsewhere"),
    values: { ...days, ...car },
  });

  expect((await ana.waitFor(/Car in Denver/)).text).toMatch(
    /Car in Denver[^]*Hertz · Compact[^]*9:00 AM[^]*6:00 PM/,
  );
});

test("at Duffel the driver pays at the counter, and a lost reply goes to a person", async () => {
  const { engine } = office;
  const duffel = await startDuffelCars(engine.nowMs);
  const { suppliers } = engine;
  engine.suppliers = {
    ...suppliers,
    cars: [openDuffelCars(readDuffelSettings(duffel.env), engine)],
  };
  onTestFinished(async () => {
    engine.suppliers = suppliers;
    await duffel.close();
  });
  const [ana, bo] = [await office.hire("Ana Silva"), await office.hire("Bo Chen")];
  const request = ALONE.replace("Denver", "SFO");

  await ana.click(/^Book/, { on: await say(ana, request) });
  await press(ana, /^Confirm/, REVIEW);
  expect((await ana.waitFor(/Car confirmation/)).text).toMatch(
    /HH-107[^]*Due at the rental counter\s+104.10 USD/,
  );
  expect(duffel.calls.find(({ route }) => route === SEARCH)?.body.data.driver.age).toBe(38);
  await press(ana, /^Cancel booking/, /Car confirmation/);
  await press(ana, /^Confirm cancellation/, /Harbour Hire/);

  await bo.click(/^Book/, { on: await say(bo, request) });
  void duffel.fail(WRITES.book, "cut-after");
  await press(bo, /^Confirm/, REVIEW);
  for (let reads = 0; reads < 12; reads++) await office.skip(HOUR / 4);

  expect((await office.snapshotOf(bo)).state).toBe("needsAttention");
  expect(duffel.ledger().map(({ status }) => status)).toEqual(["cancelled", "confirmed"]);
});

test("an estimate counts the car, and says so when the car has no last day yet", async () => {
  const [ana, bo] = [await office.hire("Ana Silva"), await office.hire("Bo Chen")];

  const whole = await say(
    ana,
    "Can I go from ORD to SFO March 10 to 12 with a car, about 900 dollars?",
  );
  const open = await say(
    bo,
    "Can I go from ORD to SFO March 10 one way with a car, about 900 dollars?",
  );

  expect(whole.text).toMatch(/Wayleave's estimate[^]*[Cc]ar\W+[\d.]+ USD/);
  expect(open.text).toMatch(/[Cc]ar\W+no price found/);
});

test("a car whose only supplier is the agency is quoted by hand", async () => {
  const { engine } = office;
  const { suppliers, agency } = engine;
  Object.assign(engine, { suppliers: { ...suppliers, cars: [] }, agency: ["car"] });
  onTestFinished(() => void Object.assign(engine, { suppliers, agency }));
  const ana = await office.hire("Ana Silva");

  const values = { company: "Hertz", carClass: "compact", total: "140" };
  await ana.click(/^Enter a quote/, { on: await say(ana, ALONE), values });

  expect((await ana.waitFor(CARS)).text).toMatch(/Hertz · Compact[^]*9:00 AM[^]*5:00 PM/);
});
