// Whether a hotel is wanted, which one, and where.
import type { HotelWishes } from "../../travel/proposal.js";
import { nameAt } from "./places/gazetteer.js";
import { OCCASION } from "./purpose.js";
import { isNegator } from "./text/clauses.js";
import type { Message, Span } from "./text/message.js";
import { ending, phrase, piece, wordSet } from "./text/patterns.js";
import { HOTEL_BRANDS, isEverydayWord } from "./text/vocabulary.js";

const LODGING = piece`hotels?|hoteis|(?:hotel )?rooms?|accommodations?|lodging|
  motels?|hostels?|guest ?houses?|b and b|bnb|bed and breakfast|(?<=(?:^| )an? )(?:suite|inn|resort)|
  (?:places?|somewhere|anywhere|where) to (?:stay|sleep)|where (?:can|could|should) i stay|
  (?:place|somewhere)(?= (?:in|near|for)(?: [^ ]+){1,4} to (?:stay|sleep))|(?<=book (?:me )?a )stay|
  (?:onde|lugar (?:pra|para)) (?:ficar|dormir|me hospedar)|acomodacao|alojamento|
  hospedagem|pousada|quarto(?: de hotel)?|estadia`;
const NO_HOTEL = phrase`(?:without|skip|drop|remove|cancel|forget|lose|sem|tira|tirar|remover|
  cancela|cancelar|esquece)(?: (?:a|the|my|o|meu))? ${LODGING}|
  ${LODGING} (?:is )?(?:not (?:needed|necessary|required)|
  (?:is )?already (?:booked|sorted|covered)|is (?:booked|sorted|covered)|nao(?: precisa)?
  (?= [.,;]|$)|no(?= [.,;]|$))|
  (?:already (?:have|got|booked)|(?:ive|i have|i) booked|ja (?:tenho|reservei)|have my own)
  (?: (?:a|the|my|o|um))? ${LODGING}|
  staying with (?:a )?(?:friends?|family|relatives)|fico na casa de \w+`;
const ONLY_FLIGHT = phrase`(?:just|only)(?: (?:need|want))?(?: (?:a|the))? flights?(?= [.,;]| please|$)|
  (?<=^|(?:[.,;(-]|<date>|<stay>|\d|its|the|need|want|book) |(?:to|from)(?: [a-z]+){1,3} )flights? only|(?:so|somente|apenas)
  (?: [oa]s?)? (?:voos?|passagem|passagens|aereo)(?= [.,;]| mesmo|$)`;
const NO_FLIGHT = phrase`(?:just|only)(?: (?:need|want|book))?(?: (?:a|the))? ${LODGING}|
  ${LODGING} only(?! for| on| from| the| \d)|
  (?:so|somente|apenas)(?: (?:preciso|quero))?(?: (?:de|do|o|a|um))? ${LODGING}`;
const NOT_FLYING = phrase`(?:no|without(?: a)?|(?:dont|do not) need (?:a|the|any)) flights?
  (?: needed)?(?! before| after| with| on| that)|sem (?:voo|passagem|aereo)|
  nao preciso de (?:voo|passagem)|(?:im|ill be|i am) driving|vou de (?:carro|onibus)`;
const ANY_HOTEL = phrase`${LODGING}`;

const NAME_START = phrase`(?:hotel|guesthouse) (?:called|named|chamado)(?: the)?|
  (?:stay|staying|stays|room|hotel|put me(?: up)?|book me|nights?|
  <stay>) at(?: the)?|
  (?:ficar|fico|ficando|hospedar|hospedado|hospedada|quarto|hospedagem) n[oa]|
  (?:at|book|prefer|try|want|in|about) the(?= )`;
const BRAND = phrase`(?:grand |park |jw )?${HOTEL_BRANDS}(?! ${OCCASION}(?: |$))`;
const HOTEL_THEN_NAME = phrase`hotel|pousada`;
const HOTEL_KIND = piece`hotel|inn|suites|resort|lodge|motel`;
const NAME_THEN_HOTEL = phrase`${HOTEL_KIND}`;
const NAMES_A_HOTEL = ending`${HOTEL_KIND}`;
const NEAR = phrase`(?:near(?: to)?|nearby|nearest(?: to)?|(?:as )?close(?:st|r)?(?: as possible)? to|next (?:door )?to|
  (?:within )?walking distance (?:to|of|from)|across (?:the street )?from|walkable to|(?:an? )?(?:short|quick|easy) walk (?:from|to)|(?<=<hotel> )(?:by|at|around)(?= the )|
  (?:perto|pertinho|proxim[oa]|ao lado|colado|a pe|em frente|na regiao) (?:d[eoa]s?|aos?|a|n[oa])|no bairro(?: d[eoa])?)
  (?! <date>)`;
const COMPASS = piece`(?:north|south)(?: ?(?:east|west))?(?:ern)?|(?:east|west)(?:ern)?`;
const OF_TOWN = piece`of (?:the )?(?:town|city)`;
const NEAR_ALONE = phrase`(?:down|mid|up)town|(?:in the )?(?:city|town) cent(?:er|re)|no centro|(?:by|at) the airport|
  centrally(?: located)?|central(?= <hotel>| location| [.,;]|$)(?: location)?|(?:in )?(?:the )?cent(?:er|re) ${OF_TOWN}|
  in the cent(?:er|re)|(?:in|on) the ${COMPASS}(?: (?:side|part|end|area))?(?: ${OF_TOWN})?|
  ${COMPASS} (?:(?:side|part|end|area)(?: ${OF_TOWN})?|${OF_TOWN})|in the (?:old town|[a-z]+ (?:district|quarter))|
  (?:na )?zona (?:sul|norte|leste|oeste)`;
const ENDS_NAME =
  wordSet(`in on from for to with and but or near close next please pls if under until till
    through checking check leaving returning back flying fly then instead again only i im my we
    is are would will sucks eh estou so because not was were that which has have includes no em na para pra por com e mas ou perto proximo ate saindo volta
    se dia`);
const LONGEST_NAME_WORDS = 7;

function endOfName(message: Message, from: number): number {
  let to = from;
  const goesOn = (index: number): boolean =>
    message.isFree(index) &&
    /^[\p{L}\d]/u.test(message.at(index)) &&
    !isNegator(message, index) &&
    (!ENDS_NAME.has(message.at(index)) || message.tokens[index]?.raw === "&");
  while (to < from + LONGEST_NAME_WORDS && goesOn(to)) to++;
  while (to > from && /^(?:de|do|da|the|of|at|a|o)$/.test(message.at(to - 1))) to--;
  return to;
}

function takeName(message: Message): string | undefined {
  let name: string | undefined;
  const claim = (lead: number, span: Span): void => {
    if (message.isNegated(lead)) message.doubt({ from: lead, to: span.to });
    else name = message.said(span);
    message.mark({ from: lead, to: span.to }, "hotel");
  };
  const hasOwnWord = ({ from, to }: Span): boolean =>
    message
      .between(from, to)
      .split(" ")
      .some(
        (word) => !isEverydayWord(word) && !/^(?:nice|cheap|decent|usual|\d+|star)$/.test(word),
      );
  message.take(NAME_START, "hotel", ({ from, to }) => {
    const span = { from: to, to: endOfName(message, to) };
    const isStaying = !/^(?:at|book|prefer|try|want|in|about) the$/.test(message.between(from, to));
    const isHotel = isStaying
      ? !/^(?:an?|rio|centro|aeroporto|aguardo|pe|espera)$/.test(message.at(to))
      : NAMES_A_HOTEL.test(message.between(to, span.to));
    if (message.isFree(to) && span.to > to && isHotel && hasOwnWord(span))
      claim(message.isFree(from) ? from : from + 1, span);
    return false;
  });
  message.take(NAME_THEN_HOTEL, "hotel", ({ from, to }) => {
    const isOwnWord = (index: number): boolean =>
      message.isFree(index) &&
      message.isCapitalised(index) &&
      !message.isInCapitals(index) &&
      !isEverydayWord(message.at(index));
    let start = from;
    while (start > from - LONGEST_NAME_WORDS && isOwnWord(start - 1)) start--;
    // In "Boston Hotel" the word before is where, not which.
    const isCity = nameAt(message, start)?.to === from;
    if (
      start < from &&
      message.isCapitalised(from) &&
      !isCity &&
      !/^(?:to|from)$/.test(message.at(start - 1))
    )
      claim(start, { from: start, to });
    return false;
  });
  message.take(HOTEL_THEN_NAME, "hotel", ({ from, to }) => {
    const span = { from, to: endOfName(message, to) };
    const isNamed =
      message.isCapitalised(to) &&
      (message.isPortuguese || (message.isCapitalised(from) && from > 0));
    if (message.isFree(from) && isNamed && hasOwnWord({ from: to, to: span.to })) claim(from, span);
    return false;
  });
  message.take(BRAND, "hotel", ({ from, to }) => {
    const isTown =
      /^(?:head|ontario)$/.test(message.at(to)) ||
      (/^(?:pullman|windsor)$/.test(message.at(from)) &&
        !/^(?:the|no|o)$/.test(message.at(from - 1)));
    // In "Hilton sucks" the name ends with its capitals.
    const end =
      message.isCapitalised(from) &&
      !message.isCapitalised(to) &&
      !/^(?:d[eoa]|at)$/.test(message.at(to))
        ? to
        : endOfName(message, to);
    if (message.isFree(from) && !isTown) claim(from, { from, to: end });
    return false;
  });
  return name;
}

function takeNear(message: Message): string | undefined {
  let near: string | undefined;
  message.take(NEAR, "hotel", ({ from, to }) => {
    const start = /^(?:our|my)$/.test(message.at(to)) ? to + 1 : to;
    const end = endOfName(message, start);
    if (end === start || !message.isFree(from)) return false;
    if (message.isNegated(from)) message.doubt({ from, to: end });
    else near = message.said({ from: to, to: end });
    message.mark({ from, to: end }, "hotel");
    return false;
  });
  if (near) return near;
  message.take(NEAR_ALONE, "hotel", (match) => {
    // "Downtown Boston" is where the trip goes.
    if (message.isFree(match.to) && nameAt(message, match.to)) return false;
    if (message.isNegated(match.from)) message.doubt(match);
    else near = message.said(match).replace(/^(?:in|on|by|at|n[oa]) /i, "");
    return true;
  });
  return near;
}

export function takeHotel(
  message: Message,
  hasTripInHand: boolean,
): { hotel?: HotelWishes; flight?: boolean } {
  const isAffirmed = ({ from }: Span): boolean => !message.isNegated(from);
  const isFlightAlone = message.take(ONLY_FLIGHT, "wish", isAffirmed);
  const isDeclined = message.take(NO_HOTEL, "wish", isAffirmed) || isFlightAlone;
  const name = takeName(message);
  const isAlone = message.take(NO_FLIGHT, "hotel");
  let wanted = name !== undefined || isAlone ? true : isDeclined ? false : undefined;
  message.take(ANY_HOTEL, "hotel", ({ from, to }) => {
    if (/^(?:leg|meeting|conference|board)$/.test(message.at(from - 1))) return false;
    // "ORD SFO 10/03, no hotel" is English whatever the locale.
    const isRefused =
      message.isNegated(from) || (message.at(from - 1) === "no" && message.language !== "pt-BR");
    wanted = !isRefused;
    if (isRefused) message.mark({ from, to }, "wish");
    return !isRefused;
  });
  const isNotFlying = wanted !== false && message.take(NOT_FLYING, "wish");
  const isAboutRoom = wanted ?? (hasTripInHand || /\b(?:stay\w*|ficar)\b/.test(message.words));
  const near = isAboutRoom ? takeNear(message) : undefined;
  if (near !== undefined || isNotFlying) wanted ??= true;
  if (wanted === undefined) return {};
  const flight = isAlone || isNotFlying ? false : isFlightAlone || undefined;
  return { hotel: { wanted, name, near }, flight };
}
