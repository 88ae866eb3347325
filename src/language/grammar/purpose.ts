// Why the trip is made, in the traveller's own words.
import type { Message } from "./text/message.js";
import { exactly, phrase, piece } from "./text/patterns.js";

const WORD = piece`[a-z0-9]+`;
export const OCCASION: string = piece`meetings?|conference|summit|workshop|training|offsite|onsite|off site|
  kickoff|kick off|audit|interviews?|visit|
  review|demo|event|expo|show|fair|convention|launch|onboarding|qbr|retreat|pitch|presentation|
  hackathon|install|installation|
  negotiations?|deal|project|seminar|course|planning|hearing|inspection|go live`;
export const OCASIAO: string = piece`reuniao|reunioes|conferencia|congresso|treinamento|workshop|feira|evento|
  auditoria|entrevistas?|visita|
  apresentacao|convencao|curso|implantacao|vistoria|audiencia|palestra|offsite|kickoff`;
const NOT_PART = piece`(?!(?:to|from|on|in|for|and|so|but|i|im|is|please|flights?|trip|em|no|na|e|
  mas|pra|para|saindo|volt\w+|ida)(?: |$))`;
const TAIL = piece`(?: (?:with|at|of|com|d[eoa]s?|ao|a)(?: ${NOT_PART}${WORD}){1,4})?`;

const PURPOSES = [
  phrase`(?:purpose|reason|motivo|objetivo)(?: of the trip| da viagem)?(?: is| eh)?
    (?<text>(?: ${WORD}){1,12})`,
  phrase`(?:for|attending|attend|have|got)(?: an?| the| our| my| some)?
    (?<text>(?: ${NOT_PART}(?:${WORD}|<place>)){0,4} ${OCCASION}${TAIL})`,
  phrase`(?:para|pra|pro|tenho|participar d[eoa])(?: uma?| [oa])?
    (?<text> ${OCASIAO}(?: ${NOT_PART}(?!com |d[eoa]s? |ao? )${WORD})?${TAIL})`,
  phrase`(?:to|para|pra)(?<text> (?:attend|meet|present|speak|interview|train|visit|
    see(?= an? | our | clients| customers)|visitar|atender|apresentar|conhecer|fechar|assinar)
    (?: ${NOT_PART}${WORD}){1,5})`,
  phrase`(?<text>(?:client|customer|site|plant|sales|team|board|vendor|partner|
    factory) ${OCCASION}${TAIL}|
    (?:(?:q[1-4]|sales|sap|aws|annual) )?(?:${OCCASION}|${OCASIAO})${TAIL}
    (?= (?:in|em|no|na) <place>))`,
];

const SAYS_NOTHING = exactly`(?:see|visit|visitar|meet)(?: (?:the|our|an?|o))?
  (?: (?:if|what|options|flights|more).*)?`;

/** Runs after places are taken, so that "for the Denver offsite" can still say where to go. */
export function takePurpose(message: Message): string | undefined {
  let purpose: string | undefined;
  for (const pattern of PURPOSES) {
    message.take(pattern, "skip", ({ from, to, groups }) => {
      const count = (groups.text ?? "").trim().split(" ").length;
      let start = to;
      for (let seen = 0; seen < count && start > from;) if (message.at(--start) !== "") seen++;
      const words = message.between(start, to);
      if (!SAYS_NOTHING.test(words)) purpose ??= message.said({ from: start, to });
      // Left in place: the words also tell the schedule that a date is the event's, not the flight's.
      message.excuse({ from, to });
      return false;
    });
  }
  return purpose;
}
