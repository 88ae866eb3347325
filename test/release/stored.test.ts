// Every release must open what each earlier one stored, and finish its trips.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { verifyExport } from "../../src/audit/verify.js";
import { exportTrip } from "../../src/admin/trips/audit-export.js";
import { pausedTrips, pauseTrips, releaseTrips } from "../../src/store/backup/paused-trips.js";
import { checkKey } from "../../src/store/db/cipher.js";
import { sandboxLedger } from "../../src/store/sandbox-ledger.js";
import { listOrders } from "../../src/suppliers/sandbox/orders.js";
import { MACHINE_VERSION } from "../../src/trip/machine.js";
import { DATABASE_KINDS } from "../support/database.js";
import { startMailServer } from "../support/mail.js";
import { HOUR, useOffice } from "../support/office.js";
import { useReceiver } from "../webhooks/receiver.js";
import { carryOnCompany } from "./company.js";
import { PARKED, settingsFor } from "./parked.js";
import { contentsOf, reopen, storedVersions, unpacked } from "./stored.js";

const TOLD = { booked: /is booked/, cancelled: /is cancelled/, expired: /request expired/ };

const mail = await startMailServer();
afterAll(() => mail.close());

describe.each(storedVersions())("what release %s stored", (version) => {
  const { trips, machineVersion, kept } = contentsOf(version);
  /** Only the machine that made a decision can run it again. */
  const isMigrated = machineVersion < MACHINE_VERSION;
  const exports: unknown[] = JSON.parse(unpacked(version, "audit.json"));

  test("each audit export still verifies, and says whether its decisions were run again", () => {
    const why = new RegExp(`from record 3 on.*machine version ${machineVersion} made them`);
    const verdict = isMigrated
      ? { ok: true, rerun: { fromRecord: null }, notRerun: [expect.stringMatching(why)] }
      : { ok: true, rerun: { fromRecord: expect.any(Number) }, notRerun: [] };

    expect(exports.map((file) => verifyExport(file))).toMatchObject([verdict, verdict, verdict]);
  });

  describe.each(DATABASE_KINDS)("in the %s database", (kind) => {
    const dataDir = mkdtempSync(path.join(tmpdir(), "wayleave-test-"));
    afterAll(() => rmSync(dataDir, { recursive: true, force: true }));
    const receiver = useReceiver();
    const office = useOffice({
      env: (chat) => ({ ...settingsFor(chat), ...(kept && { ...mail.env, ...receiver.env() }) }),
      storage: (chat) => reopen(version, { kind, dataDir, chat }),
    });

    function person(email: string) {
      const inTeams = office.chat.teams.standIn.tenant.users.some((user) => user.email === email);
      return office.chat[inTeams ? "teams" : "slack"].person(email);
    }

    test(
      "every parked trip is finished, and nothing is bought twice",
      { timeout: 600_000 },
      async () => {
        await checkKey(office.engine.db, office.context.cipher);

        for (const { name, traveller, manager } of trips)
          await PARKED[name]!.finish?.({ office, ana: person(traveller), max: person(manager) });
        if (kept) await carryOnCompany(office, kept);
        await office.skip(25 * HOUR);

        for (const { name, id, traveller } of trips) {
          const ana = person(traveller);
          const story = `${name}\n${ana.transcript()}`;
          const { state, ends, told = TOLD[ends], ledger } = PARKED[name]!;
          expect(await office.tripOf(ana), story).toMatchObject({ id, status: ends });
          expect((await office.ledgerOf(ana)).summary.toSorted(), story).toEqual(ledger);
          if (kept && state === "booked") expect(receiver.types(id), name).toContain("trip.booked");
          expect(ana.transcript(), name).toMatch(told);
          expect(verifyExport(await exportTrip(office.context, id)), name).toMatchObject({
            ok: true,
            rerun: { events: expect.toSatisfy((events) => events > 0) },
            notRerun: isMigrated
              ? [expect.stringMatching(/^The events and verdicts before record \d+/)]
              : [],
          });
        }
        expect(office.log.lines.filter(({ level }) => level === "error")).toEqual([]);
      },
    );
  });

  describe("as a backup that has been restored", () => {
    const dataDir = mkdtempSync(path.join(tmpdir(), "wayleave-test-"));
    afterAll(() => rmSync(dataDir, { recursive: true, force: true }));
    const office = useOffice({
      env: settingsFor,
      async storage(chat) {
        const stored = await reopen(version, { kind: "embedded", dataDir, chat });
        await pauseTrips(stored.database.prisma);
        const paused = await pausedTrips(stored.database.prisma);
        await releaseTrips(
          stored.database.prisma,
          paused.map(({ id }) => id),
        );
        return stored;
      },
    });

    test("every parked trip goes on once released, and none buys without a new yes", async () => {
      const paid = async () =>
        (await listOrders(sandboxLedger(office.context.database), office.nowMs()))
          .filter(({ status }) => status === "confirmed")
          .map(({ id }) => id);
      const before = await paid();

      await office.skip(25 * HOUR);

      expect(await paid()).toEqual(before);
      expect(await pausedTrips(office.engine.db)).toEqual([]);
      for (const { name, id } of trips)
        expect(verifyExport(await exportTrip(office.context, id)), name).toMatchObject({
          ok: true,
        });
      expect(office.log.lines.filter(({ level }) => level === "error")).toEqual([]);
    });
  });
});
