import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { judgeOffers } from "../../src/policy/evaluate/judge.js";
import { starterPolicy } from "../../src/policy/starter.js";
import { money } from "../../src/travel/money.js";
import type { Offer } from "../../src/travel/offers.js";
import { readSlice } from "../../src/travel/typed-offers.js";
import { machineAsMermaid, machineOutline } from "../../src/trip/diagram.js";
import type { Effect } from "../../src/trip/effects.js";
import type { TripEvent } from "../../src/trip/events.js";
import { advance, openTrip, snapshotSchema } from "../../src/trip/machine.js";
import { partOf, type Part } from "../../src/trip/part.js";
import { planFor } from "../../src/trip/purchase/plan.js";
import { keyOf } from "../../src/trip/purchase/saga.js";
import { situation } from "../policy/trips.js";

const NOW = Date.parse("2027-02-01T15:00Z");

function fare(dollars: string, cabin: "economy" | "first" = "economy"): Part {
  const slice = readSlice("UA1803 11:15 13:45", {
    origin: "ORD",
    destination: "SFO",
    date: "2027-03-10",
    cabin,
  })!;
  const offer: Offer = {
    kind: "flight",
    supplier: "any",
    token: "t",
    total: money(dollars, "USD"),
    refund: { kind: "none" },
    expiresAtMs: NOW + 1e6,
    slices: [slice],
    fareBrand: null,
    bags: null,
    holdable: false,
    voidable: true,
    co2Kg: null,
  };
  const [verdict] = judgeOffers(starterPolicy(), [offer], situation({ nowMs: NOW }));
  return partOf(
    { offer, verdict: verdict! },
    { listingId: "list", index: 0 },
    { real: true, hold: true, void: true },
    NOW,
  );
}

/** A trip with a list of flights on show. Each step is stored and read back, as the desk does. */
function choosing() {
  let snapshot = openTrip({
    id: "WL-TEST0000",
    travellerId: "ana",
    requesterId: "pat",
    home: null,
    nowMs: NOW,
  });
  const effects: Effect[] = [];
  const trip = {
    send(event: TripEvent, nowMs = NOW) {
      const result = advance(snapshot, event, nowMs);
      if (result.kind === "notNow") return false;
      snapshot = snapshotSchema.parse(JSON.parse(JSON.stringify(result.snapshot)));
      effects.push(...result.effects);
      return true;
    },
    pick: (part: Part) =>
      trip.send({ type: "pick", part, missingDetails: [], needsAdmission: false }),
    state: () => snapshot.state,
    round: () => snapshot.trip.round,
    call: () => keyOf(snapshot.trip.call!),
    writes: () =>
      effects.filter((effect) => effect.type === "work" && effect.work.type === "write").length,
  };
  const known = (code: string) => ({ kind: "known", code }) as const;
  const wishes = {
    origin: known("ORD"),
    destination: known("SFO"),
    date: { kind: "known", date: "2027-03-10" },
  } as const;
  trip.send({ type: "wish", wishes, source: { via: "rules" } });
  trip.send({
    type: "listed",
    search: 1,
    listingId: "list",
    expiresAtMs: NOW + 1e6,
    counts: { inPolicy: 1, approvable: 1, forbidden: 1 },
  });
  return trip;
}

function buying() {
  const trip = choosing();
  trip.pick(fare("400"));
  trip.send({ type: "confirm", round: trip.round() });
  trip.send({ type: "priced", parts: [fare("400")] });
  return trip;
}

function waitingFor(personIds: string[]) {
  const trip = choosing();
  trip.pick(fare("900"));
  trip.send({ type: "reason", round: trip.round(), reason: "digest" });
  const seats = [
    { stage: 1, role: "manager" as const, kinds: ["flight" as const], personIds, answer: null },
  ];
  trip.send({ type: "routed", route: { seats, detours: [], timeZone: "UTC" } });
  return trip;
}

const yesFrom = (by: string): TripEvent => ({
  type: "answer",
  approvalId: 1,
  answer: { by, platform: "slack", atMs: NOW, approved: true, upTo: null, comment: null },
});

test("a forbidden fare cannot be picked, and an approvable one cannot be confirmed past its approver", () => {
  const trip = choosing();
  expect(trip.pick(fare("400", "first"))).toBe(false);

  trip.pick(fare("900"));
  expect(trip.send({ type: "confirm", round: trip.round() })).toBe(false);
  expect([trip.state(), trip.writes()]).toEqual(["reviewing.reason", 0]);
});

test("neither the traveller nor their arranger can approve, even if a route names them", () => {
  const trip = waitingFor(["ana", "pat", "max"]);

  expect(["ana", "pat", "eve"].map((by) => trip.send(yesFrom(by)))).toEqual([false, false, false]);
  expect(trip.send(yesFrom("max"), NOW + 25 * 3_600_000)).toBe(false);
  expect(trip.send(yesFrom("max"))).toBe(true);
});

test("an approved fare that costs one cent more is not bought", () => {
  const trip = waitingFor(["max"]);
  trip.send(yesFrom("max"));
  trip.send({ type: "priced", parts: [fare("900.01")] });

  expect([trip.state(), trip.writes()]).toEqual(["routing", 0]);
});

test("an in-policy fare that rises past the cap needs a reason and an approver", () => {
  const trip = choosing();
  trip.pick(fare("590"));
  trip.send({ type: "confirm", round: trip.round() });
  trip.send({ type: "priced", parts: [fare("610")] });

  expect([trip.state(), trip.writes()]).toEqual(["reviewing.reason", 0]);
});

test("a write is sent again only after a look-up has proved it absent", () => {
  const trip = buying();
  trip.send({ type: "wrote", call: trip.call(), outcome: { kind: "unknown" } });
  trip.send({ type: "lookedUp", call: trip.call(), outcome: { kind: "inconclusive" } });
  expect(trip.writes()).toBe(1);

  const lookUp = trip.call();
  trip.send({ type: "lookedUp", call: lookUp, outcome: { kind: "absent" } });
  expect(trip.send({ type: "lookedUp", call: lookUp, outcome: { kind: "absent" } })).toBe(false);
  expect(trip.writes()).toBe(2);
});

test("a job that gives up in the middle of a purchase leaves a trip that needs attention and cannot be dropped", () => {
  const trip = buying();
  trip.send({ type: "stalled" });

  expect(trip.state()).toBe("needsAttention");
  expect(trip.send({ type: "cancel" })).toBe(false);
});

test.each([
  [{ holdable: true }, { undoable: true }, "flight hold, hotel book, flight pay", true],
  [{ holdable: true, undoable: true }, { undoable: false }, "flight book, hotel book", true],
  [{ undoable: false }, { undoable: true }, "hotel book, flight book", true],
  [{ undoable: false }, { undoable: false }, "flight book, hotel book", false],
])(
  "with a flight that is %o and a room that is %o, the order is: %s",
  (flight, room, order, reversible) => {
    const plan = planFor([
      { ...fare("400"), ...flight },
      { ...fare("200"), kind: "hotel", ...room },
    ]);

    expect(plan.steps.map(({ kind, action }) => `${kind} ${action}`).join(", ")).toBe(order);
    expect(plan.reversible).toBe(reversible);
  },
);

test("every state can be reached, and has a way on", () => {
  const { states, edges } = machineOutline();

  expect(states.filter((state) => !edges.some(({ to }) => to === state))).toEqual([]);
  expect(states.filter((state) => !edges.some(({ from }) => from === state))).toEqual([]);
});

test("the manual's diagram is the machine's own (npm run diagram redraws it)", () => {
  expect(readFileSync(new URL("../../docs/architecture.md", import.meta.url), "utf8")).toContain(
    machineAsMermaid(),
  );
});
