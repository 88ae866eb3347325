// The references that we give suppliers, one for each order.

/** Our references start with the trip's id. */
export function tripIdIn(reference: string | null): string | undefined {
  return /^WL-[0-9A-Z]{8}/.exec(reference ?? "")?.[0];
}
