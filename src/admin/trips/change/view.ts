// What an admin sees while changing a booking: the traveller's own status message, with the buttons
// that belong to a change.
import { interpretCancellation } from "../../../conversation/texts/interpret/cancellation.js";
import { loadTripViewData } from "../../../delivery/view-data/trip.js";
import type { Engine } from "../../../engine/engine.js";
import type { Action } from "../../../messages/actions.js";
import { isLink } from "../../../messages/fitting.js";
import type { Formatter } from "../../../messages/formatter.js";
import type { TripViewData } from "../../../messages/view-data.js";
import type { Block, Button } from "../../../messages/view.js";
import { button, present, row, type Fact } from "../../../messages/views/blocks.js";
import { keepingButtons } from "../../../messages/views/email.js";
import { statusView } from "../../../messages/views/traveller/status.js";
import { stayCity } from "../../../messages/views/traveller/stays.js";
import { isGuest } from "../../../people/guests.js";
import type { Person } from "../../../store/people/people.js";
import type { StoredTrip } from "../../../store/trips/trips.js";
import { minus } from "../../../travel/money.js";
import { PART_KINDS, type PartKind } from "../../../travel/offers.js";
import type { Wishes } from "../../../travel/proposal.js";
import { isOver } from "../../../trip/lifetime.js";
import type { Snapshot } from "../../../trip/machine.js";
import { isSelfReported, liveOrders, newParts } from "../../../trip/parts-and-orders.js";
import { MAX_STAYS, wantedStays } from "../../../trip/request/stays.js";
import { otherHoursForm, RIDES, wishesForAnyTime, type Ride } from "./other-hours.js";

export type ChangeView = {
  /** Sent back with each press, so that one from a page that is out of date is refused. */
  round: number;
  /** Why this admin can do nothing here now. */
  whyNot: string | null;
  /** A supplier is about to answer. */
  isBusy: boolean;
  /** An approver, the travel desk or a supplier that has gone quiet may answer at any time. */
  isWaiting: boolean;
  blocks: Block[];
};

/** The actions of the buttons that only the console has. */
export const otherHours = (kind: Ride): string => `otherHours:${kind}`;
export const ANY_TIME = "anyTime";
export const cancelOnly = (kind: PartKind): string => `cancelOnly:${kind}`;

/** Whatever speaks for the traveller beyond the change, or starts another trip, is left out. */
const IN_A_CHANGE: Action["do"][] = [
  "plan",
  "set",
  "drop",
  "stay",
  "car",
  "answers",
  "browse",
  "pick",
  "back",
  "searchAgain",
  "askDesk",
  "rebook",
  "forgo",
  "chooseExtras",
  "extras",
  "details",
  "reason",
  "confirm",
  "nudge",
  "reply",
  "takeSuggestion",
  "confirmCancel",
  "keepRequest",
];

function mayPress({ state, trip }: Snapshot, { do: verb }: Action): boolean {
  if (state === "booked") return ["replace", "forgo", "chooseExtras"].includes(verb);
  if (state === "cancelling.terms") return verb === "back";
  if (!trip.bookingBeforeChange) return false;
  // With nothing booked to go back to, dropping the change would cancel the trip.
  if (verb === "cancel")
    return trip.bookingBeforeChange.parts.length > 0 || state === "awaitingApproval";
  // After too many changes, the form would begin a new trip.
  return IN_A_CHANGE.includes(verb) && !(verb === "plan" && trip.setback === "too_many_changes");
}

/** It has been booked, and has not been cancelled or travelled since. */
export function hasBookingToChange(snapshot: Snapshot, nowMs: number): boolean {
  const { state, trip } = snapshot;
  if (state === "booked") return !isOver(snapshot, nowMs);
  if (state === "undoing" && trip.ending === "cancelled" && !trip.bookingBeforeChange) return false;
  return state !== "cancelled" && (trip.bookingGeneration > 0 || trip.bookingBeforeChange !== null);
}

function obstacleTo(
  snapshot: Snapshot,
  traveller: Person,
  adminId: string,
  nowMs: number,
): string | null {
  const { state, trip } = snapshot;
  if (!hasBookingToChange(snapshot, nowMs))
    return state === "booked"
      ? "This trip has been travelled, so there is nothing left to change."
      : state === "undoing"
        ? "This trip is being cancelled."
        : "Nothing is booked for this trip, so there is nothing to change.";
  if (isSelfReported(trip))
    return "This trip was booked elsewhere, and Wayleave only has a record of it. Change it with whoever sold it.";
  if (isGuest(traveller))
    return "A guest's trip is fixed by its invitation, so it cannot be changed here. Cancel it, and have the sponsor invite them again.";
  if (!traveller.active)
    return `${traveller.name} has left the company, so the trip can only be cancelled or kept.`;
  if (state === "awaitingTicket")
    return "The ticket has not been issued yet. It can be changed once it has.";
  if (state === "needsAttention" || state === "awaitingRestoreCheck")
    return "This trip waits for an admin. Settle it under Needs attention first.";
  const slots = trip.approvals.find(({ outcome }) => outcome === null)?.slots ?? [];
  return slots.some(({ personIds }) => personIds.includes(adminId))
    ? "You are one of this change's approvers, so you cannot act on it here. Give your answer on the request that Wayleave sends you."
    : null;
}

/** The wishes that cancel this kind of part and leave the rest. Null if it cannot go alone. */
export function wishesWithout(snapshot: Snapshot, kind: PartKind): Wishes | null {
  if (!liveOrders(snapshot.trip).some((order) => order.kind === kind)) return null;
  const command = interpretCancellation(snapshot, { kind: "cancel", part: kind });
  return command.kind === "dropPart" ? command.wishes : null;
}

function waysToBegin(snapshot: Snapshot, nowMs: number, format: Formatter): Button[] {
  const { trip } = snapshot;
  const stay = { do: "stay", trip: trip.id, round: trip.round } as const;
  const stays = wantedStays(trip.draft);
  const nameOf = (kind: PartKind): string =>
    kind === "hotel" && stays.length > 1 ? "hotels" : format.kinds[kind].name;
  return present<Button>(
    button("Change dates or places", { do: "plan", trip: trip.id }),
    ...RIDES.map((kind) => {
      const form = otherHoursForm(trip, kind, nowMs, format);
      return form && { label: form.title, action: otherHours(kind), form };
    }),
    ...stays.map((part) =>
      button(`Change the hotel in ${stayCity(trip, part, format)}`, { ...stay, part }),
    ),
    stays.length < MAX_STAYS && button("Add a hotel", stay),
    ...PART_KINDS.map(
      (kind) =>
        wishesWithout(snapshot, kind) && {
          label: `Cancel only the ${nameOf(kind)}`,
          action: cancelOnly(kind),
        },
    ),
  );
}

/** The console has no box to type in, sends no messages, and takes no quotes. */
function inConsoleWords(format: Formatter): Formatter {
  const { progress, waiting, agency, booking } = format;
  return {
    ...format,
    progress: {
      ...progress,
      needReason: progress.needReasonByButton,
      until: (when) => `An answer is due by ${when}. You get no message: it will show here.`,
    },
    waiting: { ...waiting, typeReply: "You or the traveller can reply." },
    agency: { ...agency, quoting: "I've asked the travel desk for quotes. They will show here." },
    booking: {
      ...booking,
      stayHasBegun:
        "Your stay has begun, so only the hotel can change or cancel it. For more nights, press Add a hotel.",
    },
  };
}

function ownButtons(snapshot: Snapshot, nowMs: number, format: Formatter): Button[] {
  if (snapshot.state === "booked") return waysToBegin(snapshot, nowMs, format);
  return wishesForAnyTime(snapshot) ? [{ label: "Any time of day", action: ANY_TIME }] : [];
}

/** What exchanging the ticket costs, in its two parts, where the supplier tells them apart. */
function exchangeFacts(data: TripViewData, format: Formatter): Fact[] {
  return newParts(data.trip).flatMap(({ entry }) => {
    const { offer } = data.entry(entry);
    const { netCost, fee } = (offer.kind === "flight" && offer.exchange) || {};
    if (!netCost || fee?.currency !== netCost.currency) return [];
    return [
      { label: "Fare difference", value: format.money(minus(netCost, fee)) },
      { label: "Change fee", value: format.money(fee) },
    ];
  });
}

/** `adminId` is null for someone who may only read. */
export async function changeView(
  engine: Engine,
  stored: StoredTrip,
  adminId: string | null,
  format: Formatter,
): Promise<ChangeView> {
  const { snapshot, pending } = stored;
  const { state, trip } = snapshot;
  const nowMs = engine.nowMs();
  const traveller = await engine.people.get(trip.travellerId);
  const whyNot = adminId
    ? obstacleTo(snapshot, traveller, adminId, nowMs)
    : "Only an admin can change a trip.";
  const data = await loadTripViewData(engine, stored);
  // Drawn as for an arranger, who is not shown what is on file about the traveller.
  const seen = { ...trip, requesterId: "", byAdmin: undefined };
  const view = keepingButtons(
    statusView({ ...data, trip: seen }, inConsoleWords(format)),
    ({ action }) => !whyNot && mayPress(snapshot, action),
  );
  const blocks = view.blocks.slice(0, -1).flatMap((block): Block[] => {
    // The links to a calendar or a ticket are the traveller's own secrets.
    if (block.kind === "buttons") return row(...block.buttons.filter((one) => !isLink(one)));
    if (block.kind !== "facts") return [block];
    const has = (...wanted: string[]): boolean =>
      block.facts.some(({ label }) => wanted.includes(label));
    if (has(format.waiting.arrangedBy)) return [];
    const isCost = has(format.booking.netCost, format.booking.netRefund);
    return [{ ...block, facts: [...(isCost ? exchangeFacts(data, format) : []), ...block.facts] }];
  });
  return {
    round: trip.round,
    whyNot,
    isBusy: pending.length > 0 && !trip.call?.manual && !trip.call?.lookUps,
    isWaiting: trip.call !== null || state === "awaitingApproval" || state === "withDesk",
    blocks: [...blocks, ...row(...(whyNot ? [] : ownButtons(snapshot, nowMs, format)))],
  };
}
