// What an admin does about a stray order or a leaver's booking, and cancelling any trip.
import { z } from "zod";
import { caseCancellation, termsOf, tripCancellation, type Cancellation } from "../admin/cancel.js";
import { caseNamed, caseRequestSchema, settleCase } from "../admin/settle-case.js";
import type { AdminCase } from "../store/trips/cases.js";
import { Declined, read, type Call } from "./route.js";
import { tripIn } from "./trips.js";

export { warningOn } from "../admin/cancel.js";

/** A line for each order: what was paid, and what would come back. */
export type Terms = { terms: string[] };

async function caseIn({ engine, params }: Call): Promise<AdminCase> {
  const open = await caseNamed(engine, read(z.object({ id: z.string() }), params).id);
  if (open) return open;
  throw new Declined(404, "no_such_case", "That case is closed, or there is none with that id.");
}

export async function settleOneCase(call: Call): Promise<void> {
  const open = await caseIn(call);
  const request = read(caseRequestSchema, call.body);
  const problem = await settleCase(call.engine, open, call.visitor.personId, request);
  if (problem) throw new Declined(409, "not_settled", problem);
  await call.audit({
    action: "settled",
    tripId: open.tripId ?? undefined,
    detail: `${request.how} ${open.id}`,
  });
}

type Target = { cancellation: Cancellation | string; tripId?: string; detail?: string };
type Routes = { terms(call: Call): Promise<Terms>; confirm(call: Call): Promise<void> };

/** One route shows the terms, and the other cancels if they are still the ones that were shown. */
function cancelling(find: (call: Call) => Promise<Target>): Routes {
  const possible = ({ cancellation }: Target): Cancellation => {
    if (typeof cancellation === "string") throw new Declined(409, "not_cancelled", cancellation);
    return cancellation;
  };
  return {
    terms: async (call) => ({ terms: termsOf(possible(await find(call))) }),
    async confirm(call) {
      const shown = read(z.object({ terms: z.array(z.string()) }), call.body).terms;
      const target = await find(call);
      const cancellation = possible(target);
      const problem =
        termsOf(cancellation).join() === shown.join()
          ? await cancellation.confirm(call.visitor.personId)
          : "The terms have changed since you saw them, so nothing was cancelled. Look at them again.";
      if (problem) throw new Declined(409, "not_cancelled", problem);
      await call.audit({ action: "cancelled", tripId: target.tripId, detail: target.detail });
    },
  };
}

export const cancelTrip: Routes = cancelling(async (call) => {
  const stored = await tripIn(call);
  return { cancellation: await tripCancellation(call.engine, stored), tripId: stored.id };
});

export const cancelCase: Routes = cancelling(async (call) => {
  const open = await caseIn(call);
  const cancellation = await caseCancellation(call.engine, open);
  return { cancellation, tripId: open.tripId ?? undefined, detail: open.id };
});
