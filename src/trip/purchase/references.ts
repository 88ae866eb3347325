// The references that we give suppliers, one for each order.

import type { Trip } from "../context.js";
import type { PartId } from "../part-id.js";

/**
 * Such as WL-7K2Q9XMD-H2-1. It has only capitals, digits and hyphens, which a GDS remark allows.
 * The attempt is left out, so that a later attempt can find an earlier one's order.
 */
export function newReference({ id, purchases }: Trip, partId: PartId): string {
  return `${id}-${partId}-${purchases}`;
}

export function tripIdIn(reference: string | null): string | undefined {
  return /^WL-[0-9A-Z]{8}/.exec(reference ?? "")?.[0];
}
