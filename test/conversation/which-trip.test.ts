// Which trip a message means. Today is Thursday 1 April 2027.
import { expect, test } from "vitest";
import {
  tripMeant,
  type KnownTrip,
  type Pointers,
} from "../../src/conversation/texts/interpret/which-trip.js";
import { readTripName } from "../../src/language/read.js";

const today = "2027-04-01";
const context = { nowMs: Date.parse(today), timeZone: "UTC", locale: "en-US" };

function trip(id: string, to: string, startsOn: string, more: Partial<KnownTrip> = {}): KnownTrip {
  const rest = { suits: true, origin: "ORD", isWaiting: false, names: "Ana Silva" };
  return { id, destinations: [to], startsOn, endsOn: startsOn, has: ["flight"], ...rest, ...more };
}

const TRIPS = [
  trip("WL-NEWYORK0", "JFK", "2027-06-07", { isWaiting: true, names: "Noor Haddad Acme kickoff" }),
  trip("WL-DENVER05", "DEN", "2027-05-04", { endsOn: "2027-05-06", has: ["flight", "hotel"] }),
  trip("WL-DENVER04", "DEN", "2027-04-06"),
  trip("WL-AUSTIN00", "AUS", "2027-04-20"),
  trip("WL-AUSTINXX", "AUS", "2027-04-13", { suits: false }),
];

function meant(words: string, given: Partial<Pointers> = {}, trips = TRIPS): string {
  const name = readTripName(words, context);
  const found = tripMeant(trips, { name, repliedId: null, shownId: null, today, ...given });
  if (found.kind === "one") return found.trip.id;
  return `${found.isUnknown ? "unknown" : "ask"} ${found.among.map(({ id }) => id.slice(3)).join(" ")}`;
}

test.each([
  ["NYC", "WL-NEWYORK0"],
  ["Newark", "WL-NEWYORK0"],
  ["Noor's", "WL-NEWYORK0"],
  ["Acme", "WL-NEWYORK0"],
  ["pending", "WL-NEWYORK0"],
  ["Denver in May", "WL-DENVER05"],
  ["Denvr in May", "WL-DENVER05"],
  ["on 5/5", "WL-DENVER05"],
  ["with the hotel", "WL-DENVER05"],
  ["next week", "WL-DENVER04"],
  ["next", "WL-DENVER04"],
  ["wl-denver04", "WL-DENVER04"],
])("%j names its trip, whichever was replied to or shown", (words, id) => {
  expect(meant(words, { repliedId: "WL-AUSTIN00", shownId: "WL-AUSTIN00" })).toBe(id);
});

test("with no name it is the one replied to, and then the one last shown", () => {
  expect(meant("", { repliedId: "WL-DENVER04", shownId: "WL-AUSTIN00" })).toBe("WL-DENVER04");
  expect(meant("", { shownId: "WL-AUSTIN00" })).toBe("WL-AUSTIN00");
});

test("a name that fits two is asked about, unless one of them was replied to or then chosen", () => {
  expect(meant("Denver", { shownId: "WL-DENVER04" })).toBe("ask DENVER05 DENVER04");
  expect(meant("Denver", { repliedId: "WL-DENVER04" })).toBe("WL-DENVER04");
  expect(meant("Denver", { chosenId: "WL-DENVER05" })).toBe("WL-DENVER05");
});

test("a trip that is over is meant only if no other fits", () => {
  expect(meant("Austin")).toBe("WL-AUSTIN00");
  expect(meant("April 13")).toBe("WL-AUSTINXX");
});

test("a name that fits nothing never falls back to the trip in view", () => {
  const shown = { shownId: "WL-AUSTIN00" };

  expect(meant("Miami", shown)).toBe("unknown NEWYORK0 DENVER05 DENVER04 AUSTIN00");
  expect(meant("Austin in May", shown)).toMatch(/^unknown/);
  expect(meant("Boston", shown)).toMatch(/^unknown/);
});

test("the place that a trip only leaves from is asked about", () => {
  expect(meant("Chicago", {}, [TRIPS[3]!])).toBe("ask AUSTIN00");
});

test("the only trip is meant after a list, and asked about after somebody else's", () => {
  const only = [TRIPS[3]!];

  expect(meant("", {}, only)).toBe("WL-AUSTIN00");
  expect(meant("", { shownId: "WL-OTHER000" }, only)).toBe("ask AUSTIN00");
  expect(meant("", { repliedId: "WL-OTHER000" }, only)).toBe("ask AUSTIN00");
});
