// Blanks one of the bot's own messages after an erasure, or words one in an audit thread again.
// No copy of the edit is kept.
import type { PostOf } from "../../messages/outbound.js";
import { loadTrip } from "../../store/trips/trips.js";
import { retold } from "./audit-thread.js";
import { redactionSchema } from "../sent-copies.js";
import { redactedView } from "../../messages/views/audit.js";
import {
  failedOn,
  NOTHING_NEW,
  SWITCHED_OFF,
  type Delivered,
  type Delivery,
} from "../post-or-edit.js";

export async function redact(delivery: Delivery, { digest }: PostOf<"redact">): Promise<Delivered> {
  const { data: target } = redactionSchema.safeParse(
    (await delivery.vault.open([digest])).get(digest),
  );
  if (!target) return NOTHING_NEW;
  const { tripId, retell } = target;
  const stored = tripId && retell && (await loadTrip(delivery.db, tripId));
  // This job may have read a name before a further erasure took it away.
  delivery.people.changed();
  const view = (stored && (await retold(delivery, stored, retell))) || redactedView(target);
  const reply =
    (await delivery.platforms.get(target.platform)?.update(target.message, view)) ?? SWITCHED_OFF;
  if (reply.kind !== "retry") await delivery.db.sealed.deleteMany({ where: { digest } });
  return reply.kind === "ok" ? NOTHING_NEW : failedOn(target.platform, reply);
}
