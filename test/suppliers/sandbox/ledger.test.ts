import { inspect } from "node:util";
import pg from "pg";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { type Database, openDatabase } from "../../../src/store/db/database.js";
import { seeded } from "../../../src/suppliers/sandbox/chance.js";
import { confirmationFor } from "../../../src/suppliers/sandbox/codes.js";
import { DAY_MS } from "../../../src/travel/dates.js";
import { times } from "../../../src/travel/money.js";
import type { FlightOffer, HotelOffer } from "../../../src/travel/offers.js";
import { newPostgresUrl, POSTGRES_MISSING, startPostgres } from "../../support/database.js";
import { firstAttempt, orderOf, priced, SAMPLE_PASSENGER } from "../shopping.js";
import { FIRST_OF_MARCH_MS, sandboxOn, type TestSandbox, useSandbox } from "./setup.js";

const onUnited = ({ trip }: TestSandbox): Promise<FlightOffer> =>
  priced(trip, ({ slices, refund }) => {
    return slices[0].segments[0].airline === "UA" && refund.kind === "fee";
  });

describe("orders", () => {
  const open = useSandbox();

  test("the same reference sent twice buys twice", async () => {
    const sandbox = await open();
    const [offer, attempt] = [await onUnited(sandbox), firstAttempt()];

    const first = orderOf(await sandbox.flights.book(offer, SAMPLE_PASSENGER, attempt));
    const second = orderOf(await sandbox.flights.book(offer, SAMPLE_PASSENGER, attempt));

    expect(await sandbox.orders()).toMatchObject([
      { status: "confirmed" },
      { status: "confirmed" },
    ]);
    expect(second.confirmation).not.toBe(first.confirmation);
    expect(await sandbox.flights.lookUp("book", attempt, null)).toMatchObject({ order: first });
  });

  test("a hold paid for twice has two tickets and costs double", async () => {
    const sandbox = await open();
    const [offer, attempt] = [await onUnited(sandbox), firstAttempt()];
    const { id } = orderOf(await sandbox.flights.hold(offer, SAMPLE_PASSENGER, attempt));

    await sandbox.flights.pay(id, offer.total, attempt);
    const order = orderOf(await sandbox.flights.pay(id, offer.total, attempt));

    expect(new Set(order.tickets).size).toBe(2);
    expect(order.charged).toEqual(times(offer.total, 2));
  });

  test("absent closes that attempt and earlier ones, of that action only", async () => {
    const sandbox = await open();
    const { flights } = sandbox;
    const [offer, { reference }] = [await onUnited(sandbox), firstAttempt()];
    const send = async (action: "book" | "hold", number: number) =>
      (await flights[action](offer, SAMPLE_PASSENGER, { reference, number })).kind;

    await flights.lookUp("book", { reference, number: 2 }, null);
    await flights.lookUp("book", { reference, number: 1 }, null);

    expect([await send("book", 1), await send("book", 2)]).toEqual(["refused", "refused"]);
    expect([await send("book", 3), await send("hold", 1)]).toEqual(["done", "done"]);
  });

  test("a ticket has real-looking codes, and can be voided for a day", async () => {
    const sandbox = await open();
    const offer = await onUnited(sandbox);

    const order = orderOf(await sandbox.flights.book(offer, SAMPLE_PASSENGER, firstAttempt()));

    expect(order.confirmation).toMatch(/^[A-Z][A-Z2-9]{5}$/);
    expect(order.tickets).toEqual([expect.stringMatching(/^016\d{10}$/)]);
    expect(order.freeUndoUntilMs).toBe(FIRST_OF_MARCH_MS + DAY_MS);
  });

  test.each(["flight", "hotel"] as const)("no two %s orders share a confirmation", (kind) => {
    const codes = Array.from({ length: 50_000 }, (_, n) => confirmationFor(seeded(1), kind, n));
    expect(new Set(codes).size).toBe(codes.length);
  });

  test("an offer that was altered is not sold", async () => {
    const sandbox = await open();
    const offer = await onUnited(sandbox);
    const changes: Partial<FlightOffer>[] = [
      { token: `${offer.token} ` },
      { refund: { kind: "free", untilMs: null } },
      { expiresAtMs: offer.expiresAtMs + DAY_MS },
      { total: times(offer.total, 0.5) },
      { total: { ...offer.total, currency: "EUR" } },
    ];

    for (const change of changes) {
      await sandbox.flights.book({ ...offer, ...change }, SAMPLE_PASSENGER, firstAttempt());
    }

    expect(await sandbox.orders()).toEqual([]);
  });

  test("the airline knows nothing of the hotel's orders", async () => {
    const { flights, hotels, stay } = await open();
    const room: HotelOffer = await priced(stay, ({ refund }) => refund.kind === "free");
    const attempt = firstAttempt();
    const { id } = orderOf(await hotels.book(room, SAMPLE_PASSENGER, attempt));

    expect(await flights.read(id)).toEqual({ kind: "answered", value: null });
    expect(await flights.cancel(id, attempt)).toEqual({ kind: "refused", why: "rejected" });
    expect(await flights.pay(id, room.total, attempt)).toEqual({
      kind: "refused",
      why: "rejected",
    });
    expect(await flights.lookUp("book", attempt, null)).toEqual({ kind: "absent" });
  });

  test("searching and pricing store nothing, and booking stores nothing personal", async () => {
    const sandbox = await open();
    const { prisma } = sandbox.database;
    const rows = async () => [
      ...(await prisma.sandboxOrder.findMany()),
      ...(await prisma.sandboxAttempt.findMany()),
      ...(await prisma.sandboxFare.findMany()),
    ];
    const flight = await onUnited(sandbox);
    const room: HotelOffer = await priced(sandbox.stay);
    expect(await rows()).toEqual([]);

    orderOf(await sandbox.flights.book(flight, SAMPLE_PASSENGER, firstAttempt()));
    orderOf(await sandbox.hotels.book(room, SAMPLE_PASSENGER, firstAttempt()));

    const stored = inspect(await rows(), { depth: null });
    for (const detail of Object.values(SAMPLE_PASSENGER)) expect(stored).not.toContain(detail);
  });
});

describe.skipIf(POSTGRES_MISSING)("two replicas on PostgreSQL", () => {
  let url: string;
  let databases: Database[];
  let one: TestSandbox;
  let other: TestSandbox;
  let offer: FlightOffer;

  beforeAll(async () => {
    url = await newPostgresUrl();
    databases = [await openDatabase({ url }), await openDatabase({ url })];
    [one, other] = [sandboxOn(databases[0]!), sandboxOn(databases[1]!)];
    offer = await onUnited(one);
  });
  afterAll(() => Promise.all(databases.map((database) => database.close())));

  const ordersUnder = async (reference: string) =>
    (await other.orders()).filter((order) => order.reference === reference);

  /** Stalls every write of an order: before it has done anything, or just before it commits. */
  async function stallWrites(when: "before" | "after") {
    const client = new pg.Client(url);
    await client.connect();
    onTestFinished(() => client.end());
    await client.query(`
      CREATE OR REPLACE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN NULL; END';
      CREATE OR REPLACE TRIGGER stall AFTER INSERT ON sandbox.booking EXECUTE FUNCTION stall()`);
    await client.query(
      `BEGIN; ${when === "before" ? "LOCK sandbox.booking IN SHARE MODE" : "SELECT pg_advisory_xact_lock(1)"}`,
    );
    const waiting = async () =>
      (await client.query("SELECT FROM pg_locks WHERE NOT granted")).rowCount;
    return {
      untilWaiting: (calls: number) => expect.poll(waiting).toBe(calls),
      release: () => client.query("COMMIT"),
    };
  }

  test("a send that stalls on its way in can never succeed after a look-up said absent", async () => {
    const attempt = firstAttempt();
    const stall = await stallWrites("before");
    const send = one.flights.book(offer, SAMPLE_PASSENGER, attempt);
    await stall.untilWaiting(1);

    expect(await other.flights.lookUp("book", attempt, null)).toEqual({ kind: "absent" });
    await stall.release();

    expect(await send).toEqual({ kind: "refused", why: "rejected" });
    expect(await ordersUnder(attempt.reference)).toEqual([]);
  });

  test("a look-up waits for a send that is about to commit, and finds it", async () => {
    const attempt = firstAttempt();
    const stall = await stallWrites("after");
    const send = one.flights.book(offer, SAMPLE_PASSENGER, attempt);
    await stall.untilWaiting(1);

    const lookUp = other.flights.lookUp("book", attempt, null);
    await stall.untilWaiting(2);
    await stall.release();

    expect(await lookUp).toMatchObject({ kind: "found", order: orderOf(await send) });
  });

  test("two payments of one hold at once both show in the ledger", async () => {
    const { id } = orderOf(await one.flights.hold(offer, SAMPLE_PASSENGER, firstAttempt()));
    const stall = await stallWrites("before");
    const payments = [one, other].map(({ flights }) =>
      flights.pay(id, offer.total, firstAttempt()),
    );
    await stall.untilWaiting(2);

    await stall.release();
    await Promise.all(payments);

    expect((await one.ledger.order(id))?.tickets).toHaveLength(2);
  });

  test("a fault armed for three calls hits three, whichever replica they reach", async () => {
    await one.fail("busy", { times: 3 });

    const outcomes = await Promise.all(
      Array.from({ length: 12 }, (_, nth) =>
        (nth % 2 ? one : other).flights.hold(offer, SAMPLE_PASSENGER, firstAttempt()),
      ),
    );

    expect(outcomes.filter(({ kind }) => kind === "busy")).toHaveLength(3);
    expect(outcomes.filter(({ kind }) => kind === "done")).toHaveLength(9);
  });

  test("with its database down, the sandbox claims nothing", async () => {
    const cluster = await startPostgres();
    const database = await openDatabase({ url: await cluster.newUrl() });
    onTestFinished(() => database.close().finally(() => cluster.remove()));
    const { flights } = sandboxOn(database);
    const attempt = firstAttempt();

    await cluster.stop();

    expect((await flights.price(offer)).kind).toBe("failed");
    expect(await flights.book(offer, SAMPLE_PASSENGER, attempt)).toEqual({ kind: "unknown" });
    expect(await flights.lookUp("book", attempt, null)).toEqual({ kind: "inconclusive" });
  });
});
