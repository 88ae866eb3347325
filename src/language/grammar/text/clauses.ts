// Cuts a message into clauses, each with its negation. A clause is taken whole or not at all.
import type { Message, Span } from "./message.js";
import { exactly, piece, starting } from "./patterns.js";

export type Clause = Span & {
  /** Its words as they were before any rule took some, joined by spaces. */
  words: string;
  /** Where the first word that negates it is: "not", "without", "avoid", "sem". */
  negation: number | undefined;
};

const PUNCTUATION = exactly`[.,;?()]`;
const ALWAYS_JOINS = starting`but|however|although|though|whereas|because|cause|cuz|unless|plus|btw|
  fyi|ps|mas|porem|contudo|embora(?= eu| nao| a | o )|porque|pq|pois|so que|alem disso|obs`;
const MAY_JOIN = exactly`and|so|since|as|then|also|e|entao|tambem`;
/** After "and", these open a new statement, where "Spirit and Frontier" only goes on with a list. */
const OPENS_STATEMENT = starting`i|im|ive|id|ill|we|well|were|it|its|theres|you|my \S+ (?:is|are|will)|
  please|pls|also|no|not|nothing|dont|do not|never|without|with|avoid|need|want|prefer|make|keep|add|
  book|get|give|put|use|find|cancel|drop|remove|forget|change|move|can|could|preferably|ideally|
  eu|nao|nada|nunca|sem|com|evit[ae]r?|preciso|quero|queria|prefiro|vou|mant\w+|cancel\w+|tir[ae]r?|
  mud[ae]r?|coloca|adiciona|us[ae]|reserv[ae]|pode|por favor|de preferencia|se possivel`;
const EXCEPTS = exactly`anything|anyone|anybody|anywhere|everything|nothing|all|airline|carrier|
  airport|hotel|chain|day|time|seat`;

const RANGE = starting`[\d/.]+(?:th)? - (?:[a-z]{3,9} )?\d\S*|\d\S* - \d\d?:\d\d`;
export const NO_WAY: string = piece`no (?:thanks|thank you|way)|never(?: again)?|not again|nem pensar|jamais|
  nunca(?: mais)?|de jeito nenhum|nem a pau`;
const REFUSAL = starting`(?:${NO_WAY}|no|nao)(?= [.,;-]|$)`;

const NEGATOR = starting`not|no|non(?! ?stop)|none|nothing|nowhere|never|neither|nor|dont|doesnt|didnt|
  cant|cannot|wont|wouldnt|shouldnt|mustnt|isnt|arent|wasnt|without|avoid|avoids|avoiding|except|
  exclude|excluding|hate|dislike|loathe|detest|refuse|nope|havent|had it with|minus|zero interest|de jeito nenhum|but|instead of|rather than|other than|apart from|
  (?:stay|keep|steer) (?:me )?(?:away|off|clear)|(?:sick|tired|enough) of|done with|chega de|cansei|
  nao|n(?= eh| quero| posso| vou| precis)|nunca|jamais|nem|nada|nenhum|nenhuma|sem|menos(?! de)|exceto|
  evit(?:ar|e|a|o|ando)|odeio|detesto|fujo|tirando|em vez|ao inves|no lugar`;
/** They set a limit or are a courtesy, and deny nothing. */
const DENIES_NOTHING = starting`(?:no|not) (?:later|earlier|more|less|fewer|longer) than|
  no (?:problem|worries|rush|hurry|i|im|ill|id|it|its|we|lets|please|thats|make|can|could|actually|sorry)|
  sem (?:pressa|problemas?)|dont (?:mind|forget)|nao esque\w+`;

/** The words as they were before any rule took some. */
export function wordsOf({ tokens }: Message, from: number, to: number): string {
  return tokens
    .slice(Math.max(0, from), to)
    .map((token) => token.word)
    .join(" ");
}

/** A dash between two days or two codes is "to". */
function isBreakingDash(message: Message, index: number): boolean {
  if (message.tokens[index]?.word !== "-") return false;
  const isRoute = message.isInCapitals(index - 1) && message.isInCapitals(index + 1);
  return !isRoute && !RANGE.test(wordsOf(message, index - 1, index + 3));
}

/** "Spirit? No way" is one clause. */
function isAnsweredAtOnce(message: Message, index: number): boolean {
  return (
    message.tokens[index]?.word === "?" && REFUSAL.test(wordsOf(message, index + 1, index + 5))
  );
}

function opensClause(message: Message, index: number): boolean {
  const word = message.tokens[index]?.word ?? "";
  // "Any airline but United" is one clause.
  if (word === "but" && EXCEPTS.test(message.tokens[index - 1]?.word ?? "")) {
    const isExcepting = /(?:^| )(?:any\w*|every\w*|nothing|all)(?: \S+)?$/.test(
      wordsOf(message, index - 2, index),
    );
    if (isExcepting) return false;
  }
  if (ALWAYS_JOINS.test(wordsOf(message, index, index + 3))) return true;
  if (!MAY_JOIN.test(word) || (message.isPortuguese && /^(?:so|as)$/.test(word))) return false;
  const next = wordsOf(message, index + 1, index + 4);
  return OPENS_STATEMENT.test(next) && !(message.isPortuguese && next.startsWith("no "));
}

/** Whether the word at `index` denies what follows it. In Portuguese, "no" is "in the". */
export function isNegator(message: Message, index: number): boolean {
  const words = wordsOf(message, index, index + 3);
  if (message.isPortuguese && /^no(?! lugar d)(?: |$)/.test(words)) return false;
  if (/^(?:pelo|ao|a|ou) menos$/.test(wordsOf(message, index - 1, index + 1))) return false;
  return NEGATOR.test(words) && !DENIES_NOTHING.test(words);
}

/** In order, without the punctuation between them. It does not depend on what the rules have taken. */
export function clausesOf(message: Message): Clause[] {
  const clauses: Clause[] = [];
  let from = 0;
  let negation: number | undefined;
  const close = (to: number, next: number): void => {
    if (to > from) clauses.push({ from, to, words: wordsOf(message, from, to), negation });
    [from, negation] = [next, undefined];
  };
  for (const [index, { word }] of message.tokens.entries()) {
    if (
      (PUNCTUATION.test(word) && !isAnsweredAtOnce(message, index)) ||
      isBreakingDash(message, index)
    )
      close(index, index + 1);
    else if (opensClause(message, index)) close(index, index);
    else if (isNegator(message, index)) negation ??= index;
  }
  close(message.tokens.length, message.tokens.length);
  return clauses;
}
