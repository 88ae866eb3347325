// Whole trips through chat, against Amadeus's and Sabre's stand-ins.
import { afterAll, afterEach, expect, test } from "vitest";
import { CANCEL } from "../suppliers/amadeus/stand-in.js";
import { CREATE, problem } from "../suppliers/sabre/stand-in.js";
import { WRITES as ROOM } from "../suppliers/liteapi/stand-in.js";
import { book, choose, FLIGHT, FLIGHT_AND_HOTEL } from "../support/journeys.js";
import { HOUR, useOffice } from "../support/office.js";
import type { ChatPerson, ShownMessage } from "../support/stand-ins.js";
import { bookFor, startGds, WRITES, type Gds, type Write } from "./gds-writes.js";

const gds = await startGds((): number => office.engine.nowMs());
const office = useOffice({ env: () => gds.env });
afterEach(() => {
  for (const { airlines } of [gds.amadeus, gds.sabre]) airlines.restore();
});
afterAll(() => gds.close());

/** The cheapest fare is the one that was chosen. */
function expectAllButTheCheapest({ text }: ShownMessage) {
  expect(text).toContain("480.00");
  expect(text).not.toContain("412.30");
}

/** A new traveller, and what the supplier's own books gain from now on. */
async function traveller(at: Gds) {
  gds.sellOnlyAt(at);
  const before = gds[at].ledger.length;
  return {
    ana: await office.hire("Ana Silva"),
    orders: async () => (await gds[at].orders()).slice(before),
  };
}

/** Lets the trip's back-offs and look-ups run until it stops booking. */
async function ended(person: ChatPerson) {
  for (let waits = 0; waits < 15 && (await office.tripOf(person)).status === "booking"; waits++)
    await office.skip(HOUR / 30);
  return office.tripOf(person);
}

async function buy(write: Write, fault: "cut-before" | "cut-after") {
  const { ana, orders } = await traveller(write.at);
  const sent = () => gds[write.at].server.callsTo(write.route).length;
  const [before, struck] = [sent(), gds.strike(write, fault)];
  await bookFor(write, ana, FLIGHT);
  await struck;
  const { id, status } = await ended(ana);
  return { ana, id, status, orders: await orders(), sends: sent() - before };
}

test.each(WRITES)(
  "$name that took effect as the connection broke is sent once, and somebody is told",
  async (write) => {
    const { ana, id, status, orders, sends } = await buy(write, "cut-after");

    expect({ orders, sends }).toMatchObject({ orders: [{ status: write.ends }], sends: 1 });
    if (write.untraceable) {
      expect(status).toBe("needs_attention");
      expect(office.admin.transcript()).toContain(id);
      expect(ana.transcript()).not.toMatch(/is booked|Nothing was charged/);
    } else if (write.ends === "confirmed") {
      expect(status).toBe("booked");
      expect(orders[0]!.tickets).toHaveLength(1);
      expect(ana.transcript()).toContain(gds.sabre.ledger.at(-1)!.locator.replace("SAB", "AIR"));
    } else {
      expect(ana.transcript()).toContain("Nothing was charged");
    }
  },
);

const WRONG_ORDER = WRITES.find(({ route }) => route === CANCEL)!;

test("an Amadeus order that lacks a flight, and whose cancellation never arrived, is not kept", async () => {
  const { ana, status, orders } = await buy(WRONG_ORDER, "cut-before");

  expect({ status, orders }).toMatchObject({
    status: "not_booked",
    orders: [{ status: "cancelled" }],
  });
  expect(ana.transcript()).toContain("Nothing was charged");
});

test.each(WRITES.filter((write) => write !== WRONG_ORDER))(
  "$name that never arrived is not sent again, and goes to a person",
  async (write) => {
    const { ana, id, status, orders, sends } = await buy(write, "cut-before");

    expect({ status, sends }).toEqual({ status: "needs_attention", sends: 1 });
    expect(orders).toHaveLength(write.untraceable ? 0 : 1);
    expect(office.admin.transcript()).toContain(id);
    expect(ana.transcript()).not.toMatch(/is booked|Nothing was charged/);
  },
);

test("a flight that the airline will not confirm is dropped, and another is booked", async () => {
  const { ana, orders } = await traveller("sabre");
  void gds.sabre.server.fail(CREATE, problem("UNABLE_TO_BOOK_FLIGHTS_WRONG_STATUS_CODE"));
  await book(ana);
  const others = await ana.waitFor(/would not confirm/);
  expectAllButTheCheapest(others);

  await ana.click(/^Book/, { on: others });
  await ana.click(/^Confirm/, { on: await ana.waitFor(/Check this, then confirm/) });

  expect((await ended(ana)).status).toBe("booked");
  expect(await orders()).toMatchObject([{ status: "confirmed" }]);
  const [refused, taken] = gds.sabre.server.callsTo(CREATE).slice(-2);
  expect(taken!.body.flightDetails).not.toEqual(refused!.body.flightDetails);
});

test("a flight that was listed and has since sold out is left out of the alternatives", async () => {
  const { ana, orders } = await traveller("amadeus");
  const review = await choose(ana);
  expect(review.text).toContain("412.30");

  await gds.amadeus.airlines.sellOutNextPriced();
  await ana.click(/^Confirm/, { on: review });

  const others = await ana.waitFor(/sold out/);
  expectAllButTheCheapest(others);
  expect(await orders()).toEqual([]);
});

test("a hold that was saved with no fare is released before any room is booked", async () => {
  const { ana, orders } = await traveller("sabre");
  const rooms = gds.hotels.callsTo(ROOM.book).length;
  gds.hotels.state.sellsPrepaid = false;
  gds.sabre.spoilNextOrder((pnr) => (pnr.quote = null));

  await book(ana, FLIGHT_AND_HOTEL);

  await ana.waitFor(/Nothing was charged/);
  expect(await orders()).toEqual([{ status: "cancelled", tickets: [] }]);
  expect(gds.hotels.callsTo(ROOM.book)).toHaveLength(rooms);
});
