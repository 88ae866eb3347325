// Choosing from a list, and taking a flight and a hotel with one button.
import { describe, expect, test } from "vitest";
import {
  ask,
  browse,
  FLIGHT,
  FLIGHT_AND_HOTEL,
  labels,
  last,
  rowsOf,
} from "../support/journeys.js";
import { useOffice } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";

const office = useOffice();
const PAIR = "The best flight and hotel";
const REVIEW = /Check this, then confirm/;

const centsIn = (text: string): number =>
  Number(/([\d,]+\.\d\d) USD/.exec(text)![1]!.replace(/[,.]/g, ""));
const flightsIn = (text: string): string => /[A-Z\d]{2} \d+(, \w\w \d+)* \/ [^·]+/.exec(text)![0];

async function answerTo(person: ChatPerson, text: string) {
  await person.say(text);
  await office.settled();
  return last(person);
}

describe.each(["slack", "teams"] as const)("in %s", (on) => {
  test("one Book and one Confirm buy the best flight and hotel, at the total shown", async () => {
    const ana = await office.hire("Ana Silva", { on });
    const offer = await ask(ana, FLIGHT_AND_HOTEL, PAIR);
    expect(labels(offer)[0]).toMatch(/^Book both for/);

    await ana.click(/^Book/, { on: offer });
    await ana.click(/^Confirm/, { on: await ana.waitFor(REVIEW) });

    const { orders, summary } = await office.ledgerOf(ana);
    expect(summary.toSorted()).toEqual(["flight confirmed", "hotel confirmed"]);
    expect(orders.reduce((sum, { charged }) => sum + charged.amountMinorUnits, 0)).toBe(
      centsIn(labels(offer)[0]!),
    );
    expect(ana.messages()).toHaveLength(1);
  });

  test("the outbound and the return are chosen apart, from one search", async () => {
    const ana = await office.hire("Ana Silva", { on });
    const outbounds = await browse(ana, await ask(ana, FLIGHT), /^Choose each way/);
    expect(outbounds.text).not.toContain("Mar 12 · SFO");
    const outbound = rowsOf(outbounds)[1]!;

    const returns = await browse(ana, outbounds, /^Choose$/, 1);
    const choices = rowsOf(returns);
    expect(choices.length).toBeGreaterThan(1);
    for (const row of choices) expect(row).toContain(/ORD .*? → SFO/.exec(outbound)![0]);
    expect(returns.text + labels(returns).join()).toContain(/[\d.]+ USD/.exec(outbound)![0]);
    await ana.click(/^Book/, { on: returns, nth: 1 });

    const { text } = await ana.waitFor(REVIEW);
    expect([flightsIn(text), centsIn(text)]).toEqual([
      flightsIn(choices[1]!),
      centsIn(choices[1]!),
    ]);
    expect((await office.snapshotOf(ana)).trip.searches).toBe(1);
  });
});

test("typed choices mean what is on show", async () => {
  const ana = await office.hire("Ana Silva");
  const rows = rowsOf(await ask(ana, FLIGHT));
  const marked = (badge: string) => rows.find((row) => row.includes(badge))!;

  for (const [typed, row] of [
    ["2", rows[1]!],
    ["the cheapest", marked("Cheapest")],
    ["fastest", marked("Fastest")],
    ["the best one", marked("Best")],
  ] as const) {
    const { text } = await answerTo(ana, typed);
    expect([flightsIn(text), centsIn(text)], typed).toEqual([flightsIn(row), centsIn(row)]);
    await answerTo(ana, "no");
  }

  const fares = await browse(ana, last(ana), /^Other fares/);
  expect(new Set(rowsOf(fares).map(flightsIn)).size).toBe(1);
  expect(centsIn((await answerTo(ana, "2")).text)).toBe(centsIn(rowsOf(fares)[1]!));

  await browse(ana, await answerTo(ana, "no"), /^Choose each way/);
  expect((await answerTo(ana, "1")).text).toContain("choose the return");
});

describe("the best flight and hotel", () => {
  test.each(["yes", "the best one", "book both"])(
    "%j takes both, and buys nothing yet",
    async (typed) => {
      const ana = await office.hire("Ana Silva");
      const offer = await ask(ana, FLIGHT_AND_HOTEL, PAIR);

      const review = await answerTo(ana, typed);

      expect(centsIn(labels(review)[0]!)).toBe(centsIn(labels(offer)[0]!));
      expect((await office.ledgerOf(ana)).orders).toEqual([]);
    },
  );

  test("its flight can be had with another hotel, with no further search", async () => {
    const ana = await office.hire("Ana Silva");
    await ana.click(/^This flight, other hotels/, { on: await ask(ana, FLIGHT_AND_HOTEL, PAIR) });

    await ana.waitFor(/Your flight[^]*Hotels within policy/);
    expect((await office.snapshotOf(ana)).trip.searches).toBe(2);
  });

  test("the nights follow an overnight flight", async () => {
    const ana = await office.hire("Ana Silva");
    const { text } = await ask(ana, "JFK to LHR March 10 to 13, with a hotel", PAIR);

    expect(text.split("Flights within")[0]).toMatch(/\(\+1\)[^]*Thu, Mar 11 → Sat, Mar 13/);
  });

  test("a later wish gives a new pair, and the old button takes nothing", async () => {
    const ana = await office.hire("Ana Silva");
    const first = await ask(ana, FLIGHT_AND_HOTEL, PAIR);

    const second = await ask(ana, "on American", PAIR);

    expect(second.text).toMatch(/flight and hotel · .*\nAmerican Airlines/);
    expect((await ana.click(/^Book both/, { on: first })).note).toMatch(/out of date/);
    expect((await office.snapshotOf(ana)).trip.parts).toEqual([]);
  });

  test("a limit on the whole trip counts the flight", async () => {
    const limited = (dollars: number) =>
      office.applyPolicy(`name: Whole trip
currency: USD
approval: { approvers: manager }
rules: { whole: { max_trip_total: ${dollars} } }`);
    const [ana, bea] = [await office.hire("Ana Silva"), await office.hire("Bea Costa")];

    await limited(700);
    expect(centsIn((await ask(ana, FLIGHT_AND_HOTEL, PAIR)).text)).toBeLessThanOrEqual(700_00);
    await limited(400);
    expect((await ask(bea, FLIGHT_AND_HOTEL)).text).not.toContain(PAIR);
  });

  test("is not bought under a policy that has since ruled its hotel out", async () => {
    const ana = await office.hire("Ana Silva");
    const offer = await ask(ana, FLIGHT_AND_HOTEL, PAIR);
    await office.applyPolicy(`name: Frugal
currency: USD
rules: { hotel: { max_per_night: 50, outcome: forbid } }`);

    await ana.click(/^Book both/, { on: offer });

    expect((await office.snapshotOf(ana)).trip.parts).toEqual([]);
    expect((await ana.waitFor(/Flights within policy/)).text).not.toContain(PAIR);
  });

  test("when the hotel search fails, the flights are shown alone and hotels follow", async () => {
    const ana = await office.hire("Ana Silva");
    await office.sandboxFails("search-fails", { on: ["hotel.search"] });

    const flights = await ask(ana, FLIGHT_AND_HOTEL);
    expect(flights.text).not.toContain(PAIR);
    await ana.click(/^Book/, { on: flights });

    await ana.waitFor(/Hotels within policy/);
  });
});
