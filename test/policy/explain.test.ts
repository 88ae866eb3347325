import { expect, test } from "vitest";
import { answerQuestion, type PolicyQuestion } from "../../src/policy/wording/checks.js";
import { policyOf, situation, type SituationFacts } from "./trips.js";

const policy = policyOf(`roles: { finance: finance@example.com }
approval: { silence: { flights: accept, hotels: expire } }
groups:
  executives:
    rules: { cabin: { max_cabin: business } }
rules:
  cabin:
    max_cabin: [{ segment_time: over 6h, limit: premium_economy }, { limit: economy }]
  hotel:
    approvers: { in_order: [manager, finance] }
    max_per_night:
      - { place: Paris, season: June to August, limit: 320 EUR }
      - { place: Paris, limit: 250 EUR }
      - { limit: 200 }
  luxury:
    when: hotel.stars > 4
    outcome: forbid
    wording: { en: No luxury hotels, pt-BR: Nada de hotéis de luxo }`);

function ask(
  question: Partial<PolicyQuestion>,
  language = "en",
  facts: SituationFacts = {},
): string[] {
  const whole = { topic: "hotel", place: null, date: "2027-03-09", ...question };
  return answerQuestion(policy, whole, situation(facts), language);
}

test("the hotel limit is the one for the place and the date", () => {
  expect(ask({ place: "CDG" })).toEqual([
    "Hotel: up to 250.00 EUR a night (with tax). Outside that, it needs approval from your manager, then Finance.",
    "No luxury hotels. Outside that, it cannot be booked.",
  ]);
  expect(ask({ place: "PAR", date: "2027-08-31" }, "pt-BR")).toEqual([
    "Hotel: até 320,00 EUR por noite (com impostos). Fora disso, é preciso aprovação (seu gestor, depois Finance).",
    "Nada de hotéis de luxo. Fora disso, não é possível reservar.",
  ]);
});

test("with no place, each place's limit is given", () => {
  expect(ask({})[0]).toContain(
    "250.00 EUR a night (with tax) if the place is Paris; otherwise 200.00 USD",
  );
});

test("the cabin is the one for this traveller", () => {
  expect(ask({ topic: "cabin" })).toEqual([
    "Highest cabin: premium economy if the flight takes over 6 h; otherwise economy. Outside that, it needs approval from your manager.",
  ]);
  expect(ask({ topic: "cabin" }, "en", { traveller: { groups: ["Executives"] } })[0]).toMatch(
    /^Highest cabin: business\./,
  );
});

test("approvers are named, with the deadline and what silence means", () => {
  expect(ask({ topic: "approver" })).toEqual([
    "A trip within policy needs no approval.",
    "Exceptions go to your manager.",
    "Hotel: exceptions go to your manager, then Finance.",
    "Approvers have 24 h. With no answer about a flight, the request is accepted; about a hotel, the request expires.",
  ]);
});

test("a policy that is silent says so", () => {
  const question = { topic: "hotel", place: "PAR", date: "2027-03-09" } as const;

  expect(answerQuestion(policyOf(""), question, situation(), "en")).toEqual([
    "The policy sets no limit on that.",
  ]);
});
