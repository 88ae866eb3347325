// Swapping some of a ticket's slices for others.
import { worthAbout } from "../../travel/approximate-rates.js";
import { priceOfExtras } from "../../travel/extras.js";
import { minus, type Money, plus } from "../../travel/money.js";
import {
  arrivalOf,
  CABINS,
  momentMsOf,
  termsOf,
  type FlightOffer,
  type FlightQuery,
  type Slice,
} from "../../travel/offers.js";
import type { WriteOutcome } from "../../travel/supply.js";
import type { Attempt } from "../ports.js";
import type { Chance } from "./chance.js";
import { ticketNumberFor } from "./codes.js";
import { BASIC, replacementFares } from "./flights/fares.js";
import type { LedgerOrder } from "./ledger.js";
import { pricedIn } from "./listing.js";
import { departsAtMs, type Market, OFFER_LIFE_MS, RISE, SALES_CLOSE_MS } from "./market.js";
import { flightName, isCancelled, rerouted, unflown } from "./orders.js";
import { digest, fareKeyOf } from "./tokens.js";
import { type Sandbox, withdraw, write } from "./writes.js";

const CHANGE_FEE_DOLLARS = 25;
const TOKEN = /^sbxe1\.([\d,]+)\.(\d+)\.[\w-]+$/;

type ExchangeRequest = { order: LedgerOrder; positions: number[]; query: FlightQuery };

export async function exchangeOffers(
  { ledger, nowMs }: Market,
  chance: Chance,
  { order, positions, query }: ExchangeRequest,
): Promise<FlightOffer[] | null> {
  const { sold, disruptions } = order.details;
  if (sold.kind !== "flight" || order.status !== "confirmed") return null;
  const open = unflown(order, nowMs).filter((position) => positions.includes(position));
  const isWhole = open.length === positions.length && open.length === query.slices.length;
  if (open.length === 0 || !isWhole) return null;
  const involuntary = disruptions.some(({ slice }) => positions.includes(slice));
  if (sold.fareBrand === BASIC && !involuntary) return null;

  const { currency } = order.total;
  const candidates = replacementFares(chance, query, sold.fareBrand)
    .map((fare) => pricedIn(currency, fare))
    .filter(({ slices }) => departsAtMs(slices[0]) - SALES_CLOSE_MS > nowMs)
    .filter(({ slices }) => !slices.some((slice) => usesDisruptedFlight(order, slice)))
    .map((fare) => ({ fare, offer: inPlaceOf(sold, positions, fare) }))
    .filter(({ offer }) => termsOf(offer) !== termsOf(sold) && canBeFlown(order, positions, offer));
  const changes = await ledger.fareChanges(candidates.map(({ offer }) => fareKeyOf(offer)));

  const oldFare = minus(order.total, priceOfExtras(order.details.extras ?? [], currency));
  const paidFor = Math.round((oldFare.amountMinorUnits * positions.length) / sold.slices.length);
  const feeDollars = involuntary || sold.refund.kind === "free" ? 0 : CHANGE_FEE_DOLLARS;
  const fee = worthAbout(feeDollars, currency);
  const ownCabin = Math.max(
    ...sold.slices.filter((_, at) => positions.includes(at)).map(cabinRank),
  );
  return candidates
    .flatMap(({ fare, offer }) => {
      const { gone = false, rises = 0 } = changes.get(fareKeyOf(offer)) ?? {};
      if (gone) return [];
      const price = fare.total.amountMinorUnits;
      const free = involuntary && cabinRank(fare.slices[0]) <= ownCabin;
      const rise = Math.round(price * (RISE - 1) * rises);
      const netCost: Money = {
        ...order.total,
        amountMinorUnits: free ? 0 : Math.max(0, price - paidFor) + fee.amountMinorUnits + rise,
      };
      const quoted = {
        ...offer,
        total: plus(order.total, netCost),
        expiresAtMs: nowMs + OFFER_LIFE_MS,
        exchange: { orderId: order.id, netCost, fee },
      };
      return [{ ...quoted, token: tokenFor(order, quoted, positions, rises) }];
    })
    .sort((a, b) => a.total.amountMinorUnits - b.total.amountMinorUnits);
}

export function exchangeTicket(
  sandbox: Sandbox,
  offer: FlightOffer,
  attempt: Attempt,
): Promise<WriteOutcome> {
  return write(sandbox, "flight.exchange", attempt, async ({ ledger, nowMs, faults }) => {
    const [, replaced, risesThen] = TOKEN.exec(offer.token) ?? [];
    if (!offer.exchange || replaced === undefined) return "rejected";
    if (nowMs >= offer.expiresAtMs || (await faults.triggers("offers-expired"))) return "expired";

    const key = fareKeyOf(offer);
    if (await faults.triggers("sold-out")) return withdraw(ledger, key, "sold_out");
    if (await faults.triggers("unconfirmed")) return withdraw(ledger, key, "unconfirmed");
    if (await faults.triggers("price-rise")) await ledger.raiseFare(key);
    const { gone = false, rises = 0 } = (await ledger.fareChanges([key])).get(key) ?? {};
    if (gone) return "sold_out";
    if (rises > Number(risesThen)) return "price_changed";

    const { orderId, netCost } = offer.exchange;
    const positions = replaced.split(",").map(Number);
    const { airline } = offer.slices[0].segments[0];
    const ticket = ticketNumberFor(sandbox.chance, airline, await ledger.nextSerial());
    return {
      orderId,
      decide(order) {
        if (!order) return "rejected";
        if (tokenFor(order, offer, positions, Number(risesThen)) !== offer.token) return "expired";
        const { disruptions, replacedTickets } = order.details;
        const reissued: LedgerOrder = {
          ...order,
          airline,
          tickets: [ticket],
          total: offer.total,
          charged: plus(order.charged, netCost),
          // A reissued ticket cannot be voided.
          freeUndoUntilMs: null,
          details: {
            ...order.details,
            disruptions: disruptions.filter(({ slice }) => !positions.includes(slice)),
            replacedTickets: [...replacedTickets, ...order.tickets],
          },
        };
        return rerouted(reissued, offer);
      },
    };
  });
}

/** It covers the order's state too, so an offer dies with the ticket that it was made for. */
function tokenFor(
  order: LedgerOrder,
  offer: FlightOffer,
  positions: number[],
  rises: number,
): string {
  const body = `sbxe1.${positions.join()}.${rises}`;
  const ticket = [order.id, order.status, order.description, ...order.tickets];
  const amounts = [offer.total.amountMinorUnits, offer.exchange?.netCost.amountMinorUnits];
  return `${body}.${digest([body, ...ticket, termsOf(offer), ...amounts, offer.expiresAtMs].join("|"))}`;
}

/** The ticket keeps its own refund terms, whichever cabin it moves to. */
function inPlaceOf(sold: FlightOffer, positions: number[], fare: FlightOffer): FlightOffer {
  const at = (old: Slice, position: number): Slice =>
    fare.slices[positions.indexOf(position)] ?? old;
  const [first, ...later] = sold.slices;
  return {
    ...fare,
    slices: [at(first, 0), ...later.map((slice, nth) => at(slice, nth + 1))],
    refund: sold.refund,
    holdable: false,
    voidable: false,
    co2Kg: positions.length === sold.slices.length ? fare.co2Kg : null,
  };
}

function canBeFlown(
  { details }: LedgerOrder,
  positions: number[],
  { slices }: FlightOffer,
): boolean {
  const flown = slices.filter(
    (_, position) => positions.includes(position) || !isCancelled(details.disruptions, position),
  );
  return flown.every((slice, nth) => {
    const next = flown[nth + 1];
    return !next || momentMsOf(arrivalOf(slice)) < departsAtMs(next);
  });
}

/** The timetable knows nothing of disruptions, and still lists such a flight as it was. */
function usesDisruptedFlight({ details: { disruptions } }: LedgerOrder, slice: Slice): boolean {
  return disruptions.some(({ flight }) => slice.segments.some((it) => flightName(it) === flight));
}

function cabinRank(slice: Slice): number {
  return CABINS.indexOf(slice.segments[0].cabin ?? "economy");
}
