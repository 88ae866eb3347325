// What a supplier that sells seats and bags promises.
import { describe, expect, test } from "vitest";
import type { FlightSupplier } from "../../src/suppliers/ports.js";
import { EXTRA_KINDS, extraLabel, withExtras, withoutExtras } from "../../src/travel/extras.js";
import type { WantedExtras } from "../../src/travel/extras.js";
import { addDays } from "../../src/travel/dates.js";
import { nothingIn, plus } from "../../src/travel/money.js";
import type { FlightOffer, FlightQuery } from "../../src/travel/offers.js";
import type { SupplierOrder } from "../../src/travel/supply.js";
import { pickExtras } from "../../src/trip/extras/pick.js";
import { answerOf, firstAttempt, orderOf, priced, SAMPLE_PASSENGER } from "./shopping.js";
import type { SupplierUnderTest } from "./under-test.js";

type UnderTest = SupplierUnderTest<FlightSupplier, FlightQuery> & {
  /** The next order with a seat in it is refused. */
  failNextSeat(): Promise<void>;
};

const labels = (extras: SupplierOrder["extras"] = []): string[] => extras.map(extraLabel).sort();

export function extrasContract(name: string, open: () => Promise<UnderTest>): void {
  async function shopping() {
    const under = await open();
    const { supplier } = under;
    const fare = await priced<FlightOffer, FlightQuery>(
      under,
      ({ refund, slices }) =>
        refund.kind === "fee" && slices.every(({ segments }) => segments.length === 1),
    );
    const oneMoreBag = { bags: fare.bags!.checked + 1 };

    async function offering(wanted: WantedExtras, order?: SupplierOrder): Promise<FlightOffer> {
      const onSale = answerOf(await supplier.extras!(fare, EXTRA_KINDS, order?.id ?? null));
      const kept = order?.extras ?? [];
      const extras = pickExtras(wanted, { offer: fare, onSale, kept, nowMs: 0 });
      if (!order) return withExtras(fare, extras);
      const exchange = { orderId: order.id, netCost: nothingIn(order.total.currency) };
      return withExtras({ ...fare, total: order.total, exchange }, { ...extras, kept });
    }
    const book = async (offer: FlightOffer) =>
      orderOf(await supplier.book(offer, SAMPLE_PASSENGER, firstAttempt()));
    const read = async ({ id }: SupplierOrder) => answerOf(await supplier.read(id))!;
    return { ...under, fare, oneMoreBag, offering, book, read };
  }

  describe(`seats and bags at ${name}`, () => {
    test("they are bought with the ticket, for the fare plus their prices", async () => {
      const { fare, oneMoreBag, offering, book, read, query } = await shopping();
      const offer = await offering({ seat: "aisle", ...oneMoreBag });

      const order = await book(offer);

      expect(offer.extras!.items).toHaveLength(2 * query.slices.length);
      expect(offer.total.amountMinorUnits).toBeGreaterThan(fare.total.amountMinorUnits);
      expect(order).toMatchObject({ total: offer.total, charged: offer.total });
      expect(labels((await read(order)).extras)).toEqual(labels(offer.extras!.items));
    });

    test("a seat that is gone refuses the order, and the fare can still be bought", async () => {
      const { supplier, fare, offering, book, orders, failNextSeat } = await shopping();
      const offer = await offering({ seat: "window" });

      await failNextSeat();
      const outcome = await supplier.book(offer, SAMPLE_PASSENGER, firstAttempt());

      expect(outcome).toEqual({ kind: "refused", why: "extra_gone" });
      expect(await orders()).toEqual([]);
      expect((await book(withoutExtras(offer))).charged).toEqual(fare.total);
    });

    test("a fare is not held with them", async () => {
      const { supplier, offering, orders } = await shopping();
      const offer = await offering({ seat: "aisle" });

      const outcome = await supplier.hold(offer, SAMPLE_PASSENGER, firstAttempt());

      expect(outcome).toEqual({ kind: "refused", why: "rejected" });
      expect(await orders()).toEqual([]);
    });

    test("a bag is added later for its price, on the same ticket", async () => {
      const { supplier, fare, oneMoreBag, offering, book } = await shopping();
      const order = await book(fare);
      const offer = await offering(oneMoreBag, order);

      const after = orderOf(await supplier.add!(offer, firstAttempt()));

      expect(offer.exchange!.netCost.amountMinorUnits).toBeGreaterThan(0);
      expect(after).toMatchObject({
        id: order.id,
        tickets: order.tickets,
        charged: plus(order.charged, offer.exchange!.netCost),
      });
      expect(labels(after.extras)).toEqual(labels(offer.extras!.items));
    });

    test("a second bag whose reply was lost is found, and one that never arrived is not", async () => {
      const under = await shopping();
      const { supplier, oneMoreBag, offering, book, read } = under;
      const order = await book(await offering(oneMoreBag));
      const offer = await offering({ bags: oneMoreBag.bags + 1 }, order);
      const [lost, sent] = [firstAttempt(), firstAttempt()];

      await under.loseNextRequest();
      expect(await supplier.add!(offer, lost)).toEqual({ kind: "unknown" });
      expect((await supplier.lookUp("add", lost, order.id, offer)).kind).not.toBe("found");
      expect((await read(order)).charged).toEqual(order.charged);

      await under.loseNextReply();
      expect(await supplier.add!(offer, sent)).toEqual({ kind: "unknown" });
      expect(await supplier.lookUp("add", sent, order.id, offer)).toMatchObject({
        kind: "found",
        order: { charged: offer.total },
      });
    });

    test("a void gives their price back with the fare", async () => {
      const { supplier, oneMoreBag, offering, book } = await shopping();
      const order = await book(await offering({ seat: "aisle", ...oneMoreBag }));

      const quote = answerOf(await supplier.quoteCancel!(order.id))!;
      const after = orderOf(await supplier.cancel(order.id, firstAttempt(), quote));

      expect(quote.refund).toEqual(order.charged);
      expect(after).toMatchObject({ status: "cancelled", charged: { amountMinorUnits: 0 } });
    });

    test("an exchange keeps those on the flights that stay, and loses the rest", async () => {
      const { supplier, query, oneMoreBag, offering, book } = await shopping();
      const order = await book(await offering({ seat: "aisle", ...oneMoreBag }));
      const back = query.slices[1]!;
      const later = { ...query, slices: [{ ...back, date: addDays(back.date, 1) }] };
      const [offer] = answerOf(await supplier.exchangeOffers!(order.id, [1], later))!;

      const after = orderOf(await supplier.exchange!(offer!, firstAttempt()));

      const out = order.extras!.filter(({ flights }) => !flights[0]!.includes(back.date));
      expect(out).toHaveLength(2);
      expect(labels(after.extras)).toEqual(labels(out));
    });
  });
}
