import type { Cipher } from "../../store/db/cipher.js";
import { detailsOf, countryOf, type Person } from "../../store/people/people.js";
import type { HotelSupplier } from "../../suppliers/ports.js";
import type { HotelOffer, HotelQuery } from "../../travel/offers.js";
import { passengerSchema } from "../../travel/passenger.js";
import { placeByCode } from "../../travel/places/places.js";
import type { Trip } from "../../trip/context.js";
import { codeOf } from "../../trip/request/draft.js";
import { hotelFacts, hotelWordsIn } from "../../trip/wishes/facts.js";
import type { EngineKind } from "./engine-kind.js";
import { z } from "zod";

const guestSchema = passengerSchema.pick({ givenName: true, familyName: true, email: true });

export const hotelEngine: EngineKind<HotelSupplier, HotelOffer, HotelQuery> = {
  async search(supplier, query, { engine, trip, asking }) {
    // It is part of the query, so a search is shared only among guests of one nationality.
    const nationality =
      supplier.capabilities.ratesByNationality &&
      nationalityOf(await engine.people.get(trip.travellerId), engine.cipher, trip);
    return supplier.search({ ...query, ...(nationality && { nationality }) }, asking);
  },

  catalogue: {
    load: (supplier, { place }, asking) => supplier.properties(place, asking),
    propertyOf: ({ property }) => property,
    async askedFor(properties, partId, { engine, trip }) {
      const words = await engine.vault.open(hotelWordsIn(trip.draft, partId));
      const said = (digest: string): string => z.string().catch("").parse(words.get(digest));
      return hotelFacts(trip.draft, partId, properties, said);
    },
  },

  prepareOrder(supplier, offer, { attempt, traveller: { remarks, ...traveller } }) {
    const guest = {
      ...guestSchema.parse(traveller),
      phone: traveller.phone ?? null,
      ...(supplier.capabilities.takesRemarks && remarks && { remarks }),
    };
    return () => supplier.book(offer, guest, attempt);
  },
};

/** The passport's country, or else the best guess at it: where they work, live or set out from. */
function nationalityOf(person: Person, cipher: Cipher, { draft }: Trip): string | undefined {
  return [
    detailsOf(person, cipher).passport?.country,
    countryOf(person, cipher),
    placeByCode(person.homeAirport ?? "")?.country,
    placeByCode(codeOf(draft.legs[0].origin) ?? "")?.country,
    // The directory keeps the file's own words where they name no country.
  ].find((country): country is string => /^[A-Z]{2}$/.test(country ?? ""));
}
