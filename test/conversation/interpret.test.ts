// What typed text means in each state. The real built-in reader reads it, and no database is used.
import { describe, expect, test } from "vitest";
import type { Facts, Turn } from "../../src/conversation/texts/interpret/commands.js";
import { awaitsPrivateText } from "../../src/conversation/texts/interpret/free-text.js";
import { interpretMessage } from "../../src/conversation/texts/interpret/message.js";
import { readMessage } from "../../src/language/read.js";
import { starterPolicy } from "../../src/policy/starter.js";
import { listingSchema } from "../../src/trip/offers/listing.js";
import { flight, judge, policyOf } from "../policy/trips.js";
import {
  booked,
  buying,
  choosing,
  day,
  fare,
  NOW,
  ONE_WAY,
  OPENING,
  place,
  room,
  TestTrip,
  waitingFor,
} from "../trip/given.js";

type Circumstances = Facts & Partial<Pick<Turn, "shown" | "receivedAtMs">> & { reader?: "model" };

/** Ana types this a second after the trip's status message reached her. */
function meaningOf(text: string, trip: TestTrip | null, given: Circumstances = {}) {
  const {
    shown = { tripId: OPENING.id, statusAtMs: NOW },
    receivedAtMs = NOW + 1000,
    reader = "rules",
    ...facts
  } = given;
  const departDate = trip ? "2027-03-10" : undefined;
  const context = { nowMs: NOW, timeZone: "UTC", locale: "en-US", departDate };
  const reading = {
    ...readMessage(text, context),
    reader,
    model: null,
    promptVersion: null,
    fallback: null,
    wrapUp: false,
  };
  const current = trip?.snapshot ?? null;
  return interpretMessage(
    { senderId: "ana", current, text, context, reading, receivedAtMs, shown },
    facts,
  );
}

const says = (remark: string) => ({ kind: "remark", remark });
const showsTrip = (remark: string) => ({ kind: "status", remark });
const sends = (type: string, fields = {}) => ({ kind: "event", event: { type, ...fields } });

const ANOTHER_TRIP = { shown: { tripId: "WL-OTHER000", statusAtMs: NOW } };
const A_LIST_OF_TRIPS = { shown: { tripId: null, statusAtMs: null } };

const onTerms = () => choosing().chooses(fare("400"));
const askedForReason = () => choosing().chooses(fare("900"));
const cancelling = (trip = booked()) => trip.clicks("cancel").isQuotedRefunds();
const bookedWithHotel = () =>
  new TestTrip()
    .wishes({ ...ONE_WAY, hotel: { wanted: true, nights: 2 } })
    .chooses(fare("400"), room("H1", "300"))
    .clicks("confirm")
    .isPriced()
    .allSucceed();
const droppingHotel = () =>
  bookedWithHotel()
    .wishes({ hotel: { wanted: false } })
    .isQuotedRefunds();
const questioned = () =>
  waitingFor("max").does({ type: "question", approvalId: 1, by: "max", text: "digest" });

test.each(["hmm wait", "hold on, one sec", "ok let me check", "peraí"])(
  "%j does nothing, and is not called a misunderstanding",
  (text) => {
    expect(meaningOf(text, droppingHotel())).toEqual(says("nothing_done"));
  },
);

test("a change that is asked for at a cancellation's terms says what is in its way", () => {
  for (const text of ["change my trip", "a day later", "fico mais uma noite"])
    expect(meaningOf(text, cancelling()), text).toEqual(says("cancellation_is_open"));
});

describe("a typed yes", () => {
  test("confirms the terms that were the last thing shown", () => {
    const trip = onTerms();

    expect(meaningOf("yes", trip)).toMatchObject(sends("confirm", { round: trip.trip.round }));
  });

  test.each<[string, Circumstances]>([
    ["another trip was shown since", ANOTHER_TRIP],
    ["a list of trips was shown since", A_LIST_OF_TRIPS],
    ["any other message followed the terms", { shown: { tripId: OPENING.id, statusAtMs: null } }],
    [
      "it was typed before the terms arrived",
      { shown: { tripId: OPENING.id, statusAtMs: NOW + 2000 } },
    ],
    [
      "it answers the terms before these",
      { shown: { tripId: OPENING.id, statusAtMs: NOW - 2000 }, receivedAtMs: NOW - 1000 },
    ],
    ["a message to the traveller has not arrived", { hasUndelivered: true }],
    ["a model read it", { reader: "model" }],
  ])("needs the button when %s", (_, circumstances) => {
    expect(meaningOf("yes", onTerms(), circumstances)).toEqual(showsTrip("use_the_button"));
  });

  test.each([
    ["accept a price that rose", () => onTerms().clicks("confirm").isPriced(fare("450"))],
    ["cancel a booking", cancelling],
    ["cancel one part of a booking", droppingHotel],
  ])("needs the button when it would %s", (_, trip) => {
    expect(meaningOf("yes", trip())).toEqual(showsTrip("use_the_button"));
  });

  test("does nothing where nothing was asked", () => {
    for (const trip of [choosing(), buying()])
      expect(meaningOf("yes", trip)).toEqual(says("nothing_to_answer"));
    expect(meaningOf("ok", waitingFor("max"))).toEqual(says("still_waiting"));
    expect(meaningOf("ok", booked())).toEqual(says("still_booked"));
    expect(meaningOf("yes", null)).toEqual(says("no_trip"));
  });

  test("accepts the one place that was suggested, and never one of two", () => {
    const askedAbout = (...candidates: string[]) =>
      new TestTrip().wishes({
        ...ONE_WAY,
        destination: { kind: "unclear", why: "misspelt", said: "digest", candidates },
      });

    expect(meaningOf("yes", askedAbout("BOS"))).toMatchObject(
      sends("wish", { wishes: { destination: place("BOS") } }),
    );
    expect(meaningOf("yes", askedAbout("PDX", "PWM"))).toEqual(says("nothing_to_answer"));
  });
});

test("a typed no steps back from terms, drops a change that only cancels, and leaves a booking alone", () => {
  expect(meaningOf("no", onTerms())).toMatchObject(sends("back"));
  expect(meaningOf("no", cancelling())).toMatchObject(sends("back"));
  const change = droppingHotel();
  expect(meaningOf("no", change)).toMatchObject(sends("cancel", { round: change.trip.round }));
  expect(meaningOf("no", booked())).toEqual(says("nothing_to_answer"));
});

describe("while a reason is awaited", () => {
  test.each([
    ["Meeting in Boston on Friday", { kind: "reason" }],
    ["Only flight that lands before the audit", { kind: "reason" }],
    ["wait, is there anything cheaper than this fare?", showsTrip("not_a_reason")],
    ["Boston to Denver on March 12", { kind: "wish", startsTrip: true }],
    ["a day later", { kind: "wish" }],
    ["cancel", sends("cancel")],
  ])("%j means %o", (text, meaning) => {
    expect(meaningOf(text, askedForReason())).toMatchObject(meaning);
  });

  test("a reason is not taken if another trip was shown since, or if it is too long", () => {
    expect(meaningOf("Client audit", askedForReason(), ANOTHER_TRIP)).toEqual(
      showsTrip("use_the_button"),
    );
    expect(meaningOf("Client audit. ".repeat(80), askedForReason())).toEqual(says("too_long"));
  });

  test("no model sees the text, and “away…” is a reason", () => {
    const trips = [askedForReason(), questioned(), choosing(), waitingFor("max")];

    expect(trips.map(({ snapshot }) => awaitsPrivateText(snapshot))).toEqual([
      true,
      true,
      false,
      false,
    ]);
    expect(meaningOf("Away from home for three weeks", askedForReason()).kind).toBe("reason");
    expect(meaningOf("Away from home for three weeks", choosing())).toMatchObject({ form: "away" });
  });
});

test("after an approver's question, even a bare yes is the reply", () => {
  expect(meaningOf("yes", questioned())).toMatchObject({ kind: "reply", approvalId: 1 });
});

test("text answers the policy's question only if one is open and the answer is valid", () => {
  const policy = policyOf(`
questions:
  project: { required: true, format: "PRJ-####" }
  client: { required: true }
`);
  const drafting = new TestTrip().wishes(ONE_WAY).does({ type: "needsAnswers", search: 1 });
  const oneOpen = { questions: { policy, given: { client: "Acme" } } };

  expect(meaningOf("PRJ-1234", drafting, oneOpen)).toMatchObject({
    answers: { client: "Acme", project: "PRJ-1234" },
  });
  expect(meaningOf("PRJ-X", drafting, oneOpen).kind).not.toBe("answers");
  expect(meaningOf("PRJ-1234", drafting, { questions: { policy, given: {} } }).kind).not.toBe(
    "answers",
  );
});

describe("cancelling", () => {
  test.each([
    ["cancel", booked, sends("cancel")],
    ["cancel my San Francisco trip", booked, sends("cancel")],
    ["cancel", cancelling, showsTrip("use_the_button")],
    ["never mind", choosing, sends("cancel")],
    ["never mind", booked, says("left_as_it_is")],
    ["never mind", () => waitingFor("max"), says("left_as_it_is")],
    ["never mind", cancelling, sends("back")],
    [
      "cancel the hotel",
      bookedWithHotel,
      { kind: "dropPart", wishes: { hotel: { wanted: false } } },
    ],
    ["no hotel", bookedWithHotel, { kind: "dropPart", wishes: { hotel: { wanted: false } } }],
    ["cancel the hotel", booked, says("no_such_part")],
    ["cancel the flight", booked, sends("cancel")],
    ["just the hotel", bookedWithHotel, says("which_part")],
    ["just the flight", bookedWithHotel, says("which_part")],
    ["cancel the return", bookedWithHotel, says("less_than_a_part")],
    ["cancel the return", choosing, { kind: "dropPart", wishes: { oneWay: true } }],
    ["don't cancel my trip", booked, says("left_as_it_is")],
    ["don't cancel my trip", cancelling, sends("back")],
    ["how do I cancel?", choosing, showsTrip("how_to_cancel")],
    ["cancel it if it's refundable", booked, showsTrip("not_cancelled_on_a_condition")],
    [
      "cancel the hotel",
      () => cancelling(bookedWithHotel()),
      { ...sends("back"), remark: "which_part" },
    ],
  ])("%#: %j", (text, trip, meaning) => {
    expect(meaningOf(text, trip())).toMatchObject(meaning);
  });

  test("cancelling the flight keeps the room on its own nights", () => {
    expect(meaningOf("cancel the flight", bookedWithHotel())).toMatchObject({
      kind: "dropPart",
      wishes: {
        flight: false,
        hotel: { wanted: true, checkIn: day("2027-03-10"), checkOut: day("2027-03-12") },
      },
    });
  });

  test("a model's reading never cancels a booked room", () => {
    expect(meaningOf("no hotel", bookedWithHotel(), { reader: "model" })).toEqual(
      says("which_part"),
    );
  });

  test("starting over throws away a search, and only turns from a request or a booking", () => {
    expect(meaningOf("start over", choosing())).toMatchObject(sends("cancel"));
    for (const trip of [waitingFor("max"), booked(), booked().wishes({ date: day("2027-03-11") })])
      expect(meaningOf("start over", trip)).toEqual({ kind: "startOver" });
  });
});

describe("wishes", () => {
  const outcome = (...args: Parameters<typeof meaningOf>) => {
    const command = meaningOf(...args);
    return command.kind === "wish"
      ? command.startsTrip
        ? "starts a trip"
        : "changes this one"
      : command;
  };

  test.each([
    ["make it March 12", choosing, "changes this one"],
    ["to Denver instead", choosing, "changes this one"],
    ["Boston to Denver on March 12", choosing, "starts a trip"],
    ["start over: to Denver", choosing, "starts a trip"],
    ["make it March 12", booked, "changes this one"],
    ["to Denver", booked, "starts a trip"],
    ["make it March 12", () => waitingFor("max"), says("cannot_change")],
    ["make it March 12", buying, says("cannot_change")],
    ["make it March 12", () => null, "starts a trip"],
    ["a day later", () => null, says("no_trip")],
    ["actually make it Austin on October 12", onTerms, "changes this one"],
    ["no wait, Boston to Denver on March 12", onTerms, "changes this one"],
    ["sorry, not Portland, Austin", onTerms, "changes this one"],
    ["actually I also need a flight from Boston to Denver on March 12", onTerms, "starts a trip"],
    ["actually Boston to Denver on March 12", booked, "starts a trip"],
    ["I need a flight on March 20", booked, "starts a trip"],
    ["change my San Francisco trip to March 12", booked, "changes this one"],
    ["add a hotel in San Francisco", booked, "changes this one"],
  ])("%#: %j", (text, trip, expected) => {
    expect(outcome(text, trip())).toEqual(expected);
  });

  test("moving a trip to a day keeps its length, and changing its flight moves only that", () => {
    expect(meaningOf("move my trip to March 17", booked())).toMatchObject({
      wishes: { date: undefined, shift: { days: 7, of: "trip" } },
    });
    expect(meaningOf("change my flight to March 11", booked())).toMatchObject({
      wishes: { date: day("2027-03-11") },
    });
  });

  test("a hotel in a city to which no trip goes comes with no flight", () => {
    expect(meaningOf("add a hotel in Denver", booked())).toMatchObject({
      startsTrip: true,
      wishes: { flight: false, destination: place("DEN") },
    });
  });

  test("naming another traveller starts their trip from the same request", () => {
    const colleague = { id: "ben", isWholeText: false };

    expect(meaningOf("it's for Ben Carter", choosing(), { colleague })).toMatchObject({
      startsTrip: true,
      wishes: { ...ONE_WAY, forWhom: undefined },
    });
    expect(outcome("it's for Ben Carter", booked(), { colleague })).toEqual(says("cannot_change"));
  });

  test("a name that is nobody's stays, so that the trip asks who is travelling", () => {
    expect(meaningOf("it's for Ben Carter", choosing())).toMatchObject({
      wishes: { forWhom: "Ben Carter" },
    });
  });

  test("a colleague called Austin is not a destination", () => {
    const colleague = { id: "austin", isWholeText: true };

    expect(meaningOf("Austin", choosing(), { colleague })).toMatchObject({
      startsTrip: true,
      wishes: ONE_WAY,
    });
  });
});

describe("choosing from a list", () => {
  const offers = [
    flight({ price: "500", minutes: [200], departs: "2027-03-10T08:00" }),
    flight({ price: "300", minutes: [260], departs: "2027-03-10T14:00" }),
  ];
  const entries = offers.map((offer) => ({ offer, verdict: judge(starterPolicy(), offer) }));
  const unsaid = { situation: "", silent: [], named: null, nearby: null, summary: null };
  const listing = listingSchema.parse({
    version: 1,
    id: "list F1",
    kind: "flight",
    entries,
    ...unsaid,
  });

  test.each([
    ["the cheapest", { kind: "pick", entry: { index: 1 } }],
    ["the fastest", { kind: "pick", entry: { index: 0 } }],
    ["option 7", says("no_such_option")],
    ["more", sends("browse", { page: 1, exceptions: false })],
    ["request an exception", sends("browse", { page: 0, exceptions: true })],
  ])("%j means %o", (text, meaning) => {
    expect(meaningOf(text, choosing(), { listing })).toMatchObject(meaning);
  });

  test("nothing is picked once another trip has been shown", () => {
    expect(meaningOf("the cheapest", choosing(), { listing, ...ANOTHER_TRIP })).toEqual(
      showsTrip("which_trip"),
    );
  });
});

test.each([
  ["change", booked, { kind: "form", tripId: OPENING.id }],
  ["change", () => waitingFor("max"), says("cannot_change")],
  ["nudge", () => waitingFor("max"), sends("nudge", { approvalId: 1 })],
  ["nudge", () => null, says("nothing_waiting")],
  [
    "repeat my last trip",
    booked,
    {
      ...sends("wish", { wishes: { destination: place("SFO"), date: undefined } }),
      startsTrip: true,
    },
  ],
  ["talk to a person", () => null, says("no_desk")],
  ["try again", choosing, sends("searchAgain")],
  ["try again", onTerms, showsTrip("nothing_to_retry")],
  ["did it work?", booked, { kind: "status" }],
  ["my flight was cancelled", booked, { kind: "check" }],
  ["my flight was cancelled", choosing, says("nothing_to_check")],
])("%#: %j", (text, trip, meaning) => {
  expect(meaningOf(text, trip())).toMatchObject(meaning);
});
