import { judgeOffers } from "../../../src/policy/evaluate/judge.js";
import { starterPolicy } from "../../../src/policy/starter.js";
import type { Verdict } from "../../../src/policy/verdict.js";
import type { Offer } from "../../../src/travel/offers.js";
import { FIRST_OF_MARCH_MS } from "./setup.js";

/** How the starter policy sorts these offers. */
export function standingsOf<Kind extends Offer>(
  offers: Kind[],
): Record<Verdict["standing"], Kind[]> {
  const verdicts = judgeOffers(starterPolicy(), offers, {
    nowMs: FIRST_OF_MARCH_MS,
    // prettier-ignore
    traveller: {
      email: null, department: null, costCentre: null, grade: null, homeAirport: null,
      groups: [], history: [],
    },
    answers: {},
    chosen: [],
    market: offers,
    rates: null,
  });
  const those = (standing: Verdict["standing"]): Kind[] =>
    offers.filter((_, nth) => verdicts[nth]!.standing === standing);
  return {
    in_policy: those("in_policy"),
    approvable: those("approvable"),
    forbidden: those("forbidden"),
  };
}
