// Which seats and bags a request asks for, and what has become of that wish.
import { missingFrom, type ExtraKind, type Unmet, type WantedExtras } from "../../travel/extras.js";
import { wishesOfKind } from "../../travel/wishes.js";
import { orderOf, partIn, type Trip } from "../context.js";
import { FLIGHT } from "../part-id.js";
import type { Draft } from "../request/draft.js";

export function wantedIn({ wishes }: Draft): WantedExtras {
  const seat = wishesOfKind(wishes, "seat").at(-1)?.seat;
  const bags = wishesOfKind(wishes, "bags").at(-1)?.checked;
  return { ...(seat && { seat }), ...(bags && { bags }) };
}

/** `pending` until a flight is chosen and priced. `included` when there was nothing more to buy. */
export type ExtraFate = "pending" | "priced" | "included" | Unmet;

export function extraFate(trip: Trip, kind: ExtraKind): ExtraFate {
  const part = partIn(trip, FLIGHT);
  const extras = part?.extras;
  const wanted = wantedIn(trip.draft)[kind];
  if (wanted === undefined) return "included";
  if (!extras || extras.wanted[kind] !== wanted) return "pending";
  const order = orderOf(trip, part)?.state;
  if (order && missingFrom(order.extras ?? [], extras).some((item) => item.kind === kind))
    return "failed";
  return (
    extras.unmet[kind] ?? (extras.items.some((it) => it.kind === kind) ? "priced" : "included")
  );
}
