import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseCases } from "../../../src/tools/eval/cases.js";
import { nameRemover } from "../../../src/tools/eval/names.js";
import { withoutPersonalDetails } from "../../../src/language/model/personal-details.js";
import { findQuotes, numbersIn } from "../../../src/language/model/quotes.js";

test.each([
  ["write to ana.souza+trips@example.com.br please", "write to [email] please"],
  ["<mailto:ana@example.com|ana@example.com>", "<[link]|[email]>"],
  ["for <@U04ABC|ana> and <at>Ana Souza</at>", "for [name] and [name]"],
  ["call +1 (415) 555-0132 or 415.555.0132", "call [number] or [number]"],
  ["cel (11) 91234-5678, fixo 3456-7890", "cel [number], fixo [number]"],
  ["+33 6 12 34 56 78 ou 06.12.34.56.78", "[number] ou [number]"],
  ["phone:4155550132", "phone:[number]"],
  ["card 4111 1111 1111 1111", "card [number]"],
  ["CPF 123.456.789-09, RG 12.345.678-X", "CPF [document], RG [document]"],
  ["use 123.456.789-09 or FZ123456 or 078-05-1120", "use [document] or [document] or [document]"],
  ["my passport number is C01X00T47, fly 3/12", "my passport number is [document], fly 3/12"],
  ["born 14 March 1985, fly 14 March 2027", "born [birth date], fly 14 March 2027"],
  ["DOB: 3/14/85", "DOB: [birth date]"],
  ["nascida em 14 de março de 1985", "nascida em [birth date]"],
  [
    "Ana, 1985-03-14, 14/03/1985, March 14th, 1985",
    "Ana, [birth date], [birth date], [birth date]",
  ],
])("%s loses its details", (text, cleaned) => {
  expect(withoutPersonalDetails(text, 2027)).toBe(cleaned);
});

test.each([
  "2027-03-12 - 2027-03-16",
  "12.03.2027-16.03.2027",
  "12/03-16/03 or 12-03-27",
  "UA1234 at 10:30-11:45, under 2000 USD",
  "até R$ 12.500,00 ou 1.200.000 COP",
  "budget 1500-2000",
  "Boston on March 12 budget 2000",
  "my passport expires in June, fly on 12-03-2027",
  "Boise, ID on 12-03-2027",
  "my birthday trip 3/14",
])("%s is left alone", (text) => expect(withoutPersonalDetails(text, 2027)).toBe(text));

const SHARED = ["requests", "hard"].map(
  (name) => new URL(`../../../../shared/language/${name}.jsonl`, import.meta.url),
);

test("the sample requests, which hold no details, lose only their mentions", ({ skip }) => {
  skip(!SHARED.every((file) => existsSync(file)), "../shared/language is absent");
  const { cases, problems } = parseCases(
    SHARED.map((file) => readFileSync(file, "utf8")).join("\n"),
  );
  const changed = cases.filter(
    (each) =>
      "text" in each &&
      !/<@|<at>/.test(each.text) &&
      withoutPersonalDetails(each.text, Number(each.now.slice(0, 4))) !== each.text,
  );
  expect(cases).toHaveLength(450);
  expect([problems, changed]).toEqual([[], []]);
});

test("names go whole or in part, in any case, unless the trip needs the word", () => {
  const remove = nameRemover(["João da Silva", "Austin O'Neil", "李雷"]);
  const needsAustin = (changed: string) => changed.includes("to Austin");
  expect(remove("austin said JOAO DA SILVA and 李雷 fly to Austin", needsAustin)).toBe(
    "[name] said [name] and [name] fly to Austin",
  );
  expect(remove("send it to Austin O'Neil", needsAustin)).not.toMatch(/Austin|Neil/);
});

test("a quote is whole words, in the traveller's spelling", () => {
  expect(findQuotes("pra SÃO  Paulo!", "sao paulo").map(({ text }) => text)).toEqual([
    "SÃO  Paulo",
  ]);
  expect(findQuotes("Delhiwala", "Delhi")).toEqual([]);
  expect(findQuotes("anything", " - ")).toEqual([]);
});

test.each([
  ["R$ 1.500,50", [1500.5]],
  ["$1,500", [1500]],
  ["1.5k", [1500]],
  ["two grand", [2000]],
  ["fifteen hundred", [1500]],
  ["dois mil e quinhentos", [2500]],
  ["twenty five", [25]],
  ["a fortnight", [14]],
  ["duas semanas", [14]],
  ["2 or 3 nights", [2, 3]],
  ["the 3rd", [3]],
  ["cheap", []],
])("%s holds %j", (said, numbers) => expect(numbersIn(said)).toEqual(numbers));
