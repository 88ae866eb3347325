import { addDays, instantMsOf } from "../../../travel/dates.js";
import { times } from "../../../travel/money.js";
import { nightsOf, type HotelOffer, type HotelQuery } from "../../../travel/offers.js";
import type { Chance } from "../chance.js";
import { dollars, UNQUOTED } from "../listing.js";
import { type Hotel, hotelsIn } from "./catalogue.js";

const LONGEST_STAY_NIGHTS = 365;
const TAX_SHARE = 0.13;
const PREPAID_SHARE = 0.88;
const ROOMS = { 2: "Standard Double", 3: "Standard Queen", 4: "Superior King", 5: "Deluxe King" };
const BREAKFAST_DOLLARS = { 2: 9, 3: 15, 4: 24, 5: 42 };
const DESTINATION_FEE_DOLLARS = 30;

export function listedRates(chance: Chance, query: HotelQuery): HotelOffer[] {
  const nights = nightsOf(query);
  if (!(nights >= 1 && nights <= LONGEST_STAY_NIGHTS)) return [];
  return hotelsIn(chance, query.place).flatMap((hotel) => ratesAt(chance, hotel, query));
}

function ratesAt(chance: Chance, hotel: Hotel, { checkIn, checkOut }: HotelQuery): HotelOffer[] {
  const { property, stars, nightlyDollars } = hotel;
  const nights = nightsOf({ checkIn, checkOut });
  let stayDollars = 0;
  for (let night = 0; night < nights; night++) {
    const demand = chance.about("demand", property.id, addDays(checkIn, night));
    stayDollars += nightlyDollars * demand.between(0.94, 1.06);
  }

  const rate = (amount: number, refund: HotelOffer["refund"], breakfast: boolean): HotelOffer => ({
    kind: "hotel",
    ...UNQUOTED,
    total: dollars(amount),
    refund,
    property,
    room: ROOMS[stars],
    checkIn,
    checkOut,
    breakfast,
    taxes: times(dollars(amount), TAX_SHARE),
    dueAtHotel: stars === 5 ? dollars(DESTINATION_FEE_DOLLARS * nights) : null,
  });
  const untilMs = instantMsOf(`${checkIn}T18:00`, property.timeZone);
  return [
    rate(stayDollars * PREPAID_SHARE, { kind: "none" }, false),
    rate(stayDollars, { kind: "free", untilMs }, false),
    rate(stayDollars + nights * BREAKFAST_DOLLARS[stars], { kind: "free", untilMs }, true),
  ];
}
