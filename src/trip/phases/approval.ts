// Finding the approvers, and the wait for them. A parked trip is only a row and its timers.
import { HOUR_MS } from "../../travel/dates.js";
import { isWithin, totals } from "../../travel/money.js";
import {
  detourTo,
  holdersOf,
  withAbsenceEnded,
  withAnswerFrom,
  withDetour,
  type Approval,
} from "../approval/approval.js";
import {
  currentApproval,
  openApproval,
  remindersTo,
  timersFor,
  withApproval,
  withGrants,
} from "../approval/approving.js";
import type { Setback, Trip } from "../context.js";
import { isSelfReported, newParts, partIn, withPart } from "../parts-and-orders.js";
import { record, work, type Effect } from "../effects.js";
import { isAgreed, needsApproval } from "../part.js";
import { protectionFor } from "../approval/protection.js";
import { isThisRound, nextRound, update, updateOn } from "../setup.js";
import type { EventOf, GuardArgs, TripAction, TripPhase, TripUpdate } from "../setup.js";
import { goAhead } from "./pre-approval.js";
import { noRoom } from "./buying/pricing.js";
import { restoredRequest } from "./restored.js";
import { agree } from "./choosing/review.js";
import { revising, withChoice } from "./choosing/revising.js";
import { undoThen, undoTo } from "./buying/undoing.js";
import { noteWish, statesOnlyWishes, unfitParts } from "./choosing/wishing.js";
import { asksOf } from "../approval/entitlement.js";
import { isParty } from "../request/by-admin.js";
import { isAskingFirst } from "../pre-approval/asking.js";

const NUDGE_PAUSE_MS = HOUR_MS;
const MAX_TALK = 4;

function unapproved(setback: Setback): TripAction {
  return update((trip) => ({
    ...undoThen(trip, "unapproved"),
    setback,
    effects:
      setback === "no_approver"
        ? [record({ step: "unroutable" }), { type: "alert", alert: "no_approver" }]
        : [],
  }));
}

function isEverySlotFilled({ event: { route } }: GuardArgs<EventOf<"routed">>): boolean {
  return route.slots.length > 0 && route.slots.every(({ personIds }) => personIds.length > 0);
}

export const routing = {
  entry: update((trip) => {
    const admission = trip.needsAdmission && !isAskingFirst(trip);
    return { effects: [work({ type: "route", asks: asksOf(trip), admission })] };
  }),
  on: {
    cancel: revising.cancel,
    noRoom,
    routed: [
      {
        guard: isEverySlotFilled,
        target: "protecting",
        actions: updateOn("routed", (trip, { route }) => ({
          route,
          steps: protectionFor(trip),
          purchases: trip.purchases + 1,
        })),
      },
      { target: "undoing", actions: unapproved("no_approver") },
    ],
  },
} satisfies TripPhase;

function isOpen({ context, event }: GuardArgs<{ approvalId: number }>): boolean {
  return currentApproval(context).id === event.approvalId;
}

/** Entitlement is checked at the click: a card proves nothing about who may use it now. */
function mayAct({ context: trip, event }: GuardArgs<{ approvalId: number }>, by: string): boolean {
  const approval = currentApproval(trip);
  return (
    approval.id === event.approvalId &&
    trip.nowMs < approval.deadlineMs &&
    !isParty(trip, by) &&
    holdersOf(approval).includes(by)
  );
}

function mayAnswer(args: GuardArgs<EventOf<"answer">>): boolean {
  const { by, upTo } = args.event.answer;
  const { ahead } = currentApproval(args.context);
  if (ahead && upTo && upTo.currency !== ahead.amount.currency) return false;
  const sums = totals(newParts(args.context).map(({ total }) => total));
  return mayAct(args, by) && (!upTo || sums.every((sum) => isWithin(sum, upTo)));
}

function answered(trip: Trip, { answer }: EventOf<"answer">): TripUpdate {
  const { by, platform, approved, upTo } = answer;
  const approval = currentApproval(trip);
  const ahead = approval.ahead && [approval.ahead.amount];
  const from = detourTo(approval, by)?.from;
  const decision = record({
    step: "answered",
    by,
    // Nobody decides on behalf of the admin who asks.
    onBehalfOf: from && !trip.byAdmin?.personIds.includes(from) ? from : null,
    platform,
    approved,
    afterTheFact: approval.protection === "after_the_fact",
    totals: upTo ? [upTo] : (ahead ?? totals(approval.covers.map(({ ceiling }) => ceiling))),
    price: ahead ?? totals(newParts(trip).map(({ total }) => total)),
  });
  return withApproval(trip, withAnswerFrom(approval, answer), decision);
}

function amend(trip: Trip, fields: Partial<Approval>, ...effects: Effect[]): TripUpdate {
  return withApproval(trip, { ...currentApproval(trip), ...fields }, ...effects);
}

function withdraw(trip: Trip, why: "asked" | "traveller_left" | "event_moved"): TripUpdate {
  return amend(trip, { outcome: "withdrawn" }, record({ step: "withdrawn", why }));
}

function remind(
  trip: Trip,
  why: "reminder" | "nudge" | "reply",
  personIds = holdersOf(currentApproval(trip)),
): Effect[] {
  const reminders = remindersTo(personIds, currentApproval(trip), why);
  return [record({ step: "prodded", why, personIds }), ...reminders];
}

function withTalk(trip: Trip, { type, by, text }: EventOf<"question" | "reply">): TripUpdate {
  const { talk } = currentApproval(trip);
  const askers = talk.filter(({ question }) => question).map((said) => said.by);
  const effects: Effect[] =
    type === "question"
      ? [record({ step: "question", by }), { type: "tell", news: "question" }]
      : remind(trip, "reply", [...new Set(askers)]);
  return amend(
    trip,
    { talk: [...talk, { by, text, question: type === "question" }].slice(-MAX_TALK) },
    ...effects,
  );
}

function withDetours(trip: Trip, { detours: offered, by }: EventOf<"detour">): TripUpdate {
  const detours = offered.map((detour) => ({
    ...detour,
    to: detour.to.filter((id) => !isParty(trip, id)),
  }));
  const approval = detours.reduce(withDetour, currentApproval(trip));
  const effects = detours.map((detour) => record({ step: "detour", ...detour, by: by ?? null }));
  if (!approval.outcome && detours.some(({ to }) => to.length > 0))
    effects.push({ type: "tell", news: "passed_on" });
  if (!approval.outcome && detours.some(({ why }) => why === "unreachable"))
    effects.push({ type: "alert", alert: "passed_over" });
  return withApproval(trip, approval, ...effects);
}

function withApproverBack(
  trip: Trip,
  { personId, slots: theirs }: EventOf<"cameBack">,
): TripUpdate {
  const before = currentApproval(trip);
  const slots = before.slots.map((slot, at) => {
    const leaving = theirs.find(({ position }) => position === at)?.leaving;
    if (!leaving || slot.answer || isParty(trip, personId)) return slot;
    const staying = slot.personIds.filter((id) => id !== personId && !leaving.includes(id));
    return { ...slot, personIds: [personId, ...staying] };
  });
  const approval = { ...withAbsenceEnded(before, personId, trip.nowMs), slots };
  const [were, are] = [holdersOf(before), holdersOf(approval)];
  if (were.includes(personId) || !are.includes(personId)) return withApproval(trip, approval);
  return withApproval(
    trip,
    approval,
    record({ step: "returned", personId, from: were.filter((id) => !are.includes(id)) }),
    { type: "tell", news: "passed_on" },
    // An edit notifies nobody. Someone who never had the card is sent it instead.
    ...remindersTo(before.asked.includes(personId) ? [personId] : [], approval, "back"),
  );
}

function isSuggested(args: GuardArgs<EventOf<"takeSuggestion">>): boolean {
  const { suggestion, deadlineMs } = currentApproval(args.context);
  const { entry, verdict } = args.event.part;
  const same =
    suggestion?.entry.listingId === entry.listingId && suggestion.entry.index === entry.index;
  return (
    isOpen(args) && same && args.context.nowMs < deadlineMs && verdict.standing !== "forbidden"
  );
}

/** Offering an option is the approver's yes to it, and taking it is the traveller's. */
const takeSuggestion = [
  update(withGrants),
  update((trip) => amend(trip, { outcome: "replaced" })),
  updateOn("takeSuggestion", (trip, event) => ({
    ...withChoice(trip, event),
    reason: trip.reason,
  })),
  updateOn("takeSuggestion", (trip, { part: { id } }) => {
    const [part, { suggestion }] = [partIn(trip, id), currentApproval(trip)];
    if (!part || !suggestion?.settles || !needsApproval(part)) return {};
    const { by, platform } = suggestion;
    const decision = {
      by,
      platform,
      onBehalfOf: null,
      approved: true,
      afterTheFact: false,
      totals: [part.total],
    };
    return {
      parts: withPart(trip.parts, { ...part, approved: part.total }),
      effects: [record({ step: "answered", ...decision })],
    };
  }),
  update((trip) => agree(trip, { offered: true })),
  update((trip) => undoThen(trip, "drafting")),
];

function isApproverAsked(args: GuardArgs<EventOf<"question" | "suggest">>): boolean {
  return mayAct(args, args.event.by);
}

function hasOpenQuestion(args: GuardArgs<{ approvalId: number }>): boolean {
  return isOpen(args) && currentApproval(args.context).talk.at(-1)?.question === true;
}

function mayNudge(args: GuardArgs<{ approvalId: number }>): boolean {
  const { nudgedAtMs } = currentApproval(args.context);
  return isOpen(args) && args.context.nowMs - (nudgedAtMs ?? 0) >= NUDGE_PAUSE_MS;
}

/** Only after a restore does a request wait for its traveller's yes as well. */
function isUnconfirmed(args: GuardArgs<{ round: number }>): boolean {
  return isThisRound(args) && !newParts(args.context).every(isAgreed);
}

function mayChooseAgain(args: GuardArgs<EventOf<"back">>): boolean {
  return isThisRound(args) && (args.event.eventMoved ?? unfitParts(args.context).length > 0);
}

/** Withdraws the request, and keeps whatever in it still meets the traveller's wishes. */
const chooseAgain = [
  updateOn("back", (trip, { eventMoved }) => withdraw(trip, eventMoved ? "event_moved" : "asked")),
  updateOn("back", (trip, { eventMoved }) => {
    const parts = eventMoved ? [] : trip.parts.filter((part) => !unfitParts(trip).includes(part));
    return { ...undoThen({ ...trip, parts }, "drafting"), reason: null, agreedAtMs: null };
  }),
];

function hasEnded(...outcomes: Approval["outcome"][]): (args: GuardArgs) => boolean {
  return ({ context }) => outcomes.includes(currentApproval(context).outcome);
}

export const awaitingApproval = {
  entry: [nextRound, update(openApproval)],
  on: {
    answer: { guard: mayAnswer, actions: updateOn("answer", answered) },
    question: {
      guard: isApproverAsked,
      actions: updateOn("question", withTalk),
    },
    reply: {
      guard: hasOpenQuestion,
      actions: updateOn("reply", withTalk),
    },
    suggest: {
      guard: isApproverAsked,
      actions: updateOn("suggest", (trip, { by, platform, entry, option, settles }) =>
        amend(
          trip,
          { suggestion: { by, platform, entry, settles } },
          record({ step: "suggested", by, option }),
          { type: "tell", news: "suggestion" },
        ),
      ),
    },
    takeSuggestion: { guard: isSuggested, target: "undoing", actions: takeSuggestion },
    remind: { guard: isOpen, actions: update((trip) => ({ effects: remind(trip, "reminder") })) },
    nudge: {
      guard: mayNudge,
      actions: update((trip) => amend(trip, { nudgedAtMs: trip.nowMs }, ...remind(trip, "nudge"))),
    },
    detour: { guard: isOpen, actions: updateOn("detour", withDetours) },
    cameBack: { guard: isOpen, actions: updateOn("cameBack", withApproverBack) },
    restored: restoredRequest,
    confirm: {
      guard: isUnconfirmed,
      actions: update((trip) => ({ ...agree(trip), agreedAtMs: trip.agreedAtMs })),
    },
    deadline: {
      guard: isOpen,
      actions: updateOn("deadline", (trip, { unseen }) => {
        const approval = currentApproval(trip);
        // A restore moved the deadline, and this timer is the backup's, for the old one.
        if (approval.restored && trip.nowMs < approval.deadlineMs)
          return { effects: timersFor(approval).slice(-1) };
        const accepted = approval.silence === "accept" && !unseen;

        return amend(
          trip,
          { outcome: accepted ? "accepted_by_silence" : "expired" },
          record({ step: "silence", accepted }),
          ...remindersTo(holdersOf(approval), approval, "ended"),
        );
      }),
    },
    wish: {
      guard: (args) => !isSelfReported(args.context) && statesOnlyWishes(args),
      actions: noteWish,
    },
    back: { guard: mayChooseAgain, target: "undoing", actions: chooseAgain },
    cancel: { actions: update((trip) => withdraw(trip, "asked")) },
    travellerLeft: {
      actions: update((trip) => ({
        ...withdraw(trip, "traveller_left"),
        setback: "traveller_left",
      })),
    },
  },
  always: [
    goAhead,
    {
      guard: hasEnded("approved", "accepted_by_silence"),
      target: "checking",
      actions: [update(withGrants), update(() => ({ away: true }))],
    },
    {
      guard: hasEnded("declined"),
      target: "undoing",
      actions: [update(withGrants), unapproved("declined")],
    },
    {
      guard: hasEnded("expired"),
      target: "undoing",
      actions: [update(withGrants), unapproved("expired")],
    },
    { guard: hasEnded("unreachable"), target: "undoing", actions: unapproved("no_approver") },
    { guard: hasEnded("withdrawn"), ...undoTo("cancelled") },
  ],
} satisfies TripPhase;
