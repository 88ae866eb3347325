// The time by which a flight must land.
import type { LocalTime } from "../../travel/dates.js";
import type { WishOf } from "../../travel/wishes.js";
import { dayOf, type Draft } from "../request/draft.js";
import { askedJourneyOf, positionOfWay } from "../request/queries.js";

type ArriveBy = WishOf<"arrive_by">;

/** Undefined until the day is known. */
export function deadlineOf(wish: ArriveBy, draft: Draft): LocalTime | undefined {
  const day = wish.date ?? askedDay(draft, wish.way);
  return day && `${day}T${wish.time}`;
}

function askedDay(draft: Draft, way: ArriveBy["way"]): string | undefined {
  return dayOf(askedJourneyOf(draft)[positionOfWay(draft, way)]?.date);
}
