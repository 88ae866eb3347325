// What becomes of a trip from a backup, given what its suppliers hold today.
import type { SupplierOrder } from "../../travel/supply.js";
import { deadlineOf, currentApproval, timersFor, withApproval } from "../approval/approving.js";
import { holdersOf } from "../approval/approval.js";
import { isKept, liveOrders, orderOf, type Trip } from "../context.js";
import type { Effect } from "../effects.js";
import type { Finding } from "../events.js";
import { needsApproval, type Part } from "../part.js";
import type { Change } from "../setup.js";
import { draftOf, isBought, unboughtPart, withOrderFor, withStray } from "./strays.js";

/** Purchases begun after the backup have used the next references, so new ones start well past them. */
export const REFERENCES_SKIPPED = 100;

export function isSameOrder(a: SupplierOrder, b: SupplierOrder): boolean {
  const gist = ({ status, charged, tickets }: SupplierOrder): string =>
    [status, charged.amountMinorUnits, ...tickets.toSorted()].join();
  return gist(a) === gist(b);
}

/** What the suppliers have that the backup does not: changed orders, and ones that it never saw. */
export function newsIn({ orders, strays = [] }: Trip, findings: Finding[]): Finding[] {
  return findings.filter(({ state }) => {
    const known = [...orders, ...strays].find((order) => order.state.id === state.id);
    return !known || !isSameOrder(known.state, state);
  });
}

export function withFindings(trip: Trip, findings: Finding[]): Trip {
  return newsIn(trip, findings).reduce(withFinding, trip);
}

function withFinding(trip: Trip, finding: Finding): Trip {
  const { kind, supplier, state } = finding;
  if (trip.orders.some((order) => order.state.id === state.id)) {
    const wasConfirmed = state.tickets.length > 0 || /confirmed|reserved/.test(state.status);
    const orders = trip.orders.map((order) =>
      order.state.id === state.id
        ? {
            ...order,
            state,
            wasConfirmed: order.wasConfirmed || wasConfirmed,
            edition: order.edition + 1,
          }
        : order,
    );
    return { ...trip, orders };
  }
  const part = finding.isChosen ? unboughtPart(trip, finding) : undefined;
  // Where the policy buys ahead of approval, an order does not show that anyone said yes.
  const isAhead = part && needsApproval(part) && part.verdict.whileWaiting === "book";
  if (part && !isAhead && state.status !== "cancelled") return withOrderFor(trip, part, finding);
  if (state.status === "cancelled" && state.charged.amountMinorUnits === 0) return trip;
  const { strays } = withStray(trip, { kind, supplier, state, kept: false }, null);
  return { ...trip, strays };
}

/** It had been booked by the time of the backup, and had not ended. */
export function wasBooked(trip: Trip): boolean {
  return trip.watch > 0 && liveOrders(trip).some(({ wasConfirmed }) => wasConfirmed);
}

export function boughtSince(before: Trip, now: Trip): boolean {
  return now.parts.some((part) => isBought(now, part) && !isBought(before, part));
}

/** The booking, less what has since been cancelled. A change that was under way is dropped. */
export function whatStands(now: Trip): Change {
  const booking = now.kept ?? now;
  const live = liveOrders(now).filter(({ wasConfirmed }) => wasConfirmed);
  // A cancellation that was under way has let go of its orders, so those are found by their kind.
  const parts = booking.parts.flatMap((part): Part[] => {
    const order = live.find(({ reference, kind }) =>
      part.order ? reference === part.order : kind === part.kind,
    );
    return order ? [{ ...part, order: order.reference }] : [];
  });
  if (parts.length === 0) return { ...booking, kept: null, afterUndo: "cancelled" };
  const standing = { draft: draftOf(booking.draft, parts), parts };
  const awaitsTicket = live.some(({ state }) => state.status === "reserved");
  return { ...standing, kept: awaitsTicket ? null : standing, afterUndo: "kept" };
}

/** The traveller may have withdrawn their yes since, so it is asked for again. */
export function unconfirmed(now: Trip, { keepHolds }: { keepHolds: boolean }): Part[] {
  return now.parts.map((part) => {
    if (isKept(now, part) || isBought(now, part)) return part;
    const isHeld = keepHolds && orderOf(now, part)?.state.status === "held";
    return { ...part, agreed: null, order: isHeld ? part.order : null };
  });
}

/** The same request with a new deadline, which silence cannot accept. Its approvers are told. */
export function askedAgain(now: Trip): Change {
  const trip = { ...now, parts: unconfirmed(now, { keepHolds: true }) };
  const approval = {
    ...currentApproval(trip),
    ...deadlineOf(trip, "UTC"),
    silence: "expire" as const,
    restored: true,
  };
  const told = holdersOf(approval).map((personId): Effect => ({
    type: "prod",
    approvalId: approval.id,
    personId,
    why: "restored",
  }));
  return { parts: trip.parts, ...withApproval(trip, approval, ...timersFor(approval), ...told) };
}
