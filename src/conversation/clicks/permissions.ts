// Who may press which button. A button's payload proves nothing: only the signed sender counts.
import type { decode } from "../../messages/actions.js";
import type { Snapshot } from "../../trip/machine.js";
import { isParty } from "../../trip/request/by-admin.js";
import { isChangeable } from "../../trip/request/changeable.js";
import { answersOf, holdersOf } from "../../trip/approval/approval.js";
import type { Trip } from "../../trip/context.js";

export type DecodedButton = NonNullable<ReturnType<typeof decode>>;

export type Presser = {
  personId: string;
  /** The trip's traveller, or its arranger if they may still arrange for the traveller. */
  actsForTraveller: boolean;
  isAgent: boolean;
};

export type Denial =
  | "unknownButton"
  | "notYours"
  | "notAgent"
  | "ownTrip"
  | "notApprover"
  | "closed"
  | "expired"
  | "accepted_by_silence"
  | "alreadyDecided";

/** Null when they may press it. `trip` is null when the button names none, or one that is gone. */
export function denialOf(
  { of, action }: Exclude<DecodedButton, { of: "group" }>,
  trip: Trip | null,
  { personId, actsForTraveller, isAgent }: Presser,
  nowMs: number,
): Denial | null {
  if (!trip) {
    const needsTrip = of !== "anyone" || action.do === "show" || action.do === "export";
    return needsTrip ? "unknownButton" : null;
  }
  const held = trip.approvals.filter((approval) => holdersOf(approval).includes(personId));
  switch (of) {
    case "traveller":
      return actsForTraveller ? null : "notYours";
    case "agent":
      return isAgent ? null : "notAgent";
    case "approver":
      // The machine knows whether it can still be taken back.
      if (action.do === "takeBack") return hasAnswered(trip, personId) ? null : "notApprover";
      return held.some(({ id }) => id === action.approval)
        ? null
        : whyNotApprover(trip, action.approval, personId, nowMs);
    case "anyone":
      // Who may export a trip is decided where the link to the export is made.
      if (actsForTraveller) return null;
      if (action.do === "show") return held.length > 0 ? null : "notApprover";
      return action.do === "plan" ? "notYours" : null;
  }
}

function hasAnswered({ approvals }: Trip, personId: string): boolean {
  return approvals.flatMap(answersOf).some(({ by }) => by === personId);
}

/** What a trip form does when it is sent for this trip. */
export function effectOfTripForm(snapshot: Snapshot): "changesTrip" | "startsTrip" | "refused" {
  if (isChangeable(snapshot))
    return snapshot.trip.setback === "too_many_changes" ? "startsTrip" : "changesTrip";
  // A request that is with an approver or a supplier must not turn into a second trip unnoticed.
  return snapshot.state === "cancelled" ? "startsTrip" : "refused";
}

/** Why this person's answer does not count. Only someone who was asked learns how the request ended. */
export function whyNotApprover(
  trip: Trip,
  approvalId: number,
  personId: string,
  nowMs: number,
): Denial {
  const approval = trip.approvals.find(({ id }) => id === approvalId);
  if (isParty(trip, personId)) return "ownTrip";
  if (!approval) return "closed";
  if (!approval.asked.includes(personId)) return "notApprover";
  if (approval.outcome || nowMs < approval.deadlineMs) return "alreadyDecided";
  return approval.silence === "accept" ? "accepted_by_silence" : "expired";
}
