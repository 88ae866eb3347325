// Searching and pricing at Sabre.
import { dateOf } from "../../travel/dates.js";
import {
  arrivalOf,
  departureOf,
  segmentsOf,
  type Cabin,
  type FlightOffer,
  type FlightQuery,
} from "../../travel/offers.js";
import { answering } from "../comparisons.js";
import { endOf } from "../gds/itinerary.js";
import { openPricing, type Shopping } from "../gds/pricing.js";
import { answered, statusOf, successOf } from "../http-answers.js";
import type { Reply, AdapterContext } from "../http.js";
import type { Read } from "../ports.js";
import { failureOf, type SabreClient, type SabreSettings } from "./client.js";
import {
  CABIN_CODES,
  fareSchema,
  offersIn,
  shopAnswerSchema,
  SUPPLIER,
  type SabreFare,
} from "./offers.js";

/** Sabre reports finding nothing as an error, like any outage. */
const NOTHING_FOUND =
  /\bNAV\b|\bno (avail|flight|fare|combinable|complete|solution|itinerar|option|schedule)/i;

const at = (code: string): object => ({ LocationCode: code });

export function fareBasesOf({ seats }: SabreFare): (string | undefined)[] {
  return seats.map(({ fareBasis }) => fareBasis);
}

function wantedIn({ slices }: Pick<FlightQuery, "slices">): object[] {
  return slices.map(({ origins, destinations, date }) => {
    const [from, to] = [endOf(origins), endOf(destinations)];
    const sisters = {
      ...(from.others.length > 0 && { SisterOriginLocation: from.others.map(at) }),
      ...(to.others.length > 0 && { SisterDestinationLocation: to.others.map(at) }),
    };
    return {
      DepartureDateTime: `${date}T00:00:00`,
      OriginLocation: at(from.code),
      DestinationLocation: at(to.code),
      ...(Object.keys(sisters).length > 0 && { TPA_Extensions: sisters }),
    };
  });
}

function flightsIn(offer: FlightOffer, { seats }: SabreFare): object[] {
  const flights = segmentsOf(offer);
  return offer.slices.map((slice) => ({
    DepartureDateTime: `${departureOf(slice).localTime}:00`,
    OriginLocation: at(departureOf(slice).airport),
    DestinationLocation: at(arrivalOf(slice).airport),
    TPA_Extensions: {
      Flight: slice.segments.map((flight) => ({
        Type: "A",
        Airline: { Marketing: flight.airline },
        Number: Number(flight.flightNumber),
        ClassOfService: seats[flights.indexOf(flight)]?.bookingClass,
        OriginLocation: at(flight.departs.airport),
        DestinationLocation: at(flight.arrives.airport),
        DepartureDateTime: `${flight.departs.localTime}:00`,
        ArrivalDateTime: `${flight.arrives.localTime}:00`,
      })),
    },
  }));
}

function inCabin(cabin: Cabin | null): object {
  return cabin ? { CabinPref: [{ Cabin: CABIN_CODES[cabin], PreferLevel: "Preferred" }] } : {};
}

function shopBody(directions: object[], preferences: object, settings: SabreSettings): object {
  const requestor = { Type: "1", ID: "1", CompanyName: { Code: "TN" } };
  const withRules = { VoluntaryChanges: { Match: "Info" } };
  const brands = {
    SingleBrandedFare: true,
    ...(settings.fareBrands === "all" && { MultipleBrandedFares: true }),
  };
  return {
    OTA_AirLowFareSearchRQ: {
      Version: "5",
      POS: { Source: [{ PseudoCityCode: settings.pcc, RequestorID: requestor }] },
      OriginDestinationInformation: directions.map((each, nth) => ({ RPH: `${nth + 1}`, ...each })),
      TravelPreferences: {
        ...preferences,
        Baggage: { RequestType: "A", CarryOnInfo: true },
        TPA_Extensions: { DataSources: { ATPCO: "Enable", NDC: "Disable", LCC: "Disable" } },
      },
      TravelerInfoSummary: {
        AirTravelerAvail: [
          { PassengerTypeQuantity: [{ Code: "ADT", Quantity: 1, TPA_Extensions: withRules }] },
        ],
        PriceRequestInformation: {
          CurrencyCode: settings.currency,
          TPA_Extensions: { BrandedFareIndicators: brands },
        },
      },
      TPA_Extensions: { IntelliSellTransaction: { RequestType: { Name: "50ITINS" } } },
    },
  };
}

export function openShopping(
  client: SabreClient,
  settings: SabreSettings,
  { log, nowMs }: AdapterContext,
): Shopping<SabreFare> {
  function offersOf(reply: Reply, call: string): Read<FlightOffer[]> {
    const answer = successOf(reply, shopAnswerSchema)?.groupedItineraryResponse;
    if (!answer) return failureOf(reply);
    const errors = answer.messages.filter(({ severity }) => severity === "Error");
    const isOutage =
      answer.itineraryGroups.length === 0 &&
      errors.length > 0 &&
      !errors.some(({ code, text }) => NOTHING_FOUND.test(`${code} ${text}`));
    if (!isOutage) return answered(offersIn(answer, { log, call, nowMs: nowMs() }));
    const codes = errors.map(({ code }) => code?.slice(0, 40)).join();
    log.warn({ supplier: SUPPLIER, call, codes }, "A supplier's answer held errors");
    return failureOf(reply);
  }

  async function search(query: FlightQuery): Promise<Read<FlightOffer[]>> {
    const body = shopBody(wantedIn(query), inCabin(query.cabin), settings);
    const found = offersOf(await client.shop("search", body), "search");
    return found.kind === "failed" ? found : answered(answering(query, found.value));
  }

  async function reprice(fare: SabreFare, offer: FlightOffer): Promise<Read<FlightOffer[]>> {
    const reply = await client.shop("revalidate", shopBody(flightsIn(offer, fare), {}, settings));
    if (![403, 404, 405, 501].includes(statusOf(reply) ?? 0)) return offersOf(reply, "price");

    // Revalidation is a product of its own. Without it, a narrow search gives today's price.
    const slices = offer.slices.map((slice) => ({
      origins: [departureOf(slice).airport],
      destinations: [arrivalOf(slice).airport],
      date: dateOf(departureOf(slice).localTime),
    }));
    const flights = segmentsOf(offer);
    const longest = flights.reduce((a, b) => (b.durationMinutes > a.durationMinutes ? b : a));
    const airlines = [...new Set(flights.map(({ airline }) => airline))];
    const narrow = { ...inCabin(longest.cabin), VendorPref: airlines.map((Code) => ({ Code })) };
    const body = shopBody(wantedIn({ slices }), narrow, settings);
    return offersOf(await client.shop("search", body), "price");
  }

  return { search, ...openPricing({ fareSchema, fareBasesOf, reprice, nowMs }) };
}
