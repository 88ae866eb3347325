import { describe, expect, test } from "vitest";
import { factWrites, listingsForFacts } from "../../src/store/reports/facts.js";
import { DATABASE_KINDS } from "../support/database.js";
import { requestException } from "../support/journeys.js";
import { HOUR, useOffice } from "../support/office.js";

describe.each(DATABASE_KINDS)("on the %s database", (database) => {
  const office = useOffice({ database });

  test("a trip's rows keep what its snapshot forgets, and an event that changes none of it writes nothing", async () => {
    // Given a request that waited two hours, in which its price rose
    const { db } = office.engine;
    const { ana, max } = await office.team("slack", "slack");
    await db.person.update({ where: { email: ana.email }, data: { department: "Sales" } });
    await office.sandboxFails("no-holds");
    await requestException(ana);
    const { id: tripId, parts } = (await office.snapshotOf(ana)).trip;
    await office.skip(2 * HOUR);
    await office.sandboxFails("price-rise");
    await max.click(/^Approve up to/, { values: { amount: "3,000" } });
    const booked = await office.snapshotOf(ana);
    const rise = booked.trip.parts[0]!.total.amountMinorUnits - parts[0]!.total.amountMinorUnits;

    // When the traveller moves to another department, and then cancels
    await db.person.update({ where: { email: ana.email }, data: { department: "Legal" } });
    await ana.click(/^Cancel booking/);
    await ana.click(/^Confirm/);
    await office.settled();

    // Then
    expect(rise).toBeGreaterThan(0);
    expect(await db.tripFact.findUnique({ where: { tripId } })).toMatchObject({
      status: "cancelled",
      inPolicy: false,
      rules: ["cabin", "fare"],
      approvalMinutes: 120,
    });
    expect(await db.orderFact.findMany({ where: { tripId } })).toMatchObject([
      { status: "cancelled", lost: BigInt(rise) },
    ]);
    expect(await db.tripTransaction.findFirst({ where: { tripId, type: "charge" } })).toMatchObject(
      {
        department: "Sales",
        route: "ORD-SFO",
      },
    );
    const later = { ...booked, trip: { ...booked.trip, nowMs: booked.trip.nowMs + HOUR } };
    expect(listingsForFacts(booked, later)).toEqual([]);
    expect(factWrites(booked, { snapshot: later, createdAtMs: 0 }, [], 0)).toEqual([]);
  });
});
