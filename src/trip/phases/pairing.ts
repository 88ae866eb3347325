// Before a new trip's flights are shown, a hotel is found for the best one, so that one Book takes both.
import { record, work } from "../effects.js";
import { FIRST_HOTEL, FLIGHT } from "../part-id.js";
import { requestedParts } from "../request/draft.js";
import { listOf, MAX_SEARCHES } from "../request/shopping-list.js";
import { isThisRound, update, updateOn, type GuardArgs, type TripPhase } from "../setup.js";
import { revising } from "./revising.js";

/** A search that the traveller may not need is not made once the trip has used this many. */
const MAX_SEARCHES_TO_PAIR = MAX_SEARCHES / 2;

/** Someone who has gone back from the hotels to the flights is choosing each separately. */
export function mayPair({ context: trip, event }: GuardArgs<{ type: string }>): boolean {
  return (
    requestedParts(trip.draft).join() === [FLIGHT, FIRST_HOTEL].join() &&
    trip.parts.length === 0 &&
    trip.bookingBeforeChange === null &&
    trip.searches < MAX_SEARCHES_TO_PAIR &&
    event.type !== "back"
  );
}

export const pairing = {
  tags: "revisable",
  entry: update(({ round }) => ({ list: null, effects: [work({ type: "pair", round })] })),
  on: {
    wish: revising.wish,
    cancel: revising.cancel,
    paired: {
      guard: isThisRound,
      target: "choosing",
      actions: updateOn("paired", (trip, { pair, hotels }) => {
        const flights = listOf(trip, FLIGHT);
        const list = flights && pair ? { ...flights, pair } : flights;
        if (!hotels) return { list };
        const { query, counts, ...found } = hotels;
        return {
          list,
          searches: trip.searches + 1,
          searchResults: { ...trip.searchResults, [FIRST_HOTEL]: found },
          effects: [record({ step: "search", query, counts })],
        };
      }),
    },
  },
} satisfies TripPhase;
