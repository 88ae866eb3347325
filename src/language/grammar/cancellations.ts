// Messages that cancel one part of a trip, or keep one. A part is named only when every word is read:
// "cancel only the hotel" with its verb left out would mean the opposite.
import type { PartKind } from "../../travel/offers.js";
import type { Proposal, Wishes } from "../../travel/proposal.js";
import { containing, piece, starting } from "./text/patterns.js";

const HOTEL = piece`hotel(?: room| stay)?|room|accommodation|lodging|hospedagem|quarto|pousada|estadia`;
const FLIGHT = piece`flights?|(?:plane |air )?tickets?|airfare|voos?|passagem|passagens|aereo|bilhete`;
const THE = piece`(?:(?:the|my|this|that|d?[oa]s?|de)(?: meus?| minhas?)? |meus? |minhas? )`;
const ONLY = piece`only|just|so|somente|apenas`;
const PART = piece`(?:(?:${ONLY}) )?${THE}?(?:reserva d[eoa] )?(?:${HOTEL}|${FLIGHT})
  (?: (?:booking|reservation|part))?(?: only(?! the| my))?`;
const PARTS = piece`${PART}(?: (?:and|e) ${PART})?`;

const CANCEL = piece`cancel|call off|kill|drop|remove|delete|scrap|ditch|lose|skip|forget(?: about)?|void|
  refund|release|undo|unbook|get rid of|give up|take (?:off|out)|
  cancel(?:a|e|ar|amento)|tir(?:a|e|ar)|remov(?:a|er)|exclu(?:a|i|ir)|desmar(?:ca|que|car)|
  desist(?:o|i|ir)|estorn(?:a|e|ar)|esquec(?:e|a|er)|dispens(?:a|e|ar|o)`;
const KEEP = piece`keep|keeping|retain|still (?:need|want)|mant(?:er|em|enha|enho|endo)|
  (?:fico|ficar) (?:(?:${ONLY}) )?com|ainda (?:preciso|quero)`;
export const NOT: string = piece`dont|do not|nao`;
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
    (?:(?:${NOT}|wont|no longer) (?:need|want|be needing)|nao (?:vou )?(?:preciso|precisar|quero)(?: mais)?)
    (?= (?:the|my|d?[oa]s?) ) ${PART}(?: (?:any ?more|any longer|after all|mais))?`,
  ],
  ["not", piece`(?:not|nao) ${PART}`],
  ["only", piece`(?=(?:${ONLY}) )${PART}`],
];
const LEAD = piece`(?:(?:but|and|so(?! [oa] )|just|please|actually|no|ok|hi|i|id like to|want to|need to|
  can you|could you|can i|lets|mas|e|eu|quero|queria|preciso|pode|gostaria de|favor) ){0,4}?`;
const CLAUSE_PATTERNS = CLAUSES.map(
  ([verb, source]) => [verb, new RegExp(`^${LEAD}${source}(?: |$)`)] as const,
);
const NAMES: Record<PartKind, RegExp> = {
  flight: containing`${FLIGHT}`,
  hotel: containing`${HOTEL}`,
};
const OTHER = { flight: "hotel", hotel: "flight" } as const;
const SAYS_REST_GOES = containing`(?:${KEEP}) (?:${ONLY})|(?:${ONLY}) com|(?:${HOTEL}|${FLIGHT}) only|${EXCEPT} ${PART}`;
const NEGATED = containing`${NOT}|wont|no longer`;
const UNCLEAR: Proposal = { kind: "cancel", part: "unclear" };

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
export function cancellationIn(words: string): Proposal | null {
  const clauses = clausesIn(words) ?? [];
  const [first] = clauses;
  if (!first || first.verb === "not" || first.verb === "only") return null;
  // "Cancel the hotel, no, cancel the flight" is a correction, and "keep the flight, only the
  // hotel" could mean either.
  if (clauses.filter(({ verb }) => verb === "cancel").length > 1) return UNCLEAR;
  if (clauses.some(({ verb }) => verb === "only") && !NEGATED.test(first.text)) return UNCLEAR;

  const fates = { cancel: new Set<PartKind>(), keep: new Set<PartKind>() };
  const otherwise = first.verb === "keep" ? "cancel" : "keep";
  for (const { verb, text } of clauses) {
    if (verb === "not" && NEGATED.test(first.text)) return UNCLEAR;
    for (const part of ["flight", "hotel"] as const) {
      if (!NAMES[part].test(text)) continue;
      fates[verb === "cancel" || verb === "keep" ? verb : otherwise].add(part);
      if (verb === "keep" && !NEGATED.test(text) && SAYS_REST_GOES.test(text))
        fates.cancel.add(OTHER[part]);
    }
  }
  const [part, second] = fates.cancel;
  if (!part || [...fates.cancel].some((one) => fates.keep.has(one))) return UNCLEAR;
  return second ? { kind: "cancel" } : { kind: "cancel", part };
}

const PIECE = piece`${HOTEL}|${FLIGHT}|return|outbound|inbound|way (?:back|home|out)|leg|nights?|
  volta|ida|retorno|trecho|noites?|diarias?`;
const CANCELLED = piece`${CANCEL}|cancell?ed|cancell?ing|cancellation|cancelad[oa]|dropped|removed`;
const VERB_BY_PART = containing`(?:${CANCEL}|${KEEP})(?: [^ .;]+){0,4} (?:${PIECE})|
  (?:${PIECE})(?: [^ .;]+){0,3} (?:${CANCEL}|be cancell?ed|ser cancelad[oa])`;
/** "The hotel can go" has only everyday words, so it would otherwise leave nothing unread. */
const GOES_OR_STAYS = containing`(?:${HOTEL}|${FLIGHT}) (?:can go(?= [.,;]|$)|stays|can stay)`;
const NAMES_PIECE = containing`${PIECE}|part|half|parte|metade|${KEEP}|${ONLY}(?! cancel)|except|menos|exceto`;
const OPENS_WITH_CANCEL = starting`cancel\w* ${PART}`;
const HAS_CANCEL_WORD = containing`${CANCELLED}`;

/**
 * For any other message, once the rules have made `proposal` of it: whether it speaks of cancelling or
 * keeping a part in words that they did not all account for. Then nothing is done on the strength of it.
 */
export function isUnclearCancellation(
  proposal: Proposal,
  { words, wishes, unread }: { words: string; wishes: Wishes; unread: string[] },
): boolean {
  if (proposal.kind === "cancel")
    return NAMES_PIECE.test(words) || (wishes.hotel ?? wishes.further) !== undefined;
  if (proposal.kind !== "trip" && proposal.kind !== "not_understood") return false;
  if (wishes.flight === false && !wishes.destination && HAS_CANCEL_WORD.test(words)) return true;
  const isRequest = wishes.destination && (wishes.origin ?? wishes.date);
  if (isRequest && !OPENS_WITH_CANCEL.test(words)) return false;
  if (wishes.hotel?.name && unread.some((word) => HAS_CANCEL_WORD.test(word.toLowerCase())))
    return true;
  if (GOES_OR_STAYS.test(words)) return true;
  return VERB_BY_PART.test(words) && (unread.length > 0 || wishes.destination !== undefined);
}
