// A city's hotels, and their rates.
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { addDays, HOUR_MS, localDateAt, MINUTE_MS } from "../../travel/dates.js";
import type { HotelOffer, Property, HotelQuery } from "../../travel/offers.js";
import { placeByCode, type Place } from "../../travel/places/places.js";
import { cheapestOfEach } from "../comparisons.js";
import { answered, eachUsable, mapRead, optional, readOf, statusOf } from "../http-answers.js";
import type { HotelSupplier, Read } from "../ports.js";
import { errorIn, LITEAPI, READ_TIMEOUT_MS, type Api } from "./api.js";
import { priceSchema, rateSchema, termsOfRate } from "./rates.js";

/** LiteAPI does not say how long a rate lasts. One that ends sooner is found out when priced. */
const OFFER_LIFE_MS = 20 * MINUTE_MS;
const CATALOGUE_LIFE_MS = 6 * HOUR_MS;
const MAX_HOTELS = 200;
const RATES_ASKED_A_HOTEL = 20;
/** Applies to free-to-cancel rates and to the rest separately, so that both are offered. */
const RATES_KEPT_A_HOTEL = 3;
const SEARCH_SECONDS = 12;
const NO_AVAILABILITY = 2001;
/** LiteAPI refuses a search that names none. */
const FALLBACK_NATIONALITY = "US";

const hotelSchema = z.object({
  id: z.string().min(1),
  name: z.string().min(1),
  address: optional(z.string()),
  stars: optional(z.number().positive()),
});
const listSchema = z.array(z.unknown());
const ratesSchema = z.object({ data: listSchema, hotels: listSchema.catch([]) });
const hotelRatesSchema = z.object({ hotelId: z.string(), roomTypes: listSchema });
const roomSchema = z.object({
  offerId: z.string().min(1),
  name: optional(z.string()),
  offerRetailRate: priceSchema.nullish(),
  rates: z.tuple([rateSchema], rateSchema),
});

type Rates = z.infer<typeof ratesSchema>;
/** Null where the host has no catalogue, as with a gateway that passes only search and booking. */
type Catalogue = Read<Property[] | null>;

export function openShop(api: Api): Pick<HotelSupplier, "properties" | "search"> {
  // The engine asks for a city's hotels and its rates at the same moment, and both need this.
  const catalogues = new LRUCache<string, { untilMs: number; pending: Promise<Catalogue> }>({
    max: 500,
  });

  async function catalogueOf(place: Place): Promise<Catalogue> {
    let known = catalogues.get(place.code);
    if (!known || known.untilMs <= api.nowMs()) {
      known = { untilMs: api.nowMs() + CATALOGUE_LIFE_MS, pending: fetchCatalogue(api, place) };
      catalogues.set(place.code, known);
    }
    const catalogue = await known.pending;
    if (catalogue.kind === "failed") known.untilMs = 0;
    return catalogue;
  }

  return {
    async properties(code) {
      const place = placeByCode(code);
      if (!place) return answered([]);
      const catalogue = await catalogueOf(place);
      if (catalogue.kind === "failed") return catalogue;
      if (catalogue.value) return answered(catalogue.value);
      // With no catalogue, search for a night a month ahead: its answer lists nearly every hotel.
      const checkIn = addDays(localDateAt(api.nowMs(), place.timeZone), 30);
      const night = { checkIn, checkOut: addDays(checkIn, 1) };
      const rates = await fetchRates(api, night, cityOf(place));
      return mapRead(rates, ({ hotels }) => propertiesOf(api, hotels, place));
    },

    async search(query) {
      const place = placeByCode(query.place);
      if (!place) return answered([]);
      const catalogue = await catalogueOf(place);
      if (catalogue.kind === "failed") return catalogue;
      if (catalogue.value?.length === 0) return answered([]);
      const hotelIds = catalogue.value?.map(({ id }) => id);
      const rates = await fetchRates(api, query, hotelIds ? { hotelIds } : cityOf(place));
      if (rates.kind === "failed") return rates;
      const properties = catalogue.value ?? propertiesOf(api, rates.value.hotels, place);
      return answered(offersOf(api, rates.value, properties, query));
    },
  };
}

function cityOf(place: Place): { countryCode: string; cityName: string; limit: number } {
  const { country, city } = placeByCode(place.metro ?? "") ?? place;
  return { countryCode: country, cityName: city, limit: MAX_HOTELS };
}

async function fetchCatalogue(api: Api, place: Place): Promise<Catalogue> {
  const reply = await api.search({
    call: "properties",
    method: "GET",
    path: "/data/hotels",
    query: cityOf(place),
    timeoutMs: READ_TIMEOUT_MS,
  });
  if (statusOf(reply) === 404) return answered(null);
  const read = readOf(reply, z.object({ data: listSchema.nullable() }));
  return read.kind === "failed" ? read : answered(propertiesOf(api, read.value.data ?? [], place));
}

function propertiesOf(api: Api, hotels: unknown[], { code, timeZone }: Place): Property[] {
  const propertyOf = (hotel: unknown): Property => {
    const { id, name, address, stars } = hotelSchema.parse(hotel);
    return { id, name, area: address || null, place: code, timeZone, stars, distanceKm: null };
  };
  return eachUsable(hotels, propertyOf, { log: api.log, supplier: LITEAPI, call: "properties" });
}

async function fetchRates(
  { search, settings: { currency, guestNationality } }: Api,
  { checkIn, checkOut, nationality }: Omit<HotelQuery, "kind" | "place">,
  where: object,
): Promise<Read<Rates>> {
  const reply = await search({
    call: "search",
    method: "POST",
    path: "/hotels/rates",
    json: {
      ...where,
      checkin: checkIn,
      checkout: checkOut,
      occupancies: [{ adults: 1 }],
      currency,
      guestNationality: guestNationality ?? nationality ?? FALLBACK_NATIONALITY,
      maxRatesPerHotel: RATES_ASKED_A_HOTEL,
      timeout: SEARCH_SECONDS,
    },
    timeoutMs: READ_TIMEOUT_MS,
  });
  const isEmpty = statusOf(reply) === 204 || errorIn(reply)?.code === NO_AVAILABILITY;
  return isEmpty ? answered({ data: [], hotels: [] }) : readOf(reply, ratesSchema);
}

function offersOf(api: Api, rates: Rates, properties: Property[], query: HotelQuery): HotelOffer[] {
  const about = { log: api.log, supplier: LITEAPI, call: "search" };
  const byId = new Map(properties.map((property) => [property.id, property]));
  const rooms = eachUsable(rates.data, (hotel) => hotelRatesSchema.parse(hotel), about).flatMap(
    ({ hotelId, roomTypes }) => {
      const property = byId.get(hotelId);
      return property ? roomTypes.map((room) => ({ room, property })) : [];
    },
  );
  const nowMs = api.nowMs();
  const offers = eachUsable(rooms, (it) => offerOf(it.room, it.property, query, nowMs), about);

  const counts = new Map<string, number>();
  return cheapestOfEach(offers).filter(({ property, refund }) => {
    const group = `${property.id} ${refund.kind === "free"}`;
    const count = (counts.get(group) ?? 0) + 1;
    counts.set(group, count);
    return count <= RATES_KEPT_A_HOTEL;
  });
}

function offerOf(data: unknown, property: Property, query: HotelQuery, nowMs: number): HotelOffer {
  const { offerId, name, offerRetailRate, rates } = roomSchema.parse(data);
  const [rate] = rates;
  const room = rate.name || name;
  if (!room) throw new RangeError("The room has no name.");
  return {
    kind: "hotel",
    supplier: LITEAPI,
    token: offerId,
    expiresAtMs: nowMs + OFFER_LIFE_MS,
    property,
    room,
    checkIn: query.checkIn,
    checkOut: query.checkOut,
    ...termsOfRate(rate, offerRetailRate ?? rate.retailRate.total, nowMs),
  };
}
