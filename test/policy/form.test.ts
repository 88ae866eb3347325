import { diffLines } from "diff";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { mergeDraft } from "../../src/policy/editing/merge.js";
import { isKeyed, isList, isSame, valueAt, withChange } from "../../src/policy/editing/plain.js";
import { plainOf, rewrite, withChanges } from "../../src/policy/editing/rewrite.js";
import { staleTitles } from "../../src/policy/editing/titles.js";
import { checkPolicy } from "../../src/policy/examples/check.js";
import { exampleUpdates } from "../../src/policy/examples/updates.js";
import { differenceBetween } from "../../src/policy/form/difference.js";
import { drawForm } from "../../src/policy/form/draw.js";
import type { PolicyForm } from "../../src/policy/form/form.js";
import { splitPlaces } from "../../src/policy/form/typed-places.js";
import { writeForm } from "../../src/policy/form/write.js";
import type { Path } from "../../src/policy/schema/mistakes.js";
import { compiled, HEAD, SHIPPED, STARTER, TABLES } from "./shipped.js";

const ANCHORED = `${HEAD}
rules:
  hotel: &hotel # the usual
    max_per_night: &cap 350
    place: &cities [London, Paris]
    wording: >
      Folded
      words
  stars: { max_stars: 4, place: *cities }
  copy: *hotel
  ceiling:
    <<: *hotel
    outcome: forbid
  car:
    max_car_per_day:
    - route: domestic # at home
      limit: *cap
    # anywhere else
    -   limit: '90 EUR'
  fare: {max_fare: [{route: domestic,limit: 4}, limit: 5], airline: [
      UA, # ours
      DL ]}`;
const POLICIES = [...SHIPPED, ANCHORED];

function edited(yaml: string, edit: (form: PolicyForm) => void): string {
  const form = drawForm(yaml)!;
  edit(form);
  return writeForm(yaml, form);
}
const ruleOf = (form: PolicyForm, name: string) => form.rules.find((it) => it.name === name)!;
const casesOf = (form: PolicyForm, name: string) => ruleOf(form, name).limits[0]!.cases;
const withHotelAt = (yaml: string, limit: string) =>
  edited(yaml, (form) => void (casesOf(form, "hotel").at(-1)!.limit = limit));

function changedLines(before: string, after: string): string[] {
  return diffLines(before, after, { oneChangePerToken: true })
    .filter(({ added, removed }) => added || removed)
    .map(({ added, value }) => (added ? "+" : "-") + value.replace(/\n$/, ""));
}

function pathsIn(value: unknown, path: Path = []): Path[] {
  const keys = isList(value) ? [...value.keys()] : isKeyed(value) ? Object.keys(value) : [];
  return keys.flatMap((key) => [[...path, key], ...pathsIn(valueAt(value, [key]), [...path, key])]);
}

describe("every shipped policy", () => {
  test("comes back byte for byte from its form, with Windows line ends too", () => {
    for (const yaml of POLICIES.flatMap((it) => [it, it.replaceAll("\n", "\r\n")]))
      expect(edited(yaml, () => {})).toBe(yaml);
  });

  test("has each rule either as text, or in fields that hold all of it", () => {
    for (const yaml of POLICIES) {
      const { rules } = drawForm(yaml)!;
      const drawn = rules.filter(({ asText }) => !asText);
      const written = plainOf(edited(HEAD, (form) => void (form.rules = drawn)));

      expect(rules.map(({ name }) => name)).toEqual(
        Object.keys(valueAt(plainOf(yaml), ["rules"]) ?? {}),
      );
      for (const { name } of drawn) {
        // A field cannot tell its usual value from the same one spelt out.
        const { nights: _, ...rule } = valueAt(plainOf(yaml), ["rules", name]) as {
          nights?: string;
        };
        expect(valueAt(written, ["rules", name])).toMatchObject(rule);
      }
    }
  });

  test("takes any text in any field as that field's text, and changes nothing else", () => {
    const nasty = fc.constantFrom(
      "a: b",
      "# x",
      "*cap",
      "&a b",
      "!x",
      "[1]",
      "{",
      "null",
      "true",
      "0410",
      "1e3",
      "- x",
      "x\nrules: {}",
      "'",
      '"',
      "|",
      "a #b",
      "1,200",
      "é\u2028\0",
    );
    fc.assert(
      fc.property(
        fc.constantFrom(...POLICIES),
        fc.nat(),
        fc.oneof(nasty, fc.string({ minLength: 1 })),
        (yaml, pick, text) => {
          const form = drawForm(yaml)!;
          const drawn = form.rules.filter(({ asText }) => !asText);
          const rule = drawn[pick % drawn.length];
          const typed = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
          fc.pre(rule !== undefined && typed !== "");
          const [one] = rule!.limits[0]?.cases ?? [];
          if (one) one.limit = text;
          rule!.fields["wording.en"] = text;

          const after = writeForm(yaml, form);

          const others = (it: string) => withChange(plainOf(it), { path: ["rules", rule!.name] });
          expect(others(after)).toEqual(others(yaml));
          const wording = valueAt(plainOf(after), ["rules", rule!.name, "wording"]);
          expect(valueAt(wording, ["en"]) ?? wording).toBe(typed);
          if (yaml === ANCHORED) return;
          expect(changedLines(yaml, after).length).toBeLessThanOrEqual(4);
          for (const comment of yaml.match(/# .*/g) ?? []) expect(after).toContain(comment);
        },
      ),
      { seed: 19, numRuns: 200 },
    );
  });

  test("can have any few values set, added or removed, and then says exactly that", () => {
    const values = fc.constantFrom<unknown>(
      undefined,
      undefined,
      7,
      "a, b",
      ["x", "y"],
      [],
      {},
      { k: { j: 1 } },
      [{ place: "Rome", limit: 1 }, { limit: 2 }],
    );
    const edits = fc.array(fc.tuple(fc.nat(), fc.boolean(), values), {
      minLength: 1,
      maxLength: 4,
    });
    fc.assert(
      fc.property(
        fc.oneof(fc.constantFrom(...SHIPPED), fc.constant(ANCHORED)),
        edits,
        (yaml, steps) => {
          let wanted = plainOf(yaml);
          for (const [pick, isNew, value] of steps) {
            const paths = pathsIn(wanted).filter(([section]) => section !== "name");
            const path = paths[pick % paths.length] ?? ["new"];
            const at = valueAt(wanted, path);
            const inner = isList(at) ? [at.length] : isKeyed(at) ? ["new"] : [];
            wanted = withChange(wanted, { path: [...path, ...(isNew ? inner : [])], value });
          }

          expect(isSame(plainOf(rewrite(yaml, wanted)), wanted)).toBe(true);
        },
      ),
      { seed: 19, numRuns: 500 },
    );
  });
});

describe("an edit changes only its own lines", () => {
  test("a limit", () => {
    expect(changedLines(STARTER, withHotelAt(STARTER, "400"))).toEqual([
      "-    max_per_night: 350",
      "+    max_per_night: 400",
    ]);
  });

  test("a limit for some places, beside a comment", () => {
    const yaml = `${HEAD}rules:\n  hotel:\n    max_per_night:   350   # agreed in May\n    taxes: excluded\n`;
    const when = [{ key: "place" as const, value: "London, UK, Paris and Portland, ME" }];

    expect(edited(yaml, (form) => casesOf(form, "hotel").unshift({ when, limit: "1,200" }))).toBe(
      `${HEAD}rules:
  hotel:
    max_per_night:   # agreed in May
      - { place: ["London, UK", Paris, "Portland, ME"], limit: "1,200" }
      - { limit: 350 }
    taxes: excluded
`,
    );
  });

  test("a removed rule takes its blank line along, and forbidding drops the approvers", () => {
    const yaml = STARTER.replace("max_per_night: 350", "max_per_night: 350\n    approvers: admins");
    const after = edited(yaml, (form) => {
      form.rules = form.rules.filter(({ name }) => name !== "fare");
      ruleOf(form, "hotel").fields["outcome"] = "forbid";
    });

    expect(after).toBe(
      STARTER.replace(/ {2}fare:\n.*\n.*\n\n/, "").replace(
        "Teto do hotel }\n",
        "Teto do hotel }\n    outcome: forbid\n",
      ),
    );
  });

  test("approvers in turn, a new role and a new group", () => {
    const after = edited(STARTER, (form) => {
      ruleOf(form, "fare").fields["approvers"] = "manager\nthen\nfinance\nor\n cfo@example.com";
      form.roles.push({
        name: "finance",
        fields: { people: "ana@example.com, raj@example.com" },
        rest: [],
      });
      const members = [{ key: "grade" as const, value: "E1, E2" }];
      form.groups.push({
        name: "board",
        members,
        fields: { exempt_from: "hotel" },
        rules: [],
        rest: [],
      });
    });

    expect(changedLines(STARTER, after).filter((line) => line !== "+")).toEqual([
      "+    approvers: { in_order: [manager, { any_of: [finance, cfo@example.com] }] }",
      "+groups:",
      "+  board:",
      "+    members: { grade: [E1, E2] }",
      "+    exempt_from: hotel",
      "+roles:",
      "+  finance: [ana@example.com, raj@example.com]",
    ]);
    expect(checkPolicy({ yaml: after }).kind).toBe("passed");
  });

  test("an anchor's other users keep what they had", () => {
    const yaml = `${HEAD}rules:\n  hotel: &usual { max_per_night: &cap 350 }\n  fare: { max_fare: *cap }\n  ceiling: { <<: *usual, outcome: forbid }\n`;

    expect(plainOf(withHotelAt(yaml, "400"))).toMatchObject({
      rules: {
        hotel: { max_per_night: 400 },
        fare: { max_fare: 350 },
        ceiling: { max_per_night: 350 },
      },
    });
    const after = edited(yaml, (form) => void (casesOf(form, "ceiling")[0]!.limit = "900"));
    expect(changedLines(yaml, after)[1]).toBe(
      "+  ceiling: { <<: *usual, outcome: forbid, max_per_night: 900 }",
    );
  });
});

test("a rule with one thing that fields cannot show is shown whole, as text", () => {
  const rule = "hotel:\n  max_per_night: 300 # why\n  unless: hotel.stars < 3";
  const yaml = `${HEAD}rules:\n${rule.replace(/^/gm, "  ")}\n`;

  expect(drawForm(yaml)!.rules).toEqual([
    { name: "hotel", asText: { text: rule, line: 4 }, limits: [], when: [], fields: {} },
  ]);
  const replaced = edited(
    yaml,
    (form) => void (form.rules = [ruleOf(drawForm(STARTER)!, "hotel")]),
  );
  expect(replaced).not.toContain("unless");
});

test.each([
  ["1,200", 1200_00],
  ["400 USD", 400_00],
  ["$ 399.50", 399_50],
  ["four hundred", "is not an amount"],
  ["1.200", "Leave out the thousands separator"],
])("the amount %s is read, or explained", (typed, expected) => {
  const yaml = `${HEAD}rules: { hotel: { max_per_night: 1 } }\nexamples: [{ name: A, hotel: { place: Rome, per_night: 1 }, expect: { outcome: allow, limit: ${Number(expected) / 100} } }]`;
  const result = checkPolicy({ yaml: withHotelAt(yaml, typed) });

  expect(result.kind === "failed" ? result.problems[0]!.message : "passed").toContain(
    typeof expected === "number" ? "passed" : expected,
  );
});

test.each([
  ["London, Paris", ["London", "Paris"]],
  ["Paris, New York", ["Paris", "New York"]],
  ["Paris, Texas", ["Paris, Texas"]],
  ["Seattle, Washington, Boston, MA", ["Seattle, Washington", "Boston, MA"]],
  ["France, Germany, UK", ["France", "Germany", "UK"]],
  ["Paris, Germany", ["Paris", "Germany"]],
  ["Trinidad and Tobago; München or Tokyo,", ["Trinidad & Tobago", "München", "Tokyo"]],
])("%s is read as people mean it", (typed, places) => {
  expect(splitPlaces(typed)).toEqual(places);
});

describe("an example that an edit changes", () => {
  function updated(before: string, after: string) {
    const updates = exampleUpdates(compiled(after), compiled(before).policy);
    const yaml = withChanges(
      after,
      updates.flatMap(({ fix }) => fix.changes),
    );
    expect(checkPolicy({ yaml, tables: TABLES })).toMatchObject({ kind: "passed" });
    return {
      words: updates.map(({ message, fix }) => `${message} ${fix.label}`),
      lines: changedLines(after, yaml),
    };
  }

  test("moves with the limit that it tests", () => {
    expect(updated(STARTER, withHotelAt(STARTER, "400"))).toEqual({
      words: [
        "The example “A dear hotel goes to the manager” expects that its trip needs approval. With this edit, it is within policy. " +
          "Its price goes from 351.00 USD to 401.00 USD, so that it tests the new limit.",
      ],
      lines: [
        "-    hotel: { place: San Francisco, per_night: 351 }",
        "+    hotel: { place: San Francisco, per_night: 401 }",
      ],
    });
  });

  test("stays close to a limit that is lowered", () => {
    expect(updated(STARTER, STARTER.replace("600", "200")).lines).toEqual([
      "-    flight: { route: ORD-SFO, price: 420 }",
      "+    flight: { route: ORD-SFO, price: 180 }",
    ]);
  });

  test("expects its new approvers", () => {
    const { words, lines } = updated(
      STARTER,
      STARTER.replace("approvers: manager\n", "approvers: admins\n"),
    );

    expect(words).toEqual([expect.stringContaining("goes to the travel admins")]);
    expect(lines[1]).toBe("+    expect: { outcome: approval, approvers: admins }");
  });

  test("can be updated after any rule of any shipped policy is removed", () => {
    const counts = SHIPPED.filter((yaml) => yaml.includes("\nexamples:")).flatMap((yaml) =>
      drawForm(yaml)!.rules.map(
        (_, index) =>
          updated(
            yaml,
            edited(yaml, (form) => form.rules.splice(index, 1)),
          ).words.length,
      ),
    );

    expect(counts.filter(Boolean).length).toBeGreaterThan(20);
  });
});

test("wording that states an edited limit goes, in each language that was not reworded", () => {
  const wordingAfter = (yaml: string, rule: string) => {
    const changes = staleTitles(compiled(yaml), compiled(STARTER).policy).map((it) => it.change);
    return valueAt(plainOf(withChanges(yaml, changes)), ["rules", rule, "wording"]);
  };
  const raised = STARTER.replace("max_cabin: economy", "max_cabin: business");

  expect(wordingAfter(raised, "cabin")).toBeUndefined();
  expect(wordingAfter(raised.replace("Economy only", "Up to business"), "cabin")).toEqual({
    en: "Up to business",
  });
  expect(wordingAfter(raised, "first_class")).toMatchObject({ en: "No first class" });
  expect(wordingAfter(withHotelAt(STARTER, "400"), "hotel")).toMatchObject({ en: "Hotel cap" });
});

test("a difference reads as sentences", () => {
  const after = edited(withHotelAt(STARTER, "400"), (form) => {
    form.rules.shift();
    form.fields["approval.within_hours"] = "48";
  });

  expect(
    differenceBetween({ yaml: STARTER, tables: {} }, { yaml: after, tables: {} }).alterations,
  ).toEqual([
    {
      title: "Rule “Hotel”",
      before: "A hotel night may cost up to 350 USD.",
      after: "A hotel night may cost up to 400 USD.",
    },
    {
      title: "Hours to answer",
      before: "Approvers have 24 hours.",
      after: "Approvers have 48 hours.",
    },
    {
      title: "Rule “Cabin”",
      before: expect.stringContaining(
        "The highest cabin is economy. Outside that, it needs approval",
      ),
      after: "",
    },
  ]);
});

test("a draft takes in a colleague's changes, and says where both changed the same thing", () => {
  const theirs = withHotelAt(STARTER, "380").replace("600", "700 # since June");
  const mine = withHotelAt(STARTER, "400").replace("rules:", "# Ours\nrules:");

  const { yaml, clashes } = mergeDraft({ base: STARTER, mine, theirs });

  expect(clashes).toEqual([["rules", "hotel", "max_per_night"]]);
  expect(changedLines(theirs, yaml).toSorted()).toEqual([
    "+",
    "+    max_per_night: 400",
    "+# Ours",
    "-    max_per_night: 380",
  ]);
});
