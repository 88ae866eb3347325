// How a changed request differs from the booking that it would replace.
import { canonicalJson } from "../../travel/canonical.js";
import { times, totals, type Money } from "../../travel/money.js";
import { droppedOrders, newParts, type Trip } from "../context.js";
import { codeOf, dayOf, wantsHotel, type Draft } from "./draft.js";
import type { Part } from "../part.js";
import { journeyOf } from "./queries.js";

export function keptPart({ kept }: Pick<Trip, "kept">, kind: Part["kind"]): Part | undefined {
  return kept?.parts.find((part) => part.kind === kind);
}

/** How many slices have already left, and so cannot change. One that was cancelled never left. */
export function flownSlices(trip: Pick<Trip, "kept" | "nowMs" | "disruption">): number {
  const slices = keptPart(trip, "flight")?.slices ?? [];
  const flown = slices.filter(({ departsAtMs }) => departsAtMs <= trip.nowMs).length;
  return Math.min(
    flown,
    ...(trip.disruption?.what === "cancelled" ? trip.disruption.positions : []),
  );
}

/** The positions of the slices to replace. "all" when the journey has another shape. */
export function changedSlices(trip: Trip, draft: Draft = trip.draft): number[] | "all" {
  const before = trip.kept?.draft;
  if (!before || !keptPart(trip, "flight")) return [];
  const [old, wanted] = [journeyOf(before), draft.flight ? journeyOf(draft) : []];
  if (old.length !== wanted.length) return "all";
  const style = ({ cabin, nonstop, airline }: Draft): string =>
    canonicalJson([cabin, nonstop, airline]);
  const legAt = (legs: typeof old, position: number): string => {
    const { origin, destination, date, window } = legs[position] ?? {};
    return canonicalJson([codeOf(origin), codeOf(destination), dayOf(date), window]);
  };
  const forced = trip.disruption?.kind === "flight" ? trip.disruption.positions : [];
  return [...wanted.keys()].filter(
    (position) =>
      position >= flownSlices(trip) &&
      (forced.includes(position) ||
        style(before) !== style(draft) ||
        legAt(old, position) !== legAt(wanted, position)),
  );
}

/** What the company pays on top for the change in hand: negative when it gets more back. */
export function netCostOf(trip: Trip): Money[] {
  const refunds = droppedOrders(trip).flatMap(({ wayOut }) => wayOut?.quote?.refund ?? []);
  return totals([
    ...newParts(trip).map((part) => part.netCost ?? part.total),
    ...refunds.map((refund) => times(refund, -1)),
  ]);
}

/** What the change in hand cancels with nothing in its place. */
export function cancelledParts({ kept, parts, draft }: Trip): Part["kind"][] {
  const isWanted = { flight: draft.flight, hotel: wantsHotel(draft) };
  return (kept?.parts ?? [])
    .map(({ kind }) => kind)
    .filter((kind) => !isWanted[kind] && !parts.some((part) => part.kind === kind));
}
