// What approvers type. Requests from Ana Silva and Bea Costa, to Denver and Recife, are waiting.
import { describe, expect, test } from "vitest";
import { readApproverMessage } from "../../src/language/approver.js";

const NAMES = ["ana", "silva", "bea", "costa", "denver", "recife", "anaexamplecom"];
const read = (text: string) => readApproverMessage(text, (word) => NAMES.includes(word));

test.each([
  "approve",
  "Approved!",
  "aprove",
  "yes",
  "ok by me",
  "👍",
  ":+1:",
  "Sure, go ahead",
  "yes approve it please",
  "looks good",
  "I'm happy to approve this request, thanks",
  "go ahead and approve",
  "that's fine with me. Safe travels",
  "no problem, approved",
  "sign it off",
  "yep approve that",
  "sounds good to me",
  "I'm fine with it",
  "Ana can go",
  "aprovado",
  "Aprovo, boa viagem",
  "pode aprovar",
  "por mim tudo bem",
  "tá liberado",
  "sim, pode seguir",
])("%s approves", (text) => {
  expect(read(text)).toMatchObject({ verb: "approve", words: null });
});

test.each([
  ["decline", null],
  ["no", null],
  ["Don't approve", null],
  ["not approved", null],
  ["sorry, I can’t approve this one", null],
  ["decline, too dear", "too dear"],
  ["Decline too dear", "too dear"],
  ["too expensive - reject it", "too expensive"],
  [
    "Rejected because it's $1,200.50 over, see https://example.com/a.",
    "it's $1,200.50 over, see https://example.com/a.",
  ],
  ["don't book it", null],
  ["nope too pricey for Q1", "too pricey for Q1"],
  ["no, take the train", "take the train"],
  ["decline. Why not economy?", "Why not economy?"],
  ["I won't approve business class", "I won't approve business class"],
  ["decline, I can't approve business class", "I can't approve business class"],
  ["não aprovo", null],
  ["recusado, muito caro", "muito caro"],
  ["Recusar porque está fora do orçamento", "está fora do orçamento"],
  ["nao, vai de econômica", "vai de econômica"],
])("%s declines, with the reason %j", (text, words) => {
  expect(read(text)).toMatchObject({ verb: "decline", words });
});

test.each([
  "approve if it is refundable",
  "approve up to 900",
  "approved, but only the flight",
  "yes but in economy",
  "don't approve yet",
  "do not decline",
  "approve Ana, decline Bea",
  "approve, no hotel",
  "aprovo só o voo",
  "ainda não aprovo",
])("%s is no plain answer, and is kept whole", (text) => {
  expect(read(text)).toMatchObject({ verb: "unclear", words: text });
});

test.each([
  ["why business class", "why business class"],
  ["Is there nothing cheaper?", "Is there nothing cheaper?"],
  ["can she go on Tuesday instead", "can she go on Tuesday instead"],
  ["should I approve this?", "should I approve this?"],
  ["ask Ana whether the client pays", "whether the client pays"],
  ["por que executiva", "por que executiva"],
  ["pergunta pra Bea se o cliente paga", "se o cliente paga"],
])("%s asks %j", (text, words) => {
  expect(read(text)).toMatchObject({ verb: "question", words });
});

test.each([
  "no hotel",
  "not sure",
  "I can go",
  "my card was declined",
  "approved hotels in Paris",
  "approved by Jane already",
  "I refuse to fly Spirit",
  "I need approval",
  "Boston to Denver on Friday",
  "no hotel Ibis",
  "thanks",
])("%s is no answer", (text) => {
  expect(read(text)).toBeNull();
});

describe("which request", () => {
  test.each([
    ["approve Ana's trip", ["ana"]],
    ["Bea's trip to Recife is approved", ["bea", "recife"]],
    ["Ana: ok", ["ana"]],
    ["approve ana@example.com", ["anaexamplecom"]],
    ["decline the Denver one, Bea is going anyway", ["denver"]],
    ["decline, Bea is going anyway", []],
    ["aprovar a viagem da Ana", ["ana"]],
  ])("%s names %j", (text, names) => {
    expect(read(text)).toMatchObject({ names, namesAnother: false });
  });

  test.each([
    "approve Bob",
    "decline bob's trip, too dear",
    "approve the austin one",
    "approve WL-2",
  ])("%s names one that does not wait", (text) => {
    expect(read(text)?.namesAnother).toBe(true);
  });
});
