// A case is an order that no trip accounts for, the booking of someone who has left, or a missing room.
import { z } from "zod";
import type { Engine } from "../../engine/engine.js";
import { openCases, type AdminCase } from "../../store/trips/cases.js";
import { cancelIfConfirmed, caseCancellation } from "../trips/cancel.js";
import { operation } from "../operation.js";
import { inert } from "../plain-text.js";
import { Refusal } from "../refusal.js";
import { caseNamed, caseRequestSchema, settleCase } from "./settle-case.js";
import { requireAdminId } from "../trips/settle-trip.js";

/** `by` is the admin's email. */
const byAdmin = z.object({ id: z.string(), by: z.string() });

async function requireCase(engine: Engine, id: string): Promise<AdminCase> {
  const open = await caseNamed(engine, id);
  if (open) return open;
  const message = `There is no open case "${inert(id)}". See: wayleave cases list`;
  throw new Refusal("no_such_case", message);
}

export const list = operation(z.unknown(), async ({ database, nowMs }) =>
  (await openCases(database.prisma, nowMs())).map((open) => ({
    id: open.id,
    kind: open.kind,
    tripId: open.tripId,
    since: open.openedAt.toISOString(),
    order: open.kind === "stray_order" ? open.body.state : null,
    ...(open.kind === "missing_part" && { missing: open.body.stays }),
  })),
);

export const settle = operation(
  byAdmin.extend({ request: z.unknown() }),
  async (engine: Engine, input) => {
    const by = await requireAdminId(engine, input.by);
    const open = await requireCase(engine, input.id);
    const { data: request } = caseRequestSchema.safeParse(input.request);
    const problem = request
      ? await settleCase(engine, open, by, request)
      : "Give a trip's id, such as WL-7K2Q9XMD.";
    if (problem) throw new Refusal("not_settled", problem);
    return { closed: open.id };
  },
);

export const cancel = operation(
  byAdmin.extend({ yes: z.boolean().default(false) }),
  async (engine: Engine, input) => {
    const by = await requireAdminId(engine, input.by);
    const open = await requireCase(engine, input.id);
    return cancelIfConfirmed(await caseCancellation(engine, open), by, input.yes);
  },
);
