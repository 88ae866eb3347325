// The fixed batch: every kind of request meets every kind of supplier fault. Nothing else goes
// wrong in it, so that an agent with no queue or database can be given the very same scenarios.
import { scenarioFor } from "./world/scenarios.js";
import { plainRules } from "./world/policies.js";
import { requestsFor, routeFor, type Route } from "./world/wishes.js";
import { seededRandom } from "./world/random.js";
import { startOf, WAVE_SIZE } from "./waves.js";
import type { ScriptedFault, Scenario, Wave } from "./world/world.js";

type Ask = Pick<Scenario, "wantsException" | "verdict"> & {
  words: (route: Route) => string;
};

const oneWay: Ask["words"] = (route) => requestsFor(route).oneWay.en;
const andBack: Ask["words"] = (route) => requestsFor(route).andBack.en;
const withHotel: Ask["words"] = (route) => requestsFor(route).withHotel.en;
const inCabin =
  (cabin: string, words: Ask["words"]): Ask["words"] =>
  (route) =>
    `${words(route)}, ${cabin} class`;
const IN_POLICY = { wantsException: false, verdict: "approve" } as const;

const ASKS: Ask[] = [
  { ...IN_POLICY, words: oneWay },
  { ...IN_POLICY, words: andBack },
  { ...IN_POLICY, words: andBack },
  { ...IN_POLICY, words: withHotel },
  { ...IN_POLICY, words: withHotel },
  { ...IN_POLICY, words: (route) => requestsFor(route).hotel.en },
  { ...IN_POLICY, words: inCabin("first", oneWay) },
  { wantsException: true, verdict: "approve", words: inCabin("business", withHotel) },
  { wantsException: true, verdict: "decline", words: inCabin("business", oneWay) },
  { wantsException: true, verdict: "silence", words: inCabin("business", andBack) },
];

const once = (fault: string, ...on: NonNullable<ScriptedFault["on"]>): ScriptedFault => ({
  fault,
  times: 1,
  ...(on.length > 0 && { on }),
});
const always = (fault: string): ScriptedFault => ({ fault, times: Infinity });

/** One for each wave. A fault may never fire: a hotel's, say, on a trip with only a flight. */
const TROUBLES: ScriptedFault[][] = [
  [],
  [],
  [once("price-rise", "flight.price", "hotel.price", "flight.book", "hotel.book")],
  [once("price-rise", "flight.pay", "flight.book", "hotel.book")],
  [once("sold-out", "flight.price", "hotel.price", "flight.book", "hotel.book")],
  [once("offers-expired", "flight.price", "hotel.price", "flight.book", "hotel.book")],
  [once("unconfirmed")],
  [once("hotel-refuses")],
  [once("hotel-fails-after-ticket")],
  [once("hotel-fails-after-ticket"), always("failed-undo")],
  [once("lost-reply", "flight.pay", "flight.book", "hotel.book")],
  [once("lost-request")],
  [once("corrupt-reply", "flight.pay", "flight.book", "hotel.book")],
  [once("late-order")],
  [once("lost-reply", "flight.pay", "flight.book", "hotel.book"), always("inconclusive")],
  [{ fault: "busy", times: 2 }],
  [always("empty-balance")],
  [once("search-fails")],
  [always("invented-hotel")],
  [always("no-holds"), always("no-voids"), always("prepaid-rooms-only"), once("hotel-refuses")],
];

export const BATCH_SIZE = TROUBLES.length * WAVE_SIZE;

/** With `only`, just those scenarios, numbered from 1. */
export function batch(only?: readonly number[]): Wave[] {
  return TROUBLES.map((scriptedFaults, number): Wave => {
    const random = seededRandom(`batch ${number}`);
    const scenarios = ASKS.map(({ words, ...wishes }, index) =>
      scenarioFor(random, {
        ...wishes,
        number: number * WAVE_SIZE + index + 1,
        request: words(routeFor(random, startOf(number), random.between(5, 40))),
        scriptedFaults: scriptedFaults.map((scripted) => ({ ...scripted })),
      }),
    );
    return calmWave(
      number,
      scenarios.filter((scenario) => only?.includes(scenario.number) ?? true),
    );
  }).filter(({ scenarios }) => scenarios.length > 0);
}

/** A wave in which nothing happens that its scenarios do not ask for. */
export function calmWave(number: number, scenarios: Scenario[]): Wave {
  return {
    number,
    scenarios,
    startsAtMs: startOf(number),
    rules: plainRules(),
    revision: null,
    currencies: { flight: "USD", hotel: "USD" },
    agency: [],
    restore: null,
    searchesAnHour: null,
    modelMicroUsdAnHour: null,
    hasAuditChannel: false,
    isStorm: false,
  };
}
