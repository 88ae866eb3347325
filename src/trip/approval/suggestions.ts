// What an approver may offer instead of what was asked for.
import { canonicalJson } from "../../travel/canonical.js";
import { isAddition } from "../../travel/extras.js";
import { isWithin } from "../../travel/money.js";
import { termsOf } from "../../travel/offers.js";
import type { Wish } from "../../travel/wishes.js";
import type { Approval } from "./approval.js";
import type { Trip } from "../context.js";
import type { EntryRef, Listing } from "../offers/listing.js";
import { shortlist } from "../offers/shortlist.js";

const OF_EACH_STANDING = 8;
/** These ask for something dearer. What the traveller has ruled out for other reasons is not offered. */
const QUESTIONED: Wish["kind"][] = ["stars", "refundable", "no_basic_fare"];

/** In-policy options and cheaper exceptions, for the parts that this person was asked about. */
export function suggestionsFor(
  { trip, listing }: { trip: Trip; listing: (id: string) => Listing },
  approval: Approval,
  personId: string,
): { entry: EntryRef; settles: boolean }[] {
  return approval.covers.flatMap(({ entry: ref, foundIn }) => {
    const { entries, partId } = listing(ref.listingId);
    const asked = entries[ref.index];
    const slots = approval.slots.filter(({ partIds }) => partIds.includes(partId));
    // Another flight is no answer to a request for a seat or a bag on a ticket that is issued.
    if (!asked || isAddition(asked.offer)) return [];
    if (!slots.some(({ personIds }) => personIds.includes(personId))) return [];
    const decidesAlone = slots.every(({ personIds }) => personIds.includes(personId));
    // The traveller's wish for a cabin or a hotel is the very thing that is being questioned.
    const wishes = trip.draft.wishes.filter(({ kind }) => !QUESTIONED.includes(kind));
    const open = { ...trip, draft: { ...trip.draft, cabin: undefined, wishes } };
    const whole = { ...listing(foundIn), named: null };
    const options = [false, true].flatMap((exceptions) =>
      shortlist(whole, open, { exceptions, page: 0 })
        .all.filter(
          ({ offer, verdict }) =>
            termsOf(offer) !== termsOf(asked.offer) &&
            (verdict.standing === "in_policy" || isWithin(offer.total, asked.offer.total)),
        )
        .slice(0, OF_EACH_STANDING),
    );
    return [...new Map(options.map((option) => [option.index, option])).values()].map(
      ({ index, verdict }) => ({
        entry: { listingId: foundIn, index },
        settles:
          decidesAlone &&
          verdict.asks.every((ask) =>
            asked.verdict.asks.some((old) => canonicalJson(old.anyOf) === canonicalJson(ask.anyOf)),
          ),
      }),
    );
  });
}
