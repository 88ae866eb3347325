import { expect, test } from "vitest";
import { holdersOf } from "../../src/trip/approval/approval.js";
import { answerFrom, choosing, fare, HOUR, NOW, usd, waitingFor, type TestTrip } from "./given.js";

const HOLDABLE = fare("900", "economy", { holdable: true });
const holding = () =>
  choosing()
    .chooses(HOLDABLE)
    .givesReason()
    .isPriced()
    .isRouted({ personIds: ["max"] });
const holders = ({ trip }: TestTrip) => holdersOf(trip.approvals.at(-1)!);

function upTo(dollars: string) {
  const answer = {
    by: "max",
    platform: "slack",
    atMs: NOW,
    approved: true,
    comment: null,
  } as const;
  return { type: "answer", approvalId: 1, answer: { ...answer, upTo: usd(dollars) } } as const;
}

test("a fare is held while its approver thinks, and that hold is what is paid for", () => {
  const it = holding().succeeds();
  expect([it.state, it.trip.approvals[0]?.protection]).toEqual(["awaitingApproval", "hold"]);

  it.does(answerFrom("max")).isPriced().allSucceed();

  expect([it.state, it.writes]).toEqual(["booked", ["F1 hold", "F1 pay"]]);
});

test.each([
  ["declined", answerFrom("max", false)],
  ["expired", { type: "deadline", approvalId: 1 }],
  ["cancelled", { type: "cancel" }],
  ["cancelled", { type: "travellerLeft" }],
] as const)("a hold is released before the trip is %s", (ending, event) => {
  const it = holding().succeeds();

  expect(it.does(event).state).toBe("undoing");

  expect([it.allSucceed().state, it.live]).toEqual([ending, []]);
});

test("a request goes out unprotected when only the hold was refused", () => {
  const it = holding().isRefused("rejected");

  expect([it.state, it.trip.approvals[0]?.protection]).toEqual(["awaitingApproval", "wait"]);
});

test("approvers have until shortly before the hold lapses", () => {
  const it = holding().succeeds({ deadlineMs: NOW + 6 * HOUR });

  expect(it.trip.approvals[0]?.deadlineMs).toBe(NOW + 6 * HOUR - HOUR / 3);
});

test("a second stage is asked only after the first has said yes, and both are needed", () => {
  const it = choosing().chooses(fare("900")).givesReason();
  it.isRouted({ personIds: ["max"] }, { personIds: ["noor"], stage: 2 });
  expect(it.send(answerFrom("noor"))).toBe(false);

  it.does(answerFrom("max"));
  expect([it.state, holders(it)]).toEqual(["awaitingApproval", ["noor"]]);

  expect(it.does(answerFrom("noor")).state).toBe("pricing");
});

test.each([
  ["950", "booking"],
  ["950.01", "routing"],
])("after a yes up to 950 USD, a fare of %s leads to %s", (price, state) => {
  const it = waitingFor("max").does(upTo("950"));

  expect(it.isPriced(fare(price)).state).toBe(state);
});

test("a yes up to less than the price is no answer", () => {
  expect(waitingFor("max").send(upTo("899"))).toBe(false);
});

test("with nobody to ask, the traveller is back at the list and the admins are told", () => {
  const it = waitingFor();

  expect([it.state, it.trip.setback, it.trip.parts]).toEqual(["choosing", "no_approver", []]);
  expect(it.effects).toContainEqual({ type: "alert", alert: "no_approver" });
});

test.each([
  ["away", ["noor"]],
  ["silent", ["max", "noor"]],
] as const)(
  "when an approver is %s, the request is with %j, and never with the traveller",
  (why, expected) => {
    const it = waitingFor("max");

    it.does({
      type: "detour",
      approvalId: 1,
      detours: [{ from: "max", to: ["noor", "ana"], why }],
    });

    expect(holders(it)).toEqual(expected);
  },
);

test("a traveller can nudge once an hour", () => {
  const it = waitingFor("max");
  const nudge = { type: "nudge", approvalId: 1 } as const;

  expect([0, HOUR - 1, HOUR].map((laterMs) => it.send(nudge, NOW + laterMs))).toEqual([
    true,
    false,
    true,
  ]);
});

test.each([
  [false, "pricing"],
  [true, "expired"],
])(
  "where silence means yes and the card went unseen is %s, the deadline leads to %s",
  (unseen, state) => {
    const { verdict, ...flight } = fare("900");
    const lenient = {
      ...flight,
      verdict: { ...verdict, deadline: { ...verdict.deadline, silence: "accept" as const } },
    };
    const it = choosing()
      .chooses(lenient)
      .givesReason()
      .isRouted({ personIds: ["max"] });

    expect(it.does({ type: "deadline", approvalId: 1, unseen }).state).toBe(state);
  },
);

test("an earlier request's card and timers do nothing to the next request", () => {
  const it = waitingFor("max").does(answerFrom("max", false));
  it.does({ type: "pick", part: fare("800"), missingDetails: [], needsAdmission: false });
  it.givesReason().isRouted({ personIds: ["max"] });

  expect([it.send(answerFrom("max")), it.send({ type: "deadline", approvalId: 1 })]).toEqual([
    false,
    false,
  ]);
  expect(it.send(answerFrom("max", true, 2))).toBe(true);
});
