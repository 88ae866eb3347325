// What is typed is done to the trip that it names, whole or not at all.
import { describe, expect, test } from "vitest";
import { replay } from "../../src/audit/replay.js";
import { loadRecords } from "../../src/store/trips/audit-chains.js";
import { book, choose, FLIGHT, labels, last, requestException, ask } from "../support/journeys.js";
import { HOUR, useOffice } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";

const office = useOffice();
const answersTo = (person: ChatPerson, text: string) => office.answersTo(person, text);
const DENVER = "BOS to DEN April 6 to 8, no hotel";
const DENVER_IN_MAY = "BOS to DEN May 4 to 6, no hotel";

async function travellerWith(requests: string[], on: "slack" | "teams" = "slack") {
  const ana = await office.hire("Ana Silva", { on });
  for (const request of requests) {
    await book(ana, request);
    await office.settled();
  }
  return ana;
}

async function statesOf(person: ChatPerson) {
  return (await office.tripsOf(person)).map(({ route, status }) => `${route.at(1)} ${status}`);
}

describe("a trip that is named", () => {
  test("is the one that is changed, added to or cancelled, though another is newer", async () => {
    const ana = await travellerWith([DENVER, FLIGHT]);

    expect((await answersTo(ana, "add a hotel in Denver")).text).toMatch(
      /Denver[^]*Hotels within policy/,
    );
    await answersTo(ana, "never mind");
    await answersTo(ana, "show my San Francisco trip");
    expect((await answersTo(ana, "move my Denver trip to April 13")).text).toMatch(
      /Denver[^]*Apr 13[^]*Apr 15/,
    );
    await answersTo(ana, "show my San Francisco trip");
    const terms = await answersTo(ana, "cancela minha viagem de Denver");
    await ana.click(/^Confirm/, { on: terms.last });

    expect(await statesOf(ana)).toEqual(["SFO booked", "DEN cancelled"]);
  });

  test("may be named by its id or its month, and by nobody else", async () => {
    const ana = await travellerWith([DENVER, FLIGHT]);
    const ben = await office.hire("Ben Carter");
    const { id } = (await office.tripsOf(ana))[1]!;

    expect((await answersTo(ben, `cancel ${id}`)).text).toContain("can't find a trip of yours");
    expect((await answersTo(ana, `cancel ${id.toLowerCase()}`)).text).toMatch(/Denver[^]*refund/i);
    expect((await answersTo(ana, "cancel the March trip")).text).toMatch(
      /San Francisco[^]*refund/i,
    );
  });

  test("and does not exist is said so, and nothing else is touched", async () => {
    const ana = await office.hire("Ana Silva");
    await choose(ana);

    for (const text of ["cancel my Miami trip", "move my Miami trip a day later"])
      expect((await answersTo(ana, text)).text).toContain(
        "trip of yours that fits “my Miami trip”",
      );
    expect((await answersTo(ana, "ok")).text).toContain("I've done nothing");
    expect(await statesOf(ana)).toEqual(["SFO choosing"]);
  });
});

describe("a doubt about which trip", () => {
  test.each(["slack", "teams"] as const)("is settled by a button in %s, once", async (on) => {
    const ana = await travellerWith([DENVER, DENVER_IN_MAY], on);
    const question = (await answersTo(ana, "move my Denver trip a day later")).last;
    expect(labels(question)).toEqual(["This trip", "This trip"]);

    await ana.click(/^This trip/, { on: question, nth: 1 });
    await ana.click(/^This trip/, { on: question, nth: 1 });
    await office.settled();

    expect(last(ana).text).toMatch(/Apr 7[^]*Apr 9/);
    expect(await statesOf(ana)).toEqual(["DEN booked", "DEN booked"]);
  });

  test("is settled in words too, and its buttons then do nothing", async () => {
    const ana = await travellerWith([DENVER, FLIGHT]);
    await answersTo(ana, "my trips");
    const question = (await answersTo(ana, "a day later")).last;

    expect((await answersTo(ana, "the Denver one")).text).toMatch(/Denver[^]*Apr 7/);
    await ana.click(/^This trip/, { on: question, nth: 1 });
    await office.settled();
    expect(last(ana).text).toContain("That question is closed");
  });

  test("does not arise in reply to a trip's message", async () => {
    const ana = await travellerWith([DENVER]);
    const denver = last(ana);
    await book(ana, FLIGHT);
    await office.settled();

    await ana.reply(denver, "cancel it");
    await office.settled();

    expect(last(ana).text).toMatch(/Denver[^]*refund/i);
  });
});

describe("a message with two things to do", () => {
  test("has both done", async () => {
    const ana = await travellerWith([FLIGHT]);
    const both = await answersTo(ana, "send me the receipt and cancel my trip");
    expect(both.text).toMatch(/receipt/i);
    await ana.click(/^Keep/, { on: both.last });

    await answersTo(ana, `cancel my San Francisco trip and book ${DENVER}`);
    expect(ana.messages().flatMap(labels)).toContain("Confirm cancellation");
    expect(await statesOf(ana)).toEqual(["DEN choosing", "SFO booked"]);
  });

  test("is told which was not", async () => {
    const ana = await office.hire("Ana Silva");
    await choose(ana);

    const { text } = await answersTo(ana, "my trips and water the plants");
    expect(text).toMatch(/Your trips[^]*water the plants[^]*I did nothing about this part/);
    await answersTo(ana, "show my trip");
    await answersTo(ana, "yes and send me the receipt");
    expect(await statesOf(ana)).toEqual(["SFO choosing"]);
  });
});

describe("a request that waits", () => {
  test("is cancelled only by a button that says so, under a question that names it", async () => {
    const { ana } = await office.team();
    await requestException(ana);
    await office.settled();

    await ana.click(/^Cancel request/);
    await office.settled();
    expect(last(ana).text).toMatch(
      /Cancel your request for .*San Francisco.*held fare will be released/,
    );
    await ana.click(/^Keep the request/);
    for (const text of ["start over", "cancel my San Francisco trip", "yes"])
      await answersTo(ana, text);
    expect((await office.ledgerOf(ana)).summary).toEqual(["flight held"]);

    await ana.click(/^Confirm cancelling the request/, { on: last(ana) });
    expect((await office.ledgerOf(ana)).summary).toEqual(["flight cancelled"]);
  });

  test("is the one that “cancel it” means once its approver has asked about it", async () => {
    const { ana, max } = await office.team();
    await requestException(ana, DENVER);
    const card = await max.waitFor(/asks for your approval/);
    await requestException(ana);
    await office.settled();
    await max.click(/^Ask/, { on: card, values: { question: "Why this fare?" } });

    await ana.click(/^Confirm/, { on: (await answersTo(ana, "cancel it")).last });

    expect(await statesOf(ana)).toEqual(["SFO awaiting_approval", "DEN cancelled"]);
  });
});

test("during a change, “cancel” drops the change aloud, and “cancel my trip” is about the booking", async () => {
  const ana = await travellerWith([FLIGHT]);
  await answersTo(ana, "a day later");
  expect((await answersTo(ana, "cancel")).text).toContain("I've dropped the change");

  await answersTo(ana, "a day later");
  await ana.click(/^Confirm cancellation/, { on: (await answersTo(ana, "cancel my trip")).last });

  expect((await office.ledgerOf(ana)).summary).toEqual(["flight cancelled"]);
});

test("a basic fare says why it cannot change, and is rebooked while cancelling it is free", async () => {
  const ana = await office.hire("Ana Silva");
  await ask(ana, `${FLIGHT}, on United`);
  await ana.click(/^Confirm/, { on: (await answersTo(ana, "the cheapest")).last });
  await office.settled();
  expect(last(ana).text).toContain("Basic");

  const desk = await answersTo(ana, "a day later");
  expect(desk.text).toMatch(/is a basic fare[^]*Free to cancel until/);
  await ana.click(/^Find a new ticket/, { on: desk.last });
  await ana.click(/^Book/, { on: await ana.waitFor(/Flights within policy/) });
  const terms = await ana.waitFor(/Check this, then confirm/);
  expect(terms.text).toMatch(/Mar 11[^]*cancel[^]*refund/i);
  expect((await office.ledgerOf(ana)).summary).toEqual(["flight confirmed"]);
  await ana.click(/^Confirm/, { on: terms });

  const { summary } = await office.ledgerOf(ana);
  expect(summary.toSorted()).toEqual(["flight cancelled", "flight confirmed"]);
  expect(await office.tripsOf(ana)).toMatchObject([{ status: "booked", startsOn: "2027-03-11" }]);
});

test("giving up a search for a new ticket leaves a record that runs again to the same state", async () => {
  const ana = await office.hire("Ana Silva");
  await ask(ana, `${FLIGHT}, on United`);
  await ana.click(/^Confirm/, { on: (await answersTo(ana, "the cheapest")).last });
  await office.settled();
  await ana.click(/^Find a new ticket/, { on: (await answersTo(ana, "a day later")).last });

  await ana.click(/^Keep my booking/, { on: await ana.waitFor(/Flights within policy/) });
  await office.settled();

  const { id } = await office.tripOf(ana);
  const run = replay(await loadRecords(office.engine.db, id));
  expect(run.kind === "complete" && run.snapshot).toEqual(await office.snapshotOf(ana));
});

test("a correction changes the trip at Confirm, and starting over leaves it no Confirm", async () => {
  const ana = await office.hire("Ana Silva");
  await choose(ana, "ORD to SFO March 10 to 14, no hotel");

  const corrected = await answersTo(ana, "actually make it Austin on March 12");
  expect(corrected.text).toMatch(/O'Hare.*Austin[^]*Mar 12[^]*Mar 14/);
  await ana.click(/^Book/, { on: corrected.last });
  await answersTo(ana, `start over: ${DENVER}`);

  expect(await statesOf(ana)).toEqual(["DEN choosing", "AUS cancelled"]);
  expect(ana.messages().flatMap(labels).join()).not.toContain("Confirm");
});

test("“my flight was cancelled” is checked with the supplier there and then", async () => {
  const ana = await travellerWith([FLIGHT]);
  const calm = await answersTo(ana, "United cancelled my flight");
  expect(calm.text).toContain("it reports no cancellation");
  expect(labels(calm.last)).toEqual(expect.arrayContaining(["Change trip", "Talk to a person"]));

  const [order] = (await office.ledgerOf(ana)).orders;
  await office.disrupt({ confirmation: order!.confirmation, kind: "cancel" });
  const { text } = await answersTo(ana, "my flight was cancelled");

  expect(text).toContain("The airline has cancelled a flight");
  expect(text).not.toContain("reports no cancellation");
});

test("a report of trouble comes with the confirmation code, though a change is open", async () => {
  const ana = await travellerWith([FLIGHT]);
  const [order] = (await office.ledgerOf(ana)).orders;
  await answersTo(ana, "move my trip a day later");

  const { text } = await answersTo(ana, "my flight was cancelled");

  expect(text).toMatch(new RegExp(`confirmation code below[^]*${order!.confirmation}`));
});

test("a hotel for a request that waits is sought apart, for the same days", async () => {
  const { ana } = await office.team();
  await requestException(ana, FLIGHT);

  const { text } = await answersTo(ana, "add a hotel to the San Francisco one");

  expect(text).toMatch(/a trip of its own[^]*Mar 10[^]*Mar 12[^]*Hotels within policy/);
  expect((await office.tripsOf(ana)).map(({ status }) => status)).toEqual([
    "choosing",
    "awaiting_approval",
  ]);
});

test("a change typed after the only trip is over starts no other", async () => {
  const ana = await travellerWith(["ORD to SFO February 2, one way"]);
  await office.skip(72 * HOUR);
  await answersTo(ana, "my trips");

  expect((await answersTo(ana, "make it business class")).text).toContain(
    "I can't change that trip",
  );
  expect(await statesOf(ana)).toEqual(["SFO booked"]);
});

test("one leg cannot be cancelled here, and a person is offered", async () => {
  const ana = await travellerWith([FLIGHT]);

  const { last: answer } = await answersTo(ana, "cancel the return flight");

  expect(answer.text).toMatch(/San Francisco[^]*not one leg/);
  expect(labels(answer)).toEqual(["Talk to a person"]);
});

test("“delete my data” is passed to the admins, and deletes nothing by itself", async () => {
  const ana = await office.hire("Ana Silva");

  expect((await answersTo(ana, "please delete my data")).text).toContain("I've deleted nothing");
  expect(last(office.admin).text).toContain(`wayleave privacy erase ${ana.email}`);
});

test("what is not understood is quoted back, and stored only sealed", async () => {
  const ana = await office.hire("Ana Silva");

  const { text } = await answersTo(ana, "frobnicate the zeppelin");

  expect(text).toMatch(/frobnicate the zeppelin[^]*I didn't understand that/);
  expect(await office.dump()).not.toContain("zeppelin");
});

test("replies follow the language that was last written in", async () => {
  const ana = await office.hire("Ana Silva");

  expect((await answersTo(ana, "ajuda")).text).toContain("Diga para onde");
  expect((await answersTo(ana, "help")).text).toContain("Tell me where");
  expect((await answersTo(ana, "minhas viagens")).text).toContain("Suas viagens");
  expect((await answersTo(ana, "BOS to DEN 4/6")).text).toContain("within policy");
});
