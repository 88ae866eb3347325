// What a list of options says of the wishes that it cannot meet.
import type { Wish } from "../../../travel/wishes.js";
import type { Listing } from "../../../trip/offers/listing.js";
import type { Shortlist } from "../../../trip/offers/shortlist.js";
import { positionOf } from "../../../trip/part-id.js";
import type { Formatter } from "../../formatter.js";
import type { TripViewData } from "../../view-data.js";
import type { Block } from "../../view.js";
import { button, present, row } from "../blocks.js";
import { phraseOf, shortened } from "./phrase.js";

const MAX_DROP_BUTTONS = 5;
const MAX_LABEL_CHARS = 50;

type Unmet = Pick<Shortlist, "unmet">;

function phraseIn(data: TripViewData, format: Formatter): (wish: Wish) => string {
  return (wish) => phraseOf(wish, { words: data.words, draft: data.trip.draft }, format);
}

function culpritsIn({ unmet }: Unmet): Wish[] {
  return unmet.flatMap(({ filter }) => (filter.isStrict ? filter.wishes : []));
}

/** Null unless the traveller's wishes have ruled out every option. */
export function nothingFits(data: TripViewData, list: Unmet, format: Formatter): string | null {
  const culprits = culpritsIn(list).map(phraseIn(data, format));
  if (culprits.length === 0) return null;
  return present(
    format.wishes.nothingFits(culprits.join("; ")),
    list.unmet.some(({ byException }) => byException) && format.wishes.exceptionFits,
  ).join(" ");
}

export function dropButtons(data: TripViewData, list: Unmet, format: Formatter): Block[] {
  const { id: trip, round, draft } = data.trip;
  const buttons = culpritsIn(list).map((wish) =>
    button(format.wishes.drop(shortened(phraseIn(data, format)(wish), MAX_LABEL_CHARS)), {
      do: "drop",
      trip,
      round,
      wish: draft.wishes.indexOf(wish),
    }),
  );
  return row(...buttons.slice(0, MAX_DROP_BUTTONS));
}

/** A warning for each preference that none of the options meets. */
export function gaveWay(
  data: TripViewData,
  listing: Listing,
  { unmet }: Unmet,
  format: Formatter,
): string[] {
  const words = format.wishes;
  const hotel = data.trip.draft.hotels[positionOf(listing.partId)];
  const warnings = unmet.flatMap(({ filter: { field, wishes, isStrict }, byException }) => {
    if (isStrict) return [];
    if (field === "hotel" && listing.named?.length === 0)
      return words.unknownHotel(data.words(hotel?.name));
    if (field === "area" && listing.nearby?.length === 0)
      return words.unknownArea(data.words(hotel?.near));
    const wish = field
      ? words.fields[field]
      : words.matching(wishes.map(phraseIn(data, format)).join(format.offers.or));
    return (byException ? words.gaveWayToPolicy : words.gaveWay)(wish);
  });
  return [...new Set(warnings)];
}
