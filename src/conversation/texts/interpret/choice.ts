// What a message means while a list of options is on show.
import type { Proposal } from "../../../travel/proposal.js";
import type { Snapshot } from "../../../trip/machine.js";
import { FIRST_PAGE, pairOnShow, type ListView } from "../../../trip/offers/list-view.js";
import { shortlist } from "../../../trip/offers/shortlist.js";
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
  const { shown, rows, marked, level, view } = shortlist(listing, trip, trip.list);
  const browse = (next: ListView): Command =>
    send({ type: "browse", listingId, ...next }, "nothing_to_answer");
  if (proposal.kind === "exception") return browse({ ...FIRST_PAGE, exceptions: true });
  if (proposal.kind !== "pick") return browse({ ...view, page: view.page + 1 });

  const { which } = proposal;
  const pair = pickPair(turn, current);
  if (which === "both") return pair ?? say("no_such_option");
  if (which === "best" && pair) return pair;
  // Numbering continues across pages, so "2" is the option with that number, or else the second shown.
  const option =
    typeof which === "object"
      ? (shown.find((one) => rows.indexOf(one) + 1 === which.position) ?? shown[which.position - 1])
      : { ...marked, last: shown.at(-1) }[which];
  if (!option) return say("no_such_option");
  if (level === "outbounds") return browse({ ...view, page: 0, outbound: option.index });
  return { kind: "pick", entry: { listingId, index: option.index }, otherwise: "no_such_option" };
}
