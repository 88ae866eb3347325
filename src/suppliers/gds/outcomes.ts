// How a write to a GDS ends when it does not end in an order.
import type { Log } from "../../travel/log.js";
import { refusalSchema, type Refusal } from "../../travel/supply.js";

/** The error codes that prove that nothing was done, under the reason that each gives. */
export type Refusals = Partial<Record<Refusal, RegExp>>;

/** The order exists and its state is in doubt. Whoever settles it will want its id. */
export function inDoubt<Kind extends "unknown" | "inconclusive">(
  kind: Kind,
  orderId: string,
): { kind: Kind; orderId: string } {
  return { kind, orderId };
}

/** Counts as a refusal only if every error is a known one. Any other may hide an order. */
export function refusalAmong(
  codes: string[],
  refusals: Refusals,
  { log, supplier, call }: { log: Log; supplier: string; call: string },
): Refusal | undefined {
  if (codes.length === 0) return undefined;
  // Codes only: a GDS quotes the passenger's details in its descriptions.
  const listed = codes.map((code) => (/^\w{1,80}$/.test(code) ? code : "?")).join();
  log.warn({ supplier, call, codes: listed }, "A supplier's answer held errors");
  const reasons = codes.map((code) =>
    refusalSchema.options.find((why) => refusals[why]?.test(code)),
  );
  return reasons.includes(undefined) ? undefined : reasons[0];
}
