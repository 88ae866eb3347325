// A company may book only flights, or only hotels. A request for both goes on with the one.
import type { PartKind } from "../../travel/offers.js";
import type { Trip } from "../context.js";
import { KINDS } from "../kinds/kinds.js";
import { kindOf } from "../part-id.js";
import type { TripUpdate } from "../setup.js";
import { requestedParts } from "./draft.js";

/** Takes this kind out of the request. If nothing else was asked for, the trip stops and says so. */
export function withoutUnsold(trip: Trip, unsold: PartKind | undefined): TripUpdate {
  const { draft, parts, bookingBeforeChange } = trip;
  const requested = requestedParts(draft).map(kindOf);
  if (!unsold || !requested.includes(unsold)) return {};
  // Taking out what is booked already would cancel it.
  if ([...parts, ...(bookingBeforeChange?.parts ?? [])].some(({ kind }) => kind === unsold))
    return {};
  if (requested.every((kind) => kind === unsold)) return { unsold, setback: "not_sold" };
  return { unsold, draft: KINDS[unsold].limitedTo(draft, []) };
}
