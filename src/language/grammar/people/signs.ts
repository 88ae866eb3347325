// Words which show that a trip is somebody else's, without saying whose.
import type { Message, Span } from "../text/message.js";
import { phrase, piece } from "../text/patterns.js";

const TRAVELLING = piece`flying|going|travell?ing|who (?:is )?(?:flies|flying|going|travels|travell?ing)`;
const DENIAL = phrase`(?:isnt|not) for (?:me|myself)(?! to)|(?:isnt|not) my (?:trip|flight|ticket|booking)|
  (?:not|wont be|isnt) (?:me|the one) ${TRAVELLING}|(?:not|wont be) the (?:travell?er|passenger)|
  nao (?:eh|sera) (?:pra|para) mim|nao (?:sou|serei) eu`;
const SIGN = phrase`(?:his|her|their)(?: [a-z]+)? (?:flights?|trips?|tickets?|travel|seats?|passports?|
  rooms?|hotel|return|name|birth|date of birth)|
  (?:voos?|passagem|passagens|viagem|reserva|hotel|volta|assento|nome) del[ea]s?|[a-z]+s behalf|
  (?:im|i am|as)(?: [a-z]+){0,2} [a-z]+s (?:assistant|ea|pa|secretary)|
  (?:assistant|ea|pa|secretary) (?:to|of|for) [a-z]+|(?:secretari[oa]|assistente) d[eoa] [a-z]+|
  tagging along`;

function spansOf(message: Message, pattern: RegExp): Span[] {
  const spans: Span[] = [];
  message.take(pattern, "skip", ({ from, to }) => {
    spans.push({ from, to });
    return false;
  });
  return spans;
}

/** Takes no words. A denial counts in any message, and a lesser sign only in a request. */
export function signsOfSomebodyElse(message: Message): { denials: Span[]; lesser: Span[] } {
  return { denials: spansOf(message, DENIAL), lesser: spansOf(message, SIGN) };
}
