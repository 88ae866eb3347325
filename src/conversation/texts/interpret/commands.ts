// What goes into interpreting a typed message, and what comes out. Nothing in this folder does I/O.
import type { ReadResult } from "../../../language/reader.js";
import type { FormName, PostOf, Remark } from "../../../messages/outbound.js";
import type { Answers, Policy } from "../../../policy/policy.js";
import type { LastShown } from "../../../delivery/last-shown.js";
import type { Proposal, ReadingContext, Wishes } from "../../../travel/proposal.js";
import type { TravellerEvent } from "../../../trip/events.js";
import type { Snapshot } from "../../../trip/machine.js";
import type { EntryRef, Listing } from "../../../trip/offers/listing.js";
import type { Edit } from "../../../trip/request/edits.js";

/** One instruction of a message that has been read. */
export type Turn = {
  senderId: string;
  /** The trip that it means. */
  current: Snapshot | null;
  text: string;
  context: ReadingContext;
  reading: ReadResult;
  receivedAtMs: number;
  shown: LastShown;
};

/** What had to be looked up. Each is loaded only for the messages that can depend on it. */
export type Facts = {
  /** The colleague whom the message names as the traveller, if the sender may book for them. */
  colleague?: { id: string; isWholeText: boolean };
  /** The options on show. */
  listing?: Listing;
  /** Set while the trip waits for answers to the policy's questions. */
  questions?: { policy: Policy; given: Answers };
  hasTravelDesk?: boolean;
  /** A message to the sender has failed to arrive, so they may not have seen the latest terms. */
  hasUndelivered?: boolean;
};

/** Each of these becomes an event for the current trip, or with `startsTrip` for a new one. */
export type TripCommand = {
  /** Said if the machine refuses the event. */
  otherwise: Remark;
  /** Said if the machine takes it. */
  remark?: Remark;
  startsTrip?: boolean;
  /** The current trip is a search that the new one replaces. */
  dropsCurrent?: boolean;
} & (
  | { kind: "event"; event: TravellerEvent }
  /** The traveller's own phrases are still in these wishes, and must be encrypted. */
  | { kind: "wish"; wishes: Wishes; edit?: Edit }
  /** These wishes were made from the trip, so they hold no phrases. */
  | { kind: "dropPart"; wishes: Wishes }
  | { kind: "pick"; entry: EntryRef; hotel?: EntryRef }
  | { kind: "answers"; answers: Answers }
  /** The whole message is the reason, or the reply to an approver's question. */
  | { kind: "reason"; round: number }
  | { kind: "reply"; approvalId: number }
);

export type Command =
  | TripCommand
  | { kind: "remark"; remark: Remark }
  | { kind: "form"; form: FormName; tripId: string | null; remark?: Remark }
  /** The remark, and then the current trip's status message again. */
  | { kind: "status"; remark?: Remark }
  /** The remark, with the words that it is about. */
  | { kind: "quote"; remark: Remark }
  | { kind: "whichTrip"; trips: string[]; moreCount: number; unknownName?: string }
  /** Asks the suppliers how the booking stands. */
  | { kind: "check" }
  | { kind: "overview" | "console" | "ownData" | "eraseData" | "startOver" | "endAbsence" }
  | Omit<PostOf<"receipt">, "accountId">
  | Omit<PostOf<"receipts">, "accountId">
  | { kind: "policy"; question: Extract<Proposal, { kind: "policy_question" }> };

export function send(event: TravellerEvent, otherwise: Remark, remark?: Remark): TripCommand {
  return { kind: "event", event, otherwise, remark };
}

export function say(remark: Remark): Command {
  return { kind: "remark", remark };
}
