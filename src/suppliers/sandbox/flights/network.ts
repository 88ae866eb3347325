// Who flies where without stopping. An airline flies from its hubs, and further to bigger airports.
import { distanceKm, type Place, placeByCode } from "../../../travel/places/places.js";
import { type Carrier, CARRIERS } from "./carriers.js";
import { memoize } from "../../../travel/memoize.js";

const codes = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

const WORLD_GATEWAYS = codes(`
  JFK LAX SFO ORD MIA YYZ GRU LHR CDG FRA AMS MAD DXB SIN HKG HND ICN SYD`);

const MAJOR_AIRPORTS = codes(`
  EWR BOS IAD DCA LGA ATL DFW IAH DEN SEA MCO LAS SAN PHX PHL AUS MSP DTW CLT HNL YVR YUL
  MEX CUN PTY BOG LIM SCL EZE GIG CGH SDU BSB MUC ZRH FCO MXP BCN LIS DUB CPH ARN BRU VIE BER ATH
  MAN EDI GVA IST TLV DOH CAI JNB CPT NBO LOS DEL BOM BLR BKK KUL CGK MNL SGN PEK PVG TPE NRT KIX
  MEL BNE PER AKL SVO`);

/** City airports with a short runway or a rule against long flights. */
const PERIMETER_KM = new Map(
  // prettier-ignore
  Object.entries({
    LGA: 2700, DCA: 2400, MDW: 3100, DAL: 2600, HOU: 2700, YTZ: 900, CGH: 2500, SDU: 2300,
    AEP: 2600, LCY: 1400, LIN: 1800, ITM: 1300, GMP: 1300, SHA: 2000, TSA: 2200,
  }),
);
const DOMESTIC_ONLY = codes("LGA DCA DAL CGH SDU ITM");
const CLOSED_TO_LOW_COST = codes("LHR LCY FRA JFK EWR DFW IAH HND");

/** Countries that few foreign airlines serve, and the ones that do. */
const SELDOM_SERVED = codes("RU BY IR KP SY AF YE LY SD UA");
const FLY_ANYWHERE = codes("TK EK QR CA");

/** Closer than this, people drive. */
const SHORTEST_FLIGHT_KM = 120;

const BIG_CITY_POPULATION = 200_000;

export type Rank = 0 | 1 | 2 | 3 | 4;

/** From 0, an airstrip, to 4, a world gateway. */
export function rankOf(airport: Place): Rank {
  if (WORLD_GATEWAYS.has(airport.code)) return 4;
  if (MAJOR_AIRPORTS.has(airport.code)) return 3;
  const inBigCity = airport.population >= BIG_CITY_POPULATION;
  if (hubs().has(airport.code) || (airport.size === "large" && inBigCity)) return 2;
  return airport.size === "large" || (airport.size === "medium" && inBigCity) ? 1 : 0;
}

/** How far an airline flies from a hub, by the rank of the airport at the other end. */
function rangeKm({ reachKm, mainHubs }: Carrier, hub: Place, other: Place): number {
  const rank = rankOf(other);
  if (hub.country === other.country) return ([750, 1600, 2800, 6500, 8000] as const)[rank];
  return mainHubs.includes(hub.code)
    ? ([0, 1300, 2400, Math.max(4500, 0.68 * reachKm), reachKm] as const)[rank]
    : ([0, 0, 1300, 3000, Math.max(3600, 0.55 * reachKm)] as const)[rank];
}

type Hub = { airport: Place; carriers: Carrier[] };
let hubsByCode: Map<string, Hub> | undefined;

function hubs(): Map<string, Hub> {
  if (hubsByCode) return hubsByCode;
  hubsByCode = new Map();
  for (const carrier of CARRIERS) {
    for (const code of [...carrier.mainHubs, ...carrier.otherHubs]) {
      const airport = placeByCode(code);
      const carriers = [...(hubsByCode.get(code)?.carriers ?? []), carrier];
      if (airport) hubsByCode.set(code, { airport, carriers });
    }
  }
  return hubsByCode;
}

function mayLink(a: Place, b: Place, km: number): boolean {
  return (
    km >= SHORTEST_FLIGHT_KM &&
    [a, b].every(
      ({ code }) =>
        km <= (PERIMETER_KM.get(code) ?? Infinity) &&
        (a.country === b.country || !DOMESTIC_ONLY.has(code)),
    )
  );
}

function serves(carrier: Carrier, hub: Place, other: Place, km: number): boolean {
  if (carrier.lowCost && (rankOf(other) < 2 || CLOSED_TO_LOW_COST.has(other.code))) return false;
  if (hub.country !== other.country) {
    if (SELDOM_SERVED.has(hub.country)) return false;
    if (SELDOM_SERVED.has(other.country) && !FLY_ANYWHERE.has(carrier.code)) return false;
  }
  return km <= Math.min(carrier.reachKm, rangeKm(carrier, hub, other));
}

function carriersByRange(a: Place, b: Place): Carrier[] {
  const km = distanceKm(a, b);
  if (!mayLink(a, b, km)) return [];
  const from = (hub: Place, other: Place): Carrier[] =>
    hubs()
      .get(hub.code)
      ?.carriers.filter((carrier) => serves(carrier, hub, other, km)) ?? [];
  return [...new Set([...from(a, b), ...from(b, a)])];
}

export function isHubOf({ mainHubs, otherHubs }: Carrier, airport: Place): boolean {
  return mainHubs.includes(airport.code) || otherHubs.includes(airport.code);
}

type Link = { hub: Place; carrier: Carrier };

/** Every hub that this airport has flights to and from. There is always one. */
export const linksOf: typeof findLinks = memoize(findLinks, ({ code }) => code);

function findLinks(airport: Place): Link[] {
  const links = [...hubs().values()].flatMap(({ airport: hub }) =>
    carriersByRange(airport, hub).map((carrier) => ({ hub, carrier })),
  );
  return hubs().has(airport.code) ? links : [...links, ...lifeline(airport, links)];
}

/** A remote airport is still served from the nearest hub, in its own country if there is one. */
function lifeline(airport: Place, links: Link[]): Link[] {
  const candidates = [...hubs().values()]
    .flatMap(({ airport: hub, carriers }) => carriers.map((carrier) => ({ hub, carrier })))
    .filter(({ hub, carrier }) => {
      const isOpen = hub.country === airport.country || !SELDOM_SERVED.has(hub.country);
      return isOpen && !carrier.lowCost && mayLink(airport, hub, distanceKm(airport, hub));
    })
    .sort((a, b) => distanceKm(airport, a.hub) - distanceKm(airport, b.hub));
  const nearest = candidates.find(({ hub }) => hub.country === airport.country) ?? candidates[0];
  const isServed = links.some(
    ({ hub, carrier }) => !carrier.lowCost && hub.country === nearest?.hub.country,
  );
  return nearest && !isServed ? [nearest] : [];
}

export function nonstopCarriers(a: Place, b: Place): Carrier[] {
  const links = [
    ...linksOf(a).filter(({ hub }) => hub.code === b.code),
    ...linksOf(b).filter(({ hub }) => hub.code === a.code),
  ];
  return [...new Set(links.map(({ carrier }) => carrier))];
}
