// What happens to a trip from release 0.1.0 when it is first read, and to what it had recorded.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { exportTrip } from "../../src/admin/trips/audit-export.js";
import { reportOn } from "../../src/admin/reports/trips.js";
import { digestOf } from "../../src/audit/digest.js";
import { decisionEntrySchema } from "../../src/audit/entries.js";
import { verifyExport } from "../../src/audit/verify.js";
import type { Database } from "../../src/store/db/database.js";
import { sandboxLedger } from "../../src/store/sandbox-ledger.js";
import { listOrders } from "../../src/suppliers/sandbox/orders.js";
import { loadRecords } from "../../src/store/trips/audit-chains.js";
import { pastTrips } from "../../src/store/trips/past-trips.js";
import { readTrip } from "../../src/store/trips/rows.js";
import { loadTrip } from "../../src/store/trips/trips.js";
import { incidentFrom, rerun } from "../../src/tools/simulator/incident.js";
import { DATABASE_KINDS } from "../support/database.js";
import { HOUR, useOffice } from "../support/office.js";
import { settingsFor } from "./parked.js";
import { contentsOf, reopen, unpacked } from "./stored.js";

const { trips } = contentsOf("0.1.0");
const named = (name: string) => trips.find((trip) => trip.name === name)!;
const IN_FLIGHT = named("a purchase that the supplier could not account for");

/** Takes the trip back to the moment after its write went out, as if the server had died then. */
async function forgetLookUps({ prisma }: Database): Promise<void> {
  const where = { id: IN_FLIGHT.id };
  const row = JSON.parse(JSON.stringify(await prisma.trip.findUniqueOrThrow({ where })));
  const call = { ...row.snapshot.trip.call, lookUps: 0 };
  const content = {
    schemaVersion: 1,
    state: "booking",
    trip: { ...row.snapshot.trip, call, setback: null },
  };
  const snapshot = { ...content, checksum: digestOf([row.revision, content]) };
  const effects = [{ ...row.effects[0], work: { type: "write", call }, started: true }];
  await prisma.trip.update({ where, data: { status: "booking", snapshot, effects } });
}

test("an export that 0.1.0 made cannot become an incident", () => {
  expect(incidentFrom(JSON.parse(unpacked("0.1.0", "audit.json"))[0])).toBeNull();
});

describe.each(DATABASE_KINDS)("in the %s database", (kind) => {
  const dataDir = mkdtempSync(path.join(tmpdir(), "wayleave-test-"));
  afterAll(() => rmSync(dataDir, { recursive: true, force: true }));
  const office = useOffice({
    env: settingsFor,
    async storage(chat) {
      const stored = await reopen("0.1.0", { kind, dataDir, chat });
      await forgetLookUps(stored.database);
      return stored;
    },
  });

  test("each order has its transactions, dated when it was bought, and they add up to the supplier's", async () => {
    const { db } = office.engine;
    const rows = await db.tripTransaction.findMany();
    const ledger = await listOrders(sandboxLedger(office.context.database), office.nowMs());

    const known = ledger.filter(
      ({ reference, charged }) =>
        !reference.startsWith(IN_FLIGHT.id) && charged.amountMinorUnits > 0,
    );
    expect(known).not.toEqual([]);
    for (const { confirmation, charged, tickets, reference } of known)
      expect(rows.filter((row) => row.confirmation === confirmation)).toMatchObject([
        {
          type: "charge",
          source: "supplier",
          amount: BigInt(charged.amountMinorUnits),
          tickets: reference.startsWith(named("a reservation's ticket").id) ? [] : tickets,
          day: "2027-02-02",
          real: false,
        },
      ]);
    expect(rows.filter(({ source }) => source === "agent")).toMatchObject([
      { tripId: named("an agent's cancellation").id, type: "charge" },
    ]);
    expect(await db.memo.count({ where: { key: { startsWith: "unfilled:" } } })).toBe(0);
  });

  test("readers that race to migrate a trip get the same trip, and leave one checkpoint", async () => {
    const { db } = office.engine;
    const row = await db.trip.findUniqueOrThrow({ where: { id: named("a refusal").id } });
    expect(row.snapshot).toMatchObject({ schemaVersion: 1 });

    const read = await Promise.all([1, 2, 3].map(() => readTrip(db, row)));

    expect(read[0]).toMatchObject({ revision: row.revision + 1, snapshot: { state: "declined" } });
    expect(read).toEqual([read[0], read[0], read[0]]);
    expect(await loadRecords(db, row.id, row.auditSeq)).toMatchObject([
      { entry: { kind: "checkpoint" } },
    ]);
  });

  test("a trip that is damaged after its checkpoint is rebuilt from it", async () => {
    const { db } = office.engine;
    const { id } = named("a booking");
    const before = await loadTrip(db, id);

    await db.trip.update({ where: { id }, data: { snapshot: {} } });

    expect(before?.snapshot.state).toBe("booked");
    expect(await loadTrip(db, id)).toEqual(before);
  });

  test("every decision that was recorded is still worded, and past choices can be judged again", async () => {
    const { db } = office.engine;
    for (const { id, name } of trips) {
      const decisions = (await loadRecords(db, id)).filter(
        ({ entry }) => Object(entry).kind === "decision",
      );
      expect(
        decisions.filter(({ entry }) => !decisionEntrySchema.safeParse(entry).success),
        name,
      ).toEqual([]);
      expect((await reportOn(db, id, office.nowMs()))!.story.length, name).toBeGreaterThanOrEqual(
        decisions.length,
      );
    }

    const past = [];
    for await (const { id } of pastTrips(office.context.database, office.context.cipher))
      past.push(id);
    expect(past).toEqual(expect.arrayContaining([named("a booking").id, named("a refusal").id]));
  });

  test("a purchase that was started and not answered is found by its old reference, and not sent again", async () => {
    const ana = office.chat.slack.person(IN_FLIGHT.traveller);

    await office.skip(HOUR);

    expect(await office.tripOf(ana)).toMatchObject({
      status: "booked",
      orders: [{ reference: `${IN_FLIGHT.id}-F1` }],
    });
    expect((await office.ledgerOf(ana)).summary).toEqual(["flight confirmed"]);
    const file = (await exportTrip(office.context, IN_FLIGHT.id))!;
    const checkpoint = file.records.find(({ entry }) => entry.kind === "checkpoint")!;
    expect(verifyExport(file)).toMatchObject({ ok: true, rerun: { fromRecord: checkpoint.seq } });
    expect(rerun(incidentFrom(file)!).slice(0, 2)).toEqual([
      ["booking", "looks up: flight book, attempt 1"],
      expect.arrayContaining(["booked"]),
    ]);
  });
});
