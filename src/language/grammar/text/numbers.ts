import { anyOf, numbered, piece } from "./patterns.js";

const CARDINALS = numbered(
  `one um uma, two dois duas, three tres, four quatro, five cinco, six seis, seven sete, eight oito,
  nine nove, ten dez, eleven onze, twelve doze, thirteen treze, fourteen catorze quatorze,
  fifteen quinze, sixteen dezesseis, seventeen dezessete, eighteen dezoito, nineteen dezenove,
  twenty vinte`,
  1,
);
const ORDINALS = numbered(
  `first primeiro, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh,
  twelfth, thirteenth, fourteenth, fifteenth, sixteenth, seventeenth, eighteenth, nineteenth,
  twentieth`,
  1,
);
const OTHERS = new Map(
  Object.entries({ a: 1, an: 1, couple: 2, thirty: 30, thirtieth: 30, trinta: 30 }),
);

export const CARDINAL = piece`(?:vinte|trinta) e ${anyOf(CARDINALS.keys())}|trinta|
  ${anyOf(CARDINALS.keys())}`;
export const ORDINAL = piece`(?:twenty |thirty )?${anyOf(ORDINALS.keys())}|thirtieth`;
export const COUNT = piece`\d{1,3}|(?:a )?couple(?: of)?|an?|${CARDINAL}`;

/** The value of "12", "12th", "twenty first" or "vinte e um". */
export function numberOf(words: string | undefined): number {
  if (words === undefined || /^\d/.test(words)) return Number.parseInt(words ?? "", 10);
  return words
    .replace("a couple", "couple")
    .split(" ")
    .reduce(
      (sum, word) => sum + (CARDINALS.get(word) ?? ORDINALS.get(word) ?? OTHERS.get(word) ?? 0),
      0,
    );
}
