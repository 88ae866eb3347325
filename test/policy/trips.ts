// Offers and situations for tests, in which only the facts that matter are stated.
import { compileChecked, type PolicyDraft } from "../../src/policy/compile/compile.js";
import { judgeOffers, type Situation } from "../../src/policy/evaluate/judge.js";
import type { Policy } from "../../src/policy/policy.js";
import { sampleFlight, sampleHotel, sampleSlice } from "../../src/policy/examples/sample-offers.js";
import type { Verdict } from "../../src/policy/verdict.js";
import { describeCheck } from "../../src/policy/wording/checks.js";
import { money, times, type Money } from "../../src/travel/money.js";
import type { Cabin, FlightOffer, HotelOffer, Offer } from "../../src/travel/offers.js";
import { placeByCode } from "../../src/travel/places/places.js";

/** "420" or "2100 BRL". */
export function amount(written: string): Money {
  const [decimal, currency = "USD"] = written.split(" ");
  return money(decimal, currency);
}

export function policyOf(yaml: string, tables: PolicyDraft["tables"] = {}): Policy {
  return compileChecked({ yaml: `name: Test\ncurrency: USD\n${yaml}`, tables });
}

type FlightFacts = {
  route?: string;
  price?: string;
  cabin?: Cabin | null;
  /** Of each flight. */
  minutes?: number[];
  departs?: string;
  returns?: string;
  airline?: string;
} & Partial<FlightOffer>;

export function flight(facts: FlightFacts = {}): FlightOffer {
  const { route = "ORD-SFO", price = "400", cabin = "economy", minutes = [], ...others } = facts;
  const { departs = "2027-03-09T10:00", returns, airline = "UA", ...fields } = others;
  const slice = (codes: string[], leaves: string) => {
    const places = codes.map((code) => placeByCode(code));
    const legs = places
      .slice(1)
      .map((to, at) => ({ from: places[at], to, minutes: minutes[at] ?? 120 }));
    return sampleSlice(legs, leaves, 60, { airline, cabin });
  };
  const codes = route.split("-");
  const slices = [slice(codes, departs), ...(returns ? [slice(codes.toReversed(), returns)] : [])];
  return { ...sampleFlight(slices, amount(price)), ...fields };
}

type HotelFacts = {
  place?: string;
  perNight?: string;
  nights?: number;
  stars?: number | null;
} & Partial<HotelOffer>;

export function hotel(facts: HotelFacts = {}): HotelOffer {
  const { place = "SFO", perNight = "200", nights = 1, stars = 3, ...others } = facts;
  const { checkIn = "2027-03-09", ...fields } = others;
  const stay = sampleHotel(placeByCode(place), checkIn, nights, times(amount(perNight), nights));
  return { ...stay, property: { ...stay.property, stars }, ...fields };
}

export type SituationFacts = Partial<Omit<Situation, "traveller">> & {
  traveller?: Partial<Situation["traveller"]>;
};

export function situation({ traveller, ...facts }: SituationFacts = {}): Situation {
  return {
    nowMs: Date.parse("2027-02-01T18:00Z"),
    traveller: {
      email: "ana@example.com",
      department: "Sales",
      costCentre: "0410",
      grade: "5",
      groups: [],
      homeAirport: "ORD",
      history: [],
      ...traveller,
    },
    answers: {},
    chosen: [],
    market: [],
    rates: null,
    ...facts,
  };
}

export function judge(policy: Policy, offer: Offer, facts: SituationFacts = {}): Verdict {
  return judgeOffers(policy, [offer], situation({ market: [offer], ...facts }))[0];
}

/** What a traveller would read about each rule that the offer does not pass. */
export function objections(policy: Policy, offer: Offer, facts: SituationFacts = {}): string[] {
  return judge(policy, offer, facts)
    .checks.filter(({ outcome }) => outcome !== "allow")
    .map((check) => describeCheck(policy, check, "en", "traveller"));
}
