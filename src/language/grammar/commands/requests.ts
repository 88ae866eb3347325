// A message that is no command: a request for a trip, a change to one, or a question.
import type { Instruction, Proposal, Reading, ReadingContext } from "../../../travel/proposal.js";
import { Message } from "../text/message.js";
import { containing, exactly, phrase, starting } from "../text/patterns.js";
import { nameAt } from "../places/gazetteer.js";
import { wholePlace } from "../places/mentions.js";
import { countryOf, readWishes } from "../wishes.js";
import { readAskingFirst } from "./asking-first.js";
import { CONDITION, isUnclearCancellation, UNCLEAR } from "./cancellations.js";
import {
  ADD,
  CHANGE,
  tripAtDestination,
  verbOf,
  withPlaceAsName,
  type TripVerb,
} from "./changes.js";
import { takeRestart, YES } from "./intents.js";
import { proposalOf } from "./topics.js";
import { tripNameOf } from "./trip-names.js";
import { withoutTripName } from "./without-trip-name.js";

/** A longer question may hold a request too, so its other words are still reported. */
const LONGEST_PLAIN_QUESTION_WORDS = 12;

const CHANGE_VERB = phrase`${CHANGE}|${ADD}`;
const DENIES_CHANGE = starting`(?:(?:no|please|ok|wait|,) ){0,3}(?:i )?(?:dont|do not|never|nao)
  (?: want to| quero| precisa)? ${CHANGE}(?! (?:planes|\S+ [,.;]? ?(?:but|just|mas|so) ))`;
const ASKS_HOW = starting`(?:how (?:do|can|would|could) (?:i|we)|como(?: eu| faco para| posso)?)
  (?: ${CHANGE}| (?:mudo|altero|remarco|troco))`;
/** With a new day, as in "how much to move it to Friday?", the search gives the answer. */
const ASKS_COST = exactly`(?:(?:(?:how much|what)(?: (?:would|will|does) it (?:cost|be)| is it)? to|
  quanto (?:custa|custaria|fica|eh|e|sai)(?: pra| para)?) ${CHANGE}
  (?: it| (?:my|the|[oa]s?|meu|minha)(?: \S+)? (?:trip|flights?|hotel|booking|dates?|viagem|voo|passagem|reserva|datas?))?|
  (?:whats|what is|is there) (?:the|a) change fee|
  (?:tem|qual(?: e)? a) (?:multa|taxa) (?:de (?:remarcacao|alteracao)|(?:pra|para) ${CHANGE}))(?: \?)?`;
const AGREES_IF = starting`${YES}(?: ,)?(?: ${YES})?(?: ,)?(?: (?:but|only|mas|so)){0,2} ${CONDITION}`;
const ONLY_REGRET = exactly`(?:(?:sorry|oops|no|wait|actually|oh|ops|desculpa|opa|[,.;-]) ?){0,4}`;
const NAMES_A_TRIP = containing`my|our|trip|booking|reservation|wl|minha|meu|viagem|reserva`;

function readPlainly(text: string, context: ReadingContext, verb?: TripVerb): Reading {
  const message = new Message(text, context.locale);
  const { language, words } = message;
  const restart = takeRestart(message);
  if (verb) {
    message.take(CHANGE_VERB, "skip", (match) => {
      message.excuse(match);
      return false;
    });
  }
  const wishes = readWishes(message, context);
  const unread = message.unread();
  const soFar = { words, wishes, unread, restart };
  const likeliest = proposalOf(soFar, context);
  const proposal = isUnclearCancellation(likeliest, soFar) ? UNCLEAR : likeliest;
  if (proposal.kind === "trip") {
    const stated = proposal.verb ?? verb;
    return { proposal: stated ? { ...proposal, verb: stated } : proposal, unread, language };
  }
  const isAccountedFor =
    proposal.kind !== "not_understood" && message.tokens.length <= LONGEST_PLAIN_QUESTION_WORDS;
  return { proposal, unread: isAccountedFor ? [] : unread, language };
}

function withheldIn(words: string): Proposal | null {
  if (DENIES_CHANGE.test(words) && !/ [,;] \S/.test(words.replace(/^\S+ , /, "")))
    return { kind: "withheld", verb: "change", why: "negated" };
  if (ASKS_HOW.test(words) || ASKS_COST.test(words))
    return { kind: "withheld", verb: "change", why: "question" };
  return AGREES_IF.test(words) ? { kind: "withheld", verb: "buy", why: "condition" } : null;
}

/** "Not Portland, Austin" is "to Austin", or "from Austin" if the trip leaves from Portland. */
function withPlacesSwapped(message: Message, { origin }: ReadingContext): string | undefined {
  const not = message.tokens.findIndex(({ word }) => word === "not" || word === "nao");
  const wrong = not >= 0 && ONLY_REGRET.test(message.between(0, not)) && nameAt(message, not + 1);
  if (!wrong) return undefined;
  let from = wrong.to;
  while (/^(?:[,.;-]|but|i|meant|its|mas|sim|e)$/.test(message.at(from))) from++;
  const right = from > wrong.to && nameAt(message, from);
  if (!right) return undefined;
  const said = (start: number, to: number): string => message.said({ from: start, to });
  const rest = right.to < message.tokens.length ? said(right.to, message.tokens.length) : "";
  const isOrigin = wrong.value.places.some(
    ({ code, airports }) => code === origin || airports.includes(origin ?? ""),
  );
  const [out, to] = message.at(not) === "nao" ? ["saindo de", "para"] : ["from", "to"];
  return `${isOrigin ? out : to} ${said(from, right.to)} ${rest}`;
}

/** Null if the message names no trip, or is better read with the name left in. */
function readAboutNamedTrip(
  words: string,
  text: string,
  context: ReadingContext,
  verb: TripVerb | undefined,
): Reading | null {
  const changes = verb === "change" || verb === "move" || verb === "add";
  if (!changes && !NAMES_A_TRIP.test(words)) return null;
  const { text: unnamed, trip } = withoutTripName(text, context, changes ? "change" : "wish");
  if (!trip) return null;
  const restVerb = verbOf(new Message(unnamed, context.locale).words);
  const rest = readPlainly(unnamed, context, restVerb);
  if (rest.proposal.kind === "trip" && rest.proposal.wishes.forWhom) return null;
  if (changes || /\bWL/i.test(trip.words)) return { ...rest, trip };
  if (rest.proposal.kind !== "trip") return null;

  const { wishes } = rest.proposal;
  const describesTrip = wishes.origin ?? wishes.destination ?? wishes.date;
  const isRequest = describesTrip !== undefined || verb === "request" || verb === "new";
  if (!isRequest && !wishes.hotel?.wanted && Object.keys(wishes).length > 0)
    return { ...rest, trip };
  // "Book my Denver trip for May 3" asks for one, and "a hotel for my Denver trip" may.
  const [term, another] = trip.terms;
  if (!term?.places[0] || another || trip.day || trip.within || wishes.destination)
    return isRequest || !wishes.hotel ? null : { ...rest, trip };
  const place = new Message(term.words.join(" "), context.locale);
  const destination = wholePlace(place, countryOf(context.locale));
  const proposal = { ...rest.proposal, wishes: { ...wishes, destination } };
  const isRoom = wishes.hotel?.wanted && !wishes.origin && verb !== "request";
  return { ...rest, proposal, trip: isRoom ? { ...trip, mayBeNew: true } : undefined };
}

export function readRequest(message: Message, text: string, context: ReadingContext): Reading {
  const { words, language } = message;
  const withheld = withheldIn(words);
  if (withheld) {
    const { trip } = withoutTripName(text, context, "change");
    return { proposal: withheld, trip, unread: [], language };
  }

  const fresh = { nowMs: context.nowMs, timeZone: context.timeZone, locale: context.locale };
  const asking = readAskingFirst(message, text, fresh, (rest) => readPlainly(rest, fresh));
  if (asking) return asking;

  const verb = verbOf(words);
  const named = readAboutNamedTrip(words, text, context, verb);
  if (named) return { ...named, language: language ?? named.language };

  const reading = readPlainly(withPlacesSwapped(message, context) ?? text, context, verb);
  const { proposal } = reading;
  if (proposal.kind === "trip") {
    if (context.asked) return reading;
    const trip = tripAtDestination(words, verb, proposal.wishes);
    return {
      ...reading,
      trip,
      ...(withPlaceAsName(proposal) ?? withHotelAsName(proposal, context)),
    };
  }
  if (proposal.kind !== "status" && proposal.kind !== "cancel") return reading;
  const { trip } = withoutTripName(text, context, "object");
  // "Where is my approval?" may be about any trip, and the list says how each one stands.
  const isOfAny = !trip && proposal.kind === "status" && !("isOfPrice" in proposal);
  return isOfAny ? { ...reading, proposal: { kind: "overview" } } : { ...reading, trip };
}

/** In "one more night at the Denver hotel", no hotel is called that: it is the one in Denver. */
function withHotelAsName(
  proposal: Extract<Proposal, { kind: "trip" }>,
  context: ReadingContext,
): Instruction | null {
  const { shift, hotel } = proposal.wishes;
  const trip = shift && hotel?.name?.endsWith(" hotel") && tripNameOf(hotel.name, context);
  const [term, another] = trip ? trip.terms : [];
  if (!hotel || !trip || another || !term?.places.length) return null;
  const wishes = { ...proposal.wishes, hotel: { ...hotel, name: undefined } };
  return { proposal: { ...proposal, wishes }, trip };
}
