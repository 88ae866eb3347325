// The seats and bags that an order really has, as opposed to those that were chosen for it.
import { extrasIn, flightKeyOf, seatOn, withoutExtras, type Extra } from "../../travel/extras.js";
import { nothingIn } from "../../travel/money.js";
import { segmentsOf, type FlightOffer, type Offer } from "../../travel/offers.js";
import type { SupplierOrder } from "../../travel/supply.js";

/** An order names a seat only by its number. Whether that is an aisle is known from when it was chosen. */
export function orderedExtras({ extras = [] }: SupplierOrder, offer: Offer): Extra[] {
  const { items = [], kept = [] } = extrasIn(offer) ?? {};
  return extras.map((extra) => {
    const chosen = seatOn([...kept, ...items], extra.flights[0] ?? "");
    const isSame = extra.kind === "seat" && chosen?.number === extra.number;
    return isSame && chosen.position ? { ...extra, position: chosen.position } : extra;
  });
}

/** The flights as the order has them: at its total, with its own seats and bags, and no longer an exchange. */
export function asOrdered(offer: FlightOffer, state: SupplierOrder): FlightOffer {
  const items = orderedExtras(state, offer);
  const extras = items.length > 0 ? { wanted: {}, items, unmet: {} } : undefined;
  return { ...offer, total: state.total, exchange: undefined, extras };
}

/** An issued ticket, as an offer that adds nothing to it yet. */
export function ticketToAddTo(offer: FlightOffer, { id, total }: SupplierOrder): FlightOffer {
  const exchange = { orderId: id, netCost: nothingIn(total.currency) };
  return { ...withoutExtras(offer), total, exchange };
}

/** Those that are for a flight which this replacement does not have. */
export function lostInExchange(extras: readonly Extra[], replacement: FlightOffer): Extra[] {
  const staying = segmentsOf(replacement).map(flightKeyOf);
  return extras.filter(({ flights }) => flights.some((flight) => !staying.includes(flight)));
}
