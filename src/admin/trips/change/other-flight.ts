// Another flight on the same day. A traveller types the hours that they want, and an admin picks them.
import type { Formatter } from "../../../messages/formatter.js";
import { checkValues, type Parsed } from "../../../messages/forms/values.js";
import type { Form } from "../../../messages/view.js";
import { canonicalJson } from "../../../travel/canonical.js";
import { dateOf } from "../../../travel/dates.js";
import type { TimeWindow, Wishes } from "../../../travel/proposal.js";
import type { Trip } from "../../../trip/context.js";
import type { Snapshot } from "../../../trip/machine.js";
import { FLIGHT } from "../../../trip/part-id.js";
import { partIn } from "../../../trip/parts-and-orders.js";
import { changedSlices } from "../../../trip/request/changes.js";
import { journeyOf } from "../../../trip/request/queries.js";

const HOURS = Array.from({ length: 24 }, (_, hour) => `${String(hour).padStart(2, "0")}:00`);
const END_OF_DAY = "23:59";

/** Null when no flight is still to leave. */
export function otherFlightForm(trip: Trip, nowMs: number, format: Formatter): Form | null {
  const ahead = (partIn(trip, FLIGHT)?.slices ?? []).flatMap((slice, position) => {
    const { from, to, departs, departsAtMs } = slice;
    const label = `${from} → ${to}, ${format.day(dateOf(departs))}, ${format.clock(departs)}`;
    return departsAtMs > nowMs ? { value: String(position), label } : [];
  });
  const times = (all: string[]) =>
    all.map((value) => ({ value, label: format.clock(`2000-01-01T${value}`) }));
  if (ahead.length === 0) return null;
  return {
    title: "Another flight that day",
    intro: "Times are those of the airport that it leaves from.",
    fields: [
      {
        kind: "choice",
        name: "flight",
        label: "In place of",
        options: ahead,
        initial: ahead[0]?.value,
      },
      {
        kind: "choice",
        name: "from",
        label: "Leaving from",
        options: times(HOURS),
        initial: HOURS[0],
      },
      {
        kind: "choice",
        name: "to",
        label: "Leaving by",
        options: times([...HOURS.slice(1), END_OF_DAY]),
        initial: END_OF_DAY,
      },
    ],
    submitLabel: format.forms.search,
    closeLabel: format.forms.close,
  };
}

export function readOtherFlight(
  { draft }: Trip,
  form: Form,
  given: Record<string, string>,
  format: Formatter,
): Parsed<Wishes> {
  const { values, errors } = checkValues(form, given, format);
  if (Object.keys(errors).length > 0) return { errors };
  const { from = "", to = "" } = values;
  const position = Number(values.flight);
  const window: TimeWindow = { of: "departure", from, to, byAdmin: true };
  if (to <= from) return { errors: { to: "Leaving by: choose a later time than Leaving from." } };
  // The same request again would be no change, and so no search.
  if (canonicalJson(window) === canonicalJson(journeyOf(draft)[position]?.window ?? null))
    return { errors: { to: "These hours were asked for last time. Choose others." } };
  if (position === 0) return { value: { window } };
  if (position >= draft.legs.length) return { value: { returnWindow: window } };
  const legs = draft.legs.map((leg, at) => (at === position ? { ...leg, window } : leg));
  return { value: { onward: legs.slice(1) } };
}

/** Hours that were asked for earlier still narrow the list on another day. Null unless they do. */
export function wishesForAnyTime({ state, trip }: Snapshot): Wishes | null {
  const before = trip.bookingBeforeChange?.draft;
  if (state !== "choosing" || !before || partIn(trip, FLIGHT)) return null;
  const [old, changed] = [journeyOf(before), changedSlices(trip)];
  const takenBack = journeyOf(trip.draft).flatMap(({ window }, position) => {
    const way = position === 0 ? "out" : position >= trip.draft.legs.length ? "back" : null;
    const isInherited =
      window && canonicalJson(window) === canonicalJson(old[position]?.window ?? null);
    if (!way || !isInherited || (changed !== "all" && !changed.includes(position))) return [];
    return [
      { kind: "time_to_avoid", way },
      { kind: "arrive_by", way },
    ] as const;
  });
  return takenBack.length > 0 ? { takenBack } : null;
}
