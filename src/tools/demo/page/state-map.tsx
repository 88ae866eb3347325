import type { ReactNode } from "react";
import type { ShownTrip } from "../protocol.js";
import { MAIN_STATES, SIDE_STATES, stateName, visitedStates } from "./states.js";

export function StateMap({ trip }: { trip: ShownTrip | null }): ReactNode {
  const current = trip && stateName(trip.state);
  const visited: Set<string> = visitedStates(trip ? [...trip.path, trip.state] : []);
  const line = Object.keys(MAIN_STATES);
  const onLine = line.indexOf(current ?? "");
  const reached = onLine >= 0 ? onLine : line.findLastIndex((name) => visited.has(name));
  const stop = ([name, label]: [string, string], travelled: boolean): ReactNode => (
    <li
      key={name}
      data-state={name}
      data-visited={visited.has(name)}
      data-travelled={travelled}
      aria-current={name === current ? "step" : undefined}
    >
      {label}
    </li>
  );
  return (
    <section className="panel state-map" aria-label="State machine">
      <h2 className="caption">
        State machine <span>{trip ? `Trip ${trip.id}` : "No trip yet"}</span>
      </h2>
      <ol className="main-line">
        {Object.entries(MAIN_STATES).map((each, at) => stop(each, at <= reached))}
      </ol>
      <ul className="sidings" aria-label="Other states">
        {Object.entries(SIDE_STATES).map((each) => stop(each, false))}
      </ul>
    </section>
  );
}
