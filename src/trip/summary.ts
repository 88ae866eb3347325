// What a list of trips says of each, whether a command prints it or a webhook sends it.
import { nounOf } from "../travel/offers.js";
import { codeOrTown } from "../travel/places/places.js";
import type { Trip } from "./context.js";
import { publicNameOf, statusOf, type Snapshot } from "./machine.js";
import { codeOf, dayOf, hasJourney } from "./request/draft.js";
import type { Status } from "./statuses.js";

type Listed<Traveller> = {
  id: string;
  status: Status;
  trouble?: string;
  traveller: Traveller;
  state: string;
  route: string[];
  startsOn: string | null;
  createdAt: string;
};

function troubleIn({ disruption, missing }: Trip): string {
  return [
    ...(disruption ? [`${nounOf(disruption.kind)} ${disruption.what} by the supplier`] : []),
    ...new Set(missing?.parts.map(({ kind }) => `${nounOf(kind)} missing`)),
  ].join(", ");
}

export function asListed<Traveller>(
  { snapshot: { state, trip }, createdAtMs }: { snapshot: Snapshot; createdAtMs: number },
  traveller: Traveller,
): Listed<Traveller> {
  const { draft } = trip.bookingBeforeChange ?? trip;
  const { legs } = draft;
  const places = [
    hasJourney(draft) ? legs[0].origin : undefined,
    ...legs.map((leg) => leg.destination),
  ];
  const trouble = state === "cancelled" ? "" : troubleIn(trip);
  return {
    id: trip.id,
    status: statusOf({ state, trip }),
    ...(trouble && { trouble }),
    traveller,
    state: publicNameOf(state),
    route: places.flatMap((place) => codeOf(place) ?? []).map(codeOrTown),
    startsOn: dayOf(legs[0].date) ?? null,
    createdAt: new Date(createdAtMs).toISOString(),
  };
}
