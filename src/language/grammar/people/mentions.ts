// Reads the people who stand at one point of a message: named, described, or listed together.
import type { Span } from "../text/message.js";
import { containing, ending, exactly, piece, starting } from "../text/patterns.js";
import { endOfName, isFirstName } from "./names.js";
import { knownNameAt, type NameLookup } from "../places/names.js";
import { OCASIAO, OCCASION } from "../purpose.js";

export const SEVERAL: string = piece`[2-9]|[1-9]\d|two|three|four|five|six|seven|eight|nine|ten|twelve|several|both|
  (?:a )?couple(?: of)?|dois|duas|tres|quatro|cinco|seis|sete|oito|nove|dez|vari[oa]s`;
export const ROLE: string = piece`(?:boss|manager|colleague|co ?worker|team ?mate|assistant|director|supervisor|
  exec|executive|president|founder|ceo|cfo|cto|coo|vp|intern|candidate|applicant|interviewee|hire|
  starter|employee|engineer|technician|consultant|contractor|speaker|guest|visitor|friend|partner|
  wife|husband|spouse|girlfriend|boyfriend|son|daughter|kid|child|children|baby|infant|mother|mom|
  mum|father|dad|parent|brother|sister|family|team|group|crew|staff|client|customer|
  niece|nephew|cousin|aunt|uncle|grand(?:mother|father|parent)|direct report|rep|auditor|professor|
  joiner|trainee|lawyer|attorney|analyst|investor|
  auditora|advogad[oa]|analista|vendedora?|representante|coordenadora?|supervisora|professora|
  instrutora?|sobrinh[oa]|prim[oa]|ti[oa]|
  chefe|gestora?|gerente|colega|diretora?|diretores|presidente|soci[oa]|assistente|estagiari[oa]|
  candidat[oa]|funcionari[oa]|colaboradora?|consultora?|engenheir[oa]|tecnic[oa]|palestrante|
  convidad[oa]|amig[oa]|esposa|mulher|marido|namorad[oa]|filh[oa]|crianca|mae|pai|irmao?|familia|
  equipe|grupo|cliente)(?:e?s)?`;
const DETERMINER = piece`my|our|an?|the|his|her|their|another|some|${SEVERAL}|one of (?:my|our|the)|
  (?:[oa]s? )?(?:meus?|minhas?|noss[oa]s?)|uma?|[oa]s?`;
const ADJECTIVE = piece`(?!(?:to|from|for|in|on|at|with|and|of|de|d[oa]|para|pr[ao]|com|em|e|
  flights?|tickets?|trip|voo|${OCCASION}|${OCASIAO}) )[a-z]+`;
/** Somebody who is described and not named. */
const SOMEBODY = starting`(?:(?:${DETERMINER}) (?:${ADJECTIVE} ){0,2})?${ROLE}|
  (?:my|our|the new) (?:new |[a-z]+ing )?(?!order|quarter|transfer|offer)[a-z]{3,}(?:[eo]r|ist|yst|ant|ian|ee)s?|
  one of (?:my|our|the) (?:guys|people|folks)|(?:the|this)(?: new)? (?:lady|woman|man|guy|gentleman)|
  some(?:one|body)(?: else)?|another person|others|every(?:one|body)|him|her|them|us|
  outra pessoa|alguem|el[ea]s?|todos`;
const NAMES_A_THING = containing`(?:${OCCASION}|${OCASIAO}|week|world|days?|build|connect|forum|symposium|
  congress|festival|inc|corp|ltd|llc|ltda|projeto|conta|fun|leisure|pleasure|personal|research|free|cheap|
  less|under|tomorrow|weekend|christmas|easter|thanksgiving|carnaval|spring|summer|fall|winter|approval|
  reference|example|re|info|points|miles|\w{3,}(?:force|conf?|fest|expo))s?`;
const ORDINARY_WORD = ending`\w{2,}(?:ing|tion|ment|ness|ity|ance|ence|ly|ed|ive|able|ous|cao|ndo|mento|agem)|
  \w{3,}(?:[^aeiou]s|ies|ses|ces)`;
const OF_A_TRAVELLER = exactly`flights?|trip|tickets?|travel|name|behalf|<hotel>|going|flying|
  travell?ing|heading|coming`;
const ME = exactly`me|myself|i|mim|eu`;
const ANYBODY_ELSE = starting`(?:and|plus|e) (?:(?:${DETERMINER}) )?
  (?!(?:make|book|add|please|put|get|then|it|fly|return|come|back|volta|com|sem|with|no) )[a-z]+`;
const AND = starting`(?:, )?(?:and|plus|as well as|e)(?: (?:also|one for|for|para|pr[ao]))?|,`;
const OWN_CLAUSE = starting`i (?:need|want|would|will|have|am|prefer|think) (?:it|this|her|him|to know)`;

/** A name is "sure" if it could hardly be anything else, and "likely" if it may be a firm or an event. */
export type PersonMention = Span & { kind: "me" | "described" | "sure" | "likely" };
export type PeopleSearch = NameLookup & {
  placesAreTaken: boolean;
  /** Whether the message names a destination other than at this word. */
  goesElsewhere: (index: number) => boolean;
};

function wordsIn(pattern: RegExp, text: string): number {
  return pattern.exec(text)?.[0].trim().split(" ").length ?? 0;
}

export function personNameAt(search: PeopleSearch, start: number): PersonMention | null {
  const { message, placesAreTaken } = search;
  const from = message.isPortuguese && /^[oa]$/.test(message.at(start)) ? start + 1 : start;
  // In "to Denver for Charlotte" the destination is already given, so Charlotte is a person.
  const isSpare =
    message.at(from - 1) === "for" && isFirstName(message.at(from)) && search.goesElsewhere(from);
  const to = endOfName(search, from, placesAreTaken || isSpare);
  if (to === from) return null;
  const words = message.between(from, to);
  const first = message.at(from);
  const isOwner = /['’]s$/i.test(message.said({ from, to }));
  if (isOwner && !OF_A_TRAVELLER.test(message.at(to))) return null;
  if (!isFirstName(first) && NAMES_A_THING.test(words)) return null;
  if (isOwner || isFirstName(first) || /^(?:@|<person>|(?:mrs?|ms|dra?|sra?|prof) .*)$/.test(words))
    return { from, to, kind: "sure" };
  const isAcronym =
    message.hasLowerCase && message.isInCapitals(from) && to === from + 1 && first.length > 2;
  if (isAcronym || (!message.isCapitalised(from) && ORDINARY_WORD.test(first))) return null;
  return { from, to, kind: "likely" };
}

function personAt(search: PeopleSearch, from: number): PersonMention | null {
  const { message } = search;
  if (ME.test(message.at(from))) return { from, to: from + 1, kind: "me" };
  const to = from + wordsIn(SOMEBODY, message.after(from));
  if (to === from || !message.isFree(from)) return personNameAt(search, from);
  // "Presidente Prudente" is a city.
  if ((knownNameAt(search, from)?.to ?? 0) > to) return null;
  const name = personNameAt(search, /^[,(]$/.test(message.at(to)) ? to + 1 : to);
  if (!name || (name.kind === "likely" && !message.isCapitalised(name.from)))
    return { from, to, kind: "described" };
  // A first name alone keeps its description: "my wife Elena" is not the Elena in the directory.
  return { from: name.to - name.from > 1 ? name.from : from, to: name.to, kind: "sure" };
}

/** One person, or all of "me, Ben and our intern". Null for the writer alone. */
export function peopleAt(search: PeopleSearch, from: number): PersonMention | null {
  const { message } = search;
  let people = personAt(search, from);
  for (let count = 1; people && count < 10; count++) {
    const link = wordsIn(AND, message.after(people.to));
    const next = link > 0 ? personAt(search, people.to + link) : null;
    // Whatever follows "and" stays in the quoted words, even when it is not recognised as a person.
    if (!next && people.kind !== "me" && ANYBODY_ELSE.test(message.after(people.to))) {
      const words = wordsIn(ANYBODY_ELSE, message.after(people.to));
      return { from: people.from, to: people.to + words, kind: "sure" };
    }
    if (!next || (next.kind === "me" && people.kind === "me")) break;
    const isAfterComma = message.at(next.from - 1) === ",";
    const isName =
      next.kind === "sure" || message.isCapitalised(next.from) || next.to - next.from > 1;
    // "…for Ben, my boss" is one person, and "…for Ben and I need it by Friday" is too.
    if (isAfterComma && (next.kind === "me" || next.kind === "described" || !isName)) break;
    if (OWN_CLAUSE.test(message.after(next.from)) && message.at(from - 1) === "for") break;
    if (people.kind === "me" && next.kind === "likely" && !isName) break;
    people = { from: people.from, to: next.to, kind: "sure" };
  }
  return people?.kind === "me" ? null : people;
}
