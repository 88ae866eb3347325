// What an admin does about a stray order or a leaver's booking, and cancelling any trip.
import { z } from "zod";
import {
  caseCancellation,
  termsOf,
  tripCancellation,
  type Cancellation,
} from "../admin/trips/cancel.js";
import { caseNamed, caseRequestSchema, settleCase } from "../admin/cases/settle-case.js";
import { HttpError } from "../api/http/errors.js";
import type { AdminCase } from "../store/trips/cases.js";
import { parseInput, type ApiRequest } from "./handler.js";
import { tripIn } from "./trips.js";

/** A line for each order: what was paid, and what would come back. */
export type Terms = { terms: string[] };

async function caseIn({ engine, params }: ApiRequest): Promise<AdminCase> {
  const open = await caseNamed(engine, parseInput(z.object({ id: z.string() }), params).id);
  if (open) return open;
  throw new HttpError(404, "no_such_case", "That case is closed, or there is none with that id.");
}

export async function settleOneCase(request: ApiRequest): Promise<void> {
  const open = await caseIn(request);
  const wanted = parseInput(caseRequestSchema, request.body);
  const problem = await settleCase(request.engine, open, request.user.personId, wanted);
  if (problem) throw new HttpError(409, "not_settled", problem);
  await request.audit({
    action: "settled",
    tripId: open.tripId ?? undefined,
    detail: `${wanted.how} ${open.id}`,
  });
}

type Target = { cancellation: Cancellation | string; tripId?: string; detail?: string };
type CancelHandlers = {
  terms(request: ApiRequest): Promise<Terms>;
  confirm(request: ApiRequest): Promise<void>;
};

/** One route shows the terms, and the other cancels if they are still the ones that were shown. */
function cancelling(find: (request: ApiRequest) => Promise<Target>): CancelHandlers {
  const possible = ({ cancellation }: Target): Cancellation => {
    if (typeof cancellation === "string") throw new HttpError(409, "not_cancelled", cancellation);
    return cancellation;
  };
  return {
    terms: async (request) => ({ terms: termsOf(possible(await find(request))) }),
    async confirm(request) {
      const shown = parseInput(z.object({ terms: z.array(z.string()) }), request.body).terms;
      const target = await find(request);
      const cancellation = possible(target);
      const problem =
        termsOf(cancellation).join() === shown.join()
          ? await cancellation.confirm(request.user.personId)
          : "The terms have changed since you saw them, so nothing was cancelled. Look at them again.";
      if (problem) throw new HttpError(409, "not_cancelled", problem);
      await request.audit({ action: "cancelled", tripId: target.tripId, detail: target.detail });
    },
  };
}

export const cancelTrip: CancelHandlers = cancelling(async (request) => {
  const stored = await tripIn(request);
  return { cancellation: await tripCancellation(request.engine, stored), tripId: stored.id };
});

export const cancelCase: CancelHandlers = cancelling(async (request) => {
  const open = await caseIn(request);
  const cancellation = await caseCancellation(request.engine, open);
  return { cancellation, tripId: open.tripId ?? undefined, detail: open.id };
});
