// Looking up, exporting, settling and cancelling a trip by the id that an admin typed.
import { z } from "zod";
import { requireTrip } from "../../engine/apply.js";
import type { Engine } from "../../engine/engine.js";
import { STATUSES } from "../../trip/statuses.js";
import { exportTrip } from "./audit-export.js";
import { cancelIfConfirmed, tripCancellation } from "./cancel.js";
import { operation } from "../operation.js";
import { inert } from "../plain-text.js";
import { Refusal } from "../refusal.js";
import { requireAdminId, settleTrip } from "./settle-trip.js";
import { listTrips, reportOn } from "../reports/trips.js";

const byId = z.object({ id: z.string() });
/** `by` is the admin's email. */
const byAdmin = byId.extend({ by: z.string() });
const settleSchema = z.discriminatedUnion("how", [
  z.object({ how: z.enum(["check", "none"]) }),
  z.object({ how: z.literal("attach"), orderId: z.string() }),
  z.object({ how: z.literal("refund"), amount: z.string(), confirmation: z.string().optional() }),
]);
export type TypedSettlement = z.infer<typeof settleSchema>;

/** Case and stray punctuation are ignored, since ids are copied out of messages. */
async function lookUp<Found>(
  typed: string,
  find: (id: string) => Promise<Found | null>,
): Promise<Found> {
  const found = await find(typed.toUpperCase().replace(/[^A-Z\d-]/g, ""));
  if (found) return found;
  const message = `There is no trip "${inert(typed)}". "wayleave trips list" gives their ids.`;
  throw new Refusal("no_such_trip", message);
}

export const list = operation(
  z.object({ status: z.enum(STATUSES).optional(), limit: z.int().positive().optional() }),
  ({ database }, filter) => listTrips(database.prisma, filter),
);

export const show = operation(byId, ({ database, nowMs }, { id }) =>
  lookUp(id, (tripId) => reportOn(database.prisma, tripId, nowMs())),
);

export const exportAudit = operation(byId, (context, { id }) =>
  lookUp(id, (tripId) => exportTrip(context, tripId)),
);

export const settle = operation(
  byAdmin.extend({ request: settleSchema }),
  async (engine: Engine, input) => {
    const { id } = await show(engine, input);
    const problem = await settleTrip(engine, id, input.by, input.request);
    if (problem) throw new Refusal("not_settled", problem);
    return show(engine, { id });
  },
);

export const cancel = operation(
  byAdmin.extend({ yes: z.boolean().default(false) }),
  async (engine: Engine, input) => {
    const { id } = await show(engine, input);
    const by = await requireAdminId(engine, input.by);
    const cancellation = await tripCancellation(engine, await requireTrip(engine, id));
    return cancelIfConfirmed(cancellation, by, input.yes);
  },
);
