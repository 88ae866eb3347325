// What a wave can have besides faults, each in a scenario written for it.
import { expect, test } from "vitest";
import type { View } from "../../src/messages/view.js";
import { judgeSettledMessages } from "../../src/tools/simulator/judges/settled.js";
import { person } from "../../src/tools/simulator/world/company.js";
import { HOUR_MS, MINUTE_MS } from "../../src/travel/dates.js";
import { BOTH, FLIGHT, HOTEL, run, secondThought, waveOf } from "./running.js";

test("an agency's trip in reais is changed and cancelled in Portuguese, and its books add up", async () => {
  const wave = waveOf({
    traveller: person("viajante", "teams", "pt-BR"),
    request: "ORD para SFO em 2027-02-20, volta 2027-02-23, com hotel",
    secondThoughts: [secondThought("dayLater"), secondThought("cancel")],
  });
  const currencies = { flight: "BRL", hotel: "JPY" };

  const report = await run([{ ...wave, currencies, agency: ["flight"], hasAuditChannel: true }]);

  expect(report.violations).toEqual([]);
  expect(report.had).toMatchObject({
    "the agency": 1,
    Portuguese: 1,
    "two currencies": 1,
    "a ticket exchanged": 1,
    "a cancellation asked for": 1,
    "an audit thread": 1,
  });
  expect(report.settlings).toBeGreaterThanOrEqual(3);
});

test("a flight and a hotel are bought at one click, each way apart, and in another fare", async () => {
  const wave = waveOf(
    { request: BOTH },
    { request: BOTH, opens: "eachWay" },
    { request: BOTH, opens: "otherFares" },
  );

  const report = await run([wave]);

  expect([report.violations, report.booked]).toEqual([[], 3]);
  expect(report.had).toMatchObject({
    "a flight and a hotel at one click": 1,
    "each way chosen separately": 1,
    "an option's other fares": 1,
  });
});

test("after a restore, a later refund and an order of a forgotten trip are in the books again", async () => {
  const wave = waveOf(
    { request: FLIGHT, secondThoughts: [secondThought("cancel")] },
    { request: HOTEL, startsAfterMs: HOUR_MS },
  );
  const restore = { backupAfterMs: 30 * MINUTE_MS, lostAfterMs: 3 * HOUR_MS };
  const rows: unknown[] = [];

  const report = await run([{ ...wave, restore }], {
    async onTrip({ number }, { database }) {
      if (number === 1)
        rows.push(...(await database.prisma.tripTransaction.findMany({ orderBy: { at: "asc" } })));
    },
  });

  expect(report.violations).toEqual([]);
  expect(report.had).toMatchObject({ "a restore": 2, "no place in the backup": 1 });
  expect(rows).toMatchObject([
    { kind: "flight", type: "charge" },
    { kind: "flight", type: "refund" },
    { kind: "hotel", type: "charge", tripId: null },
  ]);
});

test("the judge refuses a settled message that is untrue, or that it cannot read", async () => {
  const edits: [reader: string, from: RegExp, to: string, finding: RegExp][] = [
    ["traveller", /Your trip is booked/g, "All set", /no claim that the judge can read/],
    ["manager", /The trip is booked/g, "All set", /no claim that the judge can read/],
    ["auditor", /Booked ·/g, "Done ·", /no claim that the judge can read/],
    ["traveller", /Feb 23/g, "Feb 24", /no order is so/],
    ["manager", /The trip is booked/g, "The trip has since been cancelled", /is still live/],
    ["auditor", /[\d,.]+ USD paid/g, "1.00 USD paid", /gives 100 USD as paid/],
    ["auditor", /Feb 20 –/g, "Feb 19 –", /gives the dates as/],
    ["auditor", /for [\d,.]+ USD\./g, "for 1.00 USD.", /a payment of 100 USD/],
  ];
  const wave = waveOf({ request: `${BOTH}, business class`, wantsException: true });
  const found: string[] = [];

  const report = await run([{ ...wave, hasAuditChannel: true }], {
    onTrip(scenario, { world }) {
      const kept = world.findings.splice(0);
      for (const [reader, from, to] of edits) {
        const edited = (view: View): View => JSON.parse(JSON.stringify(view).replace(from, to));
        const messages = scenario.messages.map((message) =>
          message.reader.userId.startsWith(reader)
            ? { ...message, view: edited(message.view) }
            : message,
        );
        judgeSettledMessages(world, { ...scenario, messages });
        found.push(world.findings.pop()?.what ?? "");
      }
      world.findings.push(...kept);
    },
  });

  expect(report.violations).toEqual([]);
  expect(found).toEqual(edits.map(([, , , finding]) => expect.stringMatching(finding)));
});
