import { expect, test } from "vitest";
import { checkPolicy } from "../../src/policy/examples/check.js";
import { starterPolicy } from "../../src/policy/starter.js";
import { verdictSchema } from "../../src/policy/verdict.js";
import { answerQuestion, checkTopic, describeCheck } from "../../src/policy/wording/checks.js";
import { amount, flight, hotel, judge, objections, situation } from "./trips.js";

const starter = starterPolicy();

test("the starter policy passes its own examples", () => {
  expect(checkPolicy(starter.source)).toMatchObject({ kind: "passed", examples: { length: 4 } });
});

test("an economy fare within 600 USD a segment needs nobody, and its checks are on record", () => {
  const verdict = judge(starter, flight({ price: "1200", returns: "2027-03-12T10:00" }));

  expect(verdict).toMatchObject({
    standing: "in_policy",
    asks: [],
    needsReason: false,
    preferred: true,
  });
  expect(verdict.policyVersion).toBe(starter.version);
  expect(verdict.checks).toMatchObject([
    { actual: { cabin: "economy" }, limit: { cabin: "economy" } },
    { actual: { amount: amount("1200") }, limit: { amount: amount("1200") } },
  ]);
});

test("one cent more goes to the manager, who has 24 hours", () => {
  const verdict = judge(starter, flight({ price: "600.01", airline: "WN" }));

  expect(verdict).toMatchObject({
    standing: "approvable",
    needsReason: true,
    asks: [{ stage: 1, anyOf: [{ kind: "manager", level: 1 }] }],
    deadline: { hours: 24, silence: "expire" },
    preferred: false,
  });
  expect(verdictSchema.parse(JSON.parse(JSON.stringify(verdict)))).toEqual(verdict);
});

test("a broken rule is told in the reader's language, with its excess", () => {
  const [check] = judge(starter, hotel({ perNight: "1400", nights: 2 })).checks;

  expect(describeCheck(starter, check, "en")).toBe(
    "Costs 1,400.00 USD a night. The policy allows 350.00 USD, so this is 1,050.00 USD over. Rule: Hotel cap.",
  );
  expect(describeCheck(starter, check, "pt-BR")).toBe(
    "Custa 1.400,00 USD por noite. A política permite 350,00 USD, então fica 1.050,00 USD acima. Regra: Teto do hotel.",
  );
  expect([checkTopic(check, "en"), checkTopic(check, "pt-BR")]).toEqual(["price", "preço"]);
});

test("business class can be approved, and first class cannot", () => {
  expect(objections(starter, flight({ cabin: "business" }))).toEqual([
    "Business class. Your policy allows economy.",
  ]);
  expect(judge(starter, flight({ cabin: "first" }))).toMatchObject({
    standing: "forbidden",
    asks: [],
  });
});

test("a question about flights is answered from the rules", () => {
  const question = { topic: "flight", place: null, date: "2027-03-09" } as const;

  expect(answerQuestion(starter, question, situation(), "en")).toEqual([
    "Highest cabin: economy. Outside that, it needs approval from your manager.",
    "If the cabin is first, it cannot be booked.",
    "Ticket: up to 600.00 USD a flight segment. Outside that, it needs approval from your manager.",
    expect.stringMatching(/^Preferred airlines: United.*Delta.*American.*British.*LATAM/),
  ]);
});
