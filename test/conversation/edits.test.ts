// People edit what they have sent. The request of an unbought trip is read again, and nothing else is.
import { describe, expect, test } from "vitest";
import { requireTrip } from "../../src/engine/apply.js";
import { ask, book, choose, FLIGHT, requestException } from "../support/journeys.js";
import { useOffice } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";
import { expectVerified } from "../support/verified.js";

const office = useOffice();
const LATER = "ORD to SFO March 17 to 19, no hotel";

/** What Wayleave says about the edit. */
async function afterEdit(person: ChatPerson, typed: string, text: string) {
  await office.settled();
  const before = person.messages().length;
  await person.edit(typed, text);
  await office.settled();
  return person
    .messages()
    .slice(before)
    .map((message) => message.text)
    .join("\n");
}

async function draftOf(person: ChatPerson) {
  expect(await office.tripsOf(person)).toHaveLength(1);
  return (await office.snapshotOf(person)).trip.draft;
}

describe.each(["slack", "teams"] as const)("in %s", (on) => {
  test("an edited request replaces the dates, and the old Book and Confirm buy nothing", async () => {
    const ana = await office.hire("Ana Silva", { on });
    const list = await ask(ana, FLIGHT);
    await ana.click(/^Book/, { on: list });
    const terms = await ana.waitFor(/Check this, then confirm/);

    expect(await afterEdit(ana, FLIGHT, LATER)).toMatch(/read it again[^]*Mar 17/);
    expect((await ana.click(/^Book/, { on: list })).note).toContain("out of date");
    expect((await ana.click(/^Confirm/, { on: terms })).note).toContain("out of date");
    expect((await office.ledgerOf(ana)).summary).toEqual([]);

    await ana.click(/^Book/);
    await ana.click(/^Confirm/);
    expect((await draftOf(ana)).legs[0].date).toMatchObject({ date: "2027-03-17" });
    expect((await office.ledgerOf(ana)).summary).toEqual(["flight confirmed"]);
  });

  test("each edit counts once, even when an earlier one is delivered again", async () => {
    const ana = await office.hire("Ana Silva", { on });
    await ask(ana, FLIGHT);

    const first = await ana.edit(FLIGHT, LATER);
    await afterEdit(ana, LATER, FLIGHT);
    await first.redeliver();

    expect((await draftOf(ana)).legs[0].date).toMatchObject({ date: "2027-03-10" });
    expect(ana.transcript().match(/read it again/g)).toHaveLength(2);
  });

  test("a booked trip is left alone, and she is told what to do", async () => {
    const ana = await office.hire("Ana Silva", { on });
    await book(ana);

    expect(await afterEdit(ana, FLIGHT, LATER)).toMatch(/changed nothing. Tell me[^]*Mar 10/);
    expect((await office.snapshotOf(ana)).state).toBe("booked");
    expect(await office.tripsOf(ana)).toHaveLength(1);
  });
});

test("the one Book for a flight and a hotel no longer picks the old dates either", async () => {
  const ana = await office.hire("Ana Silva");
  const request = "I need a trip to Denver from Boston March 10 to 12, with a hotel";
  const offer = await ask(ana, request, /^Book/);

  expect(await afterEdit(ana, request, request.replace("10 to 12", "17 to 19"))).toContain(
    "Mar 17",
  );

  expect((await ana.click(/^Book/, { on: offer })).note).toContain("out of date");
  expect((await office.snapshotOf(ana)).trip.parts).toEqual([]);
});

test("what the edit leaves out goes, and what she has said since stays", async () => {
  const ana = await office.hire("Ana Silva");
  const request = "to Denver March 10 to 12, nonstop, on United, with a hotel";
  await ask(ana, request, /from/i);
  await ask(ana, "Boston");
  await ask(ana, "premium economy", /premium economy/i);

  await afterEdit(ana, request, "to Austin on March 10, on United");

  const draft = await draftOf(ana);
  expect(draft).toMatchObject({
    legs: [{ origin: { code: "BOS" }, destination: { code: "AUS" }, date: { date: "2027-03-10" } }],
    cabin: "premium_economy",
    hotels: [],
    wishes: [{ kind: "airline", code: "UA" }],
  });
  expect(draft.returnDate).toBeUndefined();
  await expectVerified(office.context, (await office.tripOf(ana)).id);
});

test("an edit of an older request goes to that trip, and its “tomorrow” keeps its day", async () => {
  const ana = await office.hire("Ana Silva");
  await ask(ana, "ORD to SFO tomorrow, one way, no hotel");
  const { id, draft } = (await office.snapshotOf(ana)).trip;
  await ask(ana, "another trip: BOS to DEN April 6, no hotel");
  const newer = await office.snapshotOf(ana);
  await office.skip(16 * 3_600_000);

  expect(await afterEdit(ana, "tomorrow", "ORD to LAX tomorrow, one way, no hotel")).toContain(id);

  const { snapshot } = await requireTrip(office.engine, id);
  expect(snapshot.trip.draft.legs).toMatchObject([
    { destination: { code: "LAX" }, date: draft.legs[0].date },
  ]);
  expect((await office.snapshotOf(ana)).trip.draft).toEqual(newer.trip.draft);
});

test("a request that is with an approver stays as he saw it", async () => {
  const { ana } = await office.team();
  await requestException(ana);

  expect(await afterEdit(ana, FLIGHT, LATER)).toContain("already gone for approval");
  expect((await draftOf(ana)).legs[0].date).toMatchObject({ date: "2027-03-10" });
});

test("no other edit buys, cancels or starts a trip, and each is answered", async () => {
  const ana = await office.hire("Ana Silva");
  await ask(ana, "help", /./);
  await choose(ana);
  await ask(ana, "thanks", /welcome/);
  const before = await office.snapshotOf(ana);

  for (const [typed, text] of [
    ["thanks", "yes"],
    ["help", "BOS to DEN April 6"],
    [FLIGHT, "cancel it"],
    ["cancel it", `book for Jane Doe: ${FLIGHT}`],
  ] as const)
    expect(await afterEdit(ana, typed, text)).toContain("send it as a new message");
  expect(await afterEdit(ana, "Jane Doe", `${FLIGHT}, please`)).toContain("the same trip");

  expect(await office.tripsOf(ana)).toHaveLength(1);
  expect(await office.snapshotOf(ana)).toEqual(before);
});
