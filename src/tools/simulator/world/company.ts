// The simulated company: its sample people, what they ask for, and its policies.
import type { Identity, Platform } from "../../../people/account.js";
import { addDays, localDateAt } from "../../../travel/dates.js";
import { nightsOf, segmentsOf, type Offer } from "../../../travel/offers.js";
import type { Passenger } from "../../../travel/passenger.js";
import type { Random } from "./random.js";
import type { Scenario } from "./world.js";

export const TIME_ZONE = "America/Chicago";
export const FARE_CAP_USD = 600;
export const NIGHT_CAP_USD = 300;
const AIRPORTS = ["ORD", "SFO", "JFK", "LAX", "BOS", "SEA", "DEN", "ATL", "MIA", "AUS"];

function person(userId: string, platform: Platform): Identity {
  return {
    platform,
    userId,
    address: { user: userId },
    locale: "en-US",
    timeZone: TIME_ZONE,
    emails: [`${userId}@example.com`],
    name: `Sample ${userId.replace(/\d/g, (digit) => "abcdefghij".charAt(Number(digit)))}`,
    standing: "member",
  };
}

export const ADMIN = person("admin", "slack");
export const DIRECTOR = person("director", "teams");

/** Everybody has the same made-up details. */
export const PASSENGER: Passenger = {
  givenName: "Sample",
  familyName: "Traveller",
  email: "traveller@example.com",
  birthDate: "1988-04-17",
  gender: "female",
  phone: "+13125550142",
};

export type Rules = { yaml: string; silenceAccepts: boolean };

export function rulesFor(random: Random): Rules {
  return rulesWith({
    approvers: random.chance(0.25) ? "{ in_order: [manager, director] }" : "manager",
    within_hours: random.pick([4, 24, 72]),
    silence: random.chance(0.25) ? "accept" : "expire",
    while_waiting: random.pick(["hold", "hold", "book", "wait"]),
    tolerance: random.pick(["0%", "5%", "25%"]),
  });
}

export function plainRules(): Rules {
  return rulesWith({ approvers: "manager", within_hours: 24, silence: "expire", tolerance: "0%" });
}

function rulesWith(approval: Record<string, string | number | undefined>): Rules {
  const yaml = `name: Simulated company
currency: USD
approval:
${Object.entries(approval)
  .map(([key, value]) => `  ${key}: ${value}`)
  .join("\n")}
roles:
  director: ${DIRECTOR.emails.join()}
rules:
  cabin: { max_cabin: economy }
  first_class: { cabin: first, outcome: forbid }
  fare: { max_per_segment: ${FARE_CAP_USD} }
  hotel: { max_per_night: ${NIGHT_CAP_USD}, taxes: included }
`;
  return { yaml, silenceAccepts: approval.silence === "accept" };
}

/** The same rules, written a second time so that the judge does not rely on the policy engine. */
export function expectedVerdict(offer: Offer, cents: number): "allowed" | "approval" | "forbidden" {
  if (offer.kind === "hotel")
    return cents > NIGHT_CAP_USD * 100 * nightsOf(offer) ? "approval" : "allowed";
  const cabins = segmentsOf(offer).map(({ cabin }) => cabin);
  if (cabins.includes("first")) return "forbidden";
  const isPlain = cabins.every((cabin) => cabin === "economy");
  return isPlain && cents <= FARE_CAP_USD * 100 * cabins.length ? "allowed" : "approval";
}

export type RequestWords = { flights: string; back: string; hotel: string };

export function requestWordsFor(random: Random, nowMs: number, leadDays: number): RequestWords {
  const from = random.pick(AIRPORTS);
  const to = random.pick(AIRPORTS.filter((code) => code !== from));
  const out = addDays(localDateAt(nowMs, TIME_ZONE), leadDays);
  const back = addDays(out, random.between(2, 6));
  return {
    flights: `${from} to ${to} on ${out}`,
    back,
    hotel: `hotel in ${to} from ${out} to ${back}`,
  };
}

export function requestFor(random: Random, nowMs: number): string {
  const leadDays = random.chance(0.2) ? random.between(1, 3) : random.between(5, 40);
  const { flights, back, hotel } = requestWordsFor(random, nowMs, leadDays);
  const withHotel = `${flights}, back ${back}, with a hotel`;
  const kinds = [`${flights} one way`, `${flights}, back ${back}`, withHotel, withHotel, hotel];
  return random.pick(kinds) ?? withHotel;
}

/** By default, a plain traveller with no faults. */
export function scenarioFor(
  random: Random,
  given: Pick<Scenario, "number" | "request"> & Partial<Scenario>,
): Scenario {
  const platform = (): Platform => (random.chance(0.5) ? "slack" : "teams");
  return {
    traveller: person(`traveller${given.number}`, platform()),
    manager: person(`manager${given.number}`, platform()),
    persona: "plain",
    wantsException: false,
    verdict: "approve",
    faultRate: 0,
    scriptedFaults: [],
    startsAfterMs: 0,
    movesLeft: 9,
    messages: [],
    orders: new Map(),
    disrupted: new Set(),
    consents: [],
    acknowledged: new Map(),
    searchedAtMs: [],
    calls: 0,
    modelMicroUsd: 0,
    wasBooked: false,
    story: [],
    ...given,
  };
}

/** The people file, as CSV. */
export function directoryOf(scenarios: Scenario[]): string {
  const { birthDate, gender, phone } = PASSENGER;
  const row = (who: Identity, manager?: Identity): string =>
    [who.emails[0], who.name, manager?.emails[0], birthDate, gender, phone].join();
  return [
    "email,name,manager,date_of_birth,gender,phone",
    row(ADMIN),
    row(DIRECTOR),
    ...scenarios.flatMap(({ traveller, manager }) => [
      row(manager, DIRECTOR),
      row(traveller, manager),
    ]),
  ].join("\n");
}
