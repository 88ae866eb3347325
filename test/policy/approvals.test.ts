import { describe, expect, test } from "vitest";
import { routeKey } from "../../src/policy/compile/approvers.js";
import { checkAnswer, mayArrange, roleLabel, roleMembers } from "../../src/policy/policy.js";
import { amount, flight, hotel, judge, objections, policyOf } from "./trips.js";

const ROLES = `roles:
  finance: { people: Finance@Example.com, directory_group: [Controllers], label: { en: Finance, pt-BR: Financeiro } }
  security: security@example.com
`;

describe("who is asked", () => {
  test.each([
    ["managers_manager", "managers_manager"],
    ["CFO@example.com", "cfo@example.com"],
    ["{ any_of: [finance, admins] }", "admins or finance"],
    ["{ all_of: [manager, finance] }", "finance and manager"],
    [
      "{ in_order: [manager, { all_of: [finance, security] }] }",
      "manager, then finance and security",
    ],
  ])("approvers: %s", (approvers, route) => {
    const policy = policyOf(`${ROLES}rules: { fare: { max_fare: 1, approvers: ${approvers} } }`);

    expect(routeKey(judge(policy, flight()).asks)).toBe(route);
  });

  test("someone named by two rules is asked once, and no rule's order is broken", () => {
    const policy = policyOf(`${ROLES}rules:
      fare: { max_fare: 1, approvers: finance }
      notice: { min_notice_days: 90, approvers: { in_order: [manager, finance] } }`);

    expect(routeKey(judge(policy, flight()).asks)).toBe("manager, then finance");
  });

  test("the routine sign-off comes first, and is needed within policy too", () => {
    const policy = policyOf(`${ROLES}approval: { every_trip: manager }
rules: { fare: { max_fare: 500, approvers: { all_of: [manager, finance] } } }`);
    const routine = judge(policy, flight());

    expect([routine.standing, routine.needsReason, routeKey(routine.asks)]).toEqual([
      "in_policy",
      false,
      "manager",
    ]);
    expect(routeKey(judge(policy, flight({ price: "501" })).asks)).toBe("manager, then finance");
  });

  test("a role has people, directory groups and a label", () => {
    const policy = policyOf(ROLES);

    expect(roleMembers(policy, "finance")).toEqual({
      emails: ["finance@example.com"],
      groups: ["Controllers"],
    });
    expect(roleMembers(policy, "constructor")).toEqual({ emails: [], groups: [] });
    expect([roleLabel(policy, "finance", "pt-BR"), roleLabel(policy, "security", "en")]).toEqual([
      "Financeiro",
      "Security",
    ]);
  });
});

test.each([
  ["outcome: allow", "in_policy", false],
  ["outcome: warn", "in_policy", false],
  ["outcome: reason", "in_policy", true],
  ["outcome: approval", "approvable", true],
  ["needs_reason: no", "approvable", false],
  ["outcome: forbid", "forbidden", false],
])("a broken rule with %s is %s, and needs a reason: %s", (setting, standing, needsReason) => {
  const verdict = judge(policyOf(`rules: { fare: { max_fare: 1, ${setting} } }`), flight());

  expect(verdict).toMatchObject({ standing, needsReason });
  expect(verdict.asks).toHaveLength(standing === "approvable" ? 1 : 0);
});

describe("silence", () => {
  const policy =
    policyOf(`${ROLES}approval: { within_hours: 48, silence: accept, cannot_verify: admins }
rules:
  fare: { max_fare: 500 }
  cabin: { max_cabin: economy, within_hours: 4, silence: expire }`);

  test("accepts only if every broken rule says so, and the shortest deadline counts", () => {
    expect(judge(policy, flight({ price: "600" })).deadline).toEqual({
      hours: 48,
      silence: "accept",
    });
    expect(judge(policy, flight({ price: "600", cabin: "business" })).deadline).toEqual({
      hours: 4,
      silence: "expire",
    });
  });

  test("never accepts what cannot be verified, which has its own approver", () => {
    expect(judge(policy, flight({ price: "300 EUR" }))).toMatchObject({
      standing: "approvable",
      asks: [{ anyOf: [{ kind: "admins" }] }],
      deadline: { hours: 48, silence: "expire" },
    });
  });
});

describe("while approvers think", () => {
  test("by default the fare is held, no rise is covered and nobody else is told", () => {
    const policy = policyOf("rules: { fare: { max_fare: 1 } }");

    expect(judge(policy, flight())).toMatchObject({
      whileWaiting: "hold",
      ceiling: amount("400"),
      informed: [],
    });
    expect(policy).toMatchObject({
      fallback: [],
      changeAllowance: amount("100"),
      emergencyLimit: amount("1000"),
    });
  });

  test.each([
    ["5%", "400", "420"],
    ["50", "400", "450"],
    ["50", "400 EUR", "400 EUR"],
  ])("a tolerance of %s takes %s to %s", (tolerance, price, ceiling) => {
    const policy = policyOf(`approval: { tolerance: ${tolerance}, while_waiting: book }`);

    expect(judge(policy, flight({ price }))).toMatchObject({
      whileWaiting: "book",
      ceiling: amount(ceiling),
    });
  });

  test("people are informed once, unless they are asked", () => {
    const policy = policyOf(`${ROLES}approval: { inform: [manager, finance], fallback: admins }
rules:
  fare: { max_fare: 500, inform: finance }
  stops: { max_stops: 0, outcome: warn, inform: security }`);

    expect(judge(policy, flight()).informed).toEqual([]);
    expect(judge(policy, flight({ price: "600" })).informed).toEqual([
      { kind: "role", role: "finance" },
    ]);
    expect(judge(policy, flight({ route: "ORD-DEN-SFO" })).informed).toEqual([
      { kind: "role", role: "security" },
    ]);
    expect(policy.fallback).toEqual([{ kind: "admins" }]);
  });
});

test("an arranger books only for those that the policy names", () => {
  const policy = policyOf(`emergency_limit: none
arrangers:
  - { who: Pat@example.com, for: [ceo@example.com, Executive team] }
  - { who: Travel desk, for: everyone }`);
  const person = (name: string, ...groups: string[]) => ({ email: `${name}@example.com`, groups });

  expect(mayArrange(policy, person("pat"), person("ceo"))).toBe(true);
  expect(mayArrange(policy, person("pat"), person("cfo", "executive team"))).toBe(true);
  expect(mayArrange(policy, person("pat"), person("ana"))).toBe(false);
  expect(mayArrange(policy, person("ceo"), person("pat"))).toBe(false);
  expect(mayArrange(policy, person("sam", "Travel Desk"), person("ana"))).toBe(true);
  expect(mayArrange(policyOf(""), person("pat"), person("ceo"))).toBe(false);
  expect(policy.emergencyLimit).toBeNull();
});

describe("groups", () => {
  const policy = policyOf(`${ROLES}rules:
  fare: { max_fare: 500, approvers: security, wording: Company cap }
  cabin: { max_cabin: economy }
groups:
  executives:
    members: { grade: [9, 10] }
    approval: { approvers: finance }
    exempt_from: cabin
  brasil:
    currency: BRL
    rules:
      fare: { max_fare: 2500, wording: Brazil's cap }
  interns:
    members: { cost_centre: 0099 }
    rules:
      fare: { max_fare: 300 }`);

  test("a group can be exempt from a rule, and send the others to its own approver", () => {
    const verdict = judge(policy, flight({ price: "900", cabin: "business" }), {
      traveller: { grade: "10" },
    });

    expect(verdict.checks.map(({ rule }) => rule)).toEqual(["fare"]);
    expect(routeKey(verdict.asks)).toBe("finance");
  });

  test("a group's rule replaces the company's of the same name, in the group's currency", () => {
    expect(
      objections(policy, flight({ price: "2600 BRL" }), { traveller: { groups: ["BRASIL"] } }),
    ).toEqual([
      "Costs 2,600.00 BRL. Your policy allows 2,500.00 BRL, so this is 100.00 BRL over. Rule: Brazil's cap.",
    ]);
  });

  test("of two groups, the one listed first wins", () => {
    const traveller = { groups: ["brasil"], costCentre: "0099" };

    expect(objections(policy, flight({ price: "2000 BRL" }), { traveller })).toEqual([]);
    expect(
      judge(policy, flight(), { traveller: { costCentre: "0099" } }).checks[0].limit.amount,
    ).toEqual(amount("300"));
  });

  test("a missing fact gains nothing from a group, and escapes none of its rules", () => {
    const traveller = { grade: null, costCentre: null };

    expect(objections(policy, flight({ price: "300" }), { traveller })).toEqual([]);
    expect(objections(policy, flight({ price: "300", cabin: "business" }), { traveller })).toEqual([
      "Business class. Your policy allows economy.",
    ]);
    expect(objections(policy, flight({ price: "400" }), { traveller })).toEqual([
      "The rule “Fare” cannot be verified, because the traveller's cost centre is not known.",
    ]);
  });
});

test("codes are compared without case, and otherwise as they are written", () => {
  const policy = policyOf("rules: { it: { cost_centre: [1.10, L5+, Gestão] } }");
  const holds = (costCentre: string) =>
    judge(policy, flight(), { traveller: { costCentre } }).standing === "approvable";

  expect(["1.10", "110", "1.1", "l5+", "L5", "GESTAO"].filter(holds)).toEqual([
    "1.10",
    "l5+",
    "GESTAO",
  ]);
});

test("a missing fact matters only between the limits that it could choose", () => {
  const policy = policyOf(`rules:
    fare: { max_fare: [{ grade: 9, limit: 900 }, { limit: 500 }] }
    room: { max_per_night: [{ grade: 9, limit: 900 }, { limit: 500 }] }`);
  const outcomes = (offerAt: (price: string) => ReturnType<typeof flight | typeof hotel>) =>
    ["500", "700", "901"].map(
      (price) => judge(policy, offerAt(price), { traveller: { grade: null } }).checks[0].outcome,
    );

  expect(outcomes((price) => flight({ price }))).toEqual(["allow", "cannot_verify", "approval"]);
  expect(outcomes((perNight) => hotel({ perNight }))).toEqual([
    "allow",
    "cannot_verify",
    "approval",
  ]);
});

describe("questions", () => {
  const policy = policyOf(`questions:
  purpose:
    required: yes
    choices: { client: { en: Client visit, pt-BR: Visita a cliente }, training: Training }
  project: { format: [PRJ-###, "@@##"] }
  work_starts: {}
rules:
  fare: { max_fare: 100, unless: { answers: { purpose: client } } }`);

  test("they have labels in both languages", () => {
    expect(policy.questions[0]).toMatchObject({
      name: "purpose",
      label: { en: "Purpose of the trip", "pt-BR": "Motivo da viagem" },
      required: true,
      choices: [{ value: "client" }, { value: "training", label: { "pt-BR": "Training" } }],
    });
  });

  test.each([
    ["purpose", "client", null],
    ["purpose", "visita a cliente", null],
    ["purpose", " ", "The travel policy needs an answer to this."],
    ["purpose", "golf", "Choose one of: Client visit, Training."],
    ["project", "", null],
    ["project", "prj-042", null],
    ["project", "AB12", null],
    ["project", "PRJ-42", "Write it like PRJ-### or @@##, where # is a digit and @ is a letter."],
    ["project", "x".repeat(201), "Keep it to 200 characters."],
    ["work_starts", "2027-03-10 9:00", null],
    [
      "work_starts",
      "2027-02-30 09:00",
      "Write the date and the local time, like 2027-03-10 09:00.",
    ],
  ])("the answer to %s of %j gets %j", (name, value, problem) => {
    expect(checkAnswer(policy, name, value, "en")).toBe(problem);
  });

  test("rules read them, and a required one that is missing cannot be verified", () => {
    expect(objections(policy, flight(), { answers: { purpose: "Visita a cliente" } })).toEqual([]);
    expect(judge(policy, flight(), { answers: { purpose: "training" } }).checks[0].outcome).toBe(
      "approval",
    );
    expect(objections(policy, flight())).toEqual([
      `The rule “Fare” cannot be verified, because "Purpose of the trip" was not answered.`,
    ]);
  });
});
