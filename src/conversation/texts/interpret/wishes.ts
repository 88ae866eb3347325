// Whether wishes change the current trip or start another.
import type { Wishes } from "../../../travel/proposal.js";
import type { Snapshot } from "../../../trip/machine.js";
import { isChangeable, isRevisable } from "../../../trip/request/changeable.js";
import { codeOf } from "../../../trip/request/draft.js";
import { wishesToRepeat } from "../../../trip/request/repeat.js";
import { questionIn } from "../../../trip/request/shopping-list.js";
import { cancellationInWishes } from "./cancellation.js";
import { say, type Command, type Facts, type Turn } from "./commands.js";

export function interpretWishes(
  { senderId, current, reading }: Turn,
  { mayBeSeveral: _several, ...stated }: Wishes,
  { colleague }: Facts,
): Command {
  // A name that is nobody's stays in the wishes, so that the trip asks who is travelling.
  const wishes = colleague ? { ...stated, forWhom: undefined } : stated;
  const command = { kind: "wish", wishes, otherwise: "cannot_change" } as const;
  if (!current || current.state === "cancelled" || startsAnother(current, stated))
    return { ...command, startsTrip: true };

  const cancellation = cancellationInWishes(current, stated, reading);
  if (cancellation) return cancellation;
  if (!isChangeable(current) || (stated.forWhom && !isRevisable(current)))
    return say("cannot_change");
  // Another traveller has another policy and approver, so the same request starts a trip of theirs.
  const { trip } = current;
  return stated.forWhom && (colleague?.id ?? senderId) !== trip.travellerId
    ? { ...command, wishes: { ...wishesToRepeat(trip, true), ...wishes }, startsTrip: true }
    : command;
}

/** A whole request is a trip of its own, so it inherits no return date, cabin or hotel. */
function startsAnother(current: Snapshot, wishes: Wishes): boolean {
  const { destination, origin, date } = wishes;
  if (!isRevisable(current))
    return (
      destination !== undefined ||
      Object.values(wishes).every((value) => value === undefined || value === true)
    );
  const { state, trip } = current;
  const before = codeOf(trip.draft.legs[0].destination);
  if (!destination || !before || !date) return false;
  if (codeOf(destination) !== before) return true;
  const answersQuestion = state === "drafting" && questionIn(trip);
  return !answersQuestion && origin !== undefined;
}
