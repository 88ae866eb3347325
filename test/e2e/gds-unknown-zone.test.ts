// Requests that wait on a Sabre hold, when the settings do not say where the agency's office is.
import { afterAll, expect, test } from "vitest";
import { verifyExport } from "../../src/audit/verify.js";
import { exportTrip } from "../../src/admin/trips/audit-export.js";
import { localDateAt } from "../../src/travel/dates.js";
import { startSabre, type Pnr } from "../suppliers/sabre/stand-in.js";
import { ask, FLIGHT, REASON } from "../support/journeys.js";
import { HOUR, useOffice } from "../support/office.js";

const sabre = await startSabre((): number => office.engine.nowMs());
const office = useOffice({
  env: () => ({
    ...sabre.env,
    WAYLEAVE_FLIGHTS: "sabre",
    WAYLEAVE_HOTELS: "",
    SABRE_TIME_ZONE: "",
  }),
});
afterAll(() => sabre.server.close());

async function request(whileWaiting: "hold" | "book", spoil: (pnr: Pnr) => void = () => {}) {
  await office.applyPolicy(`name: Test
currency: USD
approval: { approvers: manager, within_hours: 48, while_waiting: ${whileWaiting} }
rules: { fare: { max_per_segment: 1 } }`);
  const { ana, max } = await office.team("slack", "slack");
  const before = sabre.ledger.length;
  sabre.spoilNextOrder(spoil);
  const list = await ask(ana, FLIGHT, /approval/);
  await ana.click(/^Request approval/, { on: list, leaveOpen: true });
  const review = await ana.waitFor(/This needs a reason/);
  await ana.click(/^Confirm/, { on: review, values: { reason: REASON } });
  await office.settled();
  const approval = (await office.snapshotOf(ana)).trip.approvals[0]!;
  const tickets = () => sabre.ledger.slice(before).map((pnr) => pnr.tickets.length);
  return { ana, max, approval, tickets };
}

test("nothing is bought on the strength of a void, and the hold ends early enough for any zone", async () => {
  const { approval, tickets } = await request("book");

  const lastDay = sabre.ledger.at(-1)!.quote!.lastDay;
  expect(tickets()).toEqual([0]);
  expect(approval.protection).toBe("hold");
  expect(approval.deadlineMs).toBeLessThan(Date.parse(`${lastDay}T23:59+14:00`));
});

test.each([
  { hours: 1, tickets: [1] },
  { hours: 20, tickets: [0, 1] },
])(
  "a hold that ends today promises nothing, and an approval $hours h later books",
  async (given) => {
    const today = localDateAt(office.nowMs(), "America/Chicago");
    const { ana, max, approval, tickets } = await request("hold", (pnr) => {
      pnr.seatsLastDay = today;
    });
    expect(approval.protection).toBe("wait");
    expect(ana.transcript()).toContain("The price is not held");

    await office.skip(given.hours * HOUR);
    await max.click(/^Approve$/, { on: max.messages().find(({ buttons }) => buttons.length > 0)! });
    await office.skip(HOUR / 30);

    const { id, status } = await office.tripOf(ana);
    expect({ status, tickets: tickets() }).toEqual({ status: "booked", tickets: given.tickets });
    const file = JSON.parse(JSON.stringify(await exportTrip(office.context, id)));
    expect(verifyExport(file)).toMatchObject({ ok: true });
  },
);
