// Whether words that no rule could read are a wish, or only small talk, thanks or background.
import { containing, phrase, starting } from "../text/patterns.js";
import { CHAT_WORDS, EVERYDAY_TRAVEL_WORDS, TRAVEL_WORDS } from "./word-lists.js";

/** They hold a negation or a word of travel, and ask for nothing. */
export const IDIOMS: RegExp = phrase`(?:cant|cannot|can not) (?:wait|believe)|no (?:rush|hurry|worries|problem|pressure|stress|
  biggie|big deal|idea|clue|joke|kidding|rest)|not (?:urgent|in a (?:rush|hurry)|a big deal|sure|again|my (?:idea|choice|
  favou?rite \w+)|(?:looking forward|thrilled|excited|complaining|kidding|gonna lie|going to lie))|
  nothing (?:fancy|special|urgent|crazy|else|major)|(?:dont|do not) (?:ask|judge|worry|laugh|hate me|know|forget)|
  if (?:you|its) (?:dont mind|not too much \w+)|why not|(?:have )?never been(?: there)?(?: before)?|havent (?:been|booked|\w+ed)|long time no \w+|
  (?:sorry|apologies) for the \w+(?: \w+)?|(?:late|short) notice|(?:running|so|this|it) late|better late than never|
  (?:a )?(?:good|great|nice|lovely) (?:weekend|one|day|week)|(?:your|the) weekend(?= was| went)|youre a star|as usual|
  (?:the )?usual (?:drill|story|suspects|\w+ (?:visit|meeting|review|trip))|business as usual|on the road|
  at your (?:earliest )?convenience|talk later|pay (?:a visit|attention)|in charge|close (?:the|a|this|that) \w+|
  board (?:meeting|review|presentation)|(?:client|team|customer) dinner|data cent(?:er|re)|wish me luck|
  sem (?:pressa|problemas?|stress|estresse|crise|urgencia)|nao (?:eh urgente|tem pressa|vejo a hora|aguento mais|acredito|sei|
  pergunt[ae]|esque[cq]\w+|tem jeito)|nem (?:acredito|me fal[ae])|nada (?:demais|urgente|de mais)|nunca (?:fui|estive)|
  ^cara|cara(?= [.,;]|$)|fazer o que|(?:bom|otimo) (?:fim de semana|trabalho)|de sempre|como sempre`;

const INSISTS = containing`^unless|a menos que|a nao ser que|prefer\w*|make sure|ensure|be sure|must|avoid\w*|ideally|requires?|(?:id|would) rather|
  (?:has|needs) to (?:be|have)|same (?:\w+ )?as|the one (?:i|we|that|where|with)|prefiro|preferencia|evit\w+|garant[ae]|tem que (?:ser|ter)|
  precisa (?:ser|ter)|faco questao|mesm[oa] (?:hotel|voo|quarto)`;
const ASKS = containing`need|needs|want|wants|(?:id|would) (?:like|love)|please|pls|(?:can|could) (?:you|i|we)|if possible|
  (?:it|there|hotel|flight|room) should|(?:would|d) be (?:great|nice|good|ideal)|(?:get|give) me|bringing|
  preciso|quero|queria|gostaria|favor|inclu\w+|adicion\w+|coloc\w+|lev(?:o|ar|ando)|
  (?:^|(?<=^(?:and|but|also|plus|just|e|mas|im|ill|i|vou) )|(?<=(?:hotel|room|flight|seat|one|quarto|voo) ))
  (?:with|without|no|not|dont|nothing|nowhere|never|only|add|include|use|keep|put|bring(?! on)|send|email|forward|cc|
  hold|leave|allow|apply|com|sem|nao|nada|nunca|so|apenas|us[ae]|manda|envia|deixa)|only$|nao$`;
/** With a hotel in the message, these describe it: "that takes dogs", "in LoDo". */
const DESCRIBES = starting`that(?! makes| is| was| would)|which|where|somewhere|something|in(?! town)|at the|on the|by the|within|
  que (?:de|tenha|aceite|fique|seja)|onde|n[oa]|em|algo`;
const OF_A_PART = containing`hotels?|rooms?|flights?|seats?|tickets?|fares?|airlines?|airports?|planes?|
  hoteis|quartos?|voos?|passagem|passagens|companhia|aeroporto|aviao`;
/** The word that describes a part: "a cosy hotel", "um hotel aconchegante". */
const DESCRIBING =
  /(?<=(?:^| )(?:an?|the|some|any)(?: very| really)? )\S+(?= (?:hotels?|motel|rooms?|flights?|seat)(?: |$))|(?<=(?:^| )um (?:hotel|quarto|voo) )\S+/g;
const LOOKS_BACK = containing`(?:was|were)(?! thinking| hoping| wondering| planning| looking| going)|did|didnt|had(?! in mind| better)|went|flew|got back|i (?!need|want|prefer|hop|wonder)\w+ed|last (?:time|trip|week|month|year)|ago|yesterday|
  foi|fui|era|estava|tava|tive|ontem|ultima (?:vez|viagem)|passad[oa]`;
const MUSES = containing`hope|hopefully|hoping|fingers|love (?:that|this|the)|looking forward|excited|thanks|
  thank|sorry|lol|haha\w*|ugh|the best|tomara|espero|adoro|amo|obrigad[oa]|valeu|desculp\w+|k{3,}|(?:rs)+`;
const STATEMENT = containing`i|im|ive|ill|we|weve|you|youre|he|she|hes|shes|they|theyre|its|thats|theres|is|are|am|has|
  isnt|arent|will|wont|what|how|who|why|eu|ele|ela|voce|vc|gente|eh|esta|estou|ta|vai|vou|tem|tenho|sou|que|como`;
const LAUGHTER = /^(?:k{3,}|(?:[hr][aes]){2,}h?|lo+l)$/;

/** "Need to see a client" is why the trip is made. */
const DUTY =
  /(?:^| )(?:(?:need|needs|want|wants|have|has|got) to|must|preciso|tenho que)(?= (?!be |have |ser |ter |de |d[oa] ))/;
const BINDS_TIME = containing`(?:need|needs|have|has|got|must|cant|preciso|tenho)(?: \w+){1,8} (?:before|by|in time|first|
  after|until|antes|depois|a tempo)`;
/** These ask for whatever follows, even if it is a word of work: "with a meeting room". */
const ORDERS = starting`(?:(?:and|also|plus|please|im|ill|ill be|i|e|eu|vou) ){0,2}(?:with|without|keep me|put (?:it|me)|use|
  add|include|code|bringing|(?:need|want) (?:an?|some|help)|com(?! certeza| sorte| voce)|sem|lev(?:o|ar|ando)|
  precis(?:o|ar) de)`;
const SUPERLATIVE =
  /^(?!honest|interest|request|contest|protest|suggest|biggest|greatest|busiest|newest)[a-z]{4,}est$/;
const SEASONAL = containing`happy|feliz|bo[am]|have a|enjoy|weather|rain\w*|snow\w*|cold|hot|freezing|sunny|love|
  beautiful|chuva|chovendo|frio|calor|lind[oa]|saudades?`;

/** A run of one clause. */
export type Leftover = {
  /** All of its words, less the idioms. */
  words: string;
  /** Those that no rule read. */
  unread: string[];
  /** "preamble" is a clause before the request, and "lead" the words just before one of its places. */
  position: "preamble" | "lead" | "other";
  isAfterHotel: boolean;
};

/**
 * Words of travel and words of asking count for a wish. Words of work, home life and feeling count against,
 * and so does looking back. With no sign either way, a sentence is a remark and a bare name of something is a wish.
 */
export function looksLikeWish({ words, unread, position, isAfterHotel }: Leftover): boolean {
  if (unread.length === 0) return false;
  const hasAny = (list: ReadonlySet<string>): boolean => unread.some((word) => list.has(word));
  const asking = words.replace(DUTY, "");
  if (INSISTS.test(asking)) return true;
  const asks = ASKS.test(asking);
  const isMusing = LOOKS_BACK.test(words) || MUSES.test(words);
  if (isMusing && !asks) return false;
  if (
    hasAny(TRAVEL_WORDS) ||
    (BINDS_TIME.test(words) && !/\bbefore i\b/.test(words) && position === "other")
  )
    return true;

  const isChatty = isMusing || hasAny(CHAT_WORDS) || unread.some((word) => LAUGHTER.test(word));
  const isStatement = STATEMENT.test(words);
  if (hasAny(EVERYDAY_TRAVEL_WORDS) && (asks || asking !== words || !(isChatty || isStatement)))
    return true;
  const describing: string[] = words.match(DESCRIBING) ?? [];
  if (describing.some((word) => unread.includes(word)) && (asks || !isChatty)) return true;
  if (position === "lead") return false;
  if (!isMusing && (ORDERS.test(words) || unread.some((word) => SUPERLATIVE.test(word))))
    return true;
  if (isAfterHotel && DESCRIBES.test(words) && !isMusing) return true;
  if (OF_A_PART.test(words)) return asks || !isChatty;
  if (isChatty) return false;
  if (position === "preamble") return false;
  const isBareName = unread.length === words.split(" ").length;
  return asks || (/\d/.test(unread.join("")) ? /[a-z]/.test(words) && !isStatement : isBareName);
}

/** It is about the past, the weather or the season, so its days and places are not a trip's. */
export function isAboutOtherThings(words: string): boolean {
  return LOOKS_BACK.test(words) || SEASONAL.test(words);
}

export function isClearlyChat(words: string): boolean {
  return isAboutOtherThings(words) || MUSES.test(words);
}
