// Whether a message asks for a room alone, and which of its dates are the room's.
import { addDays } from "../../travel/dates.js";
import type { Wishes } from "../../travel/proposal.js";
import type { Wish } from "../../travel/wishes.js";
import { dayIn, known } from "./dates/calendar.js";
import type { Schedule } from "./dates/schedule.js";
import type { DateContext } from "./dates/slots.js";
import { wholePlace } from "./places/mentions.js";
import { Message } from "./text/message.js";
import { containing } from "./text/patterns.js";

const FLYING = containing`fly|flying|flights?|plane|airfare|tickets?|trip|travel|voos?|voar|
  passagem|passagens|aereo|viagem|ida|
  (?:with|and|plus|add|also|com|e|mais|tambem|adiciona|adicionar|inclui|incluir)
  (?: an?| the| um| o)? <hotel>|<hotel> (?:too|as well|tambem)`;
const ABOUT_FLIGHTS: ReadonlySet<Wish["kind"]> = new Set([
  "airline",
  "airport",
  "red_eye",
  "stops",
  "connection",
  "no_basic_fare",
  "bags",
  "seat",
]);
const TWO_NIGHTS = containing`<date> (?:and|e) <date> <time>`;

function speaksOfFlying({ message, route }: DateContext, wishes: Wishes): boolean {
  const { origin, cabin, oneWay, further = [], takenBack = [] } = wishes;
  return (
    (origin ?? cabin ?? oneWay) !== undefined ||
    [...further, ...takenBack].some(({ kind }) => ABOUT_FLIGHTS.has(kind)) ||
    route.legs[0].destination?.cue === "to" ||
    FLYING.test(message.words)
  );
}

/** "A room for tomorrow night" ends the day after, and so does "Monday and Tuesday night". */
function morningAfter(message: Message, wishes: Wishes): Wishes["returnDate"] {
  const { date, window, returnDate, returnWindow } = wishes;
  const [last, hours] = returnDate ? [returnDate, returnWindow] : [date, window];
  const namesNights = returnDate
    ? TWO_NIGHTS.test(message.words)
    : !message.words.includes("<stay>");
  const night = namesNights && hours?.from === "18:00" ? dayIn(last) : undefined;
  return night ? known(addDays(night, 1)) : undefined;
}

/** "Hotel in Boston on Monday" asks for no flight, and its dates are the room's. */
export function withRoom(
  dateContext: DateContext,
  said: Wishes,
  { dates }: Schedule,
  homeCountry: string | undefined,
): Wishes {
  const { message, context } = dateContext;
  const wishes = { ...said };
  const [checkIn, checkOut] = [dates.get("checkIn"), dates.get("checkOut")];
  if (checkIn ?? checkOut) wishes.hotel = { ...wishes.hotel, wanted: true };
  if (!wishes.hotel?.wanted) return wishes;

  const isNewTrip =
    context.departDate === undefined || (wishes.destination !== undefined && dates.size > 0);
  if (wishes.hotel.near && !wishes.destination && isNewTrip) {
    const place = wholePlace(new Message(wishes.hotel.near, context.locale), homeCountry);
    if (place.kind === "known") wishes.destination = place;
  }
  // With no city, the room is for whatever trip is in hand.
  const standsAlone = wishes.destination !== undefined || (dates.size > 0 && !context.origin);
  if (isNewTrip && standsAlone && !context.asked && !speaksOfFlying(dateContext, wishes))
    wishes.flight = false;
  if (wishes.flight !== false) return { ...wishes, hotel: { ...wishes.hotel, checkIn, checkOut } };

  wishes.date = checkIn ?? wishes.date;
  const returnDate = checkOut ?? morningAfter(message, wishes) ?? wishes.returnDate;
  return { ...wishes, returnDate, window: undefined, returnWindow: undefined };
}
