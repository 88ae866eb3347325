import { expect, test } from "vitest";
import { clausesOf } from "../../src/language/grammar/text/clauses.js";
import { Message } from "../../src/language/grammar/text/message.js";

/** Each clause as it was typed, after a "!" if it is negated. */
function cut(text: string, locale = "en-US"): string[] {
  const message = new Message(text, locale);
  return clausesOf(message).map(
    (clause) => (clause.negation === undefined ? "" : "!") + message.said(clause),
  );
}

test.each([
  ["cancel the flight but keep the hotel", ["cancel the flight", "but keep the hotel"]],
  ["aisle seat, not United. Thanks!", ["aisle seat", "!not United", "Thanks"]],
  ["one stop and don't use Heathrow", ["one stop", "!and don't use Heathrow"]],
  ["no Spirit and Frontier", ["!no Spirit and Frontier"]],
  ["any airline but United", ["!any airline but United"]],
  ["SFO - JFK March 10 - 12 - no red-eye", ["SFO - JFK March 10 - 12", "!no red-eye"]],
  ["no later than 5pm (no rush)", ["no later than 5pm", "no rush"]],
  ["quero ficar no centro e sem escala", ["quero ficar no centro", "!e sem escala"]],
  ["cancela o voo mas não o hotel", ["cancela o voo", "!mas não o hotel"]],
  ["quero pelo menos 4 estrelas", ["quero pelo menos 4 estrelas"]],
])("%s", (text, clauses) => {
  expect(cut(text)).toEqual(clauses);
});
