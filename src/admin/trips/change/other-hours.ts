// Another flight or train on the same day. A traveller types the hours that they want, and an admin picks them.
import type { Formatter } from "../../../messages/formatter.js";
import { checkValues, type Parsed } from "../../../messages/forms/values.js";
import type { Form } from "../../../messages/view.js";
import { canonicalJson } from "../../../travel/canonical.js";
import { dateOf } from "../../../travel/dates.js";
import type { PartKind } from "../../../travel/offers.js";
import { codeOrTown } from "../../../travel/places/places.js";
import type { TimeWindow, Wishes } from "../../../travel/proposal.js";
import type { Trip } from "../../../trip/context.js";
import type { Snapshot } from "../../../trip/machine.js";
import { FLIGHT, positionOf } from "../../../trip/part-id.js";
import { partIn } from "../../../trip/parts-and-orders.js";
import { changedSlices } from "../../../trip/request/changes.js";
import { journeyOf } from "../../../trip/request/queries.js";
import { linkOf } from "../../../trip/request/rail-wishes.js";
import { trainLegsOf } from "../../../trip/request/train-legs.js";

const HOURS = Array.from({ length: 24 }, (_, hour) => `${String(hour).padStart(2, "0")}:00`);
const END_OF_DAY = "23:59";

export const RIDES = ["flight", "rail"] as const satisfies PartKind[];
export type Ride = (typeof RIDES)[number];

/** Null when nothing of that kind is still to leave. */
export function otherHoursForm(
  trip: Trip,
  kind: Ride,
  nowMs: number,
  format: Formatter,
): Form | null {
  // One ticket has all the flights, and each train has its own.
  const ahead = trip.parts
    .filter((part) => part.kind === kind)
    .flatMap(({ id, slices }) =>
      slices.flatMap(({ from = "", to = "", departs, departsAtMs }, at) => {
        const route = [from, to].map(codeOrTown).join(" → ");
        const label = `${route}, ${format.day(dateOf(departs))}, ${format.clock(departs)}`;
        return departsAtMs > nowMs ? { value: String(positionOf(id) + at), label } : [];
      }),
    );
  const [name, place] = kind === "rail" ? ["train", "station"] : ["flight", "airport"];
  const times = (all: string[]) =>
    all.map((value) => ({ value, label: format.clock(`2000-01-01T${value}`) }));
  if (ahead.length === 0) return null;
  return {
    title: `Another ${name} that day`,
    intro: `Times are those of the ${place} that it leaves from.`,
    fields: [
      {
        kind: "choice",
        name: kind,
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

export function readOtherHours(
  trip: Trip,
  kind: Ride,
  form: Form,
  given: Record<string, string>,
  format: Formatter,
): Parsed<Wishes> {
  const { values, errors } = checkValues(form, given, format);
  if (Object.keys(errors).length > 0) return { errors };
  const { from = "", to = "" } = values;
  const { draft } = trip;
  const position = Number(values[kind]);
  const journey = kind === "rail" ? trainLegsOf(trip) : journeyOf(draft);
  const window: TimeWindow = { of: "departure", from, to };
  if (to <= from) return { errors: { to: "Leaving by: choose a later time than Leaving from." } };
  // The same request again would be no change, and so no search.
  if (canonicalJson(window) === canonicalJson(journey[position]?.window ?? null))
    return { errors: { to: "These hours were asked for last time. Choose others." } };
  if (kind === "rail" && linkOf(draft)) {
    const link = position === 0 ? { window } : { returnWindow: window };
    return { value: { rail: { wanted: true, link } } };
  }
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
