// The bodies that Amadeus is sent.
import { parsePhoneNumberFromString } from "libphonenumber-js/min";
import { addDays, dateOf, daysBetween, localDateAt, localDateSchema } from "../../travel/dates.js";
import { departureOf, type FlightQuery } from "../../travel/offers.js";
import type { Passenger } from "../../travel/passenger.js";
import { EARLIEST_ZONE, endOf } from "../gds/itinerary.js";
import type { Priced } from "../gds/pricing.js";
import { RECEIVED_FROM, referenceRemark } from "../gds/traveller.js";
import type { AmadeusOffer } from "./offers.js";
import type { GdsSettings } from "../gds/sessions.js";

export type AmadeusSettings = GdsSettings & {
  /** The office that issues the tickets, where it is not the one that the credentials belong to. */
  queuingOfficeId?: string | undefined;
};

const MAX_OFFERS = 100;
const MAX_DAYS_UNTICKETED = 6;

export function searchBody({ slices, cabin }: FlightQuery, { currency }: AmadeusSettings): object {
  const originDestinations = slices.map(({ origins, destinations, date }, nth) => {
    const [from, to] = [endOf(origins), endOf(destinations)];
    return {
      id: String(nth + 1),
      originLocationCode: from.code,
      destinationLocationCode: to.code,
      ...(from.others.length > 0 && { alternativeOriginsCodes: from.others }),
      ...(to.others.length > 0 && { alternativeDestinationsCodes: to.others }),
      departureDateTimeRange: { date },
    };
  });
  const restriction = cabin && {
    cabin: cabin.toUpperCase(),
    coverage: "MOST_SEGMENTS",
    originDestinationIds: originDestinations.map(({ id }) => id),
  };
  return {
    currencyCode: currency,
    originDestinations,
    travelers: [{ id: "1", travelerType: "ADULT" }],
    sources: ["GDS"],
    searchCriteria: {
      maxFlightOffers: MAX_OFFERS,
      additionalInformation: { brandedFares: true },
      ...(restriction && { flightFilters: { cabinRestrictions: [restriction] } }),
    },
  };
}

export function orderBody(
  priced: Priced<AmadeusOffer>,
  { reference, nowMs }: { reference: string; nowMs: number },
  settings: AmadeusSettings,
): object {
  // The REST API has no field for Received From, so it goes where an agent will still see it.
  const remarks = [`RECEIVED FROM ${RECEIVED_FROM}`, referenceRemark(reference)];
  return {
    data: {
      type: "flight-order",
      queuingOfficeId: settings.queuingOfficeId,
      flightOffers: [priced.fare],
      travelers: [travelerOf(priced.passenger)],
      remarks: { general: remarks.map((text) => ({ subType: "GENERAL_MISCELLANEOUS", text })) },
      ticketingAgreement: {
        option: "DELAY_TO_CANCEL",
        delay: `${daysToTicket(priced, nowMs, settings.timeZone)}D`,
      },
    },
  };
}

/** Days until the seats are released: once the fare's last day ends, or on the day of departure. */
function daysToTicket({ offer, fare }: Priced<AmadeusOffer>, nowMs: number, zone?: string): number {
  const { localTime } = departureOf(offer.slices[0]);
  const today = localDateAt(nowMs, zone ?? EARLIEST_ZONE);
  const lastDay = localDateSchema.safeParse(fare.lastTicketingDate).data;
  const limits = [dateOf(localTime), ...(lastDay ? [addDays(lastDay, 1)] : [])];
  return Math.max(1, Math.min(MAX_DAYS_UNTICKETED, ...limits.map((d) => daysBetween(today, d))));
}

function travelerOf(passenger: Passenger): object {
  const { passport, knownTraveler, loyalty = [] } = passenger;
  const phone = parsePhoneNumberFromString(passenger.phone);
  const documents = [
    passport && {
      documentType: "PASSPORT",
      number: passport.number,
      expiryDate: passport.expires,
      issuanceCountry: passport.country,
      nationality: passport.country,
      holder: true,
    },
    knownTraveler && { documentType: "KNOWN_TRAVELER", number: knownTraveler, holder: true },
  ].filter(Boolean);
  const loyaltyPrograms = loyalty.map((card) => ({ programOwner: card.airline, id: card.number }));
  return {
    id: "1",
    dateOfBirth: passenger.birthDate,
    gender: passenger.gender.toUpperCase(),
    name: { firstName: passenger.givenName, lastName: passenger.familyName },
    contact: {
      emailAddress: passenger.email,
      phones: [
        {
          deviceType: "MOBILE",
          // The spec wants two characters at least, and allows a plus sign.
          countryCallingCode: phone?.countryCallingCode.padStart(2, "+"),
          number: phone?.nationalNumber ?? passenger.phone.replaceAll(/\D/g, ""),
        },
      ],
    },
    ...(documents.length > 0 && { documents }),
    ...(loyaltyPrograms.length > 0 && { loyaltyPrograms }),
  };
}
