// "Are you safe?": its answers, and whether something that was typed is one of them.
import { z } from "zod";
import { DAY_MS } from "../travel/dates.js";

/** For this long after somebody was asked, what they type may be their answer. Buttons go on working. */
export const TYPED_ANSWERS_FOR_MS = 7 * DAY_MS;

export const safetyAnswerSchema = z.enum(["safe", "help"]);
export type SafetyAnswer = z.infer<typeof safetyAnswerSchema>;

export type SafetyReading = {
  /** Null when it touches on safety, and could mean either or neither. */
  answer: SafetyAnswer | null;
  /** "I'm safe", "I'm fine", "all good" and "yes": each could answer more than the one before. */
  wording: "plain" | "personal" | "vague" | "bare";
  /** It has words beyond the answer. */
  saysMore: boolean;
  isPortuguese: boolean;
};

export type SafetyScene = {
  answered: SafetyAnswer | null;
  /** Nothing about a trip has been shown since the question. */
  isInView: boolean;
  /** A trip or a request waits for a word from them too. */
  awaitsOther: boolean;
  repliesToTrip: boolean;
  /** The text is no request that Wayleave could act on. */
  isUnread: boolean;
};

/** With `ask`, nothing is done but asking. Null leaves the text to be read as any other. */
export function typedSafetyAnswer(
  reading: SafetyReading | null,
  { answered, isInView, awaitsOther, repliesToTrip, isUnread }: SafetyScene,
): SafetyAnswer | "ask" | null {
  if (reading?.answer && reading.wording === "plain") return reading.answer;
  if (repliesToTrip) return null;
  if (!reading?.answer && isInView && !awaitsOther && answered === "help")
    // "Room 204, second floor" is for those who are helping.
    return reading?.saysMore || isUnread ? "help" : null;
  if (!reading) return isInView && !awaitsOther && isUnread && !answered ? "ask" : null;

  const { answer, wording } = reading;
  if (answered && !isInView)
    return wording === "personal" && answered === "help" && !awaitsOther ? answer : null;
  if (wording === "personal") return (isInView || !awaitsOther ? answer : null) ?? "ask";
  if (answered) {
    if (awaitsOther && wording !== "plain") return null;
    // "OK", after "the admins have been told", does not call the help off.
    return answer === answered ? answer : "ask";
  }
  const isSure = !awaitsOther && (isInView || wording === "vague");
  return (isSure ? answer : null) ?? "ask";
}
