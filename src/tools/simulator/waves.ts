// Trips run in waves that overlap under one policy. A wave follows from the seed and its own number
// alone, so any one can be run again without those before it.
import { DAY_MS, HOUR_MS } from "../../travel/dates.js";
import { requestFor, rulesFor, scenarioFor, type Rules } from "./world/company.js";
import { seededRandom, type Random } from "./world/random.js";
import type { Scenario } from "./world/world.js";

export type Wave = {
  /** From 0. */
  number: number;
  rules: Rules;
  scenarios: Scenario[];
  /** How many searches an hour are paid for. Null for any number. */
  searchesAnHour: number | null;
  /** What a model may cost in an hour. Null for no model. */
  modelMicroUsdAnHour: number | null;
  hasAuditChannel: boolean;
  /** Several of its travellers ask for the same thing at once. */
  isStorm: boolean;
};

export const WAVE_SIZE = 10;
/** After this many waves, the run takes a new database and the clock goes back to the first date. */
export const WAVES_A_DATABASE = 50;

const FIRST_WAVE_AT_MS = Date.parse("2027-02-01T15:00Z");
/** Longer than nearly any trip lasts. The odd hours have waves begin at every time of day. */
const BETWEEN_WAVES_MS = 66 * DAY_MS + 7 * HOUR_MS;
const STORM_SIZE = 4;
/** Words that the built-in reader cannot place, so that the model is asked. */
const CHATTER = ", budget permitting and all that jazz";

const PERSONAS = { plain: 14, steady: 2, ambitious: 3, restless: 1 } as const;

export function startOf(waveNumber: number): number {
  return FIRST_WAVE_AT_MS + (waveNumber % WAVES_A_DATABASE) * BETWEEN_WAVES_MS;
}

export function waveOfTrip(tripNumber: number): number {
  return Math.floor((tripNumber - 1) / WAVE_SIZE);
}

export function* seededWaves(seed: number, trips: number): Generator<Wave> {
  for (let number = 0; number * WAVE_SIZE < trips; number++) {
    const wave = seededWave(seed, number);
    yield { ...wave, scenarios: wave.scenarios.filter((scenario) => scenario.number <= trips) };
  }
}

export function seededWave(seed: number, number: number): Wave {
  const random = seededRandom(`${seed} plan ${number}`);
  const storm = random.chance(0.3) ? requestFor(random, startOf(number)) : null;
  const hasModel = random.chance(0.25);
  const scenarios = Array.from({ length: WAVE_SIZE }, (_, index): Scenario => {
    const inStorm = storm !== null && index < STORM_SIZE;
    const request = inStorm ? storm : requestFor(random, startOf(number));
    return scenarioFor(random, {
      number: number * WAVE_SIZE + index + 1,
      request: hasModel && random.chance(0.5) ? request + CHATTER : request,
      startsAfterMs: random.between(0, inStorm ? 2000 : HOUR_MS),
      ...characterFor(random),
    });
  });
  return {
    number,
    scenarios,
    rules: rulesFor(random),
    searchesAnHour: random.chance(0.1) ? 5 : null,
    modelMicroUsdAnHour: hasModel ? (random.chance(0.4) ? 50_000 : 2_000_000) : null,
    hasAuditChannel: random.chance(0.1),
    isStorm: storm !== null,
  };
}

function characterFor(
  random: Random,
): Pick<Scenario, "persona" | "faultRate" | "scriptedFaults" | "movesLeft"> {
  const personas = ["plain", "steady", "ambitious", "restless"] as const;
  const persona = random.weighted(personas, (name) => PERSONAS[name]) ?? "plain";
  const faultRate = random.pick([0, 1, 1, 2, 3]) ?? 1;
  return {
    persona,
    faultRate,
    movesLeft: persona === "plain" ? 9 : 24,
    // Scripted, because it must apply from the first search: the airline then offers no holds.
    scriptedFaults: random.chance(0.04 * faultRate)
      ? [{ fault: "hotel-fails-after-ticket", times: 1 }]
      : [],
  };
}
