import { expect, test } from "vitest";
import {
  decideCurrentTrip,
  decideRestoredTrip,
  exchangedTicket,
  fitsRoute,
  type Comparison,
} from "../../src/trip/recovery/restored-trip.js";
import { flight } from "../policy/trips.js";
import {
  booked,
  buying,
  choosing,
  day,
  orderFor,
  usd,
  waitingFor,
  type TestTrip,
} from "./given.js";

const purchase = buying().trip;
const ticket = {
  kind: "flight",
  supplier: "any",
  reference: purchase.call!.order,
  state: orderFor(purchase),
  isChosen: true,
} as const;
const UNTOUCHED = { event: null, doubt: null };

function decide({ snapshot }: TestTrip, found: Partial<Comparison> = {}) {
  const nothing = {
    findings: [],
    ordersDoubt: null,
    listsDoubt: null,
    hasDiverged: false,
    vouched: false,
  };
  return decideRestoredTrip(snapshot, { ...nothing, ...found });
}

test("a list of options, or a booking that its supplier still has, goes on untouched", () => {
  expect(decide(choosing())).toEqual(UNTOUCHED);
  expect(decide(booked(), { findings: [ticket] })).toEqual(UNTOUCHED);
});

test("a waiting request never just goes on, since it may have been declined after the backup", () => {
  expect(decide(waitingFor("max"))).toMatchObject({
    event: { type: "restored", findings: [] },
    doubt: null,
  });
});

test("a booking is told that it was cancelled after the backup", () => {
  const cancelled = { ...ticket, state: { ...ticket.state, status: "cancelled" as const } };

  expect(decide(booked(), { findings: [cancelled] }).event).toMatchObject({
    findings: [cancelled],
  });
});

test("a purchase that was under way goes on if its order is found, and otherwise waits for an admin", () => {
  expect(decide(buying(), { findings: [ticket] })).toMatchObject({
    event: { type: "restored" },
    doubt: null,
  });
  expect(decide(buying())).toMatchObject({
    event: { type: "restoreUnchecked" },
    doubt: "in_flight",
  });
});

test("a supplier that cannot list its orders holds up only trips that could have bought something", () => {
  const found = { findings: [ticket], listsDoubt: "no_list" as const };

  expect(decide(choosing(), { listsDoubt: "no_list" }).doubt).toBe("no_list");
  expect(decide(booked().wishes({ date: day("2027-03-11") }), found).doubt).toBe("no_list");
  expect(decide(booked(), found)).toEqual(UNTOUCHED);
});

test("a booking waits for an admin if its order is missing, or now has other flights", () => {
  expect(decide(booked(), { ordersDoubt: "missing" }).doubt).toBe("missing");
  expect(decide(booked(), { findings: [ticket], hasDiverged: true }).doubt).toBe("diverged");
});

test("a paused trip is not paused again, and an admin's word releases it", () => {
  const trip = choosing();
  const unanswered = { listsDoubt: "no_answer" } as const;
  trip.does(decide(trip, unanswered).event!);

  expect(decide(trip, unanswered)).toEqual({ event: null, doubt: "no_answer" });
  expect(decide(trip, { ...unanswered, vouched: true })).toMatchObject({
    event: { type: "restored", vouched: true },
    doubt: null,
  });
});

test("even from a backup that an admin calls current, silence approves nothing", () => {
  const { trip } = waitingFor("max");
  expect(decideCurrentTrip(trip)).toBeNull();

  trip.approvals[0].silence = "accept";
  expect(decideCurrentTrip(trip)).toMatchObject({ type: "restored", vouched: true });
});

test("an exchange shows in the ticket's number, or where there is none in its total", () => {
  const numbered = buying().succeeds({ tickets: ["016-1"] }).trip;
  const now = (changes: object) => [{ state: { ...ticket.state, ...changes } }];

  expect(exchangedTicket(numbered, now({ tickets: ["016-2"] }))?.ticket.reference).toBe(
    ticket.reference,
  );
  expect(exchangedTicket(numbered, now({ tickets: ["016-1"], total: usd("450") }))).toBeNull();
  expect(exchangedTicket(booked().trip, now({ total: usd("450") }))?.now.state.total).toEqual(
    usd("450"),
  );
  expect(exchangedTicket(booked().trip, now({}))).toBeNull();
});

test.each([
  [{ route: "ORD-DEN-SFO" }, true],
  [{ route: "ORD-SEA" }, false],
  [{ route: "ORD-SFO", returns: "2027-03-12T10:00" }, false],
])("whether %o fits a one-way trip to SFO is %s", (facts, fits) => {
  expect(fitsRoute(booked().trip, flight(facts).slices)).toBe(fits);
});
