// What the words around a date or a time say about it.
import type { Message, Span } from "../text/message.js";
import { containing, ending, piece, starting } from "../text/patterns.js";

export type DateCue =
  | "leave"
  | "return"
  | "checkIn"
  | "checkOut"
  | "hotel"
  /** The day of a meeting, which is the day to fly only if no other is given. */
  | "event"
  /** Nothing to do with the journey: "I need an answer by Friday". */
  | "aside"
  | "none";

export const LONGEST_CLAUSE = 16;

const EVENT = piece`meetings?|conference|summit|workshop|training|offsite|event|audit|interview|
  wedding|demo|presentation|kickoff|review|launch|expo|hearing|seminar|pitch|audiencia|palestra|
  reuniao|evento|congresso|feira|treinamento|auditoria|entrevista|apresentacao`;
const COMING_BACK = piece`back|return|returns|returning|ret|rtn|inbound|volta|volto|voltar|
  voltando|voltamos|voltaria|
  retorno|retornar|retornando|regresso`;

/** The first that fits wins. */
const CUES: [DateCue, RegExp][] = [
  [
    "aside",
    ending`(?:pto|ooo|vacation|holiday|office|busy|away|sick|ferias|ocupad[oa]|folga) (?:until|
      till|til|through|ate)|
    (?:busy|ooo|pto|sick|ocupad[oa]|folga)(?: on| na| no)?|happy|feliz`,
  ],
  ["checkIn", ending`(?:check|checking) in|checkin|entrada|entrando`],
  ["checkOut", ending`(?:check|checking) out|checkout`],
  [
    "event",
    ending`(?:${EVENT}|it|which|that)(?: in <place>)? (?:starts?|begins|ends?|is|runs|comeca|
      termina)(?<!(?:it|that) is)|${EVENT}`,
  ],
  [
    "leave",
    ending`(?:push|pushed|move|moved|set)(?: it| that| the trip)? back|wait (?:until|till|til)`,
  ],
  [
    "return",
    ending`${COMING_BACK}(?: (?:flight|leg|trip|voo))?(?: (?:from|to|d[eoa]|pra|para) <place>)?
    (?: (?:leaving|departing|flying|arriving|landing|saindo|chegando|
      (?:to|should|will|that) (?:leaves?|departs?)))?|(?<!from |leave |leaving )home|until|till|til|
    (?:end|ending|ends)(?: date)?|(?:fico|ficar|ficando|(?<!estar |chegar )la) ate|embora`,
  ],
  [
    "leave",
    ending`leave|leaves|leaving|depart|departs|departing|departure|dep|
      (?<!in and |found |find )out|outbound|start|starting|fly|flying|go|going|
    travel|travell?ing|head|heading|arrive|arriving|land|be? (?:there|in|at)|get (?:there|to|me)|
    ida|ir|vou|indo|sair|saio|saindo|saida|partida|partindo|embarque|embarco|embarcar|viajo|viajar|
      chegar|chego|chegando|estar`,
  ],
  ["hotel", ending`<hotel>`],
  [
    "aside",
    ending`discussed|mentioned|(?:found|find) out|(?<!<hotel> )free|ref|(?:book|sort) this|falamos|conversamos|
      combinado|pediram|
    said|told|asked|sent|emailed|approved|booked|submitted|talked|spoke|reply|answer|let me know|
      confirm|approve|
    approval|expires|birthday|deadline|sorry|disse|falou|falei|pedi|pediu|aprovou|aprovado|
      responde|responder|resposta|confirmar|aprovacao`,
  ],
];
const CUE_AFTER = starting`(?:<time> )?(?:(?<leave>out|outbound)|back|return|
  (?:is|as|for) (?:my|the) return(?: date| flight)?)
  (?= [.,;]|$| please)|
  is when(?: \w+){0,5} (?:back|return)`;
const HOME_FOR = containing`(?:home|back|volta|voltar) (?:in time )?(?:for|before|pra|para)`;
const NEW_SUBJECT = containing`<place>|,|<wish>|flights?|trip|voo|passagem|viagem`;

/** What the date is for, by the nearest cue in its sentence. It looks back no further than token `limit`. */
export function dateCueOf(message: Message, span: Span, limit: number): DateCue {
  const after = CUE_AFTER.exec(message.after(span.to));
  for (let end = span.from; end > Math.max(limit, span.from - LONGEST_CLAUSE); end--) {
    const word = message.at(end - 1);
    if (word === "." || word === "?" || (word === ";" && end < span.from)) break;
    const words = word === "" ? "" : message.between(Math.max(limit, end - 6), end);
    const cue = CUES.find(([, pattern]) => pattern.test(words))?.[0];
    if (!cue) continue;
    // In "3/17 out, 3/19 back" each word follows its date.
    if (after && limit > 0 && end === limit + 1) break;
    const hasMovedOn = NEW_SUBJECT.test(message.between(end, span.from));
    // "Home for a wedding on the 8th"
    if (cue === "event" && HOME_FOR.test(message.between(Math.max(limit, end - 6), end)))
      return "return";
    if (hasMovedOn && (cue === "aside" || (cue === "hotel" && limit === 0))) break;
    return cue;
  }
  if (!after) return "none";
  return after.groups?.leave ? "leave" : "return";
}
