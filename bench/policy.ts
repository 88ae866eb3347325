// How long it takes to judge a search, and how that grows with offers and with rules.
//
//   npm run bench:policy
import { compileChecked } from "../src/policy/compile/compile.js";
import { judgeOffers } from "../src/policy/evaluate/judge.js";
import {
  sampleFlight,
  sampleHotel,
  sampleSlice,
  type SampleLeg,
} from "../src/policy/examples/sample-offers.js";
import type { Offer } from "../src/travel/offers.js";
import { placeByCode } from "../src/travel/places/places.js";
import { machine, median, timed } from "./measure.js";

/** The YAML of a kind of rule's nth copy. */
type Rule = (n: number) => string;

const RUNS = 21;
const usd = (dollars: number) => ({ amountMinorUnits: dollars * 100, currency: "USD" });

// Ten kinds of rule, three of them in CEL. Each copy has its own numbers, so none can be shared.
const FLIGHT_RULES: Rule[] = [
  (n) => `max_cabin: [{ segment_time: over ${300 + n} min, limit: business }, { limit: economy }]`,
  (n) => `max_per_segment: ${300 + n}`,
  (n) =>
    `max_over_lowest: [{ time_saved: at least 3h, limit: ${700 + n} }, { limit: ${300 + n}% }]`,
  (n) => `route: domestic, max_fare: ${900 + n}, approvers: { in_order: [manager, finance] }`,
  (n) => `min_notice_days: ${n % 30}, departs_between: "05:00 to 22:00", outcome: warn`,
  (n) => `airline: [NK, F9], stops: at least ${1 + (n % 2)}, outcome: forbid`,
  (n) => `to: [London, Japan], grade: "${n}", max_trip_total: ${2000 + n}`,
  (n) => `when: "flight.journey_hours > 6 && offer.price > ${1000 + n}"`,
  (n) => `when: "traveller.spend_this_year + trip.total > ${9000 + n}", approvers: finance`,
  (n) => `when: "flight.airlines.exists(a, a == 'WN') && offer.percent_over_market > ${n}"`,
];
const HOTEL_RULES: Rule[] = [
  (n) => `max_per_night: [{ place: London, limit: 200 GBP }, { limit: ${330 + n} }]`,
  (n) => `max_per_night: [{ season: Mar 10 to Apr 1, limit: ${380 + n} }, { limit: 340 }]`,
  (n) => `max_over_market: ${60 + n}%`,
  (n) => `max_per_night: ${350 + n}, taxes: excluded, nights: each`,
  (n) => `min_notice_days: ${n % 30}, max_stars: 4, outcome: warn`,
  (n) => `breakfast: true, place: Japan, max_per_night: ${n}`,
  (n) => `route: domestic, max_trip_total: ${2000 + n}`,
  (n) => `when: "hotel.stars > 3 && hotel.per_night > ${300 + n}"`,
  (n) => `when: "traveller.spend_this_year + trip.total > ${9000 + n}", approvers: finance`,
  (n) => `when: "hotel.name.contains('Resort') || hotel.nights > ${7 + n}"`,
];

function policyOf(kinds: Rule[], count: number) {
  const rules = Array.from(
    { length: count },
    (_, n) => `  rule_${n}: { ${kinds[n % kinds.length]!(n)} }`,
  );
  const head = "name: Bench\ncurrency: USD\ncountry: US\nroles: { finance: finance@example.com }";
  return compileChecked({ yaml: `${head}\nrules:\n${rules.join("\n")}` });
}

function flightOffer(n: number): Offer {
  const stops = ["ORD", ...(n % 3 === 0 ? [] : ["DEN"]), "SFO"].map((code) => placeByCode(code)!);
  const seat = {
    airline: ["UA", "DL", "WN", "NK", "AA"][n % 5]!,
    cabin: n % 7 === 0 ? "business" : "economy",
  } as const;
  const slice = (places: typeof stops, day: string) => {
    const legs = places
      .slice(1)
      .map((to, at) => ({ from: places[at]!, to, minutes: 130 + (n % 90) }));
    return sampleSlice(
      legs as [SampleLeg, ...SampleLeg[]],
      `2027-03-${day}T${String(5 + (n % 18)).padStart(2, "0")}:00`,
      60,
      seat,
    );
  };
  return sampleFlight(
    [slice(stops, "09"), slice(stops.toReversed(), "12")],
    usd(250 + ((n * 37) % 900)),
  );
}

function hotelOffer(n: number): Offer {
  const stay = sampleHotel(placeByCode("SFO")!, "2027-03-09", 3, usd(3 * (120 + ((n * 37) % 280))));
  return { ...stay, taxes: usd(60), property: { ...stay.property, stars: 2 + (n % 4) } };
}

const history = Array.from({ length: 20 }, () => {
  return { bookedAtMs: 0, startsOn: "2027-01-15", totals: [usd(350)], international: false };
});
const traveller = {
  email: "a@example.com",
  department: "Sales",
  costCentre: "1",
  grade: "6",
  groups: [],
  homeAirport: "ORD",
  history,
};

function measure(
  part: string,
  rules: Rule[],
  offerOf: (n: number) => Offer,
  offerCount: number,
  ruleCount: number,
) {
  const policy = policyOf(rules, ruleCount);
  const offers = Array.from({ length: offerCount }, (_, n) => offerOf(n));
  const nowMs = Date.parse("2027-02-10T12:00Z");
  const situation = { nowMs, traveller, answers: {}, chosen: [], market: offers, rates: null };
  const judge = () => judgeOffers(policy, offers, situation);
  const runs = Array.from({ length: RUNS }, () => timed(judge));
  return {
    part,
    offers: offerCount,
    rules: ruleCount,
    "in policy": judge().filter(({ standing }) => standing === "in_policy").length,
    "first CPU ms": Math.round(runs[0]!.cpuMs),
    "median ms": Math.round(median(runs.map((run) => run.wallMs))),
    "median CPU ms": Math.round(median(runs.map((run) => run.cpuMs))),
  };
}

const SIZES: [offers: number, rules: number][] = [
  [1000, 100],
  [2000, 100],
  [4000, 100],
  [1000, 200],
  [1000, 400],
];
console.log(machine());
// A server judges search after search, so the table is of code that Node has already optimised.
const cold = measure("flights", FLIGHT_RULES, flightOffer, 1000, 100);
console.log(`The first search in a new process: ${cold["first CPU ms"]} ms of CPU`);
console.table([
  ...SIZES.map((size) => measure("flights", FLIGHT_RULES, flightOffer, ...size)),
  ...SIZES.map((size) => measure("hotels", HOTEL_RULES, hotelOffer, ...size)),
]);
