// Trips run in waves that overlap under one policy. A wave follows from the seed and its own number
// alone, so any one can be run again without those before it.
import { DAY_MS, HOUR_MS } from "../../travel/dates.js";
import { requestFor, rulesFor, scenarioFor, type Rules } from "./world/company.js";
import { diceFor, type Dice } from "./world/dice.js";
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
/** After these, a new database is begun, and the calendar with it. */
export const WAVES_A_DATABASE = 50;

const FIRST_WAVE_AT_MS = Date.parse("2027-02-01T15:00Z");
/** Longer than nearly any trip lasts. The odd hours have waves begin at every time of day. */
const BETWEEN_WAVES_MS = 66 * DAY_MS + 7 * HOUR_MS;
const STORM_SIZE = 4;
/** Words that the built-in reader cannot place, so that the model is asked. */
const CHATTER = ", budget permitting and all that jazz";

const TEMPERS = { plain: 14, steady: 2, ambitious: 3, restless: 1 } as const;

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
  const dice = diceFor(`${seed} plan ${number}`);
  const storm = dice.chance(0.3) ? requestFor(dice, startOf(number)) : null;
  const hasModel = dice.chance(0.25);
  const scenarios = Array.from({ length: WAVE_SIZE }, (_, index): Scenario => {
    const inStorm = storm !== null && index < STORM_SIZE;
    const request = inStorm ? storm : requestFor(dice, startOf(number));
    return scenarioFor(dice, {
      number: number * WAVE_SIZE + index + 1,
      request: hasModel && dice.chance(0.5) ? request + CHATTER : request,
      startsAfterMs: dice.between(0, inStorm ? 2000 : HOUR_MS),
      ...characterFor(dice),
    });
  });
  return {
    number,
    scenarios,
    rules: rulesFor(dice),
    searchesAnHour: dice.chance(0.1) ? 5 : null,
    modelMicroUsdAnHour: hasModel ? (dice.chance(0.4) ? 50_000 : 2_000_000) : null,
    hasAuditChannel: dice.chance(0.1),
    isStorm: storm !== null,
  };
}

function characterFor(dice: Dice): Pick<Scenario, "temper" | "luck" | "cues" | "movesLeft"> {
  const tempers = ["plain", "steady", "ambitious", "restless"] as const;
  const temper = dice.weighted(tempers, (name) => TEMPERS[name]) ?? "plain";
  const luck = dice.pick([0, 1, 1, 2, 3]) ?? 1;
  return {
    temper,
    luck,
    movesLeft: temper === "plain" ? 9 : 24,
    // This one must be known from the start: it has the airline sell tickets without holds.
    cues: dice.chance(0.04 * luck) ? [{ fault: "hotel-fails-after-ticket", times: 1 }] : [],
  };
}
