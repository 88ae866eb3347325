// Whether a manager's message is about a request that waits for them, or about their own travel.
import { describe, expect, test } from "vitest";
import {
  interpretTypedAnswer,
  type Scene,
} from "../../src/conversation/texts/approvers/interpret.js";
import { readMessage } from "../../src/language/read.js";

const context = { nowMs: Date.parse("2027-02-01T15:00Z"), timeZone: "UTC", locale: "en-US" };
const request = (tripId: string, name: string, place: string) => ({
  tripId,
  traveller: { name, email: `${tripId}@example.com` },
  places: [place],
});
const ana = request("WL-ANA1", "Ana Silva", "JFK");
const bea = request("WL-BEA1", "Bea da Costa", "SFO");
const otherAna = request("WL-ANA2", "Ana Lúcia Will", "SAN");

function meaning(text: string, scene: Partial<Scene> = {}): string {
  const answer = interpretTypedAnswer(text, {
    waiting: [ana],
    repliedTo: null,
    shownTripId: ana.tripId,
    own: null,
    reading: readMessage(text, context),
    context,
    ...scene,
  });
  return answer ? [answer.verb, ...answer.tripIds, answer.why ?? "card"].join(" ") : "their own";
}

const ownTrip = (awaits: "confirm" | "reason" | "answer" | null): Partial<Scene> => ({
  shownTripId: "WL-OWN",
  own: { tripId: "WL-OWN", isRepliedTo: false, awaits },
});

describe("with several requests waiting", () => {
  test.each([
    ["approve", "approve WL-ANA1 WL-BEA1 WL-ANA2 several"],
    ["approve them all", "approve WL-ANA1 WL-BEA1 WL-ANA2 several"],
    ["approve Ana", "approve WL-ANA1 WL-ANA2 several"],
    ["approve anas trip to NYC", "approve WL-ANA1 card"],
    ["aprova a da Ana Lucia", "approve WL-ANA2 card"],
    ["San Francisco is fine by me", "approve WL-BEA1 card"],
    ["reject wl-bea1", "decline WL-BEA1 card"],
    ["I will approve it", "approve WL-ANA1 WL-BEA1 WL-ANA2 several"],
    ["approve Silva and Bea", "approve WL-ANA1 WL-BEA1 several"],
    ["approve Bea, decline Silva", "unclear WL-ANA1 WL-BEA1 several"],
    ["why is Bea flying business?", "question WL-BEA1 card"],
    ["approve Zoe", "approve WL-ANA1 WL-BEA1 WL-ANA2 no_such"],
  ])("%s: %s", (text, expected) => {
    expect(meaning(text, { waiting: [ana, bea, otherAna] })).toBe(expected);
  });

  test("a name that disagrees with the card replied to is asked about", () => {
    expect(meaning("approve Bea", { waiting: [ana, bea], repliedTo: ana.tripId })).toBe(
      "approve WL-ANA1 WL-BEA1 several",
    );
  });
});

describe("just below a card", () => {
  test.each([
    "is there a cheaper flight?",
    "why not fly to Newark on Monday?",
    "can't she take the train?",
    "what's this trip for?",
    "tem voo mais barato?",
    "o cliente vai pagar?",
  ])("%s is a question for the traveller", (text) => {
    expect(meaning(text)).toBe("question WL-ANA1 card");
  });

  test.each([
    "too expensive",
    "way over budget",
    "needs a cheaper flight",
    "muito caro",
    "she should fly economy",
    "honestly just approve the thing",
  ])("%s is shown on the card, and starts no trip", (text) => {
    expect(meaning(text)).toBe("unclear WL-ANA1 card");
    const withBooking = { ...ownTrip(null), shownTripId: ana.tripId };
    expect(meaning(text, withBooking)).toBe("unclear WL-ANA1 card");
  });

  test.each([
    "Boston to Denver on Friday",
    "show me what's waiting",
    "can you get me to Denver on Friday?",
    "ok, book me BOS to DEN on March 3",
    "ORD to SFO March 10, approved",
    "what's the hotel limit in Paris?",
    "who approves my trips?",
    "where is my approval?",
    "what can you do?",
    "my trips",
    "I'm away until Monday",
    "ok thanks",
    "always aisle",
  ])("%s is not about it", (text) => {
    expect(meaning(text)).toBe("their own");
  });
});

describe("with a trip of their own on show", () => {
  test.each(["yes", "ok", "go ahead", "fine by me", "book it", "sim", "pode ser", "👍"])(
    "%s is asked about when that trip is at Confirm",
    (text) => {
      expect(meaning(text, ownTrip("confirm"))).toBe("approve WL-ANA1 own_trip");
    },
  );

  test.each([
    ["confirm", "approve", "approve WL-ANA1 card"],
    ["confirm", "yes to Ana", "approve WL-ANA1 card"],
    ["confirm", "no, a day later", "their own"],
    ["confirm", "no way, too dear", "decline WL-ANA1 own_trip"],
    [null, "no way, too dear", "decline WL-ANA1 own_trip"],
    [null, "no, nonstop only", "their own"],
    [null, "nope", "their own"],
    ["confirm", "tell Ana to fly economy", "unclear WL-ANA1 card"],
    [null, "fala pra Ana ir de econômica", "unclear WL-ANA1 card"],
    [null, "ask Ana if economy works", "question WL-ANA1 card"],
    [null, "tell the hotel I'm arriving late", "their own"],
    ["confirm", "is it refundable?", "their own"],
    ["answer", "yes", "their own"],
    ["answer", "approve", "approve WL-ANA1 card"],
    ["reason", "ok by me", "approve WL-ANA1 own_trip"],
    ["reason", "Declined the cheaper flight, it lands too late", "their own"],
    [null, "ok, the second one", "their own"],
    [null, "is there a flight to New York on Friday?", "their own"],
  ] as const)("awaiting %s, %s: %s", (awaits, text, expected) => {
    expect(meaning(text, ownTrip(awaits))).toBe(expected);
  });

  test("a yes in reply to their own terms is theirs", () => {
    const own = { tripId: "WL-OWN", isRepliedTo: true, awaits: "confirm" } as const;
    expect(meaning("yes", { shownTripId: "WL-OWN", own })).toBe("their own");
  });
});

test.each(["yes", "is it approved?", "approved?", "no, too dear"])(
  "%s is a traveller's when nothing waits",
  (text) => {
    expect(meaning(text, { waiting: [], ...ownTrip(null) })).toBe("their own");
  },
);
