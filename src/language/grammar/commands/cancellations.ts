// Messages that cancel a trip or one part of it, or keep one. A part is named only when every word is
// read: "cancel only the hotel" with its verb left out would mean the opposite.
import { PART_KINDS, type PartKind } from "../../../travel/offers.js";
import type { Instruction, Proposal, ReadingContext, Wishes } from "../../../travel/proposal.js";
import { Message } from "../text/message.js";
import { containing, exactly, piece, starting } from "../text/patterns.js";
import { bare, LEAD as POLITE } from "./intents.js";
import { tripNameOf } from "./trip-names.js";
import { withoutTripName } from "./without-trip-name.js";

const HOTEL = piece`hotel(?: room| stay)?|room|accommodation|lodging|hospedagem|quarto|pousada|estadia`;
const FLIGHT = piece`flights?|(?:plane |air )?tickets?|airfare|voos?|passagem|passagens|aereo|bilhete`;
const CAR = piece`(?:rental |hire )?car(?: rental| hire)?|rental|carro(?: alugado)?|aluguel d[eo] carro`;
const TRAIN = piece`trains?(?: tickets?)?|rail tickets?|(?:passage(?:m|ns) de )?(?:trem|trens)`;
const ANY_PART = piece`${TRAIN}|${HOTEL}|${FLIGHT}|${CAR}`;
const THE = piece`(?:(?:the|my|this|that|d?[oa]s?|de)(?: meus?| minhas?)? |meus? |minhas? )`;
const ONLY = piece`only|just|so|somente|apenas`;
const PART = piece`(?:(?:${ONLY}) )?${THE}?(?:reserva d[eoa] )?${ANY_PART}
  (?: (?:booking|reservation|part))?(?: only(?! the| my))?`;
const PARTS = piece`${PART}(?: (?:(?:and|e) )?${PART}(?= (?:and|e) ${PART}))?(?: (?:and|e) ${PART})?`;

const CANCEL = piece`cancel|call off|kill|drop|remove|delete|scrap|ditch|lose|skip|forget(?: about)?|void|
  refund|release|undo|unbook|get rid of|give up|take (?:off|out)|
  cancel(?:a|e|ar|amento)|tir(?:a|e|ar)|remov(?:a|er)|exclu(?:a|i|ir)|desmar(?:ca|que|car)|
  desist(?:o|i|ir)|estorn(?:a|e|ar)|esquec(?:e|a|er)|dispens(?:a|e|ar|o)`;
const KEEP = piece`keep|keeping|retain|still (?:need|want)|mant(?:er|em|enha|enho|endo)|
  (?:fico|ficar) (?:(?:${ONLY}) )?com|ainda (?:preciso|quero)`;
const NOT = piece`dont|do not|nao`;
const EVERYTHING = piece`everything|it all|all|tudo|(?:(?:the|my|a|minha) )?(?:trip|viagem)`;
const EXCEPT = piece`but(?: not)?|except(?: for)?|apart from|menos|exceto`;

/** What a clause does to the parts that it names. "Not" and "only" do the opposite of the first one. */
type Verb = "cancel" | "keep" | "not" | "only";
const CLAUSES: [Verb, string][] = [
  [
    "keep",
    piece`(?:${NOT}) (?:want to |quero )?(?:${CANCEL}) ${PARTS}|(?:${KEEP}) ${PARTS}|
    (?:${CANCEL}) (?:${EVERYTHING}) (?:${EXCEPT}) ${PART}`,
  ],
  [
    "cancel",
    piece`(?:${CANCEL}) ${PARTS}(?: (?:from|off) (?:the|my|this) (?:trip|booking))?|
    take ${PART} (?:off|out)|
    (?:(?:${NOT}|wont|no longer) (?:need|want|be needing)|nao (?:vou (?:mais )?)?(?:preciso|precisar|quero)(?: mais)?)
    (?= (?:the|my|d?[oa]s?) ) ${PART}(?: (?:any ?more|any longer|after all|mais))?`,
  ],
  ["not", piece`(?:not|nao) ${PART}`],
  ["only", piece`(?=(?:${ONLY}) )${PART}`],
];
const LEAD = piece`(?:(?!so [oa] )(?:${POLITE}|but|no|i|mas|eu) ){0,5}?`;
const CLAUSE_PATTERNS = CLAUSES.map(
  ([verb, source]) => [verb, new RegExp(`^${LEAD}${source}(?: |$)`)] as const,
);
const NAMES: Record<PartKind, RegExp> = {
  flight: containing`(?<!(?:trains?|rail) )${FLIGHT}(?! de tre)`,
  rail: containing`${TRAIN}`,
  hotel: containing`${HOTEL}`,
  car: containing`${CAR}`,
};

const SAYS_REST_GOES = containing`(?:${KEEP}) (?:${ONLY})|(?:${ONLY}) com|${ANY_PART} only|${EXCEPT} ${PART}`;
const NEGATED = containing`${NOT}|wont|no longer`;
export const UNCLEAR: Proposal = { kind: "cancel", part: "unclear" };

function withheld(why: "negated" | "question" | "condition"): Proposal {
  return { kind: "withheld", verb: "cancel", why };
}

function clausesIn(words: string): { verb: Verb; text: string }[] | null {
  const clauses = [];
  for (let rest = words; rest !== "";) {
    const [verb, pattern] = CLAUSE_PATTERNS.find(([, one]) => one.test(rest)) ?? [];
    const text = pattern?.exec(rest)?.[0];
    if (!verb || !text) return null;
    clauses.push({ verb, text });
    rest = rest.slice(text.length);
  }
  return clauses;
}

/** For a message, without its punctuation, that says nothing but which parts go and which stay. */
function partsIn(words: string): Proposal | null {
  const clauses = clausesIn(words) ?? [];
  const [first] = clauses;
  if (!first || first.verb === "not" || first.verb === "only") return null;
  // "Cancel the hotel, no, cancel the flight" is a correction, and "keep the flight, only the
  // hotel" could mean either.
  if (clauses.filter(({ verb }) => verb === "cancel").length > 1) return UNCLEAR;
  if (clauses.some(({ verb }) => verb === "only") && !NEGATED.test(first.text)) return UNCLEAR;

  const fates = { cancel: new Set<PartKind>(), keep: new Set<PartKind>() };
  let restGoes = false;
  const otherwise = first.verb === "keep" ? "cancel" : "keep";
  for (const { verb, text } of clauses) {
    if (verb === "not" && NEGATED.test(first.text)) return UNCLEAR;
    for (const part of PART_KINDS) {
      if (!NAMES[part].test(text)) continue;
      fates[verb === "cancel" || verb === "keep" ? verb : otherwise].add(part);
      restGoes ||= verb === "keep" && !NEGATED.test(text) && SAYS_REST_GOES.test(text);
    }
  }
  if ([...fates.cancel].some((one) => fates.keep.has(one))) return UNCLEAR;
  if (restGoes) {
    const part = (["flight", "hotel", ...PART_KINDS] as const).find(
      (kind) => !fates.keep.has(kind),
    );
    return part ? { kind: "cancel", part, keeps: [...fates.keep] } : UNCLEAR;
  }
  const [part, second] = fates.cancel;
  if (!part) return withheld("negated");
  return second ? { kind: "cancel", parts: [...fates.cancel] } : { kind: "cancel", part };
}

/** Unlike "drop" and "skip", these say so even with no part after them. */
const CALL_OFF = piece`cancel|abort|withdraw|call off|cancel(?:a|ar|e)|desmar(?:ca|car|que)|
  desist(?:ir|o|i)(?: d[aeo])?`;
const TRIP = piece`(?:(?:the|my|our|this|that|a|o|minha|meu|ess[ae]|est[ae]|a minha|o meu) )?
  (?:whole |entire |toda a )?(?:trip|booking|request|reservation|viagem|reserva|pedido|solicitacao)s?
  (?: request| toda| inteira)?`;
const AT_ONCE = piece`(?: (?:now|right away|asap|for me|altogether|entirely|then|too|anyway|agora|ai|
  pra mim|tambem|mesmo|if possible|se possivel)){0,2}`;
const WHOLE_TRIP = exactly`${LEAD}(?:${CALL_OFF} (?:${TRIP}|${EVERYTHING}|the whole thing)|
  (?:drop|scrap|kill|delete|remove|ditch|forget|exclu(?:a|i|ir)|apag(?:a|ar|ue)) ${TRIP}|
  call ${TRIP} off|${TRIP} (?:is off|(?:is|was|got|has been) called off)|${TRIP} (?:needs to|should|can|must|has to) be cancell?ed|
  (?:${NOT}|no longer) (?:need|want) ${TRIP}(?: any ?more)?|nao preciso mais d${TRIP}|
  (?:im|i am|were|we are) (?:not|no longer) (?:going|travell?ing)(?: on ${TRIP})?(?: any ?more| after all)?|
  nao vou mais(?: viajar)?)${AT_ONCE}`;
const BARE = exactly`${LEAD}(?:${CALL_OFF}(?: (?:it|that|this|isso|ela|the change|a alteracao))?|
  call it off)${AT_ONCE}`;
const NOT_GOING = exactly`${LEAD}(?:(?:im|i am|were|we are) (?:not(?=.* (?:any ?more|after all)$)|no longer)
  (?: going| travell?ing| flying) to|nao vou mais(?: viajar)? (?:pra|para|pro|a)) (?<name>.+)`;
const BY_NAME = exactly`${LEAD}${CALL_OFF} (?<name>\S+(?: \S+){0,5})`;
const EVERY_HOTEL = exactly`${LEAD}(?:${CANCEL}) (?:(?:${ONLY}) )?(?:(?:both|all)(?: of)? )?(?:the |my |(?:todos |ambos )?os (?:dois |meus )?)?
  (?:hotels|hoteis)${AT_ONCE}`;
const WAY_BACK = piece`(?:return|inbound)(?: (?:flight|leg|ticket|trip))?|(?:way|flight) (?:back|home)|
  (?:(?:voo|trecho|passagem) d[ea] )?(?:volta|retorno)`;
const LESS_THAN_A_PART = exactly`${LEAD}(?:${CANCEL}|(?:${NOT}|no longer) need|nao preciso mais)
  (?: ${ONLY})? ${THE}?(?:(?<back>${WAY_BACK})|(?:outbound|outward|departing)(?: (?:flight|leg))?|
  (?:(?:first|second|last|one|a) )(?:leg|half|nights?)(?: (?:of|at) ${THE}(?:trip|flight|hotel|stay))?|
  (?:(?:voo|trecho|passagem) d[ea] )?ida|(?:primeir[oa]|ultim[oa]|uma?) (?:trecho|noite|diaria))
  (?: only| any ?more)?(?: (?:but|and|mas|e) ${KEEP}(?: \S+){1,4})?`;

const BESIDE_TRAIN = piece`(?:(?:and|e) )?${THE}?(?:${HOTEL}|${CAR})`;
const ONE_TRAIN = exactly`${LEAD}${CANCEL}(?: ${ONLY})? (?:(?:${BESIDE_TRAIN} ){1,2}(?:and|e) |${BESIDE_TRAIN} (?=${THE}))?${THE}?
  (?:(?:return|inbound|second|last) train|train (?:back|home)|trem d[ea] volta|
  (?<out>(?:outbound|outward|first) train|train (?:out|there)|trem d[ea] ida|primeiro trem))
  (?: only|(?: ${BESIDE_TRAIN}){0,2})`;

/** Every cancellation has one of these. */
export const CANCELLING_WORD: string = piece`${CANCEL}|${KEEP}|${CALL_OFF}|cancel\w+|apag\w+|${NOT}|not|wont|
  longer|off|take \S+ \S+ out`;
const SAYS_CANCEL = containing`${CALL_OFF}|cancell?ing|cancelo|cancelem`;
const NAMES_ITSELF = containing`trip|booking|viagem|wl|any ?more|no longer|after all|mais`;
const SCRAPS = starting`${LEAD}(?:scrap|ditch|kill)`;
const DROPS_A_HOTEL = starting`${LEAD}(?:${CANCEL})(?: \S+){1,4} (?:${HOTEL})`;
const DENIED = containing`(?:${NOT}|not|never|didnt|wont|no need to|nunca|nem)(?: (?!,)\S+){0,3}
  (?: ${CALL_OFF}| cancell?ing| cancell?ed| cancelo)`;
const ASKS = starting`(?:(?:ok|hi|hey|so|and|but|oi|e|mas) )?(?:how|what|whats|when|where|why|who|is|are|
  was|will(?! you)|would(?! you| like)|should|shall|do(?! not)|does|did|have you|(?:can|could|may|am) (?:i|we)|
  como|quanto|qual|quais|quando|onde|posso|devo|consigo|sera|eh possivel|da (?:pra|para)|tem como|tem (?:multa|taxa)|
  (?:voce|vc) cancelou)`;
const ASKS_OF_TERMS = containing`^is (?:it|this|that|my \S+) refundable$|cancell?ation (?:policy|fees?|terms|rules|deadline)|
  (?:do|would|will) i get (?:a refund|refunded|my money back)$|
  (?:politica|taxa|multa|regras?|prazo) d[eo] cancelamento`;
const MUSES = containing`(?:might|may|maybe|probably|perhaps|thinking|wondering|talvez|pensando)(?: \S+){1,4}`;
export const CONDITION: string = piece`if(?! possible| you (?:can|could|dont mind))|unless|provided|as long as|
  so long as|in case|only when|once|se(?! possivel| puder)|caso|desde que|a menos que|contanto`;
const DEPENDS = containing`${CONDITION}`;

function statedIn(words: string): Proposal | null {
  const less = LESS_THAN_A_PART.exec(words);
  const train = ONE_TRAIN.exec(words)?.groups;
  if (train) {
    const part = train.out ? "train_out" : "train_back";
    const parts = (["hotel", "car"] as const).filter((kind) => NAMES[kind].test(words));
    return { kind: "cancel", part, ...(parts.length > 0 && { parts }) };
  }
  if (less) return { kind: "cancel", part: less.groups?.back ? "way_back" : "piece" };
  if (EVERY_HOTEL.test(words)) return { kind: "cancel", part: "hotel", isEvery: true };
  const parts = partsIn(words);
  if (parts) return parts;
  const isBare = BARE.test(words);
  if (!isBare && !WHOLE_TRIP.test(words)) return null;
  // One part is never cancelled without its terms being shown, but a search would be dropped at once.
  if (ASKS.test(words)) return withheld("question");
  return isBare ? { kind: "cancel", isBare } : { kind: "cancel" };
}

/** For words that say nothing but what is cancelled and what is kept, and of which trip. */
export function cancellationIn(text: string, context: ReadingContext): Instruction | null {
  const words = bare(new Message(text, context.locale));
  const plain = statedIn(words);
  if (plain) return { proposal: plain };
  // "I don't want the morning flight" is about the options, and names no trip.
  const isOfTrip = SAYS_CANCEL.test(words) || NAMES_ITSELF.test(words);
  if (!isOfTrip && !SCRAPS.test(words) && !DROPS_A_HOTEL.test(words)) return null;
  const { text: rest, trip } = withoutTripName(text, context, "object");
  // "Scrap the Denver one" is about a trip. "Scrap the early one" may be about an option.
  if (!isOfTrip && trip?.which !== "waiting" && !trip?.terms[0]?.places[0]) return null;
  const proposal = trip && statedIn(bare(new Message(rest, context.locale)));
  if (proposal) {
    // "My Marriott booking" may be only the room.
    const isOfVendor =
      trip.terms.some(({ places }) => places.length === 0) && /booking|reserv/i.test(trip.words);
    return {
      proposal: isOfVendor && proposal.kind === "cancel" && !proposal.part ? UNCLEAR : proposal,
      trip,
    };
  }

  // "Cancel Denver". Any other word might be the airline or the hotel, and so only a part.
  const said = (NOT_GOING.exec(words) ?? BY_NAME.exec(words))?.groups?.name;
  const named = said && !NAMES_PIECE.test(said) && !ASKS.test(words) && tripNameOf(said, context);
  if (!named || named.terms.some(({ places }) => places.length === 0)) return null;
  const typed = text.trim().split(/\s+/).slice(-said.split(" ").length).join(" ");
  return { proposal: { kind: "cancel" }, trip: { ...named, words: typed } };
}

/** "Don't cancel", "how do I cancel?", "cancel it if it's refundable": the verb is there, and asks for nothing. */
export function withheldCancellationIn(text: string, context: ReadingContext): Instruction | null {
  const words = bare(new Message(text, context.locale));
  const asks = ASKS.test(words);
  const why = DENIED.test(words)
    ? "negated"
    : !SAYS_CANCEL.test(words) && !(asks && ASKS_OF_TERMS.test(words))
      ? null
      : asks || MUSES.test(words)
        ? "question"
        : DEPENDS.test(words) && "condition";
  return why
    ? { proposal: withheld(why), trip: withoutTripName(text, context, "object").trip }
    : null;
}

const PIECE = piece`${ANY_PART}|return|outbound|inbound|way (?:back|home|out)|leg|nights?|
  volta|ida|retorno|trecho|noites?|diarias?`;
const CANCELLED = piece`${CANCEL}|cancell?ed|cancell?ing|cancellation|cancelad[oa]|dropped|removed`;
const VERB_BY_PART = containing`(?:${CANCEL}|${KEEP})(?: [^ .;]+){0,4} (?:${PIECE})|
  (?:${PIECE})(?: [^ .;]+){0,3} (?:${CANCEL}|be cancell?ed|ser cancelad[oa])`;
/** "The hotel can go" has only everyday words, so it would otherwise leave nothing unread. */
const GOES_OR_STAYS = containing`${ANY_PART} (?:can go(?= [.,;]|$)|stays|can stay)`;
export const NAMES_PIECE: RegExp = containing`${PIECE}|part|half|parte|metade|${KEEP}|${ONLY}(?! cancel)|except|menos|exceto`;
const OPENS_WITH_CANCEL = starting`${LEAD}${CALL_OFF}`;
const CANCELS_A_TRIP = containing`${CALL_OFF}(?: \w+){0,3} (?:trip|booking|request|viagem|reserva|pedido)`;
const HAS_CANCEL_WORD = containing`${CANCELLED}`;

/**
 * For any other message, once the rules have made `proposal` of it: whether it speaks of cancelling or
 * keeping a part in words that they did not all account for. Then nothing is done on the strength of it.
 */
export function isUnclearCancellation(
  proposal: Proposal,
  { words, wishes, unread }: { words: string; wishes: Wishes; unread: string[] },
): boolean {
  if (proposal.kind !== "trip" && proposal.kind !== "not_understood") return false;
  if (wishes.flight === false && !wishes.destination && HAS_CANCEL_WORD.test(words)) return true;
  const isRequest = wishes.destination && (wishes.origin ?? wishes.date);
  if (OPENS_WITH_CANCEL.test(words) || CANCELS_A_TRIP.test(words)) return true;
  // "Drop the car off at noon" and "keep the car until Friday" are about its rental.
  if (isRequest || wishes.car?.wanted) return false;
  if (wishes.hotel?.name && unread.some((word) => HAS_CANCEL_WORD.test(word.toLowerCase())))
    return true;
  if (GOES_OR_STAYS.test(words)) return true;
  return VERB_BY_PART.test(words) && (unread.length > 0 || wishes.destination !== undefined);
}
