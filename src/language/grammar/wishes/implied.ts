// What a message's further wishes mean for the rest of the trip, and the wishes that its other fields hold.
import type { Wishes } from "../../../travel/proposal.js";
import type { Wish, WishTopic } from "../../../travel/wishes.js";
import { wordsOf } from "../text/clauses.js";
import type { Span } from "../text/message.js";
import { containing, ending } from "../text/patterns.js";
import { wordsOfTime } from "./arrival.js";
import type { Scene } from "./meaning.js";
import type { Mention } from "./mentions.js";

const ADDS_ON = ending`(?:with|plus|and|also|add|then|com|e|mais|tambem|depois)(?: \S+){0,4}`;
const FLIES = containing`(?<!(?:not|no|than|of|dont|nao|sem|de) )(?:fly|flying|flights?|plane|airfare|voos?|voar|aviao)`;
const TO_THE_AIRPORT = containing`(?:to|from) the (?:airport|hotel|office|venue)|(?:pro|do|ate o) (?:aeroporto|hotel)`;
const DENIED = containing`isnt|arent|not|doesnt|wont|nao`;
const AN_ALTERNATIVE = containing`or|ou|if(?! you| possible)|se(?! possivel| der)`;
const IS_THERE = containing`(?:be|am|im|estarei|estou) (?:in|em) <place>`;
/** Each looks over the whole message, which must stay quick however often it says "train". */
const FIRST_FEW = 5;
const ALONG = containing`with|too|also|plus|join\w*|along|coming|bring\w*|as well|com|comigo|juntos?|tambem|lev\w+`;
const SEVERAL =
  /\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|both|several|couple|we|us|and|dois|duas|tres|quatro|cinco|nos|e)\b/i;

/** "Four stars" asks for a hotel. "Always four stars" asks for none today. */
export function asksForHotel(mentions: Mention[]): boolean {
  return mentions.some(
    ({ part, effects }) =>
      part === "hotel" &&
      effects.some(
        (effect) => effect.kind !== "taken_back" && effect.kind !== "unknown" && !effect.lasting,
      ),
  );
}

function isTheJourney(
  { message, clauseAt }: Scene,
  { from, to, attitude }: Mention,
  isCar: boolean,
  hasRoute: boolean,
): boolean {
  const clause = clauseAt(from);
  const isDenied = DENIED.test(wordsOf(message, to, Math.min(clause.to, to + 2)));
  const isOneChoice = hasRoute && AN_ALTERNATIVE.test(clause.words);
  if ((attitude !== "wanted" && attitude !== "remarked") || isDenied || isOneChoice) return false;
  const earlier = message.between(0, from);
  const followsTrip = earlier.includes("<place>");
  if (TO_THE_AIRPORT.test(clause.words)) return false;
  if (followsTrip && ADDS_ON.test(wordsOf(message, clause.from - 1, from))) return false;
  if (!isCar) return true;
  // A car that is named after a trip is to be driven on arrival, unless the writer is there already.
  const hasRouteElsewhere =
    hasRoute && message.between(clause.to, message.tokens.length).includes("<place>");
  return !hasRouteElsewhere && (!followsTrip || (!hasRoute && IS_THERE.test(earlier)));
}

/** Whether a train, bus or car is the journey itself, and not something to go with a flight. */
export function isOverland(
  scene: Scene,
  mentions: Mention[],
  { origin, destination }: Wishes,
): boolean {
  const { message } = scene;
  const ground = mentions.flatMap((mention) => {
    const [effect] = mention.effects;
    const isGround = effect?.kind === "unsupported" && /^(?:train|bus|car)$/.test(effect.topic);
    return isGround ? [{ mention, isCar: effect.topic === "car" }] : [];
  });
  if (ground.length === 0 || FLIES.test(wordsOf(message, 0, message.tokens.length))) return false;
  const hasRoute = origin !== undefined && destination !== undefined;
  return ground
    .slice(0, FIRST_FEW)
    .some(({ mention, isCar }) => isTheJourney(scene, mention, isCar, hasRoute));
}

/** "A flight instead of the train", said of a trip that has none. */
export function fliesInstead({ message, context }: Scene, takenBack: WishTopic[]): boolean {
  return (
    context.isBeingChosen === true &&
    takenBack.some(({ about }) => about === "train" || about === "bus") &&
    FLIES.test(wordsOf(message, 0, message.tokens.length))
  );
}

/** What is left to book when the journey is overland: a room, if one is asked for. */
export function withoutFlights(wishes: Wishes): Wishes {
  const { hotel, destination, date, returnDate, nights, purpose, forWhom, mayBeSeveral } = wishes;
  if (!hotel?.wanted) return {};
  return {
    hotel,
    flight: false,
    destination,
    date,
    returnDate,
    nights,
    purpose,
    forWhom,
    mayBeSeveral,
  };
}

/** The wish for a train or a bus, with as much of its journey as is clear. */
export function withRoute(
  further: Wish[],
  { origin, destination, date, returnDate }: Wishes,
): Wish[] {
  if (destination?.kind !== "known") return further;
  const route = {
    to: destination.code,
    ...(origin?.kind === "known" && { from: origin.code }),
    ...(date?.kind === "known" && { on: date.date }),
    ...(returnDate?.kind === "known" && { back: returnDate.date }),
  };
  return further.map((wish) =>
    wish.kind === "unsupported" && /^(?:train|bus)$/.test(wish.topic) ? { ...wish, route } : wish,
  );
}

/** Wayleave books for one person at a time. It asks whom, and says that the others are left out. */
export function withParty(
  { clauses }: Scene,
  further: Wish[],
  { forWhom, mayBeSeveral }: Wishes,
): Wish[] {
  if (forWhom === undefined) return further;
  const comesAlong = mayBeSeveral === true && clauses.some(({ words }) => ALONG.test(words));
  const isParty = comesAlong || SEVERAL.test(forWhom.replace(/\S*@\S*/g, ""));
  const others = further.filter(
    ({ kind, words = "" }) => kind !== "unknown" || !forWhom.includes(words),
  );
  return isParty ? [...others, { kind: "unsupported", topic: "party", words: forWhom }] : others;
}

export type NamedWish = { kind: string; words: string };

type Read = {
  wishes: Wishes;
  further: Wish[];
  mentions: Mention[];
  times: Span[];
  budgetWords?: string;
};

export function namedWishes(
  scene: Scene,
  { wishes, further, mentions, times, budgetWords }: Read,
): NamedWish[] {
  const { message } = scene;
  const { hotel, forWhom } = wishes;
  const named: [kind: string, words: string | undefined][] = [
    ...further
      .filter((wish) => wish.kind !== "unsupported" || wish.topic !== "party")
      .map(({ kind, words }): [string, string | undefined] => [kind, words]),
    // "No breakfast" and "United is fine" ask for something, where "any airline" does not.
    ...mentions
      .filter(
        ({ attitude, effects: [effect] }) =>
          effect?.kind === "taken_back" && (attitude !== "wanted" || effect.topic.about),
      )
      .map((mention): [string, string] => ["taken_back", message.said(mention)]),
    ...times
      .filter((time) => !message.isUnread(time.from) && message.at(time.from) === "<time>")
      .map((time): [string, string] => ["time", wordsOfTime(scene, time)]),
    ["budget", budgetWords],
    ["hotel", hotel?.name],
    ["near", hotel?.near],
    ...(forWhom?.split(", ") ?? []).map((words): [string, string] => ["traveller", words]),
  ];
  const kindsByWords = new Map<string, string>();
  for (const [kind, words] of named)
    if (words && !kindsByWords.has(words)) kindsByWords.set(words, kind);
  return [...kindsByWords].map(([words, kind]) => ({ kind, words }));
}
