// Which events the company's other systems are told of, when a trip moves.
import { isDeepStrictEqual } from "node:util";
import { holdersOf, type Approval } from "../approval/approval.js";
import type { Decision } from "../decisions.js";
import type { TripEvent } from "../events.js";
import { statusOf, type Snapshot } from "../machine.js";
import type { Status } from "../statuses.js";

/** Stored events have these names, and receivers rely on them. */
export const EVENT_NAMES = {
  "trip.booked": "Trip booked",
  "trip.partly_booked": "Trip partly booked",
  "trip.changed": "Trip changed",
  "trip.disrupted": "Trip disrupted",
  "trip.cancelled": "Trip cancelled",
  "trip.declined": "Trip declined",
  "trip.expired": "Trip expired",
  "trip.not_booked": "Trip not booked",
  "trip.needs_attention": "Trip needs attention",
  "trip.resumed": "Trip no longer needs attention",
  "trip.restored": "Trip restored from a backup",
  "approval.requested": "Approval requested",
  "approval.passed_on": "Request passed on",
  "approval.approved": "Request approved",
  "approval.declined": "Request declined",
  "approval.expired": "Request expired",
  "approval.withdrawn": "Request withdrawn",
  "approval.taken_back": "Approval taken back",
  "transaction.recorded": "Transaction recorded",
} as const;
export type EventType = keyof typeof EVENT_NAMES;

export type TripNews = { type: EventType; approval?: Approval };

type Move = {
  before: Snapshot;
  after: Snapshot;
  event: Pick<TripEvent, "type">;
  /** Those of this move. */
  decisions: Decision[];
  /** All before it. They matter only if one of `decisions` is `isAboutBooking`. */
  earlier: Decision[];
};

const ON_REACHING: Partial<Record<Status, EventType>> = {
  cancelled: "trip.cancelled",
  declined: "trip.declined",
  expired: "trip.expired",
  not_booked: "trip.not_booked",
  needs_attention: "trip.needs_attention",
};

const ON_OUTCOME: Record<NonNullable<Approval["outcome"]>, EventType> = {
  approved: "approval.approved",
  accepted_by_silence: "approval.approved",
  declined: "approval.declined",
  expired: "approval.expired",
  withdrawn: "approval.withdrawn",
  unreachable: "approval.withdrawn",
  replaced: "approval.withdrawn",
  restored: "approval.withdrawn",
};

/** A purchase or change has ended with all that is wanted, or what was missing is no longer wanted. */
function makesWhole(decision: Decision): boolean {
  if (decision.step === "missing") return decision.what !== "raised";
  return (
    decision.step === "outcome" &&
    ["booked", "changed", "recorded as self-reported"].includes(decision.status)
  );
}

function leavesHalfMade(decision: Decision): boolean {
  return decision.step === "outcome" && decision.status.startsWith("partly ");
}

export function isAboutBooking(decision: Decision): boolean {
  return makesWhole(decision) || leavesHalfMade(decision);
}

/**
 * The status cannot tell: a trip comes back to `booked` from every change that is dropped, and is
 * `booked` with a room missing too.
 */
function bookingNews({ decisions, earlier }: Move): EventType[] {
  const latest = decisions.findLast(isAboutBooking);
  if (!latest) return [];
  if (makesWhole(latest)) return [earlier.some(makesWhole) ? "trip.changed" : "trip.booked"];
  const previous = earlier.findLast(isAboutBooking);
  // Another try at the missing part has come to nothing.
  const isAsItWas =
    previous?.step === "outcome" &&
    latest.step === "outcome" &&
    leavesHalfMade(previous) &&
    isDeepStrictEqual(previous.charged, latest.charged);
  return isAsItWas ? [] : ["trip.partly_booked"];
}

function tripNews(move: Move): EventType[] {
  const { before, after, event, decisions } = move;
  const [was, is] = [statusOf(before), statusOf(after)];
  const [old, disruption] = [before.trip.disruption, after.trip.disruption];
  const isDisrupted =
    disruption && (old?.signature !== disruption.signature || old.partId !== disruption.partId);
  // One that goes on as the backup has it records no step, yet receivers may know of later ones.
  const isRestored =
    event.type === "restoredAsItWas" || decisions.some(({ step }) => step === "restored");
  const news = [
    isRestored && ("trip.restored" as const),
    ...bookingNews(move),
    isDisrupted && ("trip.disrupted" as const),
    was !== is && ON_REACHING[is],
  ].filter((type) => typeof type === "string");
  return news.length === 0 && was === "needs_attention" && is !== was ? ["trip.resumed"] : news;
}

function approvalNews(old: Approval | undefined, approval: Approval): EventType[] {
  const { outcome, takenBack } = approval;
  const hasMoved = old && !outcome && !isDeepStrictEqual(holdersOf(old), holdersOf(approval));
  return [
    !old && ("approval.requested" as const),
    hasMoved && ("approval.passed_on" as const),
    outcome && !old?.outcome && ON_OUTCOME[outcome],
    takenBack && !old?.takenBack && ("approval.taken_back" as const),
  ].filter((type) => typeof type === "string");
}

/** Causes come first: a request is declined, and so its trip is. */
export function newsOf(move: Move): TripNews[] {
  const known = new Map(move.before.trip.approvals.map((one) => [one.id, one]));
  return [
    ...move.after.trip.approvals.flatMap((approval) =>
      approvalNews(known.get(approval.id), approval).map((type) => ({ type, approval })),
    ),
    ...tripNews(move).map((type) => ({ type })),
  ];
}
