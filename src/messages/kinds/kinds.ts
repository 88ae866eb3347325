import type { HotelQuery, Offer, OfferOf, PartKind } from "../../travel/offers.js";
import { flightMessages, type WantedFlight } from "./flight.js";
import { hotelMessages } from "./hotel.js";
import type { MessageKind } from "./message-kind.js";

export type Wanted = WantedFlight | HotelQuery;

const KINDS: { [Kind in PartKind]: MessageKind<OfferOf<Kind>, Extract<Wanted, { kind: Kind }>> } = {
  flight: flightMessages,
  hotel: hotelMessages,
};

export function messageKind(kind: PartKind): MessageKind<Offer, Wanted> {
  return KINDS[kind];
}
