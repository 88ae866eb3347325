// Turns a wish for a seat or bags into what a supplier has on sale.
import { bagsOn, flightKeyOf, seatOn } from "../../travel/extras.js";
import type {
  ChosenExtras,
  Extra,
  ExtrasOnSale,
  SeatMap,
  SeatPosition,
  Unmet,
  WantedExtras,
} from "../../travel/extras.js";
import { isWithin, times } from "../../travel/money.js";
import { momentMsOf, segmentsOf, type FlightOffer } from "../../travel/offers.js";

type Seat = Extract<Extra, { kind: "seat" }>;
type Picked = { items: Extra[]; unmet?: Unmet | undefined };

/** In a list of seats, it stands for a flight on which none is wanted. */
export const NO_SEAT = "-";

export type Shelf = {
  offer: FlightOffer;
  onSale: ExtrasOnSale;
  /** What the ticket has already. */
  kept: Extra[];
  nowMs: number;
};

/** The flights that have not left yet. */
export function flightsAhead({ offer, nowMs }: Pick<Shelf, "offer" | "nowMs">): string[] {
  return segmentsOf(offer)
    .filter(({ departs }) => momentMsOf(departs) > nowMs)
    .map(flightKeyOf);
}

/** The cheapest that meet the wish, and the furthest forward among equals. */
export function pickExtras(wanted: WantedExtras, shelf: Shelf): ChosenExtras {
  const [seats, bags] = [pickSeats(wanted.seat, shelf), pickBags(wanted.bags, shelf)];
  return {
    wanted,
    items: [...seats.items, ...bags.items],
    unmet: { ...(seats.unmet && { seat: seats.unmet }), ...(bags.unmet && { bags: bags.unmet }) },
  };
}

/**
 * The same again from a later answer, each for no more than it was shown at. Only an aisle or a
 * window may move to another like it. Whatever is gone is left out.
 */
export function pickAgain(shown: ChosenExtras, { offer, onSale }: Shelf): ChosenExtras {
  const again = (old: Extra): Extra | undefined => {
    if (old.kind === "bags")
      return onSale.bags
        .filter(({ flights, most }) => flights.join() === old.flights.join() && most >= old.count)
        .filter(({ weightKg }) => weightKg === old.weightKg)
        .map(({ price, token }) => ({ ...old, price: times(price, old.count), token }))
        .find(({ price }) => isWithin(price, old.price));
    const map = onSale.seatMaps.find(({ flight }) => flight === old.flights[0]);
    const seats = seatsOnSale(map, offer).filter(({ price }) => isWithin(price, old.price));
    const wish = seatWishes(shown.wanted.seat, offer).get(map?.flight ?? "");
    return seats.find((it) => it.number === old.number) ?? seats.find((it) => fits(it, wish));
  };
  const gone = shown.items
    .filter((item) => !again(item))
    .map(({ kind }) => [kind, "failed"] as const);
  return {
    ...shown,
    items: shown.items.flatMap((item) => again(item) ?? []),
    unmet: { ...shown.unmet, ...Object.fromEntries(gone) },
  };
}

/** Cheapest first. A price in another currency than the fare's cannot be paid along with it. */
export function seatsOnSale(map: SeatMap | undefined, { total }: FlightOffer): Seat[] {
  const seats = map?.rows.flatMap((blocks) =>
    blocks.flatMap((block, nth) =>
      block.flatMap(({ number, sale }, at): Seat[] => {
        if (!number || sale?.price.currency !== total.currency) return [];
        const [isFirst, isLast] = [at === 0, at === block.length - 1];
        const hasAisle = (isFirst && nth > 0) || (isLast && nth < blocks.length - 1);
        const position: SeatPosition = hasAisle ? "aisle" : isFirst || isLast ? "window" : "middle";
        return [{ kind: "seat", flights: [map.flight], number, position, ...sale }];
      }),
    ),
  );
  return (seats ?? []).toSorted((a, b) => a.price.amountMinorUnits - b.price.amountMinorUnits);
}

/** What is wanted on the flight at this position. */
export function seatWishOn(wanted: string | undefined, at: number): string {
  const list = wanted?.split(" ") ?? [];
  return (list.length === 1 ? list[0] : list[at]) ?? NO_SEAT;
}

function seatWishes(wanted: string | undefined, offer: FlightOffer): Map<string, string> {
  return new Map(
    segmentsOf(offer).flatMap((segment, at) => {
      const wish = seatWishOn(wanted, at);
      return wish === NO_SEAT ? [] : [[flightKeyOf(segment), wish]];
    }),
  );
}

function fits(seat: Seat | undefined, wish: string | undefined): boolean {
  return seat !== undefined && (seat.position === wish || seat.number === wish?.toUpperCase());
}

function pickSeats(wanted: string | undefined, shelf: Shelf): Picked {
  const { offer, onSale, kept } = shelf;
  const picked: Picked = { items: [] };
  for (const [flight, wish] of seatWishes(wanted, offer)) {
    if (!flightsAhead(shelf).includes(flight) || fits(seatOn(kept, flight), wish)) continue;
    const map = onSale.seatMaps.find((it) => it.flight === flight);
    const seats = seatsOnSale(map, offer);
    const seat = seats.find((it) => fits(it, wish));
    if (seat) picked.items.push(seat);
    else picked.unmet ??= seats.length > 0 ? "none_left" : "not_sold";
  }
  return picked;
}

function pickBags(wanted = 0, shelf: Shelf): Picked {
  const { offer, onSale, kept } = shelf;
  const ahead = flightsAhead(shelf);
  const picked: Picked = { items: [] };
  const lacking = (flight: string): number =>
    wanted - (offer.bags?.checked ?? 0) - bagsOn([...kept, ...picked.items], flight);
  // One price may cover a flight, a direction or the whole journey.
  const cheapestFirst = onSale.bags
    .filter(({ price }) => price.currency === offer.total.currency)
    .toSorted(
      (a, b) =>
        a.price.amountMinorUnits / a.flights.length - b.price.amountMinorUnits / b.flights.length,
    );
  for (const { most, price, ...bag } of cheapestFirst) {
    const needed = bag.flights.filter((flight) => ahead.includes(flight)).map(lacking);
    const count = needed.length > 0 ? Math.min(most, ...needed) : 0;
    if (count > 0) picked.items.push({ kind: "bags", ...bag, count, price: times(price, count) });
  }
  if (ahead.some((flight) => lacking(flight) > 0))
    picked.unmet = cheapestFirst.length > 0 ? "none_left" : "not_sold";
  return picked;
}
