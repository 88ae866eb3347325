// What a traveller types or clicks passes two checks before the machine: may they book, and is
// what they were shown still what the policy says?
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import type { Staff } from "../../delivery/ports.js";
import type { StoredTrip } from "../../store/trips/trips.js";
import type { Trip } from "../../trip/context.js";
import type { TravellerEvent } from "../../trip/events.js";
import { apply, type Applied, type Circumstances } from "../apply.js";
import { stillAsOffered, underCurrentPolicy } from "./current-policy.js";
import type { Engine, Limits } from "../engine.js";
import { isRevisable } from "../../trip/request/changeable.js";
import { guestRefusal, type GuestRefusal } from "./guests.js";
import { isVouchedToBook, pickEvent } from "./choices.js";

type Refusal = GuestRefusal | "not_listed" | "policy_changed" | "offer_lapsed";
export type TravellerResult = Applied | { kind: "refused"; why: Refusal; stored: StoredTrip };

export async function applyAsTraveller(
  engine: Engine,
  before: StoredTrip,
  event: TravellerEvent,
  circumstances: Circumstances,
): Promise<TravellerResult> {
  const { trip } = before.snapshot;
  // Anyone can still drop a trip, cancel a booking or ask for help.
  const isShopping = isRevisable(before.snapshot)
    ? !["cancel", "askToCancel", "keepRequest", "talk"].includes(event.type)
    : event.type === "wish" || event.type === "replace";
  const actorId = circumstances.from?.personId;
  const why = await guestRefusal(engine, before, event, { actorId, isShopping });
  if (why) return { kind: "refused", why, stored: before };
  if (isShopping && !(await mayBook(engine, trip)))
    return { kind: "refused", why: "not_listed", stored: before };
  if (
    event.type === "takeSuggestion" &&
    (await stillAsOffered(engine, trip, [event.part])).length === 0
  )
    return { kind: "refused", why: "offer_lapsed", stored: before };

  const stored =
    isShopping && isRevisable(before.snapshot) ? await underCurrentPolicy(engine, before) : before;
  if (stored === before) return apply(engine, before, event, circumstances);
  const again = await onNewList(engine, trip, stored.snapshot.trip, event);
  const applied = again && (await apply(engine, stored, again, circumstances));
  return applied && applied.kind !== "notNow"
    ? applied
    : { kind: "refused", why: "policy_changed", stored };
}

async function mayBook(
  ports: Stores & Staff & Limits,
  { id, travellerId }: Trip,
): Promise<boolean> {
  return (
    ports.whoMayBook === "members" ||
    isVouchedToBook(ports, await ports.people.get(travellerId), id)
  );
}

/** Points a click at the list that was judged again, which has a new id but the same offers in order. */
async function onNewList(
  engine: Engine,
  before: Trip,
  after: Trip,
  event: TravellerEvent,
): Promise<TravellerEvent | null> {
  if (event.type !== "pick" && event.type !== "browse") return event;
  const named = event.type === "pick" ? event.part.entry.listingId : event.listingId;
  if (!after.list || named !== before.list?.listingId || after.round !== before.round) return null;
  if (event.type === "pick" && event.hotel) return null;
  const { listingId } = after.list;
  if (event.type === "browse") return { ...event, listingId };
  const pick = await pickEvent(engine, after, { listingId, index: event.part.entry.index });
  return pick && { ...pick, admin: event.admin };
}
