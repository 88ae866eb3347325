// A seat by kind or number, and checked bags.
import type { Wish } from "../../../../travel/wishes.js";
import type { Match } from "../../text/message.js";
import { numberOf } from "../../text/numbers.js";
import { phrase, piece } from "../../text/patterns.js";
import {
  askedFor,
  indifferentTo,
  onlyTakenBack,
  takeBack,
  type Meaning,
  type Rule,
  type Scene,
} from "../meaning.js";

const SEAT = piece`assentos?|poltronas?|lugar|sentar`;
const SIDE = phrase`(?:(?:${SEAT}) (?:n[oa]|d[eoa]) |(?:seat|sit) (?:on|by|at|next to) the |seat )?
  (?:(?<aisle>aisles?|aisel|isle(?= seat)|corredor)|windows?|janel(?:a|inha))(?: seats?)?(?! of| de tempo)`;
const OTHER_WINDOW =
  /(?:time|arrival|departure|maintenance|booking|hour|room with an?|quarto com)$/;
const NUMBERED = phrase`(?:seat|assento|poltrona)(?: number| to| pra| para| o)? (?<row>\d\d?) (?<letter>[a-k])|
  (?:seat|assento|poltrona) (?<rowH>\d\d?):00`;
const ANY_SEAT = phrase`any seat(?! but| except)|qualquer (?:assento|poltrona)(?! menos| exceto)|
  (?:no |my )?seat preference(?! is)`;
const SEAT_AT_ALL = phrase`(?:seats?|assentos?)(?: selection| assignment)?`;

const BAG = piece`bags?|suitcases?|luggage|baggage|malas?|bagagem|bagagens`;
const HAND_LUGGAGE = phrase`(?<only>(?:just|only|so|apenas|somente)(?: (?:a|an|my|one|have|with|levo|vou|com|de|uma)){0,3} )?
  (?:carry ?ons?(?: bags?| luggage)?|(?:hand|cabin) (?:${BAG})|(?:mala|bagagem) de (?:mao|bordo)|backpack|mochila)
  (?<only2> only)?|(?<only3>travell?ing light)`;
const BAGS = phrase`(?:(?:check|checking|despachar|despachando|despacho)(?: in| de)? )?
  (?:(?:(?<count>\d|zero|one|two|three|four|uma|duas|tres)|(?<second>another|(?:a )?(?:second|2th)|one more|mais uma|
  (?:uma )?segunda|outra))(?: x)? )?(?:(?:checked|check|hold|extra|large|big|free|\d\d kg)(?: in)? ){0,2}(?:pieces? of )?
  (?:${BAG})(?: (?:to check(?: in)?|checked(?: in)?|included|allowance|each way|max|despachadas?|(?:pra|para) despachar|
  extras?|grandes?|inclu[si]\w+|no porao|(?:de |of )?\d\d (?:kg|quilos))){0,2}`;

function seat(name: string): Meaning {
  const request: Wish = { kind: "request", part: "flight", topic: "seat" };
  // No wish says "any seat but the window", so those words are passed on.
  return { ...askedFor({ kind: "seat", seat: name }), refused: [request] };
}

function bags({ groups }: Match, { context }: Scene): Meaning {
  const isOneMore = /^(?:another|one more|mais uma|outra)$/.test(groups.second ?? "");
  const stated = groups.second ? 2 : groups.count ? numberOf(groups.count) : 1;
  const checked = isOneMore ? (context.bags ?? 1) + 1 : stated;
  const none = context.departDate
    ? takeBack({ kind: "bags" })
    : [{ kind: "bags", checked: 0 } as const];
  // "Drop the second bag" leaves one, and "not two bags" does not say how many.
  if (groups.second) return { wanted: [{ kind: "bags", checked }] };
  return { ...askedFor({ kind: "bags", checked }), refused: checked > 1 ? undefined : none };
}

export const SEATS_AND_BAGS: Rule[] = [
  [
    SIDE,
    ({ from, groups }, { message }) =>
      OTHER_WINDOW.test(message.before(from)) ? undefined : seat(groups.aisle ? "aisle" : "window"),
  ],
  [
    NUMBERED,
    // The tokens of "14H" are those of a time.
    ({ groups: { row, rowH, letter = "h" } }) => seat(`${row ?? rowH}${letter.toUpperCase()}`),
  ],
  [ANY_SEAT, () => ({ ...indifferentTo({ kind: "seat" }), dropped: takeBack({ kind: "seat" }) })],
  [SEAT_AT_ALL, () => onlyTakenBack("seat")],
  [
    HAND_LUGGAGE,
    ({ groups }) =>
      (groups.only ?? groups.only2 ?? groups.only3)
        ? { ...askedFor({ kind: "bags", checked: 0 }), refused: undefined }
        : {},
  ],
  [BAGS, bags],
];
