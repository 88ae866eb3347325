// "Are you safe?": its answers, and whether something that was typed is one of them.
import { z } from "zod";
import { DAY_MS } from "../travel/dates.js";

/** For this long after somebody was asked, what they type may be their answer. Buttons go on working. */
export const TYPED_ANSWERS_FOR_MS = 7 * DAY_MS;

export const safetyAnswerSchema = z.enum(["safe", "help"]);
export type SafetyAnswer = z.infer<typeof safetyAnswerSchema>;

/** What admins are told of. A `remark` is from somebody who is safe, and adds something that worries. */
export const safetyNewsSchema = z.enum([...safetyAnswerSchema.options, "unclear", "remark"]);
export type SafetyNews = z.infer<typeof safetyNewsSchema>;

export type SafetyReading = {
  /** Null when it touches on safety, and could mean either or neither. */
  answer: SafetyAnswer | null;
  /** "I'm safe", "I'm fine", "all good" and "yes": each could answer more than the one before. */
  wording: "plain" | "personal" | "vague" | "bare";
  /** It has words beyond the answer. */
  saysMore: boolean;
  /** Those speak of danger, or follow a "but". */
  isWorrying: boolean;
  isPortuguese: boolean;
};

export type SafetyScene = {
  answered: SafetyAnswer | null;
  /** Nothing about a trip has been shown since the question. */
  isInView: boolean;
  /** A trip or a request waits for a word from them too. */
  awaitsOther: boolean;
  /** Words that are not known here may be for a request that awaits their approval. */
  mayBeVerdict?: boolean;
  repliesToTrip: boolean;
  /** The text is no request that Wayleave could act on. */
  isUnread: boolean;
};

/** Whether words that had to be asked about may be a call for help, which the admins must hear of. */
export function mayBeCall(reading: SafetyReading | null, answered: SafetyAnswer | null): boolean {
  if (answered === "help") return false;
  return !reading || reading.isWorrying || reading.wording === "plain";
}

/** With `ask`, nothing is done but asking. Null leaves the text to be read as any other. */
export function typedSafetyAnswer(
  reading: SafetyReading | null,
  { answered, isInView, awaitsOther, mayBeVerdict, repliesToTrip, isUnread }: SafetyScene,
): SafetyAnswer | "ask" | null {
  if (reading?.answer && reading.wording === "plain") return reading.answer;
  if (repliesToTrip) return null;
  if (!reading?.answer && isInView && !awaitsOther && answered === "help")
    // "Room 204, second floor" is for those who are helping.
    return reading?.saysMore || isUnread ? "help" : null;
  if (!reading) return isInView && !mayBeVerdict && isUnread && !answered ? "ask" : null;

  const { answer, wording } = reading;
  // Whatever has been shown since, "there is a fire" takes "I'm safe" back.
  if (answered && reading.isWorrying && isUnread && !awaitsOther)
    return answer === answered ? answer : answered === "help" && !answer ? "help" : "ask";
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
