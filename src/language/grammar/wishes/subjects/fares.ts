// Refundable fares and rates, basic fares, and whether price or speed comes first.
import type { PartKind } from "../../../../travel/offers.js";
import type { Span } from "../../text/message.js";
import { containing, phrase, piece } from "../../text/patterns.js";
import { askedFor, ruledOut, type Meaning, type Rule, type Scene } from "../meaning.js";

const FARE = piece`(?: (?:fares?|tickets?|rates?))?`;
const NOT_REFUNDABLE = phrase`non ?refundable${FARE}|nao reembolsave(?:l|is)`;
const REFUNDABLE = phrase`(?:fully )?(?:refundable|cancell?able)${FARE}|free cancell?ation|free to cancel|
  (?:fully )?flex(?:ible|i)? (?:fares?|tickets?|rates?)|full flex|(?:i|we) can (?:cancel(?: for free)?|refund)(?! until| up to)|
  (?:tarifa )?reembolsave(?:l|is)|cancelamento (?:gratis|gratuito|sem custo)|(?:tarifa|passagem) flex(?:ivel)?|
  (?<=com )reembolso`;
const BASIC = phrase`basic(?! hotel| room)(?: economy| econ)?(?: fares?| tickets?)?|(?:saver|light) (?:fares?|tickets?)|
  economy (?:basic|light)|(?:tarifa|economica) (?:basica|light|promo|promocional)`;
const CHEAP = phrase`(?:as )?cheap(?:est|ly)?(?: as possible)?(?! airlines?| carriers?)|inexpensive|affordable|
  least expensive|low(?:est)? (?:priced?|fare|cost|rate)s?|best (?:price|fare|deal|rate)s?|budget friendly|
  budget(?= hotel| room| option| flight)|economical|(?:mais )?barat(?:[oa]s?|inh[oa])|(?:mais )?em conta|
  (?:menor|melhor) (?:preco|tarifa|valor)`;
const DEAR = phrase`expensive|pricey|costly|car[oa]s?(?= demais| [.,;]|$)`;
const FAST = phrase`fastest|quickest|shortest(?: (?:travel|flight) time| duration)?|mais (?:rapid|curt)[oa]`;
const HOTEL = containing`hotels?|rooms?|rates?|stay|guest ?house|motel|place|hoteis|quartos?|hospedagem|pousada`;
const FLIGHT = containing`flights?|fares?|tickets?|airfare|fly|voos?|passagem|passagens`;

function partNear({ message, clauseAt }: Scene, { from, to }: Span): { part?: PartKind } {
  const clause = clauseAt(from);
  const near = message.between(Math.max(clause.from, from - 4), Math.min(clause.to, to + 3));
  const [isHotel, isFlight] = [HOTEL.test(near), FLIGHT.test(near)];
  return isHotel === isFlight ? {} : { part: isHotel ? "hotel" : "flight" };
}

/** "The cheapest" also chooses among options and dates, so its words are left in place. */
function first(by: "price" | "speed", span: Span, scene: Scene): Meaning {
  const meaning = askedFor({ kind: "priority", by, ...partNear(scene, span) });
  return { ...meaning, refused: undefined, remarked: null, staysVisible: true };
}

export const FARES: Rule[] = [
  [NOT_REFUNDABLE, (match, scene) => ruledOut({ kind: "refundable", ...partNear(scene, match) })],
  [REFUNDABLE, (match, scene) => askedFor({ kind: "refundable", ...partNear(scene, match) })],
  // Asked for, "basic economy" is a cabin.
  [
    BASIC,
    (_, { context }) => ({
      ...ruledOut({ kind: "no_basic_fare" }),
      wanted: null,
      ...(!context.departDate && { allowed: null }),
    }),
  ],
  [CHEAP, (match, scene) => first("price", match, scene)],
  [FAST, (match, scene) => first("speed", match, scene)],
  [
    DEAR,
    (match, scene) => ({
      refused: [{ kind: "priority", by: "price", ...partNear(scene, match) }],
      wanted: null,
      remarked: null,
      unclear: null,
    }),
  ],
];
