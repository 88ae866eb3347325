// Corrects typos in the grammar's own words. A typo in a place name is never corrected, only asked about.
import { distance } from "fastest-levenshtein";
import { wordSet } from "./patterns.js";
import { isEverydayWord } from "./vocabulary.js";

const KEYWORDS =
  wordSet(`tomorrow tonight today monday tuesday wednesday thursday friday saturday sunday
    january february march april august september october november december economy business
    premium first class volta next back week return returning leaving departing flight flights
    flying morning evening afternoon nights nonstop hotel amanha segunda terca quarta quinta
    sexta sabado domingo janeiro fevereiro marco abril agosto setembro outubro novembro dezembro
    economica executiva classe passagem preciso voltando saindo proxima semana`);

/** Real words and names that lie one typo from a keyword. */
const NOT_TYPOS = wordSet(`form segundo segundas domingos augusta augusto agosto economic economics
  economia economico executive executivo proximo learning leading leasing heaving mourning
  lights fights nighty classes classy hostel marcos marcio sabada semanas semanal precise
  precisao retiring returned terra morning warning fridays mondays sundays setembro evenings
  mornings amanda seconda quartas quintas seguida sabao quina quita quintal dominio domino macro
  passage passages paisagem passarem executava fight fling leaking leaning precisou precioso
  voltado votando afternoons sabados`);

const SHORTHAND = new Map(
  Object.entries({
    tomorrow: "tmr tmrw tmw tmrrw  tomoz  tomorow tommorow tommorrow",
    cancel: "cancell cancle canel cancal cacel cncl",
    tonight: "tonite",
    wednesday: "wensday wendsday wednsday",
    night: "nite",
    nights: "nites nts",
    next: "nxt",
    from: "frm fom fron",
    back: "bk bck bak bakc comeback",
    through: "thorugh throught thrugh",
    july: "jully juli",
    to: "goto",
    volta: "vouta vlta",
    volto: "vouto vlto",
    sexta: "sesta",
    week: "wk",
    weeks: "wks",
    flight: "flt",
    hotel: "htl",
    leaving: "lv lvg",
    hoje: "hj",
    marco: "marso",
    amanha: "amnh amanhan",
    proxima: "prox",
    que: "q",
    pra: "p",
    vou: "vo",
    depois: "dps",
    nao: "naum",
  }).flatMap(([word, forms]) => forms.split(" ").map((form) => [form, word] as const)),
);

/** Edit distance, counting two swapped neighbours as one typo. */
export function typosBetween(typed: string, meant: string): number {
  const edits = distance(typed, meant);
  if (edits !== 2 || typed.length !== meant.length) return edits;
  let at = 0;
  while (typed[at] === meant[at]) at++;
  const isSwap = typed[at] === meant[at + 1] && typed[at + 1] === meant[at];
  return isSwap && typed.slice(at + 2) === meant.slice(at + 2) ? 1 : 2;
}

function isTypoOf(typed: string, keyword: string): boolean {
  if (typed[0] !== keyword[0] || Math.abs(typed.length - keyword.length) > 1) return false;
  if (typosBetween(typed, keyword) !== 1) return false;
  // Changing one letter of a short word too often makes another word: "match", "quarto".
  const isSwap = distance(typed, keyword) === 2;
  return isSwap || keyword.length > 6 || (keyword.length === 6 && typed.length !== 6);
}

/** A slip that makes another real word, which only its neighbours give away: "the 5th though 8th". */
export function meantAt(words: string[], index: number): string | undefined {
  const [before = "", word] = [words[index - 1], words[index]];
  if (word === "form")
    return /^(?:|the|a)$/.test(before) || index >= words.length - 2 ? undefined : "from";
  if (word !== "though" && word !== "trough" && word !== "threw") return undefined;
  const after = words.slice(index + 1, index + 3).join(" ");
  return /^\d/.test(before) && /^(?:the )?\d/.test(after) ? "through" : undefined;
}

export function respelt(word: string): string {
  const short = SHORTHAND.get(word);
  if (short) return short;
  if (word.length < 4 || KEYWORDS.has(word) || NOT_TYPOS.has(word) || isEverydayWord(word))
    return word;
  const [only, rival] = [...KEYWORDS].filter((keyword) => isTypoOf(word, keyword));
  return only !== undefined && rival === undefined ? only : word;
}
