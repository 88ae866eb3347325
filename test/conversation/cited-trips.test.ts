// A message that cites an id or a confirmation code is never about the trip that happens to be in view.
import { expect, test } from "vitest";
import { book, chooseException, FLIGHT, last } from "../support/journeys.js";
import { useOffice } from "../support/office.js";

const office = useOffice();
const DENVER = "BOS to DEN April 6 to 8, with a hotel";

/** With a trip to Denver, and a newer one to San Francisco in view. */
async function traveller() {
  const { ana, max } = await office.team();
  for (const request of [DENVER, FLIGHT]) {
    await book(ana, request);
    await office.settled();
  }
  const { id } = (await office.tripsOf(ana))[1]!;
  const orders = (await office.ledgerOf(ana)).orders.filter((it) => it.reference.startsWith(id));
  const codeOf = (kind: string) => orders.find((order) => order.kind === kind)!.confirmation;
  const codes = {
    ID: id,
    PNR: codeOf("flight"),
    pnr: codeOf("flight").toLowerCase(),
    ROOM: codeOf("hotel"),
  };
  async function says(words: string) {
    const typed = words.replace(/\b(?:ID|PNR|pnr|ROOM)\b/g, (key) => codes[key as "ID"]);
    return (await office.answersTo(ana, typed)).text;
  }
  return { ana, max, codes, says };
}

test.each([
  ["cancel my trip, confirmation code PNR", /what cancelling gives back/],
  ["please cancel my trip. Confirmation: PNR", /what cancelling gives back/],
  ["cancel my trip, ID", /what cancelling gives back/],
  ["cancel booking (PNR)", /cancels your flight[^]*hotel stays/],
  ["cancel pnr", /cancels your flight[^]*hotel stays/],
  ["cancel flight PNR", /cancels your flight[^]*hotel stays/],
  ["cancel hotel ROOM", /cancels your hotel[^]*flight stays/],
  ["keep ROOM, cancel PNR", /cancels your flight[^]*hotel stays/],
  ["don't cancel PNR, just cancel ROOM", /cancels your hotel[^]*flight stays/],
  ["cancela ROOM mas mantém o voo PNR", /cancela (?:o )?seu hotel/],
  ["move ROOM to April 7 to 8", /Hotels within policy/],
  ["extend ROOM by one night", /Hotels within policy/],
  ["extend the hotel on ID by one night", /Hotels within policy/],
  ["move pnr a day later", /Apr 7[^]*Apr 9/],
  ["my flight PNR is delayed", /just checked/],
  ["booking PNR was cancelled by the airline", /just checked/],
  ["PNR", /trip is booked/],
  ["ROOM", /trip is booked/],
  ['is "PNR" confirmed?', /trip is booked/],
  ["cancela minha viagem, localizador PNR", /o cancelamento devolve/],
  ["meu voo PNR atrasou", /fornecedor/],
  ["adia a PNR em dois dias", /8 de abr/],
  ["recibo do localizador PNR", /recibo/i],
])("%j is about that trip", async (text, expected) => {
  const { says } = await traveller();

  const answer = await says(text);

  expect(answer).toMatch(expected);
  expect(answer).toContain("Denver");
  expect(answer).not.toMatch(/S(?:an|ão) Francisco/);
});

test.each([
  ["cancel my trip, confirmation code ZL2Z5T", /can't find a trip of yours that fits “ZL2Z5T”/],
  ["cancel my trip, WL-SRN22EGD", /can't find a trip of yours that fits “WL-SRN22EGD”/],
  ["my flight ZL2Z5T was cancelled", /can't find a trip of yours that fits “ZL2Z5T”/],
  ["move zl2z5t a day later", /can't find a trip of yours that fits “zl2z5t”/],
  ["cancel the San Francisco hotel ROOM", /fits “the San Francisco hotel \d+”/],
  ["flight WN 1350 was cancelled", /not sure which trip/],
  ["cancel my trip, PNR or WL-SRN22EGD", /not sure which trip[^]*> \w{6} or WL-SRN22EGD/],
  ["move WN1350 to March 23", /not sure which trip/],
])("%j is asked about", async (text, expected) => {
  const { ana, says } = await traveller();

  expect(await says(text)).toMatch(expected);
  expect((await office.snapshotOf(ana)).state).toBe("booked");
});

test("a room's code cancels that room alone", async () => {
  const { ana, says } = await traveller();

  await says("cancel ROOM");
  await ana.click(/^Confirm/, { on: last(ana) });
  await office.settled();

  expect((await office.ledgerOf(ana)).summary.toSorted()).toEqual([
    "flight confirmed",
    "flight confirmed",
    "hotel cancelled",
  ]);
});

test("a cancelled flight is found by its code, with another trip in view", async () => {
  const { codes, says } = await traveller();
  await office.disrupt({ confirmation: codes.PNR, kind: "cancel" });

  const answer = await says("my flight PNR was cancelled");

  expect(answer).toContain("The airline has cancelled a flight");
  expect(answer).not.toContain("reports no cancellation");
});

test("a reason that mentions another booking is still the reason", async () => {
  const { ana, max, says, codes } = await traveller();
  await chooseException(ana, "ORD to SFO May 10 to 12, no hotel");

  await says("it connects with booking PNR for the client");

  expect(max.transcript()).toContain(`it connects with booking ${codes.PNR} for the client`);
});
