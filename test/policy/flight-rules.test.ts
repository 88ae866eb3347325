import { describe, expect, test } from "vitest";
import { judgeOffers } from "../../src/policy/evaluate/judge.js";
import { amount, flight, hotel, judge, objections, policyOf, situation } from "./trips.js";

describe("cabin by flight time", () => {
  const cabinIf = (condition: string) =>
    policyOf(
      `rules: { cabin: { max_cabin: [{ ${condition}, limit: business }, { limit: economy }] } }`,
    );
  const business = (...minutes: number[]) =>
    flight({ cabin: "business", minutes, route: minutes.length > 1 ? "ORD-DEN-SFO" : "ORD-SFO" });

  test.each([
    ["segment_time: over 8h", [480], "approvable"],
    ["segment_time: over 8h", [481], "in_policy"],
    ["segment_time: at least 8h", [480], "in_policy"],
    ["segment_time: at least 8h", [479], "approvable"],
    ["segment_time: over 8h", [540, 60], "approvable"],
    ["longest_segment: over 8h", [540, 60], "in_policy"],
    ["longest_segment: over 8h", [240, 240], "approvable"],
    ["journey_time: over 8h", [240, 240], "in_policy"],
  ])("with %s, business class on flights of %j minutes is %s", (condition, minutes, standing) => {
    expect(judge(cabinIf(condition), business(...minutes)).standing).toBe(standing);
  });

  test("a long flight in business may connect to a short one in economy", () => {
    const offer = business(540, 60);
    offer.slices[0].segments[1].cabin = "economy";

    expect(objections(cabinIf("segment_time: over 8h"), offer)).toEqual([]);
  });
});

describe("notice", () => {
  const policy = policyOf(`rules:
    flights: { for: flights, min_notice_days: 14, max_notice_days: 365 }
    hotels: { for: hotels, min_notice_days: 7 }`);

  test("flights and hotels each have their own", () => {
    expect(objections(policy, flight({ departs: "2027-02-10T10:00" }))).toEqual([
      "Requested 9 days ahead. Your policy asks for at least 14 days, so this is 5 days short.",
    ]);
    expect(objections(policy, hotel({ checkIn: "2027-02-10" }))).toEqual([]);
    expect(objections(policy, flight({ departs: "2028-02-02T10:00" }))).toEqual([
      "Requested 366 days ahead. Your policy allows 365 days, so this is 1 day over.",
    ]);
  });

  test("days are counted on the calendar of the place of departure", () => {
    // It is still 1 February in Chicago, and already the 2nd in Tokyo.
    const departs = "2027-02-15T10:00";

    expect(judge(policy, flight({ departs })).standing).toBe("in_policy");
    expect(judge(policy, flight({ departs, route: "HND-CTS" })).standing).toBe("approvable");
  });
});

describe("margin over the lowest logical fare", () => {
  const dear = flight({ price: "600", departs: "2027-03-09T10:00" });
  const limitWith = (yaml: string, market: (typeof dear)[]) =>
    judge(policyOf(yaml), dear, { market: [...market, dear] }).checks.find(
      (it) => it.rule === "fare",
    );
  const RULE = "rules: { fare: { max_over_lowest: 100 } }";

  test("the verdict gives the lowest fare, the limit and the excess", () => {
    expect(objections(policyOf(RULE), dear, { market: [flight({ price: "400" }), dear] })).toEqual([
      "Costs 600.00 USD, and the lowest fare is 400.00 USD. Your policy allows 500.00 USD, so this is 100.00 USD over.",
    ]);
  });

  test.each([
    ["20%", "480"],
    ["{ greater_of: [100, 20%] }", "500"],
    ["{ lesser_of: [100, 20%] }", "480"],
  ])("a margin of %s over 400 is %s", (margin, limit) => {
    const check = limitWith(`rules: { fare: { max_over_lowest: ${margin} } }`, [flight()]);

    expect(check.limit.amount).toEqual(amount(limit));
  });

  test.each([
    ["lowest_fare: { ignore: { stops: at least 2 } }", { route: "ORD-DEN-LAS-SFO" }],
    ["lowest_fare: { departs_within: 2h }", { departs: "2027-03-09T07:59" }],
    ["lowest_fare: { same_cabin: true }", { cabin: "premium_economy" }],
    ["airlines: { blocked: Spirit }", { airline: "NK" }],
  ])("with %s, a cheap fare with %j is not the lowest", (setting, facts) => {
    const market = [
      flight({ price: "100", ...facts }),
      flight({ price: "550", departs: "2027-03-09T12:00" }),
    ];

    expect(limitWith(`${setting}\n${RULE}`, market).reference).toEqual(amount("550"));
    expect(limitWith(RULE, market).reference).toEqual(amount("100"));
  });

  test("a re-priced offer is compared with the search that it came from", () => {
    const verdict = judge(policyOf(RULE), flight({ price: "520" }), { market: [flight()] });

    expect(verdict.standing).toBe("approvable");
  });

  test("with no search to compare with, it cannot be verified", () => {
    expect(objections(policyOf(RULE), dear, { market: [] })).toEqual([
      "The rule “Fare” cannot be verified, because there are no other prices to compare with.",
    ]);
  });
});

test("the market price is the median of the same cabin", () => {
  const policy = policyOf("rules: { fare: { max_over_market: 20% } }");
  const market = [
    ...["300", "400", "500", "900"].map((price) => flight({ price })),
    flight({ price: "3000", cabin: "business" }),
  ];

  const verdicts = judgeOffers(policy, market, situation({ market }));

  expect(verdicts.map(({ checks }) => checks[0].limit.amount)).toEqual(
    ["540", "540", "540", "540", "3600"].map(amount),
  );
});

describe("routes", () => {
  const applies = (condition: string, route: string, head = "") =>
    judge(
      policyOf(`${head}\nrules: { it: { ${condition} } }`),
      flight({ route, returns: "2027-03-12T10:00" }),
    ).standing === "approvable";

  test.each([
    ["route: domestic", "ORD-SFO", true],
    ["route: domestic", "SEA-YVR-ANC", true],
    ["route: international", "ORD-YYZ", true],
    ["to: London", "ORD-LGW", true],
    ["to: London", "LHR-ORD", false],
    ["to: London", "ORD-YXU", false],
    ["to: Londres", "ORD-LHR", true],
    ["place: London", "LHR-ORD", true],
    ["place: London", "ORD-LHR-FRA", false],
    ["from: Brazil", "GRU-LIS", true],
    ["from: Brazil", "LIS-GRU", false],
    ["to: Hawaii", "SFO-HNL", true],
    ["to: EU", "ORD-LIS", true],
    ["to: EU", "ORD-LHR", false],
    ["to: [Andorra, Ukraine, Germany]", "ORD-FRA", true],
    ["to: NO", "ORD-OSL", true],
    ["to: DFW", "ORD-DAL", true],
    [`to: "Portland, ME"`, "ORD-PDX", false],
    ["between: [Paris, UK]", "MAN-ORY", true],
    ["between: [Paris, UK]", "MAN-NCE", false],
    ["distance_km: under 500", "LHR-CDG", true],
    ["airline: Star Alliance", "ORD-SFO", true],
    ["weekday: friday", "ORD-SFO", true],
    ["weekday: [saturday, sunday]", "ORD-SFO", false],
  ])("%s on a return trip %s: %s", (condition, route, expected) => {
    expect(applies(condition, route)).toBe(expected);
  });

  test("with a home country, a flight within another one is international", () => {
    expect(applies("route: international", "CDG-NCE")).toBe(false);
    expect(applies("route: international", "CDG-NCE", "country: US")).toBe(true);
  });

  test("a journey missing from the rail times has no train, unless the policy says to ask", () => {
    const railPolicy = (unlisted: string) =>
      policyOf(`rail: { unlisted: ${unlisted}, times: [{ between: [NYC, WAS], takes: 3h }] }
rules: { train: { rail_time: under 4h } }`);

    expect(objections(railPolicy("no_train"), flight({ route: "DCA-LGA" }))).toEqual([
      "The train takes 3 h. Your policy allows flying when the train takes at least 4 h. Rule: Train.",
    ]);
    expect(objections(railPolicy("no_train"), flight())).toEqual([]);
    expect(objections(railPolicy("cannot_verify"), flight())).toEqual([
      "The rule “Train” cannot be verified, because the policy has no train time for ORD-SFO.",
    ]);
  });
});

test("clock windows use each airport's own time, both ways, and may pass midnight", () => {
  const policy = policyOf(`rules:
    out: { departs_between: 07:00 to 21:00 }
    in: { lands_between: 6:00-01:00 }`);

  expect(objections(policy, flight({ departs: "2027-03-09T21:00", minutes: [360] }))).toEqual([]);
  expect(objections(policy, flight({ returns: "2027-03-12T22:30" }))).toEqual([
    "Leaves at 22:30 local time. Your policy allows 07:00–21:00.",
    "Lands at 02:30 local time. Your policy allows 06:00–01:00.",
  ]);
});

test("time to work runs from landing to the traveller's answer", () => {
  const policy = policyOf(
    "questions: { work_starts: {} }\nrules: { rest: { min_time_to_work: 3h } }",
  );

  // It lands at 10:00 in San Francisco.
  expect(objections(policy, flight(), { answers: { work_starts: "2027-03-09 13:00" } })).toEqual(
    [],
  );
  expect(objections(policy, flight(), { answers: { work_starts: "2027-03-09 11:30" } })).toEqual([
    "Lands 1 h 30 min before work. Your policy asks for at least 3 h, so this is 1 h 30 min short.",
  ]);
  expect(judge(policy, flight()).checks[0].missing).toEqual({
    cause: "answer",
    detail: "work_starts",
  });
});

test("a blocked airline is forbidden on any flight of the ticket, and is then not preferred", () => {
  const policy = policyOf("airlines: { preferred: United, blocked: [NK] }");
  const offer = flight({ route: "ORD-DEN-SFO" });
  offer.slices[0].segments[1].airline = "NK";

  expect(judge(policy, offer)).toMatchObject({ standing: "forbidden", preferred: false });
  expect(objections(policy, offer)).toEqual([
    expect.stringMatching(/^Flown by Spirit.* the rule “Blocked airline”/),
  ]);
  expect(judge(policy, hotel(), { chosen: [offer] }).standing).toBe("in_policy");
});

describe("cabins and fare brands that are not known", () => {
  const RULES =
    "rules: { cabin: { max_cabin: economy }, no_first: { cabin: first, outcome: forbid } }";
  const policy = policyOf(RULES);

  test.each([null, "", "Main Cabin", "ECONOMY LIGHT", "Tarifa Básica", "Wanna Get Away"])(
    "a fare branded %j is judged by its stated cabin",
    (fareBrand) => {
      expect(judge(policy, flight({ fareBrand })).standing).toBe("in_policy");
    },
  );

  test("an unknown cabin or brand is never in policy, and is said once", () => {
    expect(objections(policy, flight({ cabin: null }))).toEqual([
      "The rule “Cabin” cannot be verified, because the cabin is not known.",
    ]);
    expect(objections(policy, flight({ fareBrand: "Zephyr" }))).toEqual([
      `The rule “Cabin” cannot be verified, because the fare type "Zephyr" is not known.`,
    ]);
  });

  test("an unknown brand does not make first class approvable", () => {
    expect(judge(policy, flight({ fareBrand: "Zephyr", cabin: "first" })).standing).toBe(
      "forbidden",
    );
  });

  test("admins can map a brand, for every airline or for one", () => {
    const mapped = policyOf(
      `fare_brands: { zephyr: economy, DL Comfort+: premium_economy }\n${RULES}`,
    );

    expect(objections(mapped, flight({ fareBrand: "ZEPHYR", cabin: null }))).toEqual([]);
    expect(objections(mapped, flight({ fareBrand: "Comfort+", airline: "UA" }))).toEqual([]);
    expect(objections(mapped, flight({ fareBrand: "Comfort+", airline: "DL" }))).toEqual([
      "Premium economy. Your policy allows economy.",
    ]);
  });

  test("admins can trust the stated cabin of every brand", () => {
    const trusting = policyOf(`unknown_fare_brands: use_cabin\n${RULES}`);

    expect(objections(trusting, flight({ fareBrand: "Zephyr" }))).toEqual([]);
  });

  test("basic fares can be ruled out", () => {
    const noBasic = policyOf("rules: { basic: { basic_fare: true, outcome: forbid } }");

    expect(objections(noBasic, flight({ fareBrand: "Basic Economy" }))).toEqual([
      "The fare is Basic Economy. This comes under the rule “Basic”.",
    ]);
    expect(objections(noBasic, flight({ fareBrand: "Standard Economy" }))).toEqual([]);
  });
});

test("in an emergency, rules on notice do not apply, and the others do", () => {
  const policy = policyOf(`rules:
    late: { min_notice_days: 14 }
    later: { when: offer.notice_days < 3 }
    fare: { max_fare: 300 }`);
  const broken = (emergency: boolean) =>
    judge(policy, flight({ departs: "2027-02-02T10:00" }), { emergency }).checks.map(
      ({ rule }) => rule,
    );

  expect(broken(false)).toEqual(["late", "later", "fare"]);
  expect(broken(true)).toEqual(["fare"]);
});

test.each([
  ["departs_between: 07:00 to 21:00", "fact"],
  ["journey_time: over 8h", "fact"],
  ["max_stops: 0", "fact"],
  ["when: flight.journey_hours > 8", "fact"],
  ["max_cabin: [{ segment_time: over 6h, limit: business }, { limit: economy }]", "fact"],
  ["max_over_lowest: 100", "market"],
  ["max_over_market: 20%", "market"],
  ["max_fare: 500, route: domestic, distance_km: over 100", undefined],
])("for a self-reported flight with no schedule, %s lacks: %s", (rule, cause) => {
  const offer = flight({
    supplier: "self_reported",
    cabin: "business",
    minutes: [0],
    departs: "2027-03-09T00:00",
  });

  expect(judge(policyOf(`rules: { it: { ${rule} } }`), offer).checks[0].missing?.cause).toBe(cause);
});
