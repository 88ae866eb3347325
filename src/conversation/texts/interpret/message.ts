// What a message means in each state of the current trip.
import { newParts } from "../../../trip/context.js";
import { hasTag, type Snapshot } from "../../../trip/machine.js";
import { isRevisable } from "../../../trip/request/changeable.js";
import { cancelledParts } from "../../../trip/request/changes.js";
import { questionIn } from "../../../trip/request/shopping-list.js";
import { interpretCancellation } from "./cancellation.js";
import { interpretChoice, pickPair } from "./choice.js";
import { say, send, type Command, type Facts, type Turn } from "./commands.js";
import { isConsent } from "./consent.js";
import { interpretFreeText } from "./free-text.js";
import { interpretWishes } from "./wishes.js";

export function interpretMessage(turn: Turn, facts: Facts): Command {
  const { current, reading, text } = turn;
  const { proposal } = reading;
  // A bare name answers "whom is it for?", even one that reads as a place.
  if (facts.colleague?.isWholeText) return interpretWishes(turn, { forWhom: text }, facts);
  const freeText = current && interpretFreeText(turn, current, facts);
  if (freeText) return freeText;

  const revisable = current && isRevisable(current) ? current.trip : null;
  switch (proposal.kind) {
    case "trip":
      return interpretWishes(
        proposal.verb === "fresh" ? { ...turn, current: null } : turn,
        proposal.wishes,
        facts,
      );
    case "policy_question":
      return { kind: "policy", question: proposal };
    case "help":
    case "thanks":
    case "not_understood":
      return say(proposal.kind);
    case "foreign_language":
      return say("not_understood");
    case "language":
      return { kind: revisable ? "status" : "remark", remark: "language_set" };
    case "status":
      return { kind: "overview" };
    case "form":
      return { kind: "form", form: "trip", tripId: revisable?.id ?? null };
    case "start_over":
      // These words throw a trip away only if nobody else has been asked about it.
      return revisable && !revisable.bookingBeforeChange
        ? send({ type: "cancel" }, "started_over", "started_over")
        : { kind: "startOver" };
    default:
      return current ? interpretFollowUp(turn, current, facts) : say("no_trip");
  }
}

function interpretFollowUp(turn: Turn, current: Snapshot, facts: Facts): Command {
  const { proposal } = turn.reading;
  switch (proposal.kind) {
    case "cancel":
      return interpretCancellation(turn, current, proposal.part, facts);
    case "yes":
      return interpretYes(turn, current, facts);
    case "no":
      return interpretNo(current);
    default:
      return interpretChoice(turn, current, proposal, facts);
  }
}

function interpretYes(turn: Turn, current: Snapshot, facts: Facts): Command {
  const { state, trip } = current;
  const question = state === "drafting" ? questionIn(trip) : null;
  // "Did you mean Boston?"
  if (question?.field === "origin" || question?.field === "destination") {
    const [code, other] = question.doubt?.candidates ?? [];
    const wishes = { [question.field]: { kind: "known", code } };
    const source = { via: turn.reading.reader };
    if (code && !other) return send({ type: "wish", wishes, source }, "nothing_to_answer");
  }
  if (state !== "reviewing.terms" && state !== "cancelling.terms")
    return pickPair(turn, current) ?? say("nothing_to_answer");
  return isConsent(turn, current, facts)
    ? send({ type: "confirm", round: trip.round }, "nothing_to_answer")
    : { kind: "status", remark: "use_the_button" };
}

function interpretNo({ state, trip }: Snapshot): Command {
  const { round } = trip;
  // A change that only cancels a part has no options to go back to, so the change itself is dropped.
  if (cancelledParts(trip).length > 0 && newParts(trip).length === 0)
    return send({ type: "cancel", round }, "nothing_to_answer");
  return hasTag(state, "reviewing") || hasTag(state, "cancelling")
    ? send({ type: "back", round }, "nothing_to_answer")
    : say("nothing_to_answer");
}
