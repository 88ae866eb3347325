// Opening a request for approval, and what its answers do to the trip's parts.
import { HOUR_MS, instantMsOf } from "../../travel/dates.js";
import { isWithin, minus, plus, totals, type Money } from "../../travel/money.js";
import { holdersOf, type Approval, type ApprovalSlot } from "./approval.js";
import { changeIn } from "./booking-change.js";
import { netCostOf } from "../request/changes.js";
import type { Trip } from "../context.js";
import { isAlreadyBooked, newParts } from "../parts-and-orders.js";
import { record, type Effect } from "../effects.js";
import { needsApproval, type Part } from "../part.js";
import { protectionIn } from "./protection.js";
import type { TripUpdate } from "../setup.js";
import { deadlineFor, remindersFor } from "./timetable.js";
import { termsAsked } from "../pre-approval/asking.js";

/** Only this many are remembered, to keep the context small. An older card shows only the booking. */
const MAX_APPROVALS = 12;

export function currentApproval(trip: Trip): Approval {
  const approval = trip.approvals.at(-1);
  if (!approval) throw new Error(`Trip ${trip.id} awaits approval but has asked for none.`);
  return approval;
}

/** Stores the approval, sends cards to anyone newly wanted, and refreshes the cards already out. */
export function withApproval(trip: Trip, next: Approval, ...effects: Effect[]): TripUpdate {
  const newcomers = holdersOf(next).filter((id) => !next.asked.includes(id));
  const approval = { ...next, asked: [...next.asked, ...newcomers] };
  const { id: approvalId, deadlineMs, protection } = approval;
  const others = trip.approvals.filter(({ id }) => id !== approvalId);
  return {
    approvals: [...others, approval].slice(-MAX_APPROVALS),
    effects: [
      ...effects.filter(({ type }) => type === "record"),
      ...(newcomers.length > 0
        ? [record({ step: "asked", personIds: newcomers, deadlineMs, protection })]
        : []),
      ...approval.asked.map((personId): Effect => ({ type: "card", approvalId, personId })),
      // A message about a card follows the card that it is about.
      ...effects.filter(({ type }) => type !== "record"),
    ],
  };
}

/** A short new message to each, about the card that they have. */
export function remindersTo(
  personIds: string[],
  { id }: Approval,
  why: Extract<Effect, { type: "remind" }>["why"],
): Effect[] {
  return personIds.map((personId) => ({ type: "remind", approvalId: id, personId, why }));
}

type Deadline = Pick<
  Approval,
  "protection" | "remindAtMs" | "escalateAtMs" | "deadlineMs" | "silence"
>;

/** For a request that goes out now: how long it waits, and what silence then means. */
export function deadlineOf(trip: Trip, timeZone: string): Deadline {
  const { nowMs } = trip;
  const ahead = termsAsked(trip);
  if (ahead) {
    const policyMs = nowMs + ahead.estimate.hours * HOUR_MS;
    const startsAtMs = Math.max(instantMsOf(`${ahead.from}T23:59`, timeZone), nowMs + HOUR_MS);
    const deadlineMs = deadlineFor({ nowMs, policyMs, startsAtMs, supplierMs: Infinity });
    // Silence may let one known price pass, but not whatever is chosen later.
    const reminders = remindersFor(nowMs, deadlineMs, timeZone);
    return { protection: "wait", ...reminders, deadlineMs, silence: "expire" };
  }
  const parts = newParts(trip);
  const waiting = parts.filter(needsApproval);
  const rules = (waiting.length > 0 ? waiting : parts).map((part) => part.verdict.deadline);
  const { protection, untilMs } = protectionIn(trip);
  const policyMs = nowMs + Math.min(...rules.map((rule) => rule.hours)) * HOUR_MS;
  const startsAtMs =
    protection === "after_the_fact" ? Infinity : Math.min(...parts.map((part) => part.startsAtMs));
  const deadlineMs = deadlineFor({ nowMs, policyMs, startsAtMs, supplierMs: untilMs });
  // Silence is a yes only where every rule says so, and never because departure cut the wait short.
  const cutShort =
    deadlineMs < deadlineFor({ nowMs, policyMs, startsAtMs: Infinity, supplierMs: untilMs });
  const accepts =
    !trip.needsAdmission && !cutShort && rules.every((rule) => rule.silence === "accept");
  return {
    protection,
    ...remindersFor(nowMs, deadlineMs, timeZone),
    deadlineMs,
    silence: accepts ? "accept" : "expire",
  };
}

export function timersFor({
  id: approvalId,
  remindAtMs,
  escalateAtMs,
  deadlineMs,
}: Approval): Effect[] {
  return [
    { type: "timer", atMs: remindAtMs, event: { type: "remind", approvalId } },
    { type: "escalation", atMs: escalateAtMs, approvalId },
    { type: "timer", atMs: deadlineMs, event: { type: "deadline", approvalId } },
  ];
}

export function openApproval(trip: Trip): TripUpdate {
  const { route } = trip;
  if (!route) throw new Error(`Trip ${trip.id} has not been routed.`);
  const parts = newParts(trip);
  const id = (trip.approvals.at(-1)?.id ?? 0) + 1;
  const ahead = termsAsked(trip);
  const approval: Approval = {
    id,
    covers: parts.map((part) => ({
      entry: part.entry,
      foundIn: part.foundIn,
      was: part.was,
      ceiling: needsApproval(part) ? part.verdict.ceiling : part.total,
    })),
    netCost: trip.bookingBeforeChange && netCostOf(trip),
    ...(trip.bookingBeforeChange && { change: changeIn(trip) }),
    admin: trip.byAdmin?.confirmed?.by,
    reason: trip.reason,
    ...(ahead && { ahead, reason: trip.draft.purpose ?? null }),
    slots: route.slots,
    detours: route.detours,
    asked: [],
    ...deadlineOf(trip, route.timeZone),
    nudgedAtMs: null,
    talk: [],
    suggestion: null,
    outcome: null,
  };
  const effects: Effect[] = [
    ...timersFor(approval),
    ...route.detours.map((detour) => record({ step: "detour", ...detour, by: null })),
  ];
  if (route.detours.some(({ why }) => why === "unreachable"))
    effects.push({ type: "alert", alert: "passed_over" });
  if (trip.away && parts.some(({ was }) => was))
    effects.push({ type: "tell", news: "asked_again" });
  return { ...withApproval(trip, approval, ...effects), route: null, failure: null, away: true };
}

/** Marks as approved each part that has every yes that it needs, even if another part was declined. */
export function withGrants(trip: Trip): TripUpdate {
  const approval = currentApproval(trip);
  const bySilence = approval.outcome === "accepted_by_silence";
  const isYes = ({ answer }: ApprovalSlot): boolean => answer?.approved ?? bySilence;
  const deciding = newParts(trip);
  const parts = trip.parts.map((part) => {
    const slots = approval.slots.filter(({ partIds }) => partIds.includes(part.id));
    if (isAlreadyBooked(trip, part) || !needsApproval(part) || !slots.every(isYes)) return part;
    const limits = slots.map(({ answer }) =>
      limitFrom(answer?.upTo ?? null, part, deciding, approval),
    );
    return {
      ...part,
      approved: limits.reduce(
        (low, limit) => (isWithin(limit, low) ? limit : low),
        limits[0] ?? part.total,
      ),
    };
  });
  const admission = approval.slots.find(
    ({ role, answer }) => role === "admission" && answer?.approved,
  )?.answer;
  return {
    parts,
    needsAdmission: trip.needsAdmission && !admission,
    effects: admission ? [{ type: "admit", by: admission.by }] : [],
  };
}

/** "Approve up to" names one amount for the whole request, so only one part gets what is to spare. */
function limitFrom(upTo: Money | null, part: Part, parts: Part[], approval: Approval): Money {
  const anyAmount = approval.slots.some(({ answer }) => answer?.upTo);
  const takesHeadroom = part === parts.find(needsApproval);
  if (anyAmount && !takesHeadroom) return part.total;
  if (!upTo) return part.verdict.ceiling;
  const [sum, ...others] = totals(parts.map(({ total }) => total));
  return sum?.currency === upTo.currency && others.length === 0
    ? plus(part.total, minus(upTo, sum))
    : part.total;
}
