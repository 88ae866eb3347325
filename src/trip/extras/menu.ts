// The few rows of each flight, and the numbers of bags, that a traveller chooses from.
import { z } from "zod";
import { bagsOn, flightKeyOf, priceOfExtras, seatOn, type Extra } from "../../travel/extras.js";
import { currencySchema, moneySchema } from "../../travel/money.js";
import { segmentsOf } from "../../travel/offers.js";
import { flightsAhead, pickExtras, seatsOnSale, type Shelf } from "./pick.js";

/** Teams draws every seat into the card, which has a limit on its size. */
const ROWS_IN_ALL = 12;
const MOST_ROWS_A_FLIGHT = 6;
const MOST_MORE_BAGS = 3;

/** Its number, and its price in minor units, which is null if it is taken or the policy forbids it. */
const menuSeatSchema = z.tuple([z.string(), z.int().nullable()]);
type MenuSeat = z.infer<typeof menuSeatSchema>;

export const extrasMenuSchema = z.object({
  currency: currencySchema,
  /** Every flight of the ticket. One that has left, or sells no seats, has no rows. */
  flights: z.array(
    z.object({ flight: z.string(), rows: z.array(z.array(z.array(menuSeatSchema))) }),
  ),
  /** Numbers of bags in all. One with no price cannot be bought here, and would be a request. */
  bags: z.array(z.object({ count: z.int(), price: moneySchema.optional() })),
  /** The supplier did not answer. */
  hasFailed: z.boolean(),
});
export type ExtrasMenu = z.infer<typeof extrasMenuSchema>;

type MenuSources = Shelf & {
  /** What is chosen so far, and must stay on the menu. */
  chosen: Extra[];
  isAllowed(items: Extra[]): boolean;
};

export function extrasMenu(sources: MenuSources): Omit<ExtrasMenu, "hasFailed"> {
  const { offer, kept } = sources;
  const ahead = flightsAhead(sources);
  const rowsEach = Math.min(MOST_ROWS_A_FLIGHT, Math.ceil(ROWS_IN_ALL / ahead.length));
  const flights = segmentsOf(offer)
    .map(flightKeyOf)
    .map((flight) => ({
      flight,
      rows: ahead.includes(flight) ? rowsOf(flight, rowsEach, sources) : [],
    }));

  const bought = ahead.length > 0 ? Math.min(...ahead.map((it) => bagsOn(kept, it))) : 0;
  const bagsSoFar = (offer.bags?.checked ?? 0) + bought;
  const bags = Array.from({ length: MOST_MORE_BAGS }, (_, nth) => bagsSoFar + nth + 1).flatMap(
    (count) => {
      const { items, unmet } = pickExtras({ bags: count }, sources);
      if (unmet.bags) return unmet.bags === "not_sold" ? [{ count }] : [];
      const price = priceOfExtras(items, offer.total.currency);
      return sources.isAllowed(items) ? [{ count, price }] : [];
    },
  );
  return { currency: offer.total.currency, flights, bags };
}

/** The first row at each price, cheapest first, then the second at each, and so on. */
function rowsOf(
  flight: string,
  most: number,
  sources: MenuSources,
): ExtrasMenu["flights"][number]["rows"] {
  const map = sources.onSale.seatMaps.find((it) => it.flight === flight);
  const onSale = seatsOnSale(map, sources.offer);
  // Only its price decides whether a seat is allowed.
  const samples = new Map(onSale.map((seat) => [seat.price.amountMinorUnits, seat]));
  for (const [price, seat] of samples) if (!sources.isAllowed([seat])) samples.delete(price);
  const seats = onSale.filter(({ price }) => samples.has(price.amountMinorUnits));
  const prices = new Map(seats.map(({ number, price }) => [number, price.amountMinorUnits]));
  const chosen = seatOn(sources.chosen, flight)?.number;

  const seen = new Map<number, number>();
  const rows = (map?.rows ?? []).flatMap((blocks, position) => {
    const row = blocks.map((block) =>
      block.flatMap(({ number }): MenuSeat[] =>
        number ? [[number, prices.get(number) ?? null]] : [],
      ),
    );
    const dearest = Math.max(...row.flat().map(([, price]) => price ?? -1));
    if (dearest < 0) return [];
    seen.set(dearest, (seen.get(dearest) ?? 0) + 1);
    const turn = row.flat().some(([number]) => number === chosen) ? 0 : (seen.get(dearest) ?? 0);
    return [{ row, position, dearest, turn }];
  });
  return rows
    .toSorted((a, b) => a.turn - b.turn || a.dearest - b.dearest)
    .slice(0, most)
    .toSorted((a, b) => a.position - b.position)
    .map(({ row }) => row);
}
