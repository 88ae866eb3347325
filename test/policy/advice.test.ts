import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { adviceOn } from "../../src/policy/advice/advice.js";
import type { Directory } from "../../src/policy/advice/nobody.js";
import { compilePolicy } from "../../src/policy/compile/compile.js";
import { withChanges } from "../../src/policy/editing/rewrite.js";
import { checkPolicy } from "../../src/policy/examples/check.js";
import { compiled, HEAD, SHIPPED, STARTER, TABLES } from "./shipped.js";

const DIRECTORY: Directory = {
  profiles: [
    { department: ["Sales"], grade: ["5"], cost_centre: [], directory_group: ["Board"] },
    { department: ["Legal"], grade: ["E1"], cost_centre: [], directory_group: [] },
  ],
  emails: ["ana@example.com"],
  aliases: ["ana.silva@example.com"],
};
const LONG_HAUL = "max_cabin: [{ segment_time: over 8h, limit: business }, { limit: economy }]";

const advice = (yaml: string) => adviceOn(compiled(yaml), DIRECTORY);
const messages = (yaml: string) => advice(yaml).map(({ message }) => message);
const rules = (...lines: string[]) => `${HEAD}rules:\n  ${lines.join("\n  ")}\n`;

test("no shipped policy gets a warning", () => {
  expect(SHIPPED.flatMap((yaml) => adviceOn(compiled(yaml), null))).toEqual([]);
});

test("business class over 8 hours is still caught by the fare cap, until one press lifts the cap for it", () => {
  const yaml =
    STARTER.replace("max_cabin: economy", LONG_HAUL) +
    `
  - { name: Long, flight: { route: SFO-NRT, cabin: business, price: 4200 }, expect: allow }
  - { name: Dear economy, flight: { route: SFO-NRT, price: 900 }, expect: approval }
`;

  const [warning, ...others] = advice(yaml);

  expect([warning!.message, others]).toEqual([
    "The rule “Cabin” allows business class if the flight takes over 8h, but “Fare” still limits the price to 600 USD a flight segment. " +
      "Such a seat nearly always costs more, so it still needs approval. Give “Fare” a higher limit for those flights.",
    [],
  ]);
  expect(checkPolicy({ yaml }).kind).toBe("failed");
  expect(checkPolicy({ yaml: withChanges(yaml, warning!.fixes[0]!.changes) }).kind).toBe("passed");
});

test("a group's new rule cannot lift the last line of the company's, until one press makes it a line there", () => {
  const yaml = `${rules(`cabin: { ${LONG_HAUL} }`)}groups: { board: { rules: { seats: { max_cabin: premium_economy } } } }
examples:
  - { name: Short, traveller: { directory_group: Board }, flight: { route: ORD-SFO, cabin: premium_economy, price: 500 }, expect: allow }
  - { name: Long, traveller: { directory_group: Board }, flight: { route: SFO-NRT, cabin: business, price: 500 }, expect: allow }
  - { name: Staff, flight: { route: ORD-SFO, cabin: premium_economy, price: 500 }, expect: approval }
`;

  const [warning] = advice(yaml);
  const mended = withChanges(yaml, warning!.fixes[0]!.changes);

  expect(warning!.message).toMatch(
    /“Seats”.*premium economy.*“Cabin”.*last line allows only economy/,
  );
  expect([yaml, mended].map((it) => checkPolicy({ yaml: it }).kind)).toEqual(["failed", "passed"]);
  expect(messages(mended)).toEqual([]);
});

test("an approver's address that nobody has is warned of wherever it stands, and an alias is not", () => {
  const yaml = `${rules("big: { max_trip_total: 3000, approvers: { in_order: [Ana@example.com, a@exmaple.com] } }")}
roles: { finance: { people: [ana.silva@example.com, b@exmaple.com] } }
approval: { fallback: [c@exmaple.com, admins] }
groups: { board: { approval: { inform: d@exmaple.com } } }`;

  expect(messages(yaml).map((it) => it.split(", which")[0])).toEqual([
    "The rule “Big” names a@exmaple.com",
    "The role “Finance” names b@exmaple.com",
    "The policy names c@exmaple.com",
    "The group “Board” names d@exmaple.com",
  ]);
});

describe("a warning names both sides, and its first fix ends it", () => {
  test.each([
    [
      rules(`cabin: { ${LONG_HAUL} }`, "fare: { max_fare: 900 EUR, route: international }"),
      /“Cabin”.*“Fare”.*900 EUR/,
    ],
    [
      rules(`cabin: { ${LONG_HAUL} }`, "fare: { max_over_lowest: 20% }"),
      /“Fare”.*20% more than the lowest/,
    ],
    [
      rules("cabin: { max_cabin: economy }", "fare: { max_per_segment: 600 }") +
        "groups: { board: { exempt_from: cabin } }",
      /group “Board” is exempt from “Cabin”.*“Fare”/,
    ],
    [
      rules("cabin: { max_cabin: economy }", `long: { ${LONG_HAUL} }`),
      /“Long” allows business.*“Cabin”.*only economy/,
    ],
    [
      rules("cabin: { max_cabin: first }", "none: { cabin: first, outcome: forbid }"),
      /“Cabin” allows first class.*“None”.*cannot be booked/,
    ],
    [
      rules("hotel: { max_per_night: 350 }", "london: { place: London, max_per_night: 450 }"),
      /“London” allows 450 USD if the place is London.*“Hotel”.*350 USD/,
    ],
    [
      rules("hotel: { max_per_night: 350 }") +
        "groups: { board: { rules: { suite: { max_per_night: 900 } } } }",
      /“Suite” of the group “Board”.*“Hotel”/,
    ],
    [
      rules("a: { min_notice_days: 14 }", "b: { min_notice_days: 7, for: hotels }"),
      /“B” allows 7 days.*“A”/,
    ],
    [
      rules("fare: { max_fare: 3000 }", "all: { max_trip_total: 2000 }"),
      /“Fare” allows 3,000 USD.*“All”/,
    ],
    [rules("a: { max_stops: 1 }", "b: { max_stops: 1 }"), /“B” adds nothing to “A”/],
    [
      rules("soft: { max_per_night: 300 }", "hard: { max_per_night: 300, outcome: forbid }"),
      /Nobody is ever asked.*“Soft”.*“Hard”/,
    ],
    [
      rules("ask: { place: Moscow }", "ban: { place: Russia, outcome: forbid }"),
      /Nobody is ever asked.*“Ask”.*“Ban”/,
    ],
    [
      rules("ask: { cabin: first }", "ban: { max_cabin: business, outcome: forbid }"),
      /Nobody is ever asked.*“Ask”.*“Ban”/,
    ],
    [
      rules("ask: { airline: NK }") + "airlines: { blocked: [NK, F9] }",
      /“Ask”.*“Blocked airlines”/,
    ],
    [
      rules("hotel: { max_per_night: [{ place: UK, limit: 140 }, { place: London, limit: 200 }] }"),
      /200 USD if the place is London never counts.*140 USD if the place is UK/,
    ],
    [
      rules(
        "cabin: { max_cabin: [{ segment_time: over 5h, limit: premium_economy }, { segment_time: at least 8h, limit: business }] }",
      ),
      /business class .* never counts/,
    ],
    [
      rules("hotel: { place: France, max_per_night: [{ place: Rome, limit: 1 }, { limit: 2 }] }"),
      /Rome never counts.*only if the place is France/,
    ],
    [
      `${HEAD}groups: { sellers: { members: { department: Slaes } } }`,
      /group “Sellers”.*“Slaes”.*nobody.*“Sales”/,
    ],
    [`${HEAD}groups: { bord: {} }`, /directory group “bord”.*“Board”/],
  ])("%#", (yaml, expected) => {
    const found = advice(yaml);

    expect(found.map(({ message }) => message)).toEqual([expect.stringMatching(expected)]);
    expect(messages(withChanges(yaml, found[0]!.fixes[0]!.changes))).toEqual([]);
  });
});

test.each([
  [
    `${HEAD}groups: { top: { members: { grade: E1, department: Sales } } }`,
    /together match nobody/,
  ],
  [
    `${HEAD}roles: { finance: { directory_group: Controllers } }`,
    /role “Finance”.*“Controllers”.*nobody/,
  ],
  [
    rules("vip: { email: [ana@example.com, bo@example.com], max_stars: 5 }"),
    /names bo@example.com, which/,
  ],
  [
    `country: US\n${rules("home: { route: domestic, place: Paris }")}`,
    /No trip to Paris is domestic/,
  ],
  [
    `${HEAD}airlines: { preferred: United, blocked: UA }`,
    /United is preferred, but it is also blocked/,
  ],
  [
    rules(
      "hotel: { max_per_night: [{ place: UK, limit: 1 }, { place: [Paris, London], limit: 2 }] }",
    ),
    /place is London never counts/,
  ],
  [
    `${HEAD}groups:\n  all: { members: { grade: [5, E1] }, rules: { a: { max_stars: 3 } } }\n  top: { members: { grade: E1 }, rules: { a: { max_stars: 5 } } }`,
    /“Top” never applies.*“All”/,
  ],
])("only the admin can tell what was meant in case %#", (yaml, expected) => {
  expect(messages(yaml)).toEqual([expect.stringMatching(expected)]);
});

test.each([
  [
    "a ceiling above a soft cap",
    rules("soft: { max_per_night: 300 }", "hard: { max_per_night: 600, outcome: forbid }"),
  ],
  [
    "a second approver for dearer rooms",
    rules("a: { max_per_night: 300 }", "b: { max_per_night: 600, approvers: admins }"),
  ],
  [
    "a warning before an approval",
    rules("a: { max_fare: 300, outcome: warn }", "b: { max_fare: 600 }"),
  ],
  [
    "a stricter limit in one place",
    rules("a: { max_per_night: 300 }", "b: { place: Lisbon, max_per_night: 200 }"),
  ],
  [
    "a limit that a group keeps when the other is lifted",
    rules("a: { max_fare: 300 }", "b: { max_fare: 600 }") + "groups: { board: { exempt_from: a } }",
  ],
  [
    "a ban with an exception",
    rules("ask: { cabin: first }", "ban: { cabin: first, outcome: forbid, unless: { grade: E1 } }"),
  ],
  [
    "a fare cap with room for business class",
    rules(
      `cabin: { ${LONG_HAUL} }`,
      "fare: { max_fare: [{ route: domestic, limit: 600 }, { limit: 7000 }] }",
    ),
  ],
  [
    "a season before the whole year",
    rules(
      "a: { max_per_night: [{ place: Rome, season: July, limit: 2 }, { place: Rome, limit: 1 }] }",
    ),
  ],
  [
    "guests, and a grade that nobody has yet",
    `${HEAD}groups: { guests: {}, top: { members: { grade: [E1, E2] } } }`,
  ],
])("%s is left alone", (_, yaml) => {
  expect(messages(yaml)).toEqual([]);
});

test("any valid policy can be advised on, and is still valid after any fix", () => {
  const when = fc.constantFrom<object>(
    {},
    {},
    { place: "London" },
    { place: ["UK", "Alaska"] },
    { route: "domestic" },
    { segment_time: "over 8h" },
    { stops: "at most 1" },
    { cabin: ["business", "first"] },
    { group: "board" },
    { season: "July" },
    { refundable: "yes" },
    { department: ["Slaes", 7] },
    { unless: { grade: 5 } },
    { when: "trip.total > 9" },
    { between: ["UK", "Paris"] },
  );
  const limit = (key: string, ...values: unknown[]) => {
    const value = fc.constantFrom(...values);
    const cases = fc.array(
      fc.tuple(when, value).map(([it, limit]) => ({ ...it, limit })),
      { minLength: 1, maxLength: 2 },
    );
    return fc.oneof(value, cases).map((it) => ({ [key]: it }));
  };
  const rule = fc
    .tuple(
      fc.oneof(
        fc.constant({ for: "flights" }),
        limit("max_cabin", "economy", "premium_economy", "first"),
        limit("max_per_segment", 100, "600 EUR", "9,000"),
        limit("max_per_night", 100, 300, { per_diem: "GSA", share: "150%" }),
        limit("max_over_lowest", 0, "20%", { greater_of: [100, "5%"] }),
        limit("departs_between", "07:00 to 21:00"),
      ),
      when,
      fc.constantFrom("approval", "approval", "forbid", "warn"),
    )
    .map(([limits, conditions, outcome]) => ({ ...limits, ...conditions, outcome }));
  const some = fc.dictionary(fc.constantFrom("a", "b", "c", "d"), rule, { noNullPrototype: true });
  let fixed = 0;

  fc.assert(
    fc.property(some, some, fc.constantFrom("USD", "JPY"), (rules, own, currency) => {
      const groups = { board: { currency, rules: own } };
      const yaml = HEAD + stringify({ per_diem_tables: { GSA: "FY2026.csv" }, rules, groups });
      const result = compilePolicy({ yaml, tables: TABLES });
      if (result.kind === "refused") return;
      for (const { changes } of adviceOn(result, DIRECTORY).flatMap(({ fixes }) => fixes)) {
        compiled(withChanges(yaml, changes));
        fixed++;
      }
    }),
    { seed: 19, numRuns: 300 },
  );
  expect(fixed).toBeGreaterThan(30);
});
