import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Answer } from "../../../src/language/model/reading/answer.js";
import { ground, type ModelReading } from "../../../src/language/model/reading/ground.js";
import { mergeReadings } from "../../../src/language/model/reading/merge.js";
import { readMessage } from "../../../src/language/read.js";
import { money } from "../../../src/travel/money.js";
import type { Proposal, Wishes } from "../../../src/travel/proposal.js";
import { answer } from "./model-server.js";

// A Monday.
const CONTEXT = {
  nowMs: Date.parse("2027-03-01T15:00Z"),
  timeZone: "America/Chicago",
  locale: "en-US",
};
const place = (code: string) => ({ kind: "known", code }) as const;
const day = (date: string) => ({ kind: "known", date }) as const;

function grounded(text: string, fields: Partial<Answer>): ModelReading {
  const checked = ground(answer(fields), text, CONTEXT);
  if (checked.kind === "bad") throw new Error(checked.problem);
  return checked.value;
}

function wishesIn(text: string, fields: Partial<Answer>): Wishes {
  const { proposal } = grounded(text, fields);
  return proposal.kind === "trip" ? proposal.wishes : {};
}

describe("an answer is discarded for", () => {
  const budget = (said: string, amount: number, currency: string | null = null) => ({
    budget: { said, amount, currency },
  });
  test.each<[string, string, Partial<Answer>]>([
    ["a bigger city", "to Dehradun", { destination: "Delhi" }],
    ["a code in place of the name", "to Dehradun", { destination: "DED" }],
    ["a silent correction", "to Pheonix", { destination: "Phoenix" }],
    [
      "a place on a later leg",
      "then Rome",
      { onward: [{ origin: null, destination: "Milan", date: null }] },
    ],
    [
      "a place in a policy question",
      "limit in Lyon?",
      { intent: "policy_question", destination: "Paris" },
    ],
    [
      "a date that nobody wrote",
      "to Boston soon",
      { date: { said: "March 9", date: "2027-03-09" } },
    ],
    ["another number of nights", "three nights", { nights: { said: "three nights", count: 4 } }],
    [
      "another position",
      "the third",
      { intent: "pick", pick: { said: "third", label: "position", position: 1 } },
    ],
    ["another amount", "tops two grand", budget("two grand", 3000)],
    ["part of a figure", "tops $1,500", budget("500", 500)],
    ["a figure without its thousands", "tops 2 grand", budget("2", 2)],
    ["another currency", "tops 900 euros", budget("900 euros", 900, "GBP")],
    ["a currency left out of the quote", "tops 900 euros", budget("900", 900, "USD")],
    [
      "a cabin against its own quote",
      "coach is fine",
      { cabin: { said: "coach", label: "first" } },
    ],
    [
      "a hotel that nobody named",
      "a hotel too",
      { hotel: { said: "hotel", label: "wanted", name: "Ritz", near: null } },
    ],
    ["a colleague that nobody named", "for my boss", { forWhom: "Ana" }],
  ])("%s", (_why, text, fields) => {
    expect(ground(answer(fields), text, CONTEXT)).toMatchObject({ why: "ungrounded" });
  });
});

test.each([
  ["ein Flug nach Boston für [name]", "[name]", "name"],
  ["to Boston for the Lopez audit", "Lopez", "Lopez"],
  ["to Boston for me, pronto", "me", undefined],
])("in %s, a model's traveller %s is never lost, unless it is the writer", (text, said, kept) => {
  const byModel = grounded(text, { destination: "Boston", forWhom: said });
  const { proposal } = mergeReadings(readMessage(text, CONTEXT), byModel, CONTEXT);

  expect(proposal.kind === "trip" && proposal.wishes.forWhom).toBe(kept);
});

describe("code resolves the quotes", () => {
  test("half a name means the whole name", () => {
    expect(wishesIn("ich muss nach Porto Alegre", { destination: "Porto" }).destination).toEqual(
      place("POA"),
    );
    expect(wishesIn("nach London, Ontario bitte", { destination: "London" }).destination).toEqual(
      place("YXU"),
    );
  });

  test.each([
    ["Denver to Boston on Friday", "Boston", "BOS"],
    ["Toronto to London on 9 April", "London", "LON"],
    ["JFK to LHR, leave Friday", "LHR", "LHR"],
    ["book me Newark to Denver", "Newark", "EWR"],
    ["CGH x SDU", "SDU", "SDU"],
  ])("in %s, the neighbours of %s do not change it", (text, destination, code) => {
    expect(wishesIn(text, { destination }).destination).toEqual(place(code));
  });

  test("an ambiguous or misspelt place is still a question", () => {
    expect(
      wishesIn("Portland to Pheonix", { origin: "Portland", destination: "Pheonix" }),
    ).toMatchObject({ origin: { why: "ambiguous" }, destination: { why: "misspelt" } });
  });

  test("a date is certain only if the grammar gets it too", () => {
    const text = "out March 9, back the Friday after Easter";
    const wishes = wishesIn(text, {
      date: { said: "March 9", date: "2027-03-09" },
      returnDate: { said: "Friday", date: "2027-04-02" },
    });
    expect(wishes.date).toEqual(day("2027-03-09"));
    expect(wishes.returnDate).toEqual({
      kind: "unclear",
      why: "vague",
      candidates: ["2027-04-02", "2027-03-12"],
    });
  });

  test("words that name no single day are asked about, though the grammar finds one in them", () => {
    const date = { said: "some Friday or other", date: null };
    expect(wishesIn("on some Friday or other", { date }).date).toMatchObject({ kind: "unclear" });
  });

  test.each(["2020-01-01", "2027-02-30", "2031-01-01", "soon"])(
    "%s is not even suggested",
    (date) => {
      expect(wishesIn("around Diwali", { date: { said: "Diwali", date } }).date).toEqual({
        kind: "unclear",
        why: "vague",
        candidates: [],
      });
    },
  );

  test("amounts keep the currency that was said, or take the locale's", () => {
    const budgetIn = (text: string, said: string, amount: number, currency: string | null) =>
      wishesIn(text, { budget: { said, amount, currency } }).budget;
    expect(budgetIn("tops two grand", "two grand", 2000, null)).toEqual(money("2000", "USD"));
    expect(budgetIn("tops €1.500", "€1.500", 1500, "EUR")).toEqual(money("1500", "EUR"));
    expect(budgetIn("tops 900 Swiss francs", "900 Swiss francs", 900, "CHF")).toEqual(
      money("900", "CHF"),
    );
    expect(budgetIn("tops 900 euros", "900", 900, null)).toEqual(money("900", "EUR"));
  });

  test("a reworded purpose costs only the purpose", () => {
    expect(
      wishesIn("Boston, seeing clients", { destination: "boston", purpose: "Client visit" }),
    ).toEqual({ destination: place("BOS") });
  });
});

describe("joined with the built-in reading", () => {
  function merged(
    ours: Wishes | Proposal,
    unread: string[],
    text: string,
    fields: Partial<Answer>,
  ) {
    const proposal = "kind" in ours ? ours : ({ kind: "trip", wishes: ours } as const);
    return mergeReadings({ proposal, unread, language: null }, grounded(text, fields), CONTEXT)
      .proposal;
  }
  const trip = (wishes: Wishes) => ({ kind: "trip", wishes });

  test("a disagreement about a place or date becomes a question", () => {
    const ours = { destination: place("BOS"), date: day("2027-03-09") };
    const fields = { destination: "Denver", date: { said: "March 10", date: "2027-03-10" } };
    expect(merged(ours, ["nein"], "Boston March 9 nein Denver March 10", fields)).toMatchObject({
      wishes: {
        destination: { kind: "unclear", candidates: ["BOS", "DEN"] },
        date: { kind: "unclear", candidates: ["2027-03-09", "2027-03-10"] },
      },
    });
  });

  test("the model cannot answer a question for the traveller", () => {
    const destination = {
      kind: "unclear",
      why: "unknown",
      said: "Acme",
      candidates: [],
    } satisfies Wishes["destination"];
    expect(merged({ destination }, ["HQ"], "to Acme HQ Boston", { destination: "Boston" })).toEqual(
      trip({ destination: { ...destination, candidates: ["BOS"] } }),
    );
  });

  test("a cabin that was read for sure stands", () => {
    expect(
      merged({ cabin: "economy" }, ["pointy"], "coach, not the pointy end", {
        cabin: { said: "pointy end", label: "first" },
      }),
    ).toEqual(trip({ cabin: "economy" }));
  });

  test("words that already have a meaning get no second one", () => {
    const ours = { destination: place("BOS"), purpose: "business trip" };
    const fields = { origin: "Austin", cabin: { said: "business", label: "business" } } as const;
    expect(merged(ours, ["zzz"], "business trip to Boston with Austin zzz", fields)).toEqual(
      trip({
        ...ours,
        origin: { kind: "unclear", why: "ambiguous", said: "Austin", candidates: ["AUS"] },
      }),
    );
  });

  test("a new wish cannot undo one that was read for sure", () => {
    const ours = { origin: place("DEN"), returnDate: day("2027-03-12") };
    const fields = {
      journey: { said: "zzz", label: "one_way" },
      shift: { said: "2 zzz", days: 2, of: "trip" },
    } as const;
    expect(merged(ours, ["zzz"], "from Denver, back March 12, 2 zzz", fields)).toEqual(trip(ours));
    expect(merged(ours, ["zzz"], "from Denver zzz", { intent: "status" })).toEqual(trip(ours));
  });

  test("a message that was not understood takes the model's reading, if it is possible", () => {
    const lost = { kind: "not_understood" } as const;
    expect(merged(lost, [], "any word from upstairs", { intent: "status" })).toEqual({
      kind: "status",
    });
    expect(merged(lost, [], "hmm", {})).toEqual(lost);
    expect(merged(lost, [], "Boston", { origin: "Boston", destination: "Boston" })).toMatchObject({
      wishes: { destination: { why: "same_place" } },
    });
  });
});

test("whatever a model quotes, a value read for sure is kept or asked about, never replaced", () => {
  const text =
    "Denver to Boston March 9 back March 12 in coach, max $900, zzz Paris first 2 Friday";
  const words = text.split(" ");
  const byRules = readMessage(text, CONTEXT);
  const ours = byRules.proposal.kind === "trip" ? byRules.proposal.wishes : {};
  expect(Object.keys(ours)).toEqual(expect.arrayContaining(["origin", "date", "cabin", "budget"]));

  const said = fc
    .tuple(fc.nat(words.length - 1), fc.integer({ min: 1, max: 3 }))
    .map(([start, count]) => words.slice(start, start + count).join(" "));
  const date = fc.record({ said, date: fc.constantFrom(null, "2027-03-05", "2027-03-12", "x") });
  const fields = fc.record(
    {
      origin: said,
      destination: said,
      date,
      returnDate: date,
      cabin: fc.record({ said, label: fc.constantFrom("first", "business") }),
      budget: fc.record({ said, amount: fc.constantFrom(2, 9, 900), currency: fc.constant(null) }),
    },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(fields, (stated) => {
      const checked = ground(answer(stated), text, CONTEXT);
      fc.pre(checked.kind === "good");
      const { proposal } = mergeReadings(byRules, checked.value, CONTEXT);
      const merged = new Map<string, unknown>(
        Object.entries(proposal.kind === "trip" ? proposal.wishes : {}),
      );
      for (const [key, value] of Object.entries(ours)) {
        expect(merged.get(key)).toBeOneOf([value, expect.objectContaining({ kind: "unclear" })]);
      }
    }),
    { seed: 1, numRuns: 150 },
  );
});
