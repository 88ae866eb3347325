// One person's card for "Are you safe?": the question, and then what they answered.
import type { SafetyAnswer } from "../../../people/safety.js";
import type { Formatter } from "../../formatter.js";
import type { Block, View } from "../../view.js";
import { safetyWords } from "../../wording/safety.js";
import { button, foot, present, row, text } from "../blocks.js";

export type SafetyCard = {
  checkId: string;
  personId: string;
  askedBy: string;
  askedAtMs: number;
  isRepeat: boolean;
  note: string | null;
  answered: { answer: SafetyAnswer; atMs: number } | null;
  /** How far a call for help has got. */
  admins: "telling" | "told" | "untold";
  isUnclear: boolean;
  hasWords: boolean;
  helpContact: string | null;
};

/** With `isDoubt`, it answers a message that may or may not have been meant for it. */
export function safetyView(card: SafetyCard, format: Formatter, isDoubt = false): View {
  const words = safetyWords[format.language];
  const { checkId: check, personId: person, answered, admins, note, helpContact } = card;
  const needsHelp = answered?.answer === "help";
  const outcome = answered && words.answered[answered.answer](format.moment(answered.atMs));
  const choice = (answer: SafetyAnswer, style: "primary" | "danger") =>
    button(
      words.labels[answer],
      { do: "safety", check, person, answer },
      answered?.answer === answer ? {} : { style },
    );
  const advice = present(words.emergency, helpContact && words.call(helpContact)).join(" ");
  return {
    summary: needsHelp && admins === "untold" ? words.untold : (outcome ?? words.question),
    blocks: [
      ...present<Block>(
        isDoubt && text(words.doubt, "warning"),
        { kind: "heading", text: words.question },
        text(words.askedBy(card.askedBy, format.moment(card.askedAtMs))),
        note && { kind: "quote", text: note },
        !answered && text(card.isRepeat ? words.stillWaiting : words.pleaseAnswer),
        outcome && text(`${outcome} ${words.mayChange}`, needsHelp ? "danger" : "good"),
        needsHelp && text(words[admins], admins === "untold" ? "danger" : undefined),
        answered?.answer !== "safe" && text(advice, needsHelp ? "strong" : "subtle"),
        card.isUnclear && text(words.listed),
        card.hasWords && text(words.wordsKept),
      ),
      ...row(choice("safe", "primary"), choice("help", "danger")),
      foot(format),
    ],
  };
}
