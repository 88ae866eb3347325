import { expect, test } from "vitest";
import type { Check } from "../../src/policy/verdict.js";
import { BREACHES } from "../../src/policy/wording/breaches.js";
import { brokenRuleSentence, describeCheck } from "../../src/policy/wording/checks.js";
import { amount, flight, judge, policyOf } from "./trips.js";

const counted = (measures: Check["measures"], actual: number, limit: number): Check => ({
  rule: "some_rule",
  outcome: "approval",
  measures,
  actual: { kind: "number", number: actual },
  limit: { kind: "number", number: limit },
});

test.each([
  [
    counted("stops", 2, 1),
    "2 stops. Your policy allows 1 stop, so this is 1 stop over.",
    "2 conexões. Sua política permite 1 conexão, então fica 1 conexão acima.",
  ],
  [
    counted("stops", 1, 0),
    "1 stop. Your policy allows no stops.",
    "1 conexão. Sua política permite voos sem conexão.",
  ],
  [
    counted("percent_over_lowest", 12.3, 10),
    "Costs 12.3% more than the lowest fare. Your policy allows 10%, so this is 2.3 percentage points over.",
    "Custa 12,3% a mais que a menor tarifa. Sua política permite 10%, então fica 2,3 pontos percentuais acima.",
  ],
  [
    counted("co2", 1200, 900),
    "Emits 1,200 kg of CO₂. Your policy allows 900 kg, so this is 300 kg over.",
    "Emite 1.200 kg de CO₂. Sua política permite 900 kg, então fica 300 kg acima.",
  ],
])("a counted limit says by how much it is exceeded: %#", (check, english, portuguese) => {
  expect(describeCheck(null, check, "en", "traveller")).toBe(english);
  expect(describeCheck(null, check, "pt-BR", "traveller")).toBe(portuguese);
});

test("every subject's sentence holds its value, in both languages", () => {
  for (const { facts } of Object.values(BREACHES))
    for (const say of Object.values(facts)) expect(say("VALUE")).toContain("VALUE");
});

test("a company's own words for a rule follow the figures", () => {
  const policy = policyOf(`rules:
  cabin: { max_cabin: economy, wording: { en: We all fly economy., pt-BR: Todos na econômica } }`);
  const [check] = judge(policy, flight({ cabin: "business" })).checks;

  expect(describeCheck(policy, check, "en", "traveller")).toBe(
    "Business class. Your policy allows economy. Rule: We all fly economy.",
  );
  expect(describeCheck(policy, check, "pt-BR", "other")).toBe(
    "Classe executiva. A política permite econômica. Regra: Todos na econômica.",
  );
});

test("a shared channel is not told what a person has spent", () => {
  const check: Check = {
    ...counted("spend", 0, 0),
    actual: { kind: "money", amount: amount("1230") },
    limit: { kind: "money", amount: amount("1000") },
  };

  expect(brokenRuleSentence(check)).toBe(
    "The traveller's travel spend in the period is outside the limit. " +
      "The policy allows 1,000.00 USD. Rule: Some rule.",
  );
  expect(brokenRuleSentence(counted("nights", 9, 7))).toBe(
    "A stay of 9 nights. The policy allows 7 nights, so this is 2 nights over. Rule: Some rule.",
  );
});
