// The sensible ways from one airport to another, before any timetable is considered.
import { distanceKm, type Place } from "../../../travel/places/places.js";
import { type Carrier, REGIONAL_CARRIER } from "./carriers.js";
import { isHubOf, linksOf, nonstopCarriers } from "./network.js";
import { groupBy, memoize } from "../../../travel/memoize.js";

export type Leg = { from: Place; to: Place; carrier: Carrier };

export type Route = {
  legs: [Leg, ...Leg[]];
  /** Distance flown, with stops and changes of airline counted as so many more kilometres. */
  effortKm: number;
};

const STOP_KM = 700;
const PARTNER_KM = 400;
const STRANGER_KM = 2500;
const MAX_LEGS = 7;
const ENOUGH_ROUTES = 5;
const ROUTES_KEPT = 24;
const PATHS_KEPT = 40;

/** What changing from one airline to another adds to the effort. */
export function changeKm(first: Carrier, second: Carrier): number {
  if (first === second) return 0;
  return first.group === second.group ? PARTNER_KM : STRANGER_KM;
}

/** Easiest first. Empty only for two airports of one city. */
export const routesBetween: typeof findRoutes = memoize(
  findRoutes,
  (from, to) => from.code + to.code,
);

function findRoutes(from: Place, to: Place): Route[] {
  if ((from.metro ?? from.code) === (to.metro ?? to.code)) return [];
  const directKm = distanceKm(from, to);
  const isLocal = directKm <= REGIONAL_CARRIER.reachKm;
  const domestic = from.country === to.country;

  // Nobody flies between two cities of one country by way of another, if they can help it.
  let routes = explore(from, to, (hub) => !domestic || hub.country === from.country);
  if (routes.length === 0 && !isLocal) routes = explore(from, to, () => true);

  const leastKm = routes[0]?.effortKm ?? Infinity;
  if (isLocal && leastKm > 3 * directKm + 2 * STOP_KM) {
    return [{ legs: [{ from, to, carrier: REGIONAL_CARRIER }], effortKm: directKm }];
  }
  const worstKm = 1.3 * leastKm + 2 * STOP_KM;
  return routes.filter(({ effortKm }) => effortKm <= worstKm).slice(0, ROUTES_KEPT);
}

function explore(from: Place, to: Place, mayStopAt: (hub: Place) => boolean): Route[] {
  const start = (hub: Place, carrier: Carrier): Route => ({
    legs: [{ from, to: hub, carrier }],
    effortKm: distanceKm(from, hub),
  });
  const isStop = (hub: Place): boolean =>
    mayStopAt(hub) &&
    [from, to].every((end) => (end.metro ?? end.code) !== (hub.metro ?? hub.code));
  const lastLinks = groupBy(linksOf(to), ({ hub }) => hub.code);

  const routes = nonstopCarriers(from, to).map((carrier) => start(to, carrier));
  let paths = linksOf(from)
    .filter(({ hub }) => isStop(hub))
    .map(({ hub, carrier }) => start(hub, carrier));
  for (let legs = 2; legs <= MAX_LEGS; legs++) {
    for (const path of paths) {
      const links = lastLinks.get(lastLeg(path).to.code) ?? [];
      routes.push(...links.flatMap(({ carrier }) => onward(path, to, carrier)));
    }
    const fewestLegs = Math.min(...routes.map((route) => route.legs.length));
    if (legs > fewestLegs || routes.filter(isWithinOneGroup).length >= ENOUGH_ROUTES) break;
    paths = promising(paths, to).flatMap((path) =>
      linksOf(lastLeg(path).to)
        .filter(({ hub }) => isStop(hub) && path.legs.every((leg) => leg.to !== hub))
        .flatMap(({ hub, carrier }) => onward(path, hub, carrier)),
    );
  }
  return routes.sort((a, b) => a.effortKm - b.effortKm);
}

function isWithinOneGroup({ legs }: Route): boolean {
  return legs.every(({ carrier }) => carrier.group === legs[0].carrier.group);
}

export function lastLeg(route: Route): Leg {
  return route.legs.at(-1) ?? route.legs[0];
}

function onward(path: Route, to: Place, carrier: Carrier): Route[] {
  const last = lastLeg(path);
  if (carrier !== last.carrier && (carrier.lowCost || last.carrier.lowCost)) return [];
  if (!isHubOf(last.carrier, last.to) && !isHubOf(carrier, last.to)) return [];
  const addedKm = STOP_KM + changeKm(last.carrier, carrier) + distanceKm(last.to, to);
  return [
    { legs: [...path.legs, { from: last.to, to, carrier }], effortKm: path.effortKm + addedKm },
  ];
}

/** The best few, and the best to each hub, so that no part of the network is cut off. */
function promising(paths: Route[], to: Place): Route[] {
  const reached = new Set<string>();
  return paths
    .map((path) => ({ path, hopeKm: path.effortKm + distanceKm(lastLeg(path).to, to) }))
    .sort((a, b) => a.hopeKm - b.hopeKm)
    .map(({ path }) => path)
    .filter((path, position) => {
      const { to: hub, carrier } = lastLeg(path);
      const isFirstThere = !carrier.lowCost && !reached.has(hub.code);
      if (isFirstThere) reached.add(hub.code);
      return isFirstThere || position < PATHS_KEPT;
    });
}
