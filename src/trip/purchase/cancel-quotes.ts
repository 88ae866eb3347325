// What cancelling an order gives back, where that is known without asking its supplier.
import { DROPPED_TRIAL, type CancelQuote, type SupplierOrder } from "../../travel/supply.js";
import type { Order } from "../context.js";
import { SELF_REPORTED } from "../part.js";

function fullRefund({ charged, freeUndoUntilMs }: SupplierOrder): CancelQuote {
  return { token: "", refund: charged, credit: null, expiresAtMs: freeUndoUntilMs };
}

/** Null unless it is an unpaid hold, or can still be undone at no cost. */
export function freeCancelQuote(state: SupplierOrder, nowMs: number): CancelQuote | null {
  return state.status === "held" || (state.freeUndoUntilMs ?? 0) > nowMs ? fullRefund(state) : null;
}

/** Its supplier no longer stands by the terms that were shown for cancelling it. */
export function hasLapsedQuote({ cancelTerms }: Order, nowMs: number): boolean {
  return (cancelTerms?.quote?.expiresAtMs ?? Infinity) <= nowMs;
}

/** Less comes back than was shown, or how much is no longer known. */
export function isWorse(fresh: CancelQuote | null, shown: CancelQuote | null | undefined): boolean {
  const refund = (quote?: CancelQuote | null): number => quote?.refund?.amountMinorUnits ?? 0;
  const all = (quote?: CancelQuote | null): number =>
    refund(quote) + (quote?.credit?.amountMinorUnits ?? 0);
  return refund(fresh) < refund(shown) || all(fresh) < all(shown);
}

/** For an order whose supplier gives no quotes. Null sends the cancellation to the travel desk. */
export function assumedCancelQuote(
  { supplier, state }: Pick<Order, "supplier" | "state">,
  { isLeftFromTrial, hasAdapter }: { isLeftFromTrial: boolean; hasAdapter: boolean },
  nowMs: number,
): CancelQuote | null {
  if (isLeftFromTrial) return { ...fullRefund(state), token: DROPPED_TRIAL, expiresAtMs: null };
  if (supplier === SELF_REPORTED) return fullRefund(state);
  return hasAdapter ? freeCancelQuote(state, nowMs) : null;
}
