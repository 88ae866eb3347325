// Narrows a list of options to those that meet the traveller's wishes.
import type { Offer } from "../../travel/offers.js";
import { KINDS } from "../kinds/kinds.js";
import type { Listing } from "../offers/listing.js";
import { changedSlices, partBeforeChange, type Changing } from "../request/changes.js";
import type { Filter } from "./filter.js";

type Item = { offer: Offer };

/** `byException` when an option that needs approval would meet it. */
type Unmet = { filter: Filter; byException: boolean };

export type Narrowed<Option> = {
  kept: Option[];
  /** The preferences that gave way or, if nothing is kept, the wishes that ruled everything out. */
  unmet: Unmet[];
  /** The supplier does not say whether what is kept meets these. */
  unchecked: Filter[];
};

/** A change is judged only by the flights that it replaces. */
export function filtersOn(listing: Listing, trip: Changing): Filter[] {
  const changed = partBeforeChange(trip, listing.partId) ? changedSlices(trip) : "all";
  const positions = changed === "all" ? undefined : changed;
  return KINDS[listing.kind].filtersFor(trip.draft, listing, positions);
}

/** Those that break no strict wish. */
export function allowedBy<Option extends Item>(filters: Filter[], options: Option[]): Option[] {
  return options.filter(({ offer }) =>
    filters.every((filter) => !filter.isStrict || filter.meets(offer) !== false),
  );
}

/** `exceptions` are the options that are off this list only because they need approval. */
export function narrow<Option extends Item>(
  filters: Filter[],
  options: Option[],
  exceptions: Option[],
): Narrowed<Option> {
  let kept = allowedBy(filters, options);
  const approvable = allowedBy(filters, exceptions);
  if (kept.length === 0) {
    const byException = approvable.length > 0;
    const unmet = culprits(filters, options).map((filter) => ({ filter, byException }));
    return { kept, unmet, unchecked: [] };
  }

  const unmet: Unmet[] = [];
  const unchecked: Filter[] = [];
  for (const filter of filters) {
    const meets = ({ offer }: Item): boolean => filter.meets(offer) === true;
    if (kept.some(meets)) kept = kept.filter(meets);
    else if (kept.some(({ offer }) => filter.meets(offer) === null)) unchecked.push(filter);
    else unmet.push({ filter, byException: approvable.some(meets) });
  }
  return { kept, unmet, unchecked };
}

/** Each wish without which something would fit. If no one wish is enough, those that must all go. */
function culprits(filters: Filter[], options: Item[]): Filter[] {
  if (options.length === 0) return [];
  const strict = filters.filter(({ isStrict }) => isStrict);
  const leavesSome = (some: Filter[]): boolean => allowedBy(some, options).length > 0;
  const alone = strict.filter((filter) => leavesSome(strict.filter((other) => other !== filter)));
  if (alone.length > 0) return alone;
  const staying: Filter[] = [];
  for (const filter of strict) if (leavesSome([...staying, filter])) staying.push(filter);
  return strict.filter((filter) => !staying.includes(filter));
}
