// A company may book only flights, or only hotels. A request for both goes on with the one.
import type { PartKind } from "../../travel/offers.js";
import { partIn, type Trip } from "../context.js";
import { wantsHotel } from "./draft.js";
import type { Change } from "../setup.js";

/** Takes this kind out of the request. If nothing else was asked for, the trip stops and says so. */
export function withoutUnsold(trip: Trip, unsold: PartKind | undefined): Change {
  const { draft, kept } = trip;
  // Taking out what is booked already would cancel it.
  if (!unsold || partIn(trip, unsold) || (kept && partIn(kept, unsold))) return {};
  const wants = { flight: draft.flight, hotel: wantsHotel(draft) };
  if (!wants[unsold]) return {};
  if (!wants.flight || !wants.hotel) return { unsold, setback: "not_sold" };
  const rest = unsold === "hotel" ? { hotel: { wanted: false } } : { flight: false };
  return { unsold, draft: { ...draft, ...rest } };
}
