// Answers to what a policy may ask, given before it does: "project code AC-1042".
import type { Match, Message } from "../../text/message.js";
import { phrase, piece } from "../../text/patterns.js";
import { isEverydayWord } from "../../text/vocabulary.js";
import { askedFor, takeBack, type Meaning, type Rule, type Scene } from "../meaning.js";

const QUESTION = piece`(?:project|cost|billing|charge|client|customer|job|matter|budget|department|dept|expense|grant|
  engagement|wbs|gl|po) (?:code|number|id|no|ref|reference)|(?:cost|profit) cent(?:er|re)(?: code)?|purchase order|wbs|
  centro de custos?|(?:codigo|numero|cod) d[eo] (?:projeto|cliente|obra|contrato)|ordem de (?:servico|compra)`;
const LINK = piece`(?: (?:is|should be|will be|to|eh|sera|pra|para|o|#|-)){0,2}`;
const CHARGING = piece`(?<charged>(?:charge|bill|put|book|lanca|lancar|cobra|cobrar|debita)(?: it| this| everything)? (?:to|on|under|against|n[oa]) (?:the )?)?`;
const NAMED = phrase`${CHARGING}(?<question>${QUESTION})${LINK}`;
/** These are a question only before something that looks like a code. */
const BEFORE_A_CODE = phrase`${CHARGING}(?<question>project|projeto|po|cc|matter)${LINK}`;

/** A code such as "AC-1042/b" is several tokens with no space between them. */
function endOfCode({ tokens }: Message, from: number): number {
  let to = from + 1;
  const touches = (): boolean => {
    const [last, next] = [tokens[to - 1], tokens[to]];
    if (!last || !next || /^[,;?()]$/.test(next.word)) return false;
    return next.tie !== null || next.start === last.start + last.raw.length;
  };
  while (to < from + 8 && touches()) to++;
  return tokens[to - 1]?.word === "." ? to - 1 : to;
}

function answer(
  { from, to, groups }: Match,
  { message }: Scene,
  needsDigit: boolean,
): Meaning | undefined {
  let end = /^[\p{L}\d]/u.test(message.at(to)) ? endOfCode(message, to) : to;
  const isClosed = (): boolean => /^[.,;)]?$/.test(message.tokens[end]?.word ?? "");
  // "Cost centre Field Sales" and "AC 1042"
  if (end > to && !isClosed() && (message.isCapitalised(end) || /^\d{3,}$/.test(message.at(end)))) {
    const first = end;
    end = endOfCode(message, end);
    if (!isClosed()) end = first;
  }
  const said = end > to ? message.said({ from: to, to: end }) : "";
  const isCode = /\d/.test(said) && said.length > 2 && !/^\d\d?[/.]\d/.test(said);
  const isName =
    said !== "" && (message.isCapitalised(to) || !isEverydayWord(message.at(to)) || isClosed());
  if (needsDigit && !isCode) return undefined;
  if (!isCode && !isName)
    return { waived: takeBack({ kind: "answer" }), dropped: takeBack({ kind: "answer" }) };
  const words = (groups.question ?? "").split(" ");
  let start = from;
  while (start < to && message.at(start) !== words[0]) start++;
  const question = message.said({ from: start, to: start + words.length });
  const meaning = askedFor({ kind: "answer", question, answer: said });
  return { ...meaning, refused: undefined, span: { from, to: end } };
}

export const ANSWERS: Rule[] = [
  [NAMED, (match, scene) => answer(match, scene, false)],
  [BEFORE_A_CODE, (match, scene) => answer(match, scene, !match.groups.charged)],
];
