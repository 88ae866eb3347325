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
const PORTUGUESE_ORDINALS = numbered(
  "primeiro, segundo, terceiro, quarto, quinto, sexto, setimo, oitavo, nono, decimo",
  1,
);
const VALUES = new Map([
  ...CARDINALS,
  ...ORDINALS,
  ...PORTUGUESE_ORDINALS,
  ...Object.entries({ a: 1, an: 1, couple: 2, vigesimo: 20 }),
  ...["thirty", "thirtieth", "trinta", "trigesimo"].map((word) => [word, 30] as const),
]);

export const CARDINAL = piece`(?:vinte|trinta) e ${anyOf(CARDINALS.keys())}|trinta|
  (?:twenty|thirty) (?:one|two|three|four|five|six|seven|eight|nine)|thirty|
  ${anyOf(CARDINALS.keys())}`;
export const ORDINAL = piece`(?:twenty |thirty )?${anyOf(ORDINALS.keys())}|thirtieth`;
/** Kept apart, because "quarto" is also a room and "segundo" is "according to". */
export const PORTUGUESE_ORDINAL = piece`(?:(?:decimo|vigesimo|trigesimo) )?
  ${anyOf(PORTUGUESE_ORDINALS.keys())}|vigesimo|trigesimo`;
export const COUNT = piece`\d{1,3}|(?:a )?couple(?: of)?|an?|${CARDINAL}`;

/** The value of "12", "12th", "twenty first" or "vinte e um". */
export function numberOf(words: string | undefined): number {
  if (words === undefined || /^\d/.test(words)) return Number.parseInt(words ?? "", 10);
  return words
    .replace("a couple", "couple")
    .split(" ")
    .reduce((sum, word) => sum + (VALUES.get(word) ?? 0), 0);
}
