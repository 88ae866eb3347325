import type { Place } from "../../travel/places/places.js";
import type { Facts, Journey } from "./facts.js";
import { Gap } from "./gap.js";
import { isIn, type PlaceSet } from "../compile/place-names.js";

export type Rail = {
  times: { ends: [PlaceSet, PlaceSet]; minutes: number }[];
  /** Whether a journey that is not listed is known to have no train. */
  isComplete: boolean;
};

export function joins(from: Place, to: Place, [one, other]: [PlaceSet, PlaceSet]): boolean {
  return (isIn(from, one) && isIn(to, other)) || (isIn(from, other) && isIn(to, one));
}

function journeyMinutes({ from, to }: Journey, { times, isComplete }: Rail): number | Gap {
  if (from instanceof Gap) return from;
  if (to instanceof Gap) return to;
  const listed = times.find(({ ends }) => joins(from, to, ends));
  return (
    listed?.minutes ?? (isComplete ? Infinity : new Gap("rail_time", `${from.code}-${to.code}`))
  );
}

/** The quickest train that could replace one of the ticket's journeys; infinite if there is none. */
export function railMinutes(facts: Facts): number | Gap {
  let quickest = Infinity;
  for (const journey of facts.journeys) {
    const minutes = journeyMinutes(journey, facts.setting.policy.rail);
    if (minutes instanceof Gap) return minutes;
    quickest = Math.min(quickest, minutes);
  }
  return quickest;
}
