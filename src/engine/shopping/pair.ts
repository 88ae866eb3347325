// Finds the best hotel for the best flight.
import type { Trip } from "../../trip/context.js";
import type { ResultEvent } from "../../trip/events.js";
import type { Engine } from "../engine.js";

export async function findPair(_engine: Engine, _trip: Trip, round: number): Promise<ResultEvent> {
  return { type: "paired", round, pair: null, hotels: null };
}
