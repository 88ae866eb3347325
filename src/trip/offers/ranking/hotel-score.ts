// What a stay costs a business traveller, in US dollars: the price, and a price on each drawback.
// docs/choosing.md explains the weights.
import { approximateDollars } from "../../../travel/approximate-rates.js";
import { costsOf, nightsOf, type HotelOffer } from "../../../travel/offers.js";

const KM_USD_A_NIGHT = 8;
const NO_BREAKFAST_USD_A_NIGHT = 18;
/** For the square of the stars that it lacks, so that two stars weigh far more than three. */
const MISSING_STARS_USD_A_NIGHT = 35;
const ENOUGH_STARS = 4;
const REFUND_SHARE = { free: 0, fee: 0.08, none: 0.16, unknown: 0.16 };

/** A hotel is neither helped nor sunk by what its supplier leaves out. */
const UNSTATED = { stars: 3, distanceKm: 4 };

/** Lower is better. */
export function hotelScore(offer: HotelOffer): number {
  const { property, breakfast, refund } = offer;
  const price = costsOf(offer).reduce((sum, cost) => sum + approximateDollars(cost), 0);
  const missingStars = Math.max(0, ENOUGH_STARS - (property.stars ?? UNSTATED.stars));
  const eachNight =
    (property.distanceKm ?? UNSTATED.distanceKm) * KM_USD_A_NIGHT +
    missingStars ** 2 * MISSING_STARS_USD_A_NIGHT +
    (breakfast ? 0 : NO_BREAKFAST_USD_A_NIGHT);
  return price + price * REFUND_SHARE[refund.kind] + eachNight * nightsOf(offer);
}
