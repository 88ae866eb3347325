// Finds the supplier's confirmation code by which a message names a trip: "cancel booking E3RDX9".
import { fold } from "../../../travel/text.js";
import { MONTHS } from "../dates/phrases.js";
import { CONFIRMATION_CODE } from "../text/tokens.js";
import { isEverydayWord } from "../text/vocabulary.js";

const LABEL = String.raw`(?:(?:my|the|a|o|minha) )?(?:booking|reservation|confirmation|pnr|reserva|localizador)(?: code| number| ref| reference)?:? #?`;
/** Without a label, only a code that is the verb's whole object. */
const AFTER_VERB = String.raw`(?<=\bcancel\w{0,2} )(?=\w+(?:[.,!?]| please| por favor|$))`;
const CANDIDATE = new RegExp(String.raw`\b(?:${LABEL}|${AFTER_VERB})(\w{6,16})\b(?![-/])`, "i");

/** `words` is the code with its label, as typed. */
export function confirmationCodeIn(text: string): { code: string; words: string } | undefined {
  const [words = "", code = ""] = CANDIDATE.exec(text) ?? [];
  return isCode(code, text) ? { code, words } : undefined;
}

function isCode(typed: string, text: string): boolean {
  const isFlightNumber = /^(?:[a-z]\w|\d[a-z])\d{4}$/i.test(typed);
  if (/^\d{7,}$/.test(typed) || CONFIRMATION_CODE.test(typed)) return !isFlightNumber;
  // Otherwise only its capitals, among words in lower case, set it apart from a word or a date.
  if (isFlightNumber || !/^[A-Z\d]{6}$/.test(typed) || !/\p{Ll}/u.test(text)) return false;
  const letters = fold(typed.replace(/\d/g, ""));
  return !isEverydayWord(letters) && !MONTHS.has(letters);
}
