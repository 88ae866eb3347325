// Words which show that a trip is somebody else's, without saying whose.
import type { Message, Span } from "../text/message.js";
import { phrase, piece } from "../text/patterns.js";

const TRAVELLING = piece`flying|going|travell?ing|who (?:is )?(?:flies|flying|going|travels|travell?ing)`;
const NOT_A_PERSON = piece`i|we|you|and(?= would| should| must)|but|so|it|that|this|which|also|just|really|still|flights?|trip|return|leg|hotel|
  room|ticket|fare|booking|policy|company|client|customer|finance|meeting|country|isso|voo|viagem|volta|quarto|empresa`;
/** The verb is in the third person, whatever its subject is called. */
const ANOTHER_WISHES = piece`(?!${NOT_A_PERSON} )[a-z]+ (?:(?:(?:needs|wants|requires|has) to|should|must) 
  (?:get to|go|fly|travel|be in|leave [a-z]+ for)|(?:needs|wants|requires) an? (?:flight|ticket|seat|room|hotel)|
  (?<!(?:hi|hello) )would (?:like|prefer)|prefers)`;
const DENIAL = phrase`(?:isnt|not) for (?:me|myself)(?! to)|(?:isnt|not) my (?:trip|flight|ticket|booking)|
  (?:not|wont be|isnt) (?:me|the one) ${TRAVELLING}|(?:not|wont be) the (?:travell?er|passenger)|
  (?:travell?er|passenger) (?:isnt|is not|wont be) me|
  nao (?:eh|sera) (?:pra|para) mim|nao (?:sou|serei) eu`;
const SIGN = phrase`(?:his|her|their)(?: [a-z]+)? (?:flights?|trips?|tickets?|travel|seats?|passports?|
  rooms?|hotel|return|name|birth|date of birth)|
  (?:voos?|passagem|passagens|viagem|reserva|hotel|volta|assento|nome) del[ea]s?|[a-z]+s behalf|
  (?:im|i am|as)(?: [a-z]+){0,2} [a-z]+s (?:assistant|ea|pa|secretary|delegate)|
  (?:assistant|ea|pa|secretary) (?:to|of|for) [a-z]+|(?:secretari[oa]|assistente) d[eoa] [a-z]+|
  (?:only|just) arranging|(?:reservation|booking) under (?!budget|policy|the|my)[a-z]+|tagging along|
  (?<=(?:ticket|flight|seat) for )the (?!dinner|summer|winter|quarter|transfer|remainder|earlier|cheaper)
  [a-z]{4,}(?:[eo]r|ist|ian)s?|[a-z]+s the one ${TRAVELLING}|${ANOTHER_WISHES}`;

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
