// Who is where, by their tickets, rooms and cars, and whose booking a supplier has changed.
import { disruptedTrips } from "../../store/reports/lists.js";
import { LINGER_DAYS } from "../../trip/whereabouts.js";
import {
  listTravellers,
  type Listed,
  type WherePorts,
  type WhereQuery,
} from "../whereabouts/travellers.js";
import { withTrouble, type ListedTrip } from "./trouble.js";

/** `travellers` has the first of `total`, unless all were asked for. `date` is the first day. */
export type Whereabouts = Listed & {
  date: string;
  total: number;
  disrupted: ListedTrip[];
  hasMoreDisrupted: boolean;
  lingerDays: number;
};

const MOST_LISTED = 500;

export async function whoIsWhere(
  ports: WherePorts,
  query: WhereQuery & { all?: boolean },
): Promise<Whereabouts> {
  const [{ travellers, ...listed }, disrupted] = await Promise.all([
    listTravellers(ports, query),
    disruptedTrips(ports.db, ports.nowMs(), MOST_LISTED + 1).then((rows) =>
      withTrouble(ports, rows),
    ),
  ]);
  return {
    ...listed,
    date: listed.from,
    total: travellers.length,
    travellers: query.all ? travellers : travellers.slice(0, MOST_LISTED),
    disrupted: disrupted.slice(0, MOST_LISTED),
    hasMoreDisrupted: disrupted.length > MOST_LISTED,
    lingerDays: LINGER_DAYS,
  };
}
