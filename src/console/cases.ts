// What an admin does about a stray order or a leaver's booking, and cancelling any trip.
import { z } from "zod";
import { cancelTermsOf } from "../messages/views/traveller/change.js";
import { formatterIn } from "../messages/formatter.js";
import { orderCancellation, tripCancellation, type Cancellation } from "../admin/cancel.js";
import { caseNamed, settleCase, type CaseRequest } from "../admin/settle-case.js";
import type { Engine } from "../engine/engine.js";
import { tripIdIn } from "../trip/purchase/references.js";
import { recordOf } from "../engine/buying/supplier-writes.js";
import type { AdminCase, StrayOrder } from "../store/trips/cases.js";
import { loadTrip } from "../store/trips/trips.js";
import { dateOf } from "../travel/dates.js";
import { formatMoney } from "../travel/money.js";
import { arrivalOf, departureOf } from "../travel/offers.js";
import { Declined, read, type Call } from "./route.js";
import { tripIn } from "./trips.js";

/** A line for each order: what was paid, and what would come back. */
export type Terms = { terms: string[] };

export const caseRequestSchema: z.ZodType<CaseRequest, CaseRequest> = z.discriminatedUnion("how", [
  z.object({ how: z.enum(["check", "keep"]) }),
  z.object({ how: z.literal("attach"), tripId: z.string().max(20) }),
]);

/** For an order whose trip is gone, so that nobody would be told of its cancellation. */
export function warningOn(open: AdminCase): string | null {
  const lostTrip = open.kind === "stray_order" && !open.tripId && tripIdIn(open.body.reference);
  return lostTrip ? formatterIn("en").recovery.lostTrip(lostTrip) : null;
}

export function termsOf({ orders, notes = [] }: Cancellation): string[] {
  const terms = orders.map((order) => {
    const { kind, supplier, state } = order;
    const paid = `${state.confirmation} at ${supplier}, ${formatMoney(state.charged, "en")} paid`;
    return `${kind === "flight" ? "Flight" : "Hotel"} ${paid}. If cancelled now: ${cancelTermsOf(order, formatterIn("en"))}`;
  });
  return [...terms, ...notes];
}

/** Whose it is and for when, read from the supplier, since no trip says. */
async function describeOrder(engine: Engine, order: StrayOrder): Promise<string[]> {
  const { traveller, slices = [], stay } = (await recordOf(engine, order)) ?? {};
  const facts = [
    traveller ? `${traveller.givenName} ${traveller.familyName}` : [],
    slices.map((slice) => {
      const [from, to] = [departureOf(slice), arrivalOf(slice)];
      return `${from.airport} to ${to.airport} on ${dateOf(from.localTime)}`;
    }),
    stay ? `a room from ${stay.checkIn} to ${stay.checkOut}` : [],
  ].flat();
  return facts.length > 0 ? [`The supplier has it for: ${facts.join(", ")}.`] : [];
}

export async function caseCancellation(
  engine: Engine,
  open: AdminCase,
): Promise<Cancellation | string> {
  if (open.kind === "stray_order") {
    const found = await orderCancellation(engine, open);
    const warning = warningOn(open);
    return typeof found === "string" || !warning
      ? found
      : { ...found, notes: [...(await describeOrder(engine, open.body)), warning] };
  }
  const stored = await loadTrip(engine.db, open.tripId);
  return stored ? tripCancellation(engine, stored) : `Trip ${open.tripId} is damaged.`;
}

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
