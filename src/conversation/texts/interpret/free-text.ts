// Text that is taken as typed: a reason, a reply to an approver, or the answer to a policy's question.
import { MAX_REASON_CHARS } from "../../../messages/forms/reason.js";
import { checkAnswer, unanswered } from "../../../policy/policy.js";
import type { Proposal, Reading } from "../../../travel/proposal.js";
import { fold } from "../../../travel/text.js";
import type { Snapshot } from "../../../trip/machine.js";
import { isAskingToCancel } from "../../../trip/request/withdrawing.js";
import { say, type Command, type Facts, type Turn } from "./commands.js";
import { objectionToReason } from "./consent.js";

/** "Away from home for three weeks" or "my flight was cancelled" may well be the reason that was asked for. */
const COULD_BE_A_REASON: Proposal["kind"][] = [
  "not_understood",
  "foreign_language",
  "withheld",
  "disrupted",
  "away",
  "report",
  "console",
];

/** A request that is with its approver cannot be changed or browsed, so these too can only answer them. */
const COULD_BE_A_REPLY: Proposal["kind"][] = ["yes", "no", "pick", "more", "exception", "change"];

export function awaitsReply({ state, trip }: Snapshot): boolean {
  return state === "awaitingApproval" && trip.approvals.at(-1)?.talk.at(-1)?.question === true;
}

/** What is typed now may be a medical reason or a passport number, so no model may see it. */
export function awaitsPrivateText(current: Snapshot | null): boolean {
  if (!current) return false;
  const { state } = current;
  return state === "reviewing.reason" || state === "reviewing.details" || awaitsReply(current);
}

/** The whole message is the reason or the reply that the trip waits for. */
export function isTakenAsTyped(reading: Reading, current: Snapshot): boolean {
  const isAwaited = current.state === "reviewing.reason" || awaitsReply(current);
  return isAwaited && couldBeFreeText(reading, current);
}

/** Null when the trip waits for no such text, or when this message is something else. */
export function interpretFreeText(turn: Turn, current: Snapshot, facts: Facts): Command | null {
  const { text, reading } = turn;
  const { state, trip } = current;
  if (!couldBeFreeText(reading, current)) return null;
  if (state === "reviewing.reason" && isNothingButWishes(turn)) return null;
  if (state === "reviewing.reason" || awaitsReply(current)) {
    if (text.length > MAX_REASON_CHARS) return say("too_long");
    const otherwise = "nothing_to_answer";
    if (state !== "reviewing.reason")
      return { kind: "reply", approvalId: trip.approvals.at(-1)?.id ?? 0, otherwise };
    const remark = objectionToReason(turn, current);
    return remark ? { kind: "status", remark } : { kind: "reason", round: trip.round, otherwise };
  }
  if (!facts.questions) return null;
  const { policy, given } = facts.questions;
  const [question, another] = unanswered(policy, given);
  if (!question || another || checkAnswer(policy, question.name, text, "en") !== null) return null;
  const takesAnything = !question.choices && question.formats.length === 0;
  if (takesAnything && isNothingButWishes(turn)) return null;
  const answers = { ...given, [question.name]: text };
  return { kind: "answers", answers, otherwise: "cannot_change" };
}

const AROUND_A_WISH = new Set(
  "actually also and but oh wait please no not a the is na verdade e mas sem um uma o por favor".split(
    " ",
  ),
);

/** "Not United" must not send a request for a United flight. "The only nonstop that day" is a reason. */
function isNothingButWishes({ text, reading: { proposal } }: Turn): boolean {
  const further = (proposal.kind === "trip" && proposal.wishes.further) || [];
  const understood = further.filter(({ kind }) => kind !== "unknown" && kind !== "unsupported");
  const said = new Set(understood.flatMap(({ words = "" }) => fold(words).split(" ")));
  return (
    understood.length > 0 &&
    fold(text)
      .split(" ")
      .every((word) => said.has(word) || AROUND_A_WISH.has(word))
  );
}

/** "Meeting in Boston on Friday" could be a reason. A whole new request, or "a day later", could not. */
function couldBeFreeText(
  { proposal, trip, others = [], unread }: Reading,
  current: Snapshot,
): boolean {
  // A bare yes or no is about the last question, which was whether to cancel.
  if (isAskingToCancel(current) && (proposal.kind === "yes" || proposal.kind === "no"))
    return false;
  const isReply = current.state === "awaitingApproval";
  if (isReply && COULD_BE_A_REPLY.includes(proposal.kind)) return true;
  if (unread.length > 0) return true;
  if (proposal.kind === "cancel") return false;
  // "Invoice goes to the client" seems to name a trip.
  if (proposal.kind === "receipt") return (trip?.terms.length ?? 0) > 0;
  if (proposal.kind !== "trip")
    return [proposal, ...others.map((other) => other.proposal)].some(({ kind }) =>
      COULD_BE_A_REASON.includes(kind),
    );
  const { origin, destination, date, shift, hotel, purpose } = proposal.wishes;
  if (isReply) {
    const asksForTrip =
      ["new", "fresh", "request"].includes(proposal.verb ?? "") || (origin && destination);
    return !asksForTrip && !(trip && proposal.verb);
  }
  const isChange =
    proposal.verb === "change" || proposal.verb === "move" || proposal.verb === "add";
  const isRequest = isChange || (origin && destination && date) || shift || hotel?.wanted === false;
  return !isRequest || purpose !== undefined;
}
