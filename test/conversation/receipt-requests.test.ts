import { expect, test } from "vitest";
import { knownFromBooks } from "../../src/conversation/texts/interpret/known-trips.js";
import { tripMeant } from "../../src/conversation/texts/interpret/which-trip.js";
import { readMessage } from "../../src/language/read.js";
import type { PaidTrip } from "../../src/store/transactions/receipts.js";

function paid(id: string, route: string, startsOn: string, more: Partial<PaidTrip> = {}): PaidTrip {
  const people = { travellerId: "ana", requesterId: "ana", travellerName: "Ana Silva" };
  return { id, ...people, route, names: "United K7Q2ZP", startsOn, endsOn: startsOn, ...more };
}

const NEW_YORK = paid("WL-CCCCCCCC", "ORD-JFK", "2027-05-04", { travellerName: "Noor Haddad" });
const DENVER_IN_MARCH = paid("WL-BBBBBBBB", "ORD-DEN", "2027-03-10", { names: "The Alder H55120" });
const DENVER_IN_JANUARY = paid("WL-AAAAAAAA", "ORD-DEN", "2027-01-12");
const ALL = [NEW_YORK, DENVER_IN_MARCH, DENVER_IN_JANUARY];

function meaning(text: string, trips = ALL, shown: PaidTrip | { id: string } | null = null) {
  const today = "2027-04-01";
  const context = { nowMs: Date.parse(today), timeZone: "UTC", locale: "en-US" };
  const { proposal, trip: name } = readMessage(text, context);
  const pointers = { name, repliedId: null, shownId: shown?.id ?? null, today };
  return proposal.kind === "receipt" ? tripMeant(trips.map(knownFromBooks), pointers) : null;
}

const sends = ({ id }: PaidTrip) => ({ kind: "one", trip: { id } });
const asks = (...trips: PaidTrip[]) => ({ kind: "ask", among: trips.map(({ id }) => ({ id })) });

test.each([
  "receipt",
  "I need a receipt",
  "Can you send me the invoice?",
  "hi, could I have a PDF reciept for my expense report please",
  "may I have the receipt",
  "how do I get a receipt?",
  "where's my receipt",
  "I lost my receipt",
  "proof of payment for my flight",
  "recibo",
  "Preciso do recibo da minha viagem, por favor",
  "me manda a nota fiscal",
  "cadê o comprovante?",
])("%j gets the only trip's receipt", (text) => {
  expect(meaning(text, [DENVER_IN_MARCH])).toMatchObject(sends(DENVER_IN_MARCH));
});

test.each([
  "I don't need a receipt",
  "não preciso de recibo",
  "thanks for the receipt",
  "do I need a receipt for the train?",
  "I'll send you the receipt",
  "segunda eu te mando os recibos",
  "Sydney from legal asked about the invoice",
  "Chicago to Denver March 10, send the receipt to my assistant",
  "ORD to DEN March 10 with a receipt",
])("%j is not a request for one", (text) => {
  expect(meaning(text)).toBeNull();
});

test.each([
  ["receipt for my New York trip", NEW_YORK],
  ["recibo da viagem para Nova York", NEW_YORK],
  ["NYC receipt", NEW_YORK],
  ["my May receipt", NEW_YORK],
  ["Noor's receipt", NEW_YORK],
  ["receipt for Denver in January", DENVER_IN_JANUARY],
  ["invoice for March 10th", DENVER_IN_MARCH],
  ["receipt for the Alder", DENVER_IN_MARCH],
  ["receipt h55120", DENVER_IN_MARCH],
  ["receipt for WL-AAAAAAAA", DENVER_IN_JANUARY],
  ["receipt for my last Denver trip", DENVER_IN_MARCH],
])("%j names its trip, whichever was last shown", (text, trip) => {
  const shown = ALL.find((other) => other !== trip);

  expect(meaning(text, ALL, shown)).toMatchObject(sends(trip));
});

test("with no trip named, it is the one last shown", () => {
  expect(meaning("receipt", ALL, DENVER_IN_JANUARY)).toMatchObject(sends(DENVER_IN_JANUARY));
});

test("a doubt is asked about", () => {
  expect(meaning("receipt")).toMatchObject(asks(...ALL));
  expect(meaning("my receipts", ALL, NEW_YORK)).toMatchObject(asks(...ALL));
  expect(meaning("Denver receipt", ALL, NEW_YORK)).toMatchObject(
    asks(DENVER_IN_MARCH, DENVER_IN_JANUARY),
  );
  // The last one booked is not the last one taken.
  expect(meaning("receipt for my last trip")).toMatchObject(asks(NEW_YORK, DENVER_IN_MARCH));
});

test("another trip's receipt is never sent in place of the one that is meant", () => {
  const notPaidFor = { id: "WL-DDDDDDDD" };

  expect(meaning("receipt", [NEW_YORK], notPaidFor)).toMatchObject(asks(NEW_YORK));
  expect(meaning("receipt for Paris", [NEW_YORK], NEW_YORK)).toMatchObject({
    ...asks(NEW_YORK),
    isUnknown: true,
  });
});
