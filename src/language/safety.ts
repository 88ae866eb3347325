// Reads an answer to "Are you safe?". No model sees it.
import type { SafetyAnswer, SafetyReading } from "../people/safety.js";
import { fold } from "../travel/text.js";

const any = (...phrases: string[]): RegExp => new RegExp(`\\b(?:${phrases.join("|")})\\b`, "g");
const wordsOf = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

const I_AM = `(?:i am|im|am|we are|were|every(?:one|body)(?:s| is)|estou|estamos|to|tou)(?: (?:all|both|quite|totally|completely|perfectly|now|still|doing|todos|muito))*`;
const SAFE = "(?:safe(?: and (?:sound|well))?|unharmed|unhurt|segur[oa]s?|em seguranca|a salvo)";
const WELL = "(?:fine|ok|okay|alright|all right|good|well|bem)";
const HARMED = "(?:hurt|injured|trapped|in danger|unsafe|ferid[oa]s?|em perigo)";
const NEED = "(?:need|precis(?:o|amos) de)(?: (?:some|any|urgent|medical))?";

const NEEDS_NOTHING = any(
  `(?:dont|do not|no longer|nao) ${NEED} (?:help|ajuda|anything|nada)`,
  "no help (?:is )?(?:needed|required)",
  "no need for help",
);
// Somebody who is trapped may well be unhurt, so this calls no help off.
const UNHARMED = any(`${I_AM} not ${HARMED}`, `nao ${I_AM} ${HARMED}`);
const NEEDS_HELP = any(
  `${NEED} (?:help|assistance|rescue|an ambulance|a doctor|ajuda|socorro)`,
  `(?:${I_AM} )?not ${SAFE}`,
  `${I_AM} not ${WELL}`,
  `nao ${I_AM} (?:${SAFE}|${WELL})`,
  `${I_AM} ${HARMED}`,
  "please help|help please|help me|help us|send help|sos|socorro|me ajud[ae]m?",
);
const IS_SAFE = any(`(?:${I_AM}|all) ${SAFE}`, `^(?:(?:yes|sim) )?${SAFE}(?! (?:to|for|way))`);
// "I'm fine with the 9am flight" says nothing of safety.
const IS_WELL = any(`${I_AM} ${WELL}(?! (?:with|to|for|about|on|com|para))`);
const ALL_WELL = any(
  `(?:all|everything|everythings)(?: is)? ${WELL}`,
  "(?:(?:esta|ta) )?tudo (?:bem|certo|ok|tranquilo|otimo)",
  "^(?:(?:yes|sim) )?(?:fine|good|alright|bem)",
);

const YES = wordsOf("yes y yeah yea yep yup ok okay k sure absolutely sim s claro");
const NO = wordsOf("no n nope nao");
const FILLER =
  wordsOf(`i im am we are eu nos and e but mas please pls thanks thank you thx for asking
  checking obrigado obrigada por favor here now aqui agora all todos hi hello oi ola too really`);
/** Beside "I'm safe" or "I need help", these leave it open which was meant. */
const HEDGES = wordsOf(
  "if whether unless might may maybe think not dont never se talvez acho caso",
);
const TROUBLE = wordsOf(`help unsafe hurt injured bleeding trapped stuck stranded danger emergency
  hospital ambulance fire missing ajuda ferido ferida preso presa perigo emergencia ambulancia incendio`);
/** Beside "I'm safe" these leave it true, but an admin should read them. */
const DANGER =
  /\b(?:evacua\w+|shoot\w+|gun(?:s|fire|m[ae]n|shots?)?|explos\w+|bomb(?:s|ed|ing)?|missiles?|attack\w*|riots?|earthquake|flood\w*|sirens?|collaps\w+|hiding|shelter\w*|lockdown|curfew|arrested|detained|kidnap\w+|robbed|mugged|stolen|accident|crash\w*|wounded|scared|cant (?:get out|leave|breathe|move)|tiro(?:s|teio)?|ataques?|terremoto|enchente|fogo|fumaca|escondid[oa]s?|assaltad[oa]s?|roubad[oa]s?|acidente|machucad[oa]s?|medo)\b/;
const BUT = wordsOf("but though although however except mas porem");
const OF_SAFETY = wordsOf("safe safety seguranca");
const OF_BOOKING =
  /\b(?:book\w*|buy|confirm\w*|go ahead|approv\w*|chang\w+|cancel\w*|flights?|trips?|receipts?|policy|reserv\w+|compr\w+|aprov\w+|voos?|viage[mn]s?)\b/;
const PORTUGUESE = /\b(?:estou|estamos|bem|tudo|preciso|ajuda|socorro|segur[oa]|seguranca|nao)\b/;

/** Null if it has nothing to do with safety. `isYes` when the grammar would take it for a yes. */
export function readSafetyAnswer(typed: string, isYes = false): SafetyReading | null {
  const text = fold(typed.replace(/['’‘`´]/g, "").replace(/👍|✅|:\+1:/gu, " yes "));
  let left = text;
  const has = (phrase: RegExp): boolean => {
    const before = left;
    left = left.replace(phrase, "").trim();
    return left !== before;
  };
  // In this order, since "don't need help" holds "need help", and "not safe" holds "safe".
  const [needsNothing, isUnharmed, needsHelp, isSafe, isWell, allWell] = [
    NEEDS_NOTHING,
    UNHARMED,
    NEEDS_HELP,
    IS_SAFE,
    IS_WELL,
    ALL_WELL,
  ].map(has);
  const words = left.split(" ").filter(Boolean);
  const rest = words.filter((word) => !FILLER.has(word) && !YES.has(word) && !NO.has(word));
  const among = (some: Set<string>, all = rest): boolean => all.some((word) => some.has(word));
  const read = (answer: SafetyAnswer | null, wording: SafetyReading["wording"]): SafetyReading => {
    const saysMore = wording !== "bare" && rest.length > 0;
    const isWorrying = saysMore && (among(TROUBLE) || among(BUT, words) || DANGER.test(left));
    return { answer, wording, saysMore, isWorrying, isPortuguese: PORTUGUESE.test(text) };
  };

  // "I need help changing my flight" may be either.
  if (needsHelp) return read(among(HEDGES) || OF_BOOKING.test(left) ? null : "help", "plain");
  if (isSafe || isWell || needsNothing || isUnharmed || allWell) {
    const isAsking = rest.length === 0 && /^[^,.!]*\?\s*$/.test(typed);
    if (among(TROUBLE) || among(HEDGES) || isAsking) return read(null, "plain");
    if (isSafe) return read("safe", "plain");
    if (isWell || needsNothing) return read("safe", "personal");
    if (isUnharmed) return read("safe", "vague");
    return OF_BOOKING.test(left) ? null : read(rest.length > 0 ? null : "safe", "vague");
  }
  if (among(TROUBLE) || among(OF_SAFETY) || (DANGER.test(left) && !OF_BOOKING.test(left)))
    return read(null, "plain");
  const [yes, no] = [among(YES, words), among(NO, words)];
  if (rest.length === 0 && (yes || no))
    return read(yes === no ? null : yes ? "safe" : "help", "bare");
  return isYes && !OF_BOOKING.test(text) ? read(null, "bare") : null;
}
