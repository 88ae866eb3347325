// Sums and comparisons on a flight's seats and bags.
import { dateOf } from "./dates.js";
import type { ChosenExtras, Extra, ExtraKind, Unmet } from "./kinds/extras.js";
import { minus, nothingIn, plus, type Money } from "./money.js";
import type { FlightOffer, Offer, Segment } from "./offers.js";

export * from "./kinds/extras.js";

/** Such as "ORD-SFO 2027-03-10 UA412 economy". It is stored, and a seat is good for nothing else. */
export function flightKeyOf({ departs, arrives, airline, flightNumber, cabin }: Segment): string {
  const route = `${departs.airport}-${arrives.airport}`;
  return `${route} ${dateOf(departs.localTime)} ${airline}${flightNumber} ${cabin}`;
}

/** The airports that these flights pass, in order. */
export function airportsOn(flights: readonly string[]): string[] {
  const ends = flights.flatMap((key) => key.split(" ", 1).join().split("-"));
  return ends.filter((airport, at) => airport !== ends[at - 1]);
}

export function extrasIn(offer: Offer): ChosenExtras | undefined {
  return offer.kind === "flight" ? offer.extras : undefined;
}

/** It adds seats or bags to a ticket that is issued already, and changes nothing else. */
export function isAddition(offer: Offer): boolean {
  return extrasIn(offer)?.kept !== undefined;
}

export function priceOfExtras(extras: readonly Extra[], currency: string): Money {
  return extras.reduce((sum, { price }) => plus(sum, price), nothingIn(currency));
}

export function seatOn(
  extras: readonly Extra[],
  flight: string,
): Extract<Extra, { kind: "seat" }> | undefined {
  return extras.filter((it) => it.kind === "seat").findLast((it) => it.flights.includes(flight));
}

export function bagsOn(extras: readonly Extra[], flight: string): number {
  const bags = extras.filter((it) => it.kind === "bags");
  return bags.reduce((sum, { flights, count }) => sum + (flights.includes(flight) ? count : 0), 0);
}

/** The fare, or the ticket, without what was to be bought on top of it. */
export function withoutExtras({ extras, ...offer }: FlightOffer): FlightOffer {
  const price = priceOfExtras(extras?.items ?? [], offer.total.currency);
  return { ...offer, total: minus(offer.total, price) };
}

/** The offer with these extras in place of those that it had, and at the price that follows. */
export function withExtras(offer: FlightOffer, extras: ChosenExtras): FlightOffer {
  const price = priceOfExtras(extras.items, offer.total.currency);
  const bare = withoutExtras(offer);
  const exchange = extras.kept && offer.exchange && { ...offer.exchange, netCost: price };
  return { ...bare, total: plus(bare.total, price), extras, ...(exchange && { exchange }) };
}

/** What to try when the whole is not to be had: without the seats, without the bags, then with neither. */
export function fewerInTurn(extras: ChosenExtras, why: Unmet): ChosenExtras[] {
  const turns: ExtraKind[][] = [["seat"], ["bags"], ["seat", "bags"]];
  return turns
    .filter((kinds) => kinds.every((kind) => extras.items.some((item) => item.kind === kind)))
    .map((kinds) => ({
      ...extras,
      items: extras.items.filter(({ kind }) => !kinds.includes(kind)),
      unmet: { ...extras.unmet, ...Object.fromEntries(kinds.map((kind) => [kind, why])) },
    }));
}

/** Those of the chosen items that an order with these extras lacks. */
export function missingFrom(
  ordered: readonly Extra[],
  { items, kept = [] }: ChosenExtras,
): Extra[] {
  const isOrdered = (item: Extra, flight: string): boolean =>
    item.kind === "seat"
      ? seatOn(ordered, flight)?.number === item.number
      : bagsOn(ordered, flight) >= bagsOn([...kept, ...items], flight);
  return items.filter((item) => !item.flights.every((flight) => isOrdered(item, flight)));
}

/** In English, for ledgers and the audit thread: "seat 12C ORD-SFO", "2 checked bags ORD-DEN-SFO". */
export function extraLabel(extra: Extra): string {
  const what =
    extra.kind === "seat"
      ? `seat ${extra.number}`
      : `${extra.count} checked bag${extra.count === 1 ? "" : "s"}`;
  return `${what} ${airportsOn(extra.flights).join("-")}`;
}
