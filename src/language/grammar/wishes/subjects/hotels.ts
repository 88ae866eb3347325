// Hotels and chains to prefer or avoid, stars, and a limit a night.
import { MONEY, moneyIn } from "../../budget.js";
import type { Match } from "../../text/message.js";
import { numberOf } from "../../text/numbers.js";
import { containing, ending, phrase, piece, starting } from "../../text/patterns.js";
import { HOTEL_BRANDS, isEverydayWord } from "../../text/vocabulary.js";
import {
  indifferentTo,
  onlyTakenBack,
  preferredOrAvoided,
  type Meaning,
  type Rule,
  type Scene,
} from "../meaning.js";
import { AT_LEAST, AT_MOST, limited, OR_LESS, OR_MORE } from "./limits.js";

/** Below this, a number with no currency is likelier a day: "dia 25 a noite". */
const LEAST_BARE_RATE = 40;

const BOUND = piece`(?<most>${AT_MOST})|(?<least>${AT_LEAST})`;
const A_NIGHT = piece`(?:a|per|each|the|por|pela|de|cada|na|p|pra)? ?(?<![^ ])(?:night|noite|diaria)|nightly|pn|nt`;
const RATE_THEN_NIGHT = phrase`(?:(?:${BOUND}|(?:limit|cap|budget|limite|teto)(?: of| is| to| de)?|around|about|roughly|uns|em torno de|cerca de) )?${MONEY}
  (?: (?:${OR_LESS}))? (?:${A_NIGHT})(?: (?:${OR_LESS}))?`;
const NIGHT_THEN_RATE = phrase`(?:nightly(?: (?:rate|price|limit|cap|budget|max))?|(?:room|hotel) rates?|per night|diarias?)
  (?: (?:of|is|to|be|should be|de|eh|em|limit|cap)){0,2}(?: (?:${BOUND}))? ${MONEY}(?! (?:de |of )?[a-z]{3,9} \d)`;
const ANY_RATE = phrase`(?:nightly|price|hotel price) (?:limit|cap)|limite (?:da|de|por) (?:diaria|noite)`;

const STAR_COUNT = piece`[0-5](?:[.,]5)?|zero|one|two|three|four|five|uma|duas|tres|quatro|cinco`;
const STARS = phrase`(?:(?:${BOUND}) )?(?:an? )?(?:rated )?(?:(?<count>${STAR_COUNT})(?: (?:or|to|-|ou|a) (?<upTo>${STAR_COUNT}))?
  (?: plus)? (?:stars?|estrelas?)(?: rat(?:ing|ed))?|stars?(?: rating)? of (?<count2>${STAR_COUNT})(?: stars)?)
  (?: (?:(?<orLess>${OR_LESS})|${OR_MORE}))?`;
const ANY_STARS = phrase`(?<=(?:the|about|any|as) )(?:star rating|stars|estrelas)`;

const CHAIN = phrase`(?:grand |park |jw )?${HOTEL_BRANDS}`;
const ANY_HOTEL = phrase`any (?:hotel|chain)(?= (?:is fine|will do|works))|any (?:hotel )?(?:chain|brand)(?! but| except)|
  qualquer (?:hotel|rede)(?= serve| ta bom)`;
/** One hotel is asked for by its name. These words make it a leaning towards a chain. */
const LEANS = ending`(?:prefer|prefers|preferably|ideally|always|usually|like|prefiro|preferencia|sempre|rede)
  (?: (?:to|stay|staying|at|in|book|me|put|ficar|fico|no|na|em|o|da|hotel|hoteis)){0,3}(?: an?| um)?|an?|um|
  (?:${HOTEL_BRANDS})(?: ,)? (?:or|ou)(?: an?| the| o| no)?`;
const LEANS_AFTER = starting`(?:or|ou)(?: an?| the| o| no)? (?:${HOTEL_BRANDS})|hotels|family|brands?|propert\w+|ideally|preferred|if (?:possible|you can)|
  (?:<skip>)`;
const NAMED_HOTEL = phrase`the(?= [a-z])|(?<=(?:no|o|menos|exceto) )(?:hotel|pousada)`;
const NAMES_A_HOTEL = containing`hotel|inn|suites|resort|lodge|motel|plaza|palace|pousada`;
/** "I don't want a hotel by the airport" rules out some hotels, and not the hotel. */
const SOME_HOTELS = phrase`(?:hotels?|rooms?|hoteis|quartos?) (?:near|by|next to|close to|far|that|which|without|outside|
  at the airport|downtown|perto|longe|proximo|que|no centro|no aeroporto)`;

function nightly(match: Match, scene: Scene): Meaning | undefined {
  const { symbol, unit, digits = "", least } = match.groups;
  if (!(symbol ?? unit) && Number(digits.replace(/\D/g, "")) < LEAST_BARE_RATE) return undefined;
  const amount = moneyIn(match, scene);
  const meaning = limited(least ? "least" : "most", (side) =>
    amount && side === "most" ? { kind: "nightly_limit", amount } : undefined,
  );
  return { ...meaning, part: "hotel" };
}

function stars({ groups }: Match): Meaning {
  const { count, count2, upTo, most, least, orLess } = groups;
  const words = count ?? count2 ?? "";
  const number = /^\d/.test(words) ? Number(words.replace(",", ".")) : numberOf(words);
  const isStrict = /under|below|than|menos de|abaixo|over|above|acima|mais de/.test(
    most ?? least ?? "",
  );
  const side = (most ?? orLess) ? "most" : "least";
  const step = isStrict && !/^not? /.test(most ?? least ?? "") ? 1 : 0;
  const meaning = limited(side, (bound) => {
    if (upTo)
      return bound === side ? { kind: "stars", least: number, most: numberOf(upTo) } : undefined;
    // "Nothing below four stars" is at least four. "No four-star hotels" gives no direction.
    if (bound !== side) return isStrict ? { kind: "stars", [bound]: number } : undefined;
    return { kind: "stars", [bound]: side === "most" ? number - step : Math.min(5, number + step) };
  });
  return { ...meaning, part: "hotel" };
}

/** The capitalised words that go on with a name: "Hilton Garden Inn". */
function endOfName({ message }: Scene, from: number): number {
  let to = from;
  const isOfName = (at: number): boolean =>
    message.isCapitalised(at)
      ? !isEverydayWord(message.at(at)) || NAMES_A_HOTEL.test(message.at(at))
      : message.tokens[at]?.raw === "&" && message.isCapitalised(at + 1);
  while (to < from + 5 && message.isFree(to) && isOfName(to)) to++;
  return to;
}

function hotelNamed(scene: Scene, from: number, to: number): Meaning {
  const name = scene.message.said({ from, to });
  const meaning = preferredOrAvoided({ kind: "hotel", stance: "prefer", name });
  // "The Westin is fine" chooses it, and "cancel the Westin" is about a booking.
  return {
    ...meaning,
    allowed: null,
    dropped: scene.context.departDate ? null : meaning.refused,
    part: "hotel",
    span: { from, to },
  };
}

function chain({ from, to }: Match, scene: Scene): Meaning {
  const { message } = scene;
  const leans = LEANS.test(message.before(from)) || LEANS_AFTER.test(message.after(to));
  const meaning = hotelNamed(scene, from, leans ? to : endOfName(scene, to));
  const isChain = !/^(?:the|o)$/.test(message.at(from - 1));
  return {
    ...meaning,
    wanted: leans ? meaning.wanted : null,
    allowed: isChain ? meaning.waived : null,
  };
}

export const HOTELS: Rule[] = [
  [RATE_THEN_NIGHT, nightly],
  [NIGHT_THEN_RATE, nightly],
  [ANY_RATE, () => ({ ...onlyTakenBack("nightly_limit"), part: "hotel" })],
  [STARS, stars],
  [ANY_STARS, () => ({ ...onlyTakenBack("stars"), part: "hotel" })],
  [ANY_HOTEL, () => indifferentTo({ kind: "hotel" })],
  [CHAIN, chain],
  [
    NAMED_HOTEL,
    ({ from, to }, scene) => {
      const end = endOfName(scene, to);
      const start = scene.message.at(from) === "the" ? to : from;
      const isHotel = end > to && NAMES_A_HOTEL.test(scene.message.between(start, end));
      // "Avoid the Ivesdale hotel"
      const isCalledOne = end > to && scene.message.at(end) === "hotel";
      if (!isHotel && !isCalledOne) return undefined;
      const span = { from: start, to: isCalledOne ? end + 1 : end };
      const meaning = hotelNamed(scene, start, end);
      // With a trip in hand, "the Ivesdale hotel is fine" lifts a ban on it.
      const allowed = scene.context.departDate ? meaning.waived : null;
      return { ...meaning, span, wanted: null, remarked: null, allowed };
    },
  ],
  [SOME_HOTELS, () => ({ wanted: null, allowed: null, remarked: null, part: "hotel" })],
];
