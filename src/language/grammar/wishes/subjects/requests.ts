// What only an airline or a hotel can grant. The words around each phrase are passed on with it.
import type { PartKind } from "../../../../travel/offers.js";
import { phrase, piece } from "../../text/patterns.js";
import { quoted, type Meaning, type Rule } from "../meaning.js";

const DIET = piece`vegetarian|vegan|veggie|kosher|halal|pescatarian|diabetic|co?eliac|(?:gluten|dairy|lactose|nut) free|
  vegetarian[oa]|vegan[oa]|celiac[oa]|diabetic[oa]|sem (?:gluten|lactose)|lactose intolerant|intolerancia`;
const ROOM = piece`(?= (?:hotel )?rooms?)`;

const TOPICS: [part: PartKind, topic: string, source: string][] = [
  [
    "flight",
    "meal",
    piece`(?:(?:refeicao|comida) )?(?:${DIET})(?: (?:meals?|food|option))?|(?:special|child|hindu|low \w+) meals?|
      (?<=the |my )meal|refeicao(?: especial)?`,
  ],
  [
    "flight",
    "allergy",
    piece`(?:pea)?nut allergy|allergic to (?:pea)?nuts|alergi\w+ a (?:amendoim|castanhas?|nozes)`,
  ],
  [
    "flight",
    "assistance",
    piece`wheel ?chair(?! access)(?: (?:assistance|service))?|(?:special|mobility|boarding) assistance|reduced mobility|
      (?:on )?crutches|(?:service|guide|assistance) (?:dog|animal)|cadeira de rodas|cadeirante|mobilidade reduzida|
      assistencia especial|muletas?|cao guia`,
  ],
  [
    "flight",
    "seat",
    piece`middle(?: seats?)?(?! of| east| name)|(?:assento|poltrona) do meio|(?:aisle|window)(?: seat)? or (?:an? )?(?:aisle|window)|
 (?:corredor|janela) ou (?:corredor|janela)|(?:emergency )?exit row|bulkhead|
      (?:extra |more )?leg ?room|(?<=seat with )(?:extra|more) room|(?:front|back|rear) of the (?:plane|cabin|aircraft)|(?:sit|seats?|seated)(?: me)?
      (?: (?:up|near the|in the|at the|towards? the) (?:front|back)| next to(?! the (?:window|aisle))| together)|
      saida de emergencia|mais espaco|(?:mais )?espaco (?:extra|(?:pras?|para as?) pernas?)|(?:assento|poltrona|sentar) (?:mais )?
      (?:na frente|conforto|ao lado)|primeiras fileiras`,
  ],
  [
    "flight",
    "equipment",
    piece`golf (?:clubs|bag)|skis|ski bag|surf ?board|(?:oversized?|overweight|sports) (?:bags?|baggage|luggage|equipment|items?)|
      prancha|bagagem especial`,
  ],
  [
    "hotel",
    "check_in",
    piece`(?:late|early) check ?in|check(?:ing)? in (?:\w+ )?(?:late|early|midnight)|check ?in (?:tardio|antecipado|mais cedo|tarde)`,
  ],
  [
    "hotel",
    "check_out",
    piece`late(?:r)? check ?out|check(?:ing)? out late|check ?out (?:tardio|estendido|mais tarde|tarde)`,
  ],
  [
    "hotel",
    "bed",
    piece`(?:(?:king|queen|twin|double|single|separate|extra|sofa)(?: sized?)? beds?)|(?:king|queen|twin|double)${ROOM}|
      (?:two|2) (?:beds|queens|doubles)|(?:king|queen) size|(?<=an? )(?:king|queen)(?= [.,;]|$| please| if)|
      camas? (?:de (?:casal|solteiro)|king|queen|extra|separadas)|duas camas|crib|berco`,
  ],
  [
    "hotel",
    "quiet",
    piece`quiet(?:er)?(?= (?:hotel )?(?:room|floor|side|one))|(?:away|far) from the (?:elevators?|lifts?|street|ice machine)|
      (?<=quarto (?:mais |bem )?)(?:silencioso|tranquilo)|longe do elevador`,
  ],
  [
    "hotel",
    "floor",
    piece`(?:high|higher|low|lower|top|ground|upper) floor|andar (?:mais )?(?:alto|baixo)|terreo`,
  ],
  ["hotel", "smoking", piece`(?:non ?)?smoking|smoke free|(?:nao )?fumantes?`],
  [
    "hotel",
    "view",
    piece`(?:sea|ocean|city|river|lake|park|nice|good) view|(?<=with )a view|balcony|(?:de )?frente (?:pro|para o|ao) mar|vista (?:pr[oa]|para o|mar)(?: mar)?|
      (?<=com )(?:vista|varanda)`,
  ],
  [
    "hotel",
    "bathroom",
    piece`(?:roll|walk) in shower|bath ?tub|grab (?:bars|rails)|banheira|(?<=quarto |banheiro )adaptado`,
  ],
  [
    "hotel",
    "bedding",
    piece`(?:feather|foam|extra|hypoallergenic)(?: free)? (?:pillows?|bedding)|travesseiros?`,
  ],
  [
    "hotel",
    "room",
    piece`(?:family|connecting|adjoining|corner|deluxe|executive)${ROOM}|(?<=an? |junior |uma )suite|
      (?<=with an? |needs? an? |has an? |and an? |com )(?:(?:work |proper |mini )?(?:desk|fridge|microwave)|frigobar|mesa de trabalho)`,
  ],
];

const ARRIVING_LATE = phrase`(?:arriv(?:e|ing|al)|get(?:ting)? (?:in|there))(?: \w+)? late|late arrival|cheg(?:o|ar|ando)(?: \w+)? tarde`;

function request(part: PartKind, topic: string): Meaning {
  return { ...quoted({ kind: "request", part, topic }), part };
}

export const REQUESTS: Rule[] = [
  ...TOPICS.map(([part, topic, source]): Rule => [phrase`${source}`, () => request(part, topic)]),
  [
    ARRIVING_LATE,
    ({ from }, { speaksOf, clauseAt }) =>
      speaksOf.hotel && !speaksOf.flight && clauseAt(from).negation === undefined
        ? request("hotel", "check_in")
        : undefined,
  ],
];
