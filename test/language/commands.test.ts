// Each instruction in a message, with the trip that it names. Today is Tuesday 3 March 2026.
import { expect, test } from "vitest";
import { readMessage } from "../../src/language/read.js";
import type { Instruction } from "../../src/travel/proposal.js";
import { brief } from "./sentences/brief.js";

const context = {
  nowMs: Date.parse("2026-03-03T15:00Z"),
  timeZone: "America/New_York",
  locale: "en-US",
  departDate: "2026-04-14",
  origin: "JFK",
};

/** "move: shift=trip+1 @DEN". A "?" after the name means that it may be a new trip's place. */
function told({ proposal, trip }: Instruction): string {
  const verb = proposal.kind === "trip" && proposal.verb ? `${proposal.verb}: ` : "";
  if (!trip) return verb + brief(proposal);
  const { terms, day = {}, within, has, which, mayBeNew } = trip;
  const name = [
    ...terms.map(({ words, places }) => places[0] ?? words.join(" ")),
    ...Object.entries(day).map((field) => field.join("=")),
    within && `${within.from}..${within.to}`,
    has,
    which,
  ];
  return `${verb}${brief(proposal)} @${name.filter(Boolean).join(",")}${mayBeNew ? "?" : ""}`;
}

test.each([
  ["move my Denver trip a day later", "move: shift=trip+1 @DEN"],
  ["change my Denver trip to March 12", "move: 03-12 @DEN"],
  ["move my trip to Denver to April 20", "move: 04-20 @DEN"],
  ["push my trip to Miami by a day", "move: shift=trip+1 @MIA"],
  ["postpone Denver by a week", "move: shift=trip+7 @DEN"],
  ["Denver trip: push by 2 days", "shift=trip+2 @DEN"],
  ["I need to stay one more night in Denver", "shift=return+1 @DEN"],
  ["extend my Denver trip by two nights", "move: shift=return+2 @DEN"],
  ["change my return from Denver to Friday", "change: ..04-17 @DEN"],
  ["change my flight from April 14 to April 16", "change: 04-16 @month=4,date=14"],
  ["move Noor's trip a day earlier", "move: shift=trip-1 @noor"],
  ["move WL-7K2QX9AB to Friday", "move: 04-17 @7k2qx9ab"],
  ["change my trip to Denver", "move: _>DEN @DEN?"],
  ["change my Denver trip", "change @DEN"],
  ["add a hotel in Denver", "add: _>DEN hotel @DEN?"],
  ["add a hotel to my Denver trip", "add: hotel @DEN"],
  ["I need a hotel for my Denver trip", "_>DEN hotel @DEN?"],
  ["muda minha viagem de Denver para dia 20", "move: 04-20 @DEN"],
  ["adia a viagem pra Salvador em uma semana", "move: shift=trip+7 @SSA"],
  ["adiciona um hotel em Salvador", "add: _>SSA hotel @SSA?"],
  ["move the one that's waiting on Max a day later", "move: shift=trip+1 @waiting"],
  ["move my return by a day", "change: shift=return+1"],
  ["Can we push it all back a week?", "move: shift=trip+7"],
  ["sorry, not Portland, Austin", "correct: _>AUS"],
  ["not JFK, Newark", "correct: EWR>_"],
  ["actually make it Austin on October 12", "correct: _>AUS 10-12"],
  ["Boston to Denver, no wait, make that Philly on March 12", "BOS>PHL 03-12"],
  ["book my Denver trip April 15", "_>DEN 04-15"],
  ["another trip: Boston to Denver March 12", "new: BOS>DEN 03-12"],

  ["cancel my Denver trip", "cancel @DEN"],
  ["cancel Denver", "cancel @DEN"],
  ["ugh, Seattle is off. cancel it", "cancel @SEA"],
  ["Recife caiu, cancela", "cancel @REC"],
  ["cancel wl-7k2qx9ab please", "cancel @7k2qx9ab"],
  ["cancel hotel WL-7K2QX9AB", "cancel hotel @7k2qx9ab"],
  ["receipts for WL-7K2QX9AB and WL-73KM4WVB", "receipt @7k2qx9ab + receipt @73km4wvb"],
  ["cancel the hotel on WL-7K2QX9AB", "cancel hotel @7k2qx9ab"],
  ["cancel my Denver flight but keep the hotel", "cancel flight @DEN"],
  ["cancel the trip on 4/14", "cancel @month=4,date=14"],
  ["cancel my trip next week", "cancel @2026-03-09..2026-03-15"],
  ["cancel tomorrow's flight", "cancel flight @2026-03-04..2026-03-04"],
  ["cancel the trip with the hotel", "cancel @hotel"],
  ["no, cancel the other one", "cancel @other"],
  ["scrap the one that's waiting on Max", "cancel @waiting"],
  ["cancel the trip that is still pending", "cancel @waiting"],
  ["cancel the Denver trip that's waiting for my manager", "cancel @DEN,waiting"],
  ["cancela a viagem que está esperando aprovação", "cancel @waiting"],
  ["scrap the Denver one", "cancel @DEN"],
  ["não vou mais precisar do hotel", "cancel hotel"],
  ["não, deixa como está", "never_mind"],
  ["cancel all my trips", "cancel @all"],
  ["don't cancel Denver, cancel Miami", "cancel @MIA"],
  ["we're not going to Austin after all", "cancel @AUS"],
  [
    "Hi! Unfortunately I have to cancel my trip to Boston, the client moved the meeting.",
    "cancel @BOS",
  ],
  ["oi, preciso cancelar minha viagem para São Paulo", "cancel @SAO"],
  ["não vou mais pra Salvador", "cancel @SSA"],

  ["please do not cancel the Denver trip", "withheld cancel negated @DEN"],
  ["não precisa cancelar", "withheld cancel negated"],
  ["how do I cancel?", "withheld cancel question"],
  ["I might need to cancel", "withheld cancel question"],
  ["dá pra cancelar?", "withheld cancel question"],
  ["cancel it if it's refundable", "withheld cancel condition"],
  ["if it's free, cancel it", "withheld cancel condition"],
  ["cancela se for reembolsável", "withheld cancel condition"],
  ["don't change my trip", "withheld change negated"],
  ["how do I change my flight?", "withheld change question"],
  ["how much would it cost to change my flight?", "withheld change question"],
  ["quanto custa pra mudar o voo?", "withheld change question"],
  ["do I get a refund?", "withheld cancel question"],
  ["don't cancel, just move it a day later", "move: shift=trip+1"],

  ["send me the receipt and cancel my trip", "receipt + cancel"],
  ["me manda o recibo e cancela a viagem", "receipt + cancel"],
  ["cancel my Denver trip and my Miami trip", "cancel @DEN + cancel @MIA"],
  ["cancel my Miami trip and book Boston to Denver March 12", "new: BOS>DEN 03-12 + cancel @MIA"],
  ["cancel my trip and water the plants", "cancel + not_understood"],
  ["I'm away next week, cancel my trip", "away + cancel"],
  ["Boston to Denver March 12, what's the hotel limit?", "BOS>DEN 03-12 + policy hotel DEN"],
  ["Boston to Denver March 12, skip the hotel", "BOS>DEN 03-12 no-hotel"],

  ["United cancelled my flight", "disrupted"],
  ["my flight to Denver was cancelled, what do I do?", "disrupted @DEN"],
  ["a Gol cancelou meu voo", "disrupted"],
  ["the airline just cancelled it", "disrupted"],
  ["put me on the next flight", "change"],
  ["me coloca no próximo voo", "change"],
  ["what do I have booked?", "overview"],
  ["quais viagens eu tenho?", "overview"],
  ["I missed my connection", "disrupted"],
  ["WL-7K2QX9AB", "status @7k2qx9ab"],
  ["status of #WL-7K2QX9AB", "status @7k2qx9ab"],
  ["did it work?", "status"],
  ["try again", "retry"],
  ["I want my data deleted", "erase_data"],
  ["apagar meus dados", "erase_data"],
  ["talk to a person about my Denver trip", "talk @DEN"],
])("%j is read as %j", (text, meaning) => {
  const reading = readMessage(text, context);

  expect([reading, ...(reading.others ?? [])].map(told).join(" + ")).toBe(meaning);
});

test.each([
  ["ajuda", "pt-BR"],
  ["recibo", "pt-BR"],
  ["cancela", "pt-BR"],
  ["help", "en"],
  ["console", null],
])("the one word %j is in %s", (text, language) => {
  expect(readMessage(text, context).language).toBe(language);
});
