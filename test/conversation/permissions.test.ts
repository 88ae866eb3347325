import { expect, test } from "vitest";
import {
  denialOf,
  effectOfTripForm,
  whyNotApprover,
  type Presser,
} from "../../src/conversation/clicks/permissions.js";
import { decode, encode, type Action } from "../../src/messages/actions.js";
import {
  answerFrom,
  booked,
  choosing,
  fare,
  HOUR,
  NOW,
  OPENING,
  waitingFor,
  type TestTrip,
} from "../trip/given.js";

const trip = OPENING.id;
const APPROVE = { do: "approve", trip, approval: 1 } as const;
const someone = (personId: string, is: Partial<Presser> = {}): Presser => ({
  personId,
  actsForTraveller: false,
  isAgent: false,
  ...is,
});
const PEOPLE = [
  someone("ana", { actsForTraveller: true }),
  someone("pat", { actsForTraveller: true }),
  someone("max"),
  someone("agent", { isAgent: true }),
  someone("eve"),
];

function press(action: Action, presser: Presser, on: TestTrip | null = waitingFor("max")) {
  return denialOf(decode(encode(action))!, on?.trip ?? null, presser, NOW);
}

test.each<[Action, string]>([
  [{ do: "confirm", trip, round: 1 }, "ana pat"],
  [{ do: "cancel", trip, round: 1 }, "ana pat"],
  [{ do: "plan", trip }, "ana pat"],
  [APPROVE, "max"],
  [{ do: "suggest", trip, approval: 1 }, "max"],
  [{ do: "show", trip }, "ana pat max"],
  [{ do: "passenger", trip, task: 1 }, "agent"],
  [{ do: "profile", trip }, "ana pat max agent eve"],
])("on a request that waits for Max, %o is open to: %s", (action, allowed) => {
  const mayPress = PEOPLE.filter((presser) => press(action, presser) === null);

  expect(mayPress.map(({ personId }) => personId).join(" ")).toBe(allowed);
});

test("an arranger who has lost that authority can no longer act for the traveller", () => {
  expect(press({ do: "confirm", trip, round: 1 }, someone("pat"))).toBe("notYours");
});

test("a button whose trip is gone is unknown, but a new trip can always be planned", () => {
  expect(press(APPROVE, someone("max"), null)).toBe("unknownButton");
  expect(press({ do: "export", trip }, someone("ana"), null)).toBe("unknownButton");
  expect(press({ do: "plan", trip: null }, someone("eve"), null)).toBeNull();
});

test("a second approver cannot answer before the first has", () => {
  const request = choosing()
    .chooses(fare("900"))
    .givesReason()
    .isRouted({ personIds: ["max"] }, { personIds: ["fay"], stage: 2 });

  expect(press(APPROVE, someone("fay"), request)).toBe("notApprover");
  expect(press(APPROVE, someone("fay"), request.does(answerFrom("max")))).toBeNull();
});

test("only someone who was asked learns that a request was decided", () => {
  const declined = waitingFor("max", "fay").does(answerFrom("max", false));
  const told = ["fay", "eve", "ana"].map((id) => press(APPROVE, someone(id), declined));

  expect(told).toEqual(["alreadyDecided", "notApprover", "ownTrip"]);
});

test("a card for another approval of the trip does not answer this one", () => {
  expect(press({ ...APPROVE, approval: 7 }, someone("max"))).toBe("closed");
});

test("an answer after the deadline is told what silence meant, even before the timer has run", () => {
  const request = waitingFor("max").trip;
  expect(whyNotApprover(request, 1, "max", NOW + 25 * HOUR)).toBe("expired");

  request.approvals[0].silence = "accept";
  expect(whyNotApprover(request, 1, "max", NOW + 25 * HOUR)).toBe("accepted_by_silence");
});

test("the trip form changes a search or a booking, replaces a cancelled trip, and is refused for a request", () => {
  const trips = [choosing(), booked(), choosing().clicks("cancel"), waitingFor("max")];

  expect(trips.map(({ snapshot }) => effectOfTripForm(snapshot))).toEqual([
    "changesTrip",
    "changesTrip",
    "startsTrip",
    "refused",
  ]);
});
