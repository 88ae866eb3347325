import type { Cabin, FlightOffer } from "../../travel/offers.js";
import { Gap } from "../evaluate/gap.js";
import { plain } from "../schema/mistakes.js";
import type { PolicyText } from "../schema/schema.js";

/** `cabin` is set where the policy says what the brand counts as, whatever the supplier states. */
export type Brand = { basic: boolean; cabin: Cabin | null };
export type BrandOf = (offer: FlightOffer) => Brand | Gap;

const BASIC_WORDS = new Set("basic basica basico light lite".split(" "));

// Airlines build nearly all their brands from these words. Such a name adds nothing to the cabin
// that the supplier states, whereas a name with none of them could be anything.
const ORDINARY_WORDS = new Set(
  `economy economica economico eco coach main cabin standard classic regular value saver promo
  smart choice flex flexible flexi semiflex refundable nonrefundable plus full top max mais extra
  comfort comfort+ latitude select preferred anytime wanna blue azul go green essential optima
  traveller premium business executiva executive club upper polaris mint flagship one first
  primeira suites`.split(/\s+/),
);

const ORDINARY: Brand = { basic: false, cabin: null };

export function readBrands(text: PolicyText): BrandOf {
  const mapped = new Map(
    Object.entries(text.fare_brands ?? {}).map(([name, counts]): [string, Brand] => [
      plain(name),
      counts === "basic" ? { basic: true, cabin: "economy" } : { basic: false, cabin: counts },
    ]),
  );
  return ({ fareBrand, slices }) => {
    const name = plain(fareBrand ?? "");
    if (fareBrand === null || name === "") return ORDINARY;
    const airline = slices[0].segments[0].airline.toLowerCase();
    const own = mapped.get(`${airline} ${name}`) ?? mapped.get(name);
    if (own) return own;
    const words = name.split(" ");
    if (words.some((word) => BASIC_WORDS.has(word))) return { basic: true, cabin: null };
    const isKnown = words.some((word) => ORDINARY_WORDS.has(word));
    if (isKnown || text.unknown_fare_brands === "use_cabin") return ORDINARY;
    return new Gap("fare_brand", fareBrand.slice(0, 60));
  };
}
