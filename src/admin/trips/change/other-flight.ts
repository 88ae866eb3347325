// Another flight on the same day. A traveller types the hours that they want, and an admin picks them.
import type { Formatter } from "../../../messages/formatter.js";
import { checkValues, type Parsed } from "../../../messages/forms/values.js";
import type { Form } from "../../../messages/view.js";
import { canonicalJson } from "../../../travel/canonical.js";
import { dateOf } from "../../../travel/dates.js";
import type { TimeWindow, Wishes } from "../../../travel/proposal.js";
import type { Trip } from "../../../trip/context.js";
import { FLIGHT } from "../../../trip/part-id.js";
import { partIn } from "../../../trip/parts-and-orders.js";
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
  const window: TimeWindow = { of: "departure", from, to };
  if (to <= from) return { errors: { to: "Leaving by: choose a later time than Leaving from." } };
  // The same request again would be no change, and so no search.
  if (canonicalJson(window) === canonicalJson(journeyOf(draft)[position]?.window ?? null))
    return { errors: { to: "The booked flight was chosen from these very hours. Choose others." } };
  if (position === 0) return { value: { window } };
  if (position >= draft.legs.length) return { value: { returnWindow: window } };
  const legs = draft.legs.map((leg, at) => (at === position ? { ...leg, window } : leg));
  return { value: { onward: legs.slice(1) } };
}
