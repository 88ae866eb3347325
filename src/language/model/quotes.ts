// Finds a model's quotes in the message, and the numbers in a quote.
import { fold } from "../../travel/text.js";
import { numbered } from "../grammar/text/patterns.js";

type Word = { folded: string; start: number; end: number };

/** Words as they compare: without case, accents or the punctuation around them. */
export function wordsOf(text: string): Word[] {
  return [...text.matchAll(/[\p{L}\p{M}\p{N}]+/gu)].map(({ 0: word, index }) => ({
    folded: fold(word),
    start: index,
    end: index + word.length,
  }));
}

/** A run of whole words in the message. `text` is the traveller's spelling, never the model's. */
export type Quote = { text: string; first: number; last: number };

/** Every place where these words occur. "Delhi" does not occur in "Delhiwala". */
export function findQuotes(text: string, said: string): Quote[] {
  const words = wordsOf(text);
  const sought = wordsOf(said);
  if (sought.length === 0) return [];
  return words.flatMap((word, first) => {
    if (!sought.every(({ folded }, i) => words[first + i]?.folded === folded)) return [];
    const last = first + sought.length - 1;
    return [{ text: text.slice(word.start, words[last]?.end), first, last }];
  });
}

const UNITS = numbered(
  `a an one first um uma primeiro primeira next seguinte, two second couple dois duas segundo segunda,
  three third tres terceiro terceira, four fourth quatro quarto quarta, five fifth cinco quinto quinta,
  six sixth seis sexto sexta, seven seventh sete setimo setima, eight eighth oito oitavo oitava,
  nine ninth nove nono nona, ten tenth dez decimo decima, eleven onze, twelve dozen doze,
  thirteen treze, fourteen catorze quatorze, fifteen quinze, sixteen dezesseis, seventeen dezessete,
  eighteen dezoito, nineteen dezenove`,
  1,
);
const TENS = numbered(
  `twenty vinte, thirty trinta, forty quarenta, fifty cinquenta, sixty sessenta, seventy setenta,
  eighty oitenta, ninety noventa`,
  2,
);
const HUNDREDS = numbered(
  `cem cento, duzentos, trezentos, quatrocentos, quinhentos, seiscentos, setecentos, oitocentos,
  novecentos`,
  1,
);
const VALUES = new Map([
  ...UNITS,
  ...[...TENS].map(([word, tens]) => [word, tens * 10] as const),
  ...[...HUNDREDS].map(([word, hundreds]) => [word, hundreds * 100] as const),
]);
const MULTIPLIERS = new Map([
  ...numbered("hundred", 100),
  ...numbered("thousand grand k mil", 1000),
  ...numbered("week weeks semana semanas", 7),
  ...numbered("fortnight", 14),
]);

/** Whole numbers as said: "two grand" holds 2,000 and not 2. Weeks count as days. */
export function numbersIn(said: string): number[] {
  const tokens = said.match(/\d+(?:[.,]\d+)*|[\p{L}\p{M}]+/gu) ?? [];
  const numbers: number[] = [];
  let [thousands, rest] = [0, 0];
  const close = () => {
    if (thousands + rest > 0) numbers.push(Math.round((thousands + rest) * 100) / 100);
    [thousands, rest] = [0, 0];
  };
  for (const token of tokens) {
    const word = fold(token);
    const digits = /^\d/.test(token);
    const value = digits ? figureOf(token) : VALUES.get(word);
    const multiplier = MULTIPLIERS.get(word);
    if (value !== undefined) {
      // "Twenty five" adds up; "a couple" and "2 or 3" do not.
      const continues = !digits && rest % 10 ** String(value).length === 0;
      if (!continues) close();
      rest += value;
    } else if (multiplier === 1000) [thousands, rest] = [(rest || 1) * multiplier, 0];
    else if (multiplier !== undefined) rest = (rest || 1) * multiplier;
    else if (word !== "and" && word !== "e") close();
  }
  close();
  return numbers;
}

/** Either mark may be the decimal one, but three digits after it make it a thousands mark. */
function figureOf(figure: string): number {
  const [, whole = figure, fraction = "0"] = /^(.*)[.,](\d{1,2})$/.exec(figure) ?? [];
  return Number(`${whole.replaceAll(/[.,]/g, "")}.${fraction}`);
}
