// The best flight and hotel together, above the list of flights.
import { pairOnShow } from "../../../../trip/offers/list-view.js";
import type { Formatter } from "../../../formatter.js";
import type { TripViewData } from "../../../view-data.js";
import type { Block } from "../../../view.js";
import { button, row, text, type Body } from "../../blocks.js";
import { judgedItem } from "../../offers.js";

export function pairBody(data: TripViewData, format: Formatter): Body | null {
  const pair = pairOnShow(data.trip.list);
  if (!pair) return null;
  const words = format.choosing;
  const entries = [pair.flight, pair.hotel].map((ref) => data.entry(ref));
  const total = format.money(...entries.map(({ offer }) => offer.total));
  const { listingId: listing, index } = pair.flight;
  const pick = { do: "pick", trip: data.trip.id, listing, index } as const;
  const lead = `${words.pair} · ${total}`;
  const blocks: Block[] = [
    text(lead, "strong"),
    ...entries.map((entry) => judgedItem(entry, data, format)),
    ...row(
      button(words.bookBoth(total), { ...pick, hotel: pair.hotel }, { style: "primary" }),
      button(words.otherHotels, pick),
    ),
    { kind: "divider" },
    text(words.separately, "subtle"),
  ];
  return { lead, blocks };
}
