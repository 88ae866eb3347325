// Closing a month: `report transactions`, and the console's CSV and reports beside it.
import { randomUUID } from "node:crypto";
import { parse } from "csv-parse/sync";
import { describe, expect, onTestFinished, test } from "vitest";
import type { Totals } from "../../../src/admin/finance/totals.js";
import type { ExportedTransaction } from "../../../src/admin/finance/transaction-shape.js";
import { LongAnswer } from "../../../src/admin/operation.js";
import type { Reports } from "../../../src/admin/reports/spend.js";
import { OPERATIONS } from "../../../src/app/operations/operations.js";
import {
  callServer,
  serveOperations,
  type OperationTable,
} from "../../../src/app/operations/socket.js";
import { toDecimal } from "../../../src/travel/money.js";
import { signIn } from "../../console/visitor.js";
import { runCli, temporaryFolder } from "../../support/cli.js";
import { ask, book, bookOption, FLIGHT } from "../../support/journeys.js";
import { HOUR, useOffice } from "../../support/office.js";

const DECEMBER = "--from 2027-12-01 --to 2027-12-31";

const office = useOffice({
  env: () => ({
    WAYLEAVE_TIME_ZONE: "America/Chicago",
    WAYLEAVE_LEDGER_ACCOUNTS: "default=0610, refund=6199",
  }),
});

/** The command line, answered by the office as a running server would. */
async function commandLine(operations: OperationTable = OPERATIONS) {
  const dataDir = temporaryFolder();
  const database = { ...office.context.database, dataDir };
  const server = await serveOperations(operations, { ...office.context, database });
  onTestFinished(() => server.close());
  const run = (flags: string) =>
    runCli(`report transactions ${flags}`.trim().split(" "), { env: { WAYLEAVE_DATA: dataDir } });
  return { run, server, dataDir };
}

const rowsIn = (csv: string): Record<string, string>[] => parse(csv, { columns: true, bom: true });
const sum = (values: number[]) => values.reduce((all, value) => all + value, 0);

test("a refund and an exchange on 1 January are January's, and December stays as it was closed", async () => {
  // Given two tickets bought on New Year's Eve in Chicago, when it is already January in UTC
  await office.skip(Date.parse("2027-12-31T20:00-06:00") - office.nowMs());
  const [ana, bea] = [await office.hire("Ana Silva"), await office.hire("Bea Costa")];
  const { db, company } = office.engine;
  const everyone = { email: { in: [ana.email, bea.email] } };
  const listed = { department: "Sales", costCentre: "0042", legalEntity: "Example Inc." };
  await db.person.updateMany({ where: everyone, data: listed });
  await bookOption(ana, await ask(ana, FLIGHT), /Standard Economy/);
  await ana.click(/^Confirm/);
  await bookOption(bea, await ask(bea, FLIGHT), /Standard Economy/);
  await bea.click(/^Confirm/);
  const [anas, beas] = [
    (await office.ledgerOf(ana)).orders[0]!,
    (await office.ledgerOf(bea)).orders[0]!,
  ];
  const { run } = await commandLine();
  const closed = (await run(`${DECEMBER} --include-sandbox`)).stdout;

  const bookedIn = async (months: string) =>
    (await (await signIn(office)).get<Reports>(`/reports?${months}`)).compliance;
  const booked = { month: "2027-12", booked: 2, inPolicy: 2 };
  expect(await bookedIn("from=2027-12&to=2027-12")).toEqual([booked]);
  expect((await run("--to 2027-11-30")).stderr).toContain("none in this period");

  // When the company reorganises, one is cancelled and the other exchanged
  await office.skip(12 * HOUR);
  const moved = {
    name: "New Name",
    department: "Legal",
    costCentre: "7",
    legalEntity: "Other Ltd",
  };
  await db.person.updateMany({ where: everyone, data: moved });
  await ana.click(/^Cancel booking/);
  await ana.click(/^Confirm cancellation/);
  await office.skip(13 * HOUR);
  await bea.click(/^Book/, { on: await ask(bea, "a day later") });
  await bea.click(/^Confirm change/);
  const exchanged = (await office.ledgerOf(bea)).orders[0]!;
  await office.applyPolicy(
    "name: New\ncurrency: USD\nquestions: { project: {} }\nrules: { cabin: { max_cabin: economy } }",
  );
  office.engine.company = { timeZone: "Asia/Tokyo", ledgerAccounts: { default: "9999" } };
  onTestFinished(() => void (office.engine.company = company));

  // Then
  const [december, january, json, live] = await Promise.all([
    run(`${DECEMBER} --include-sandbox`),
    run("--from 2028-01-01 --to 2028-01-01 --include-sandbox"),
    run("--include-sandbox --json"),
    run(`${DECEMBER} --json`),
  ]);
  expect(december).toEqual({ status: 0, stdout: closed, stderr: "" });
  const admin = await signIn(office);
  const download = await admin.send("get", "/reports/finance.csv?from=2027-12&to=2027-12");
  expect(Buffer.from(await download.arrayBuffer()).toString()).toBe(closed);

  const bought = { Date: "2027-12-31", Type: "charge", Source: "supplier", Department: "Sales" };
  const [first, second] = rowsIn(closed);
  expect(rowsIn(closed)).toMatchObject([
    { ...bought, Traveller: "Ana Silva", Charged: toDecimal(anas.charged), "Cost centre": "'0042" },
    {
      ...bought,
      Tickets: `'${beas.tickets[0]}`,
      "Legal entity": "Example Inc.",
      "Ledger account": "0610",
    },
  ]);
  expect(Number(first!["CO2 kg"])).toBeGreaterThan(0);
  const [refund, ...exchange] = rowsIn(january.stdout);
  expect(refund).toMatchObject({
    Date: "2028-01-01",
    "Bought on": "2027-12-31",
    Type: "refund",
    Status: "cancelled",
    Charged: `-${first!.Charged}`,
    "Company amount": `-${first!.Charged}`,
    Tax: `-${first!.Tax}`,
    "CO2 kg": `-${first!["CO2 kg"]}`,
    "Ledger account": "6199",
    Traveller: "New Name",
    Department: "Sales",
    "Legal entity": "Example Inc.",
  });
  expect(new Set(exchange.map(({ Tickets }) => Tickets))).toEqual(
    new Set([`'${exchanged.tickets[0]}`]),
  );
  expect(exchange[0]!.Tickets).not.toBe(second!.Tickets);

  const items = JSON.parse(json.stdout) as ExportedTransaction[];
  expect(items.map(({ id }) => id)).toEqual(
    [first, second, refund, ...exchange].map((row) => row!.Transaction),
  );
  expect(items[2]).toMatchObject({
    at: expect.stringMatching(/^2028-01-01T14:.*Z$/),
    type: "refund",
    tripId: (await office.tripOf(ana)).id,
    amount: { amountMinorUnits: -anas.charged.amountMinorUnits, currency: "USD" },
  });
  expect(sum(items.map(({ amount }) => amount.amountMinorUnits))).toBe(
    exchanged.charged.amountMinorUnits,
  );
  expect([JSON.parse(live.stdout), live.stderr]).toEqual([
    [],
    expect.stringContaining("Left out 2 sandbox rows"),
  ]);

  const paid = anas.charged.amountMinorUnits + beas.charged.amountMinorUnits;
  const months = "from=2027-12&to=2028-01";
  const none = { month: "2028-01", booked: 0, inPolicy: 0 };
  expect(await bookedIn(months)).toEqual([booked, none]);
  expect(await bookedIn("from=2028-01&to=2028-01")).toEqual([none]);
  expect((await admin.get<Reports>(`/reports?${months}`)).spendByMonth).toEqual([
    { name: "2027-12", value: paid },
    { name: "2028-01", value: exchanged.charged.amountMinorUnits - paid },
  ]);
  expect((await admin.get<Totals>(`/reports/totals?${months}`)).rows[0]).toMatchObject({
    name: "2027-12",
    charges: paid,
    refunds: 0,
  });
});

test("rows of one moment keep their order from page to page, and none is lost or repeated", async () => {
  const { db } = office.engine;
  await book(await office.hire("Cy Young"));
  await office.settled();
  const { seq: _seq, ...model } = await db.tripTransaction.findFirstOrThrow();
  const when = { at: new Date("2026-06-15T12:00Z"), day: "2026-06-15", tripId: null, real: true };
  const data = Array.from({ length: 1_100 }, () => ({ ...model, ...when, id: randomUUID() }));
  for (let start = 0; start < data.length; start += 100)
    await db.tripTransaction.createMany({ data: data.slice(start, start + 100) });

  const { stdout } = await (await commandLine()).run("--to 2026-06-15 --json");

  expect(JSON.parse(stdout).map(({ id }: ExportedTransaction) => id)).toEqual(
    data.map(({ id }) => id),
  );
});

test("with no server the command opens the database itself, and a wrong day is wrong usage", async () => {
  const env = { WAYLEAVE_DATA: temporaryFolder() };
  const run = (flags: string) => runCli(`report transactions ${flags}`.split(" "), { env });

  expect(
    await Promise.all([DECEMBER, "--to 2027-02-30", "--from 2028-01-01 --to 2027-12-31"].map(run)),
  ).toMatchObject([
    {
      status: 0,
      stdout: expect.stringMatching(/^\uFEFFBought on,.*,Purpose\r\n$/),
      stderr: expect.stringMatching(/no transaction at all.*WAYLEAVE_DATA/),
    },
    { status: 2, stdout: "", stderr: expect.stringContaining("written like 2027-01-31") },
    { status: 2, stdout: "", stderr: expect.stringContaining("is after --to") },
  ]);
});

describe("a long answer through the server", () => {
  const answering = (text: () => AsyncIterable<string>): OperationTable => ({
    "report transactions": async () => async () => new LongAnswer(text(), { leftOut: 0 }),
  });

  test("that fails part-way does not pass for a whole one", async () => {
    const { run } = await commandLine(
      answering(async function* () {
        for (let nth = 0; nth < 20; nth++) yield "x".repeat(100_000);
        throw new Error("The disk failed.");
      }),
    );

    expect(await run("")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("not complete"),
    });
  });

  test("waits for its reader, who cannot keep the server from stopping", async () => {
    let made = 0;
    const { server, dataDir } = await commandLine(
      answering(async function* () {
        for (; made < 1_000; made++) yield "x".repeat(100_000);
      }),
    );
    const answer = await callServer(dataDir, "report transactions", {});
    await office.settled();

    await server.close();

    expect(made).toBeLessThan(100);
    const reading = async () => {
      for await (const text of (answer as LongAnswer<unknown>).text) expect(text).toMatch(/^x/);
    };
    await expect(reading()).rejects.toMatchObject({ code: "cut_short" });
  });
});
