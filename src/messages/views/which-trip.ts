// Asks which trip a message meant, with a button for each that it could be.
import type { Formatter } from "../formatter.js";
import type { TripViewData } from "../view-data.js";
import type { Block, View } from "../view.js";
import { button, foot, present, row, text } from "./blocks.js";
import { tripItem } from "./overview.js";

type Question = { question: string; unknownName?: string; moreCount: number; readerId: string };

export function whichTripView(trips: TripViewData[], asked: Question, format: Formatter): View {
  const { question, unknownName, moreCount, readerId } = asked;
  const words = format.replies.whichTrip;
  const summary = present(
    unknownName === undefined ? words.unsure : words.unknown(unknownName),
    trips.length > 1 ? words.several : trips.length === 1 && words.one,
  ).join(" ");
  const items = trips.map((data): Block => ({
    ...tripItem(data, readerId, format),
    button: button(words.thisOne, { do: "thisTrip", trip: data.trip.id, question }),
  }));
  return {
    summary,
    blocks: present<Block>(
      text(summary),
      ...items,
      moreCount > 0 && text(words.more(moreCount), "subtle"),
      ...row(trips.length === 0 && button(format.personal.plan, { do: "plan", trip: null })),
      foot(format),
    ),
  };
}
