// Answers that Duffel really gave, and its SDK's samples, played to the adapter over HTTP.
import { beforeEach, expect, test } from "vitest";
import { offerOf } from "../../../src/suppliers/duffel/offers.js";
import { offerSchema } from "../../../src/travel/offers.js";
import { seatsOnSale } from "../../../src/trip/extras/pick.js";
import type { Json } from "../../support/supplier-server.js";
import { readSpecFile, SPECS_MISSING } from "../../support/supplier-specs.js";
import { answerOf, firstAttempt, priced, SAMPLE_PASSENGER } from "../shopping.js";
import { openBench } from "./setup.js";
import { WRITES } from "./stand-in.js";

beforeEach(({ skip }) => skip(SPECS_MISSING !== null, SPECS_MISSING ?? ""));

const played = (file: string, status = 200) => ({
  status,
  body: readSpecFile(`duffel/${file}.json`),
});
const pounds = (amountMinorUnits: number) => ({ amountMinorUnits, currency: "GBP" });

test("every offer of a recorded search is usable", async () => {
  const { supplier, standIn, log } = await openBench();
  const search = played("recorded/search", 201);
  void standIn.fail("POST /air/offer_requests", search);
  const slices = search.body.data.offers[0].slices.map((slice: Json) => ({
    origins: [slice.origin.iata_code],
    destinations: [slice.destination.iata_code],
    date: slice.segments[0].departing_at.slice(0, 10),
  }));

  const offers = answerOf(await supplier.search({ kind: "flight", slices, cabin: null }));

  expect(offers.map((offer) => offerSchema.parse(offer).fareBrand)).toHaveLength(4);
  expect(log.lines).toEqual([]);
});

test.each([
  [
    "recorded/offer",
    {
      total: pounds(351_30),
      taxes: pounds(40_30),
      holdable: true,
      bags: { carryOn: 2, checked: 0 },
      slices: [{ durationMinutes: 304 }],
    },
  ],
  ["recorded/offer-austrian-bags", { total: pounds(177_70), taxes: pounds(118_70) }],
  ["sdk-v2/offer", { total: pounds(45_00), fareBrand: "Basic" }],
  ["sdk-v2/offer-priced", { total: pounds(45_00), co2Kg: 460 }],
])("%s reads as an offer", (file, offer) => {
  expect(offerOf(played(file).body.data, "orq_1")).toMatchObject(offer);
});

test.each([{ tax_amount: null }, { tax_amount: "some" }, { tax_currency: "EUR" }])(
  "an offer with %o is still sold, with no tax stated",
  (change) => {
    const offer = offerOf({ ...played("recorded/offer").body.data, ...change }, "orq_1");

    expect([offer.total, offer.taxes]).toEqual([pounds(351_30), undefined]);
  },
);

test.each([
  [
    "recorded/order-held",
    { status: "held", charged: pounds(0), deadlineMs: Date.parse("2022-01-14T23:59Z") },
  ],
  ["recorded/order-hold-lapsed", { status: "cancelled", charged: pounds(0), tickets: [] }],
  ["recorded/order-ticketed", { status: "confirmed", tickets: ["1"] }],
  [
    "recorded/order-cancelled",
    { status: "cancelled", tickets: [], charged: pounds(288_80 - 177_80) },
  ],
  ["sdk-v2/order", { status: "cancelled", confirmation: "RZPNX8" }],
])("%s reads as %o", async (file, expected) => {
  const { supplier, standIn } = await openBench();
  const { data } = played("recorded/cancellation-confirmed").body;
  void standIn.fail("GET /air/orders/{id}", played(file));
  void standIn.fail("GET /air/order_cancellations", { status: 200, body: { data: [data] } });

  const order = answerOf(await supplier.read("ord_1"));

  expect(order).toMatchObject(expected);
  expect(order!.record!.slices).not.toEqual([]);
  expect(order!.record!.traveller!.familyName).toMatch(/traveller/i);
});

test("a paid order on an airline that issues no tickets reads as booked", async () => {
  const { supplier, standIn } = await openBench();
  const [easyJet] = played("recorded/orders-with-ticketless-easyjet").body.data;
  void standIn.fail("GET /air/orders/{id}", { status: 200, body: { data: easyJet } });

  const order = answerOf(await supplier.read("ord_1"));

  expect(order).toMatchObject({ status: "confirmed", confirmation: "K3DZ9M6", tickets: [] });
  expect(order!.charged).toEqual(order!.total);
});

test.each(["recorded/orders-list", "sdk-v2/orders-held-list"])(
  "every order of %s is listed",
  async (file) => {
    const { supplier, standIn } = await openBench();
    void standIn.fail("GET /air/orders", { status: 200, body: { data: played(file).body.data } });

    expect(answerOf(await supplier.orders!(0))).toHaveLength(played(file).body.data.length);
  },
);

test.each([
  ["airline", 502, { kind: "unknown" }],
  ["api", 500, { kind: "unknown" }],
  ["authentication", 401, { kind: "refused", why: "account" }],
  ["invalid-request", 400, { kind: "unknown" }],
  ["invalid-state", 422, { kind: "refused", why: "rejected" }],
  ["rate-limit", 429, { kind: "busy", retryAfterMs: null }],
  ["validation", 422, { kind: "refused", why: "rejected" }],
])("an order that meets the %s error under a %i is %o", async (file, status, outcome) => {
  const bench = await openBench();
  void bench.standIn.fail(WRITES.order, played(`errors/${file}`, status));

  expect(await bench.supplier.book(await priced(bench), SAMPLE_PASSENGER, firstAttempt())).toEqual(
    outcome,
  );
});

test("the check against the spec catches a wrong request and a wrong answer", async () => {
  const bench = await openBench();
  await bench.supplier.book(await priced(bench), SAMPLE_PASSENGER, firstAttempt());
  const call = structuredClone(bench.standIn.callsTo(WRITES.order)[0]!);
  Object.assign(call.body.data, { type: "pay_later", reference: "x" });
  call.answer!.body.data.total_amount = 12;

  expect(bench.departures([call])).toEqual([
    "POST /air/orders request /data must NOT have additional properties reference",
    "POST /air/orders request /data/type must be equal to one of the allowed values",
    "POST /air/orders answer /data/total_amount must be string",
  ]);
});

test.each([
  // Cabin bags and cancellation cover are left out.
  ["offer-austrian-bags", [26_00, 26_00]],
  ["offer-easyjet-bags", [53_98, 64_98]],
])("the checked bags of %s are read with their prices", async (file, prices) => {
  const { supplier, standIn } = await openBench();
  const answer = played(`recorded/${file}`);
  void standIn.fail("GET /air/offers/{id}", answer);

  const { bags } = answerOf(
    await supplier.extras!(offerOf(answer.body.data, "orq_1"), ["bags"], null),
  );

  expect(bags.map(({ price }) => price)).toEqual(prices.map(pounds));
  expect(bags.map(({ flights }) => flights.length)).toEqual([2, 2]);
});

test("a recorded seat map gives its aisle and window seats, and none that has conditions", async () => {
  const { supplier, standIn } = await openBench();
  const [answer, maps] = [played("recorded/offer"), played("recorded/seat-map")];
  const [map] = maps.body.data;
  map.segment_id = answer.body.data.slices[0].segments[0].id;
  map.cabins[0].rows[0].sections[0].elements[0].disclosures = ["Must be able to open the exit"];
  void standIn.fail("GET /air/offers/{id}", answer);
  void standIn.fail("GET /air/seat_maps", maps);
  const offer = offerOf(answer.body.data, "orq_1");

  const { seatMaps } = answerOf(await supplier.extras!(offer, ["seat"], null));

  const row = seatsOnSale(seatMaps[0], offer).filter(({ number }) => /^8\D/.test(number));
  expect(row.map(({ number, position }) => `${number} ${position}`).join(", ")).toBe(
    "8B middle, 8C aisle, 8D aisle, 8E middle, 8F window",
  );
  expect(row[0]).toMatchObject({ price: pounds(15_00), token: expect.stringMatching(/^ase_/) });
});
