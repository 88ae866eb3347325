// What a message means while a list of options is on show.
import type { Proposal } from "../../../travel/proposal.js";
import type { Snapshot } from "../../../trip/machine.js";
import { pairOnShow } from "../../../trip/offers/list-view.js";
import { cheapest, fastest, shortlist } from "../../../trip/offers/shortlist.js";
import { say, send, type Command, type Facts, type Turn } from "./commands.js";
import { isInView } from "./consent.js";

/** Takes the flight and the hotel that are offered together. That only leads to their terms. */
export function pickPair(turn: Turn, current: Snapshot): Command | null {
  const pair = isInView(turn, current) && pairOnShow(current.trip.list);
  return pair
    ? { kind: "pick", entry: pair.flight, hotel: pair.hotel, otherwise: "no_such_option" }
    : null;
}

/** "The second one", "more", or "show exceptions". */
export function interpretChoice(
  turn: Turn,
  current: Snapshot,
  proposal: Proposal,
  { listing }: Facts,
): Command {
  const { trip } = current;
  if (proposal.kind === "pick" && !isInView(turn, current))
    return { kind: "status", remark: "which_trip" };
  if (!trip.list || !listing) return say("nothing_to_answer");
  const listingId = listing.id;
  const { shown, all, exceptions, page } = shortlist(listing, trip, trip.list);
  if (proposal.kind !== "pick") {
    const next =
      proposal.kind === "exception"
        ? { exceptions: true, page: 0 }
        : { exceptions, page: page + 1 };
    return send({ type: "browse", listingId, ...next }, "nothing_to_answer");
  }
  const { which } = proposal;
  // Numbering continues across pages, so "2" is the option with that number, or else the second shown.
  const option =
    typeof which === "object"
      ? (shown.find((one) => all.indexOf(one) + 1 === which.position) ?? shown[which.position - 1])
      : { cheapest: cheapest(all), fastest: fastest(all), last: shown.at(-1) }[which];
  return option
    ? { kind: "pick", entry: { listingId, index: option.index }, otherwise: "no_such_option" }
    : say("no_such_option");
}
