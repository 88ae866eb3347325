import type { EngineKind } from "./engine-kind.js";
import type { FlightOffer, FlightQuery } from "../../travel/offers.js";
import { passengerSchema } from "../../travel/passenger.js";
import { changedSlices } from "../../trip/request/changes.js";
import { flightQueryOf } from "../../trip/request/queries.js";
import type { FlightSupplier } from "../../suppliers/ports.js";

export const flightEngine: EngineKind<FlightSupplier, FlightOffer, FlightQuery> = {
  search: (supplier, query, { asking }) => supplier.search(query, asking),

  exchangeOffers(supplier, order, trip) {
    const positions = changedSlices(trip);
    if (positions === "all") return undefined;
    const query = flightQueryOf(trip.draft);
    const slices = query.slices.filter((_, position) => positions.includes(position));
    return supplier.exchangeOffers?.(order.state.id, positions, { ...query, slices });
  },

  prepareOrder(supplier, offer, { call, attempt, traveller }) {
    const { action, orderId, total } = call;
    if (action === "exchange")
      return supplier.exchange && (() => supplier.exchange?.(offer, attempt));
    if (action === "pay") {
      if (orderId === null) throw new Error("There is no order to pay.");
      return () => supplier.pay(orderId, total, attempt);
    }
    const passenger = passengerSchema.parse(traveller);
    return () => supplier[action === "hold" ? "hold" : "book"](offer, passenger, attempt);
  },
};
