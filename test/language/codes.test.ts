// The letters of a trip's id or a confirmation code are chance. "WL-8N20QC3Q" is not Portuguese for its
// "n" and "q", "WL-E3RDDTY6" does not begin with "and", and "8M6TH3" is not the sixth.
import fc from "fast-check";
import { expect, test } from "vitest";
import { codesIn } from "../../src/language/codes.js";
import { readFirst } from "../../src/language/first-reading.js";
import { readMessage } from "../../src/language/read.js";
import { tripIdOf } from "../../src/travel/ids.js";
import { brief } from "./sentences/brief.js";

const context = { nowMs: Date.parse("2026-03-03T15:00Z"), timeZone: "UTC", locale: "en-US" };

/** All that is made of a sentence with this code in place of its "%", but for the code itself. */
function madeOf(sentence: string, code: string) {
  const read = readFirst(sentence.replace("%", code), context);
  return JSON.stringify(read).replaceAll(new RegExp(code.replace(/^WL-/i, ""), "gi"), "%");
}

const SENTENCES = [
  "%",
  "cancel %",
  "cancela %",
  "don't cancel %",
  "cancel % and show my trips",
  "receipt for %",
  "move booking % to Friday",
  "my flight % was delayed",
  "talk to an agent about %",
  "approve %",
  "gracias, cancelar el viaje %",
];
const WORDY_IDS = ["8N20QC3Q", "E3RDDTY6", "GATE4AND", "TMRW2YES", "2CAR3BAG", "12MAR3X4"];

test.each(SENTENCES)("%j is read alike with any trip's id", (sentence) => {
  const plain = madeOf(sentence, "WL-77KKVV77");

  fc.assert(
    fc.property(fc.uuid({ version: 4 }).map(tripIdOf), (id) => {
      expect(madeOf(sentence, id)).toBe(plain);
    }),
    { seed: 1, numRuns: 60, examples: WORDY_IDS.map((id) => [`WL-${id}`]) },
  );
});

test.each(SENTENCES)("%j is read alike whatever words a confirmation code holds", (sentence) => {
  for (const code of ["E55NVD", "X9ET0P", "AT5T34", "8M6TH3", "4P8BBM", "16EX1E", "P9J30A"])
    expect(madeOf(sentence, code)).toBe(madeOf(sentence, "KK7VVK"));
});

test("an id alone moves nobody to another language", () => {
  for (const locale of ["en-US", "pt-BR"])
    expect(readMessage("WL-8N20QC3Q", { ...context, locale }).language).toBeNull();
});

test.each([
  ["BOS to DEN 12to15 April", "BOS to DEN 12 to 15 April"],
  ["BOS to DEN Apr9th", "BOS to DEN Apr 9th"],
  ["BOS to DEN April 9, leaving 2to5pm", "BOS to DEN April 9, leaving 2 to 5pm"],
  ["BOS to DEN 9APR26", "BOS to DEN 9 April 2026"],
])("%j holds a day or a time, and no code", (together, apart) => {
  const [one, other] = [together, apart].map((text) => readMessage(text, context));

  expect(brief(one!.proposal)).toBe(brief(other!.proposal));
  expect(one!.unread).toEqual([]);
});

test.each([
  ["cancel my trip, confirmation code kmxqtr", "KMXQTR?"],
  ["cancel my trip. Confirmation: KMXQTR", "KMXQTR"],
  ["my flight e3rdx9 is late", "E3RDX9"],
  ["cancel hotel 48213907", "48213907"],
  ["move it to Friday, project X5DDBK", "X5DDBK?"],
  ["add a hotel HILTON", "HILTON?"],
  ["cancel UA1234", "UA1234?"],
  ["cancel DENVER, or move it to FRIDAY or 2027-03-10 please", ""],
])("the codes in %j are %j, where “?” is for the writer's orders to settle", (text, codes) => {
  const found = codesIn(text, context).map(({ code, isSure }) => code + (isSure ? "" : "?"));

  expect(found.join()).toBe(codes);
});

test("“out” between two numbers is October only in Portuguese", () => {
  const read = (text: string) => JSON.stringify(readMessage(text, context).proposal);

  expect(read("Boston to Reno for 2 out 27")).not.toContain("-10-");
  expect(read("voo de Recife para Natal 2OUT26")).toContain("2026-10-02");
});
