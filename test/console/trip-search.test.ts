// Finding a trip from whatever an admin has in front of them.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { searchTrips } from "../../src/store/reports/lists.js";
import type { TripCheck } from "../../src/admin/trips/verify.js";
import type { TripPage } from "../../src/console/trips.js";
import { settingsFor } from "../release/parked.js";
import { reopen } from "../release/stored.js";
import { ask, book } from "../support/journeys.js";
import { useOffice, type Office } from "../support/office.js";
import { signIn } from "./visitor.js";

async function found({ engine }: Office, q: string): Promise<string[]> {
  return (await searchTrips(engine.db, { q }, 50)).map(({ id }) => id);
}

describe("in new trips", () => {
  const office = useOffice();

  test("a ticket number is found however it is written, after an exchange and a cancellation", async () => {
    const [owen, ana] = [await office.hire("Owen Pritchard"), await office.hire("Ana Silva")];
    await book(ana);
    await book(owen);
    const { id, orders } = await office.tripOf(owen);
    await owen.click(/^Book/, { on: await ask(owen, "move it to March 11 to 12") });
    await owen.click(/^Confirm/, { on: await owen.waitFor(/Check this, then confirm/) });
    const exchanged = (await office.tripOf(owen)).orders[0]!.tickets[0]!;
    await owen.click(/^Cancel booking/);
    await owen.click(/^Confirm cancellation/);
    expect((await office.tripOf(owen)).status).toBe("cancelled");
    const first = orders[0]!.tickets[0]!;
    expect(exchanged).not.toBe(first);

    for (const q of [
      ...[first, exchanged].flatMap((ticket) => [
        ticket,
        ticket.slice(3),
        ticket.replace(/^.../, "$&-"),
        ticket.replace(/^.../, "$& – "),
        `pritchard ${ticket.replace(/^(...)(....)/, "$1 $2 ")}`,
      ]),
      orders[0]!.confirmation.toLowerCase(),
      "pritchard, owen",
      "Pritchard,Owen",
      "PRITCHARD/OWEN",
      `PRITCHARD/OWEN MR ${first}`,
      `${first}4`,
      `UNITED ${first}`,
      `UNITED${first}`,
      `UNITED AIR LINES INC HOUSTON TX 800-932-2732 ${exchanged} PRITCHARD/OWEN`,
      `conf ${orders[0]!.confirmation}`,
      `Conf#:${orders[0]!.confirmation}.`,
      "OWEN PRITCHARD",
      `"Owen Pritchard" <${owen.email.toUpperCase()}>`,
    ])
      expect(await found(office, q), q).toEqual([id]);
    expect(await found(office, `silva ${first}`)).toEqual([]);
    expect(await found(office, "999 0000000000")).toEqual([]);
    expect(await found(office, "UNITED 9990000000000")).toEqual([]);
  });

  test("days in the wrong order are named, and not taken for no trips", async () => {
    const admin = await signIn(office);
    expect(await admin.refusal("get", "/trips?from=2027-04-01&to=2027-03-01")).toContain(
      "Swap them",
    );
  });

  test("a name is found with any case, accents or apostrophe", async () => {
    const soren = await office.hire("Soren Berg");
    await book(soren);
    const { id } = await office.tripOf(soren);
    await office.relist(soren, { name: "Søren Érico O’Weiß" });

    for (const q of ["soren", "SØREN", "erico", "ÉRICO", "o'weiss, sören", "oweiß"])
      expect(await found(office, q), q).toEqual([id]);
  });
});

describe("in what release 0.1.0 stored", () => {
  const dataDir = mkdtempSync(path.join(tmpdir(), "wayleave-test-"));
  afterAll(() => rmSync(dataDir, { recursive: true, force: true }));
  const office = useOffice({
    env: settingsFor,
    storage: (chat) => reopen("0.1.0", { kind: "embedded", dataDir, chat }),
  });

  test("every ticket number and confirmation finds its trip", async () => {
    const orders = await office.engine.db.$queryRaw<{ id: string; code: string }[]>`
      SELECT id, code #>> '{}' AS code FROM trip, LATERAL (
        SELECT jsonb_path_query(snapshot::jsonb, '$.trip.orders[*].state.tickets[*]') UNION
        SELECT jsonb_path_query(snapshot::jsonb, '$.trip.orders[*].state.confirmation')) AS codes(code)
      WHERE code <> '""'`;

    expect(orders.filter(({ code }) => /^\d{13}$/.test(code)).length).toBeGreaterThan(0);
    for (const { id, code } of orders) expect(await found(office, code), code).toContain(id);
  });

  test("a trip that is found says who must approve it, and what its check leaves out", async () => {
    const admin = await signIn(office);
    const [waiting] = await searchTrips(office.engine.db, { status: "awaiting_approval" }, 1);

    const page = await admin.get<TripPage>(`/trips/${waiting!.id}`);
    const check = await admin.get<TripCheck>(`/trips/${waiting!.id}/verify`);

    expect(page.signOffs.at(-1)).toMatchObject({
      outcome: "waiting",
      names: [expect.stringMatching(/^[A-Z][a-z]+ /)],
      rules: expect.arrayContaining([expect.stringContaining("Rule:")]),
    });
    expect(check.result).toBe("passed");
    expect(check.notChecked[0]).toMatch(/^An earlier release .* before step \d+/);
  });
});
