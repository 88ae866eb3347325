// Cabin, stops, airline and the shape of the trip.
import { airlineByName, allAirlines } from "../../travel/airlines.js";
import type { Cabin } from "../../travel/offers.js";
import type { Wishes } from "../../travel/proposal.js";
import type { Wish } from "../../travel/wishes.js";
import { daysOf } from "./dates/phrases.js";
import { keyOf } from "./places/gazetteer.js";
import type { Match, Message } from "./text/message.js";
import { COUNT } from "./text/numbers.js";
import { anyOf, containing, ending, phrase, piece, starting, wordSet } from "./text/patterns.js";
import { isEverydayWord } from "./text/vocabulary.js";

const SEATED = piece`(?<=(?:^| )(?:in|fly|flying|to|make it|<fix>|<fix> ,|prefer|book|not|<date>|
  <wish>|,) |^)`;
const CLOSING = piece`(?= [.,;?)<]|$| (?:please|pls|if|is|on|from|to|instead|seats?|tickets?|
  fares?|cabin|flights?|this time|for|and|or|but|then|ok)(?: |$))`;
const CABIN = phrase`(?<premium_economy>premium (?:economy|econ|eco|economica|coach)|
  prem (?:economy|econ|eco)|(?:economy|economica) (?:premium|plus)|
  (?:classe )?premium(?! (?:<hotel>|hotel|room|client|customer)))(?: class| cabin)?|
  (?<economy>(?:classe |basic )?(?:economy(?<!the economy(?= (?:is|was|has|of)))|economica|econ|
  (?<!(?:^| )(?:i|my|our|to) )coach|main cabin)|(?:classe )economico)(?: class| cabin)?|
  (?<business>(?:business|biz|bus|j) (?:class|cabin)|classe (?:executiva|business)|
  (?<!(?:reuniao|diretoria|secretaria|diretora|assistente|suite) )executiva|
  (?<!(?:for|on|my|a|some|our|the|of|do|new|first) )(?:business|biz)${CLOSING}|
  business(?= seat| ticket| fare)|
  (?<=(?:^| )(?:book|fly|flying|in|
  prefer) )business(?! meetings?| hours| hotel| <hotel>| days?| district| travel))|
  (?<first>(?:first|1th) class|(?:primeira|1th) classe|${SEATED}
  (?<!^|, |<date> |book )first${CLOSING})`;
const RULED_OUT = starting`(?:isnt|is not) (?:allowed|needed|necessary|ok)|not needed|is too|
  nao(?= [.,;]|$| precisa| pode)|<fix> ,`;
const QUOTING_POLICY = ending`(?:policy|politica) (?:says|allows|is|only allows|diz|permite|
  so permite|eh)(?: only| so)?`;
const OTHERWISE = containing`or|otherwise|else|if|failing|back|return|ou|senao|se|volta`;
const CABINS: Cabin[] = ["economy", "premium_economy", "business", "first"];

const ROUND_TRIP = phrase`round ?trip|rt|(?<=(?:^| )a )return(?= to | from )|
  (?<!(?:my|the|your) )return (?:flights?|tickets?|trip)(?= to | from | for | between )|
  (?:there|out) and back(?! on| <date>| by| the)|both ways|two way|
  ida (?:e|and) volta(?! <date>(?! (?:a|e|ate|-|<date>)))|ida volta|ida e volta`;
const ONE_WAY = phrase`(?:one|1) ?way|ow|single(?= ticket| to| from| flight)|
  no return(?: flight| date| needed| yet)?|not (?:coming back|returning)|
  (?:dont|do not) need (?:a|the) return(?: flight)?|without (?:a )?return|(?:so|somente|apenas)
  (?: a| de)? ida|sem (?:volta|retorno)|
  nao preciso d[ae] volta`;
const DAY_TRIP = phrase`day trip(?<!(?:\d|two|three|four|five) day trip)|(?:just )?for the day|
  day return|same day (?:return|trip)|
  (?:in and out|there and back|out and back|vou e volto|ir e voltar)
  (?= (?:on |in |na |no )?<date>(?! (?:to|-|a|e|and) <date>))|bate (?:e )?volta`;
const STOPS_ALLOWED = phrase`(?:stops?|connections?|layovers?|connecting flights?) (?:is|
  are) (?:fine|ok|okay)|
  dont mind (?:a )?(?:stops?|connections?|connecting|layovers?)|
  (?:pode (?:ser com|ter)|com) (?:escalas?|conexao)(?! em)`;
const NONSTOP = phrase`non ?stop|direct(?! report| manager)|diretos?|
  (?:no|without|avoid|zero) (?:stops?|layovers?|connections?|stopovers?)|
  sem (?:escalas?|conexao|conexoes|paradas?)`;
const ANY_AIRLINE = phrase`(?:the )?airlines? (?:doesnt|does not|dont|do not) matter(?: to me)?|
  any (?:airline|carrier)|
  no (?:airline )?preference|qualquer (?:companhia|cia)(?: aerea)?|tanto faz`;

const AIRLINE_NAMES = allAirlines().flatMap(({ name, aliases }) => [name, ...aliases].map(keyOf));
const AIRLINE = phrase`(?<name>${anyOf([...AIRLINE_NAMES, "jet blue", "west jet", "easy jet"].toSorted((a, b) => b.length - a.length))})
  (?<suffix> air ?lines?| airways| linhas aereas)?(?! states| kingdom| arab| express)|
  (?<=(?:on|fly|with|prefer) )(?<code>aa|ua|dl|ba|lh|af)`;
/** These are also places or ordinary words. */
const DOUBTFUL_AIRLINES =
  wordSet(`american alaska qatar virgin swiss turkish austrian ethiopian norwegian hawaiian lot
    ana tap ita tam sas spirit frontier breeze porter condor scoot indigo copa southwest pegasus
    aegean`);
const WITH_AIRLINE = ending`on|fly|flying|with|prefer|preferably|ideally|use|via|only|try|pela|de|
  da|na|prefiro|preferencia|<fix>`;
const AIRLINE_AFTER = starting`flights?|only|if|preferred|please|instead|<wish>`;

const SHIFT = phrase`(?:(?<count>${COUNT}) |the )?
  (?<unit>days?|dias?|weeks?|semanas?) (?:(?<earlier>earlier|sooner|before|antes|mais cedo)|later|
  depois|mais tarde)(?<!(?:before|antes|depois)(?= [a-z]))|
  (?:(?<earlier2>bring(?!(?: \S+){1,3} back)|pull|(?:move|shift|bump)(?=(?: \S+){0,4} (?:up|forward))|
  antecipa|antecipar|antecipe|adianta|adiantar)|push|delay|postpone|move|shift|bump|reschedule|
  adia|adiar|adie|atrasa|atrasar|empurra|empurrar)
  (?: (?:it|all|the|my|our|whole|trip|thing|everything|return|departure|outbound|flights?|home|back|out|
  up|forward|in|by|a|o|minha|meu|viagem|voo|de|volta|ida|tudo|em|por)){0,7}
  (?: (?<count2>${COUNT})) (?<unit2>days?|dias?|weeks?|semanas?)(?! (?:earlier|sooner|before|later|antes))`;
const LONGER = phrase`(?:(?:stay|extend|ficar|fico|estender)(?: it| the trip| by| for){0,2} )?
  (?:(?<count>${COUNT}) (?:more|extra|additional) |another |mais (?<count2>${COUNT}) )
  (?<unit>days?|nights?|dias?|noites?|weeks?|semanas?)|
  (?:extend|estender|estende)
  (?: it| the trip| by| for| em| por){0,3} (?<count3>${COUNT}) (?<unit2>days?|nights?|dias?|
  noites?|weeks?)|
  (?<count4>${COUNT}) (?:days?|nights?|dias?|noites?) (?:longer|a mais|
  (?<shorter>shorter|less|fewer|a menos))`;
const OF_RETURN = containing`back|return|returning|home|volta|voltar|volto|retorno`;
const OF_DEPARTURE = containing`leave|leaving|depart|departure|outbound|out|go|arrive|ida|ir|sair|
  saida|chegar`;

function takeCabin(message: Message, wishes: Wishes): void {
  const said: (Match & { cabin: Cabin })[] = [];
  message.take(CABIN, "wish", (match) => {
    const cabin = CABINS.find((each) => match.groups[each]);
    if (
      cabin &&
      !message.isNegated(match.from) &&
      !RULED_OUT.test(message.after(match.to)) &&
      !QUOTING_POLICY.test(message.before(match.from))
    )
      said.push({ ...match, cabin });
  });
  // "Business if allowed, otherwise economy" asks for business. Any other second cabin overrides.
  const isFallback = (index: number): boolean =>
    index > 0 && OTHERWISE.test(message.between(said[index - 1]?.to ?? 0, said[index]?.from ?? 0));
  const chosen = said.findLast((_, index) => !isFallback(index));
  for (const other of said) {
    const isCorrected = chosen !== undefined && message.isCorrectedBetween(other.to, chosen.from);
    if (other.cabin !== chosen?.cabin && !isCorrected) message.doubt(other);
  }
  wishes.cabin = chosen?.cabin;
}

function takeAirline(message: Message, wishes: Wishes): void {
  let said: Wish | undefined;
  message.take(ANY_AIRLINE, "skip");
  message.take(AIRLINE, "wish", (match) => {
    const { name = "", suffix, code } = match.groups;
    const isCued =
      WITH_AIRLINE.test(message.before(match.from)) || AIRLINE_AFTER.test(message.after(match.to));
    if (DOUBTFUL_AIRLINES.has(name) && !suffix && !isCued) return false;
    if (
      /^(?:ana|lot|tap|ita)$/.test(name) &&
      !suffix &&
      !message.isInCapitals(match.from) &&
      !/^(?:on|fly|pela)$/.test(message.at(match.from - 1))
    )
      return false;
    const endsName =
      message.isCapitalised(match.from - 1) && !isEverydayWord(message.at(match.from - 1));
    if (name === "azul" && (endsName || /^(?:cerro|serra|monte)$/.test(message.at(match.from - 1))))
      return false;
    const isAlternative = said !== undefined && !/<fix>/.test(message.before(match.from));
    if (message.isNegated(match.from) || isAlternative) message.doubt(match);
    else {
      const known = code?.toUpperCase() ?? airlineByName(name)?.code;
      if (known)
        said = { kind: "airline", stance: "prefer", code: known, words: message.said(match) };
    }
    return true;
  });
  if (said) wishes.further = [...(wishes.further ?? []), said];
}

/** "A day later". Called only for a message with no date, where it must mean the current trip. */
export function takeShift(message: Message, wishes: Wishes): void {
  message.take(LONGER, "wish", (match) => {
    const { count, count2, count3, count4, shorter } = match.groups;
    const days = daysOf({
      ...match,
      groups: { ...match.groups, count: count ?? count2 ?? count3 ?? count4 ?? "1" },
    });
    wishes.shift = { days: shorter ? -days : days, of: "return" };
  });
  message.take(SHIFT, "wish", (match) => {
    const words = message
      .between(match.from - 6, match.to)
      .replace(/(?:push|move|shift|bump)(?: \w+){0,3} (?:back|out)/, (moved) =>
        moved.replace(/back|out/, ""),
      );
    const days = (daysOf(match) || 1) * ((match.groups.earlier ?? match.groups.earlier2) ? -1 : 1);
    const shift = {
      days,
      of: OF_RETURN.test(words) ? "return" : OF_DEPARTURE.test(words) ? "departure" : "trip",
    } as const;
    if (wishes.shift) message.doubt(match);
    else wishes.shift = shift;
  });
}

/** Adds what it finds to `wishes`. Returns whether the message asks for a day trip. */
export function takePreferences(message: Message, wishes: Wishes): boolean {
  const isDayTrip = message.take(DAY_TRIP, "wish", ({ from }) => !message.isNegated(from));
  takeAirline(message, wishes);
  const shapes: { from: number; oneWay: boolean }[] = [];
  for (const [pattern, oneWay] of [
    [ONE_WAY, true],
    [ROUND_TRIP, false],
  ] as const) {
    message.take(
      pattern,
      "wish",
      ({ from }) => void shapes.push({ from, oneWay: oneWay !== message.isNegated(from) }),
    );
  }
  wishes.oneWay = shapes.toSorted((a, b) => a.from - b.from).at(-1)?.oneWay;
  const stops = (match: Match, isNonstop: boolean): void => {
    if (isNonstop)
      (wishes.further ??= []).push({ kind: "stops", most: 0, words: message.said(match) });
    else (wishes.takenBack ??= []).push({ kind: "stops" });
  };
  message.take(STOPS_ALLOWED, "wish", (match) => stops(match, message.isNegated(match.from)));
  message.take(NONSTOP, "wish", (match) => {
    const isWaived = /(?:doesnt|not) (?:have|need) to be$/.test(message.before(match.from));
    stops(match, !message.isNegated(match.from) && !isWaived);
  });
  takeCabin(message, wishes);
  return isDayTrip;
}
