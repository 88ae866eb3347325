// Reports' totals: across currencies, by each thing that a row keeps, and by answers that are encrypted.
import { randomBytes, randomUUID } from "node:crypto";
import { parse } from "csv-parse/sync";
import { beforeAll, describe, expect, test } from "vitest";
import type { Totals } from "../../src/admin/finance/totals.js";
import { erasePerson, findPerson } from "../../src/admin/privacy/erasure.js";
import { ownData } from "../../src/admin/privacy/own-data.js";
import type { Reports } from "../../src/admin/reports/spend.js";
import { changeKey } from "../../src/store/backup/rekey.js";
import { openCipher } from "../../src/store/db/cipher.js";
import type { Prisma } from "../../src/store/generated/client.js";
import { applyRetention } from "../../src/store/trips/retention.js";
import { DATABASE_KINDS } from "../support/database.js";
import { ask, FLIGHT } from "../support/journeys.js";
import { HOUR, useOffice } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";
import { signIn } from "./visitor.js";

const POLICY = `
name: With questions
currency: USD
questions:
  project: { label: Project code, required: true }
rules:
  cabin: { max_cabin: economy }`;

describe.each(DATABASE_KINDS)("on the %s database", (database) => {
  const office = useOffice({ database, env: () => ({ WAYLEAVE_TIME_ZONE: "Pacific/Honolulu" }) });
  const get = async <Answer>(path: string) => (await signIn(office)).get<Answer>(path);
  const csv = async (query: string): Promise<Record<string, string>[]> =>
    parse(
      await (await (await signIn(office)).send("get", `/reports/finance.csv?${query}`)).text(),
      { columns: true },
    );

  describe("a month in four currencies", () => {
    const MONTH = "from=2026-06&to=2026-06";
    type Given = Partial<Prisma.TripTransactionCreateManyInput>;
    const row = (type: string, amount: number, value: number, given: Given = {}) => {
      const { rate = 1 } = given;
      const converted = (sum: number) => (rate === null ? null : sum * rate);
      return {
        id: randomUUID(),
        at: new Date("2026-06-15T12:00Z"),
        day: "2026-06-15",
        type,
        source: "supplier",
        orderKey: "",
        kind: "flight",
        supplier: "duffel",
        vendor: "Sample Air",
        route: "ORD-SFO",
        startsOn: "",
        endsOn: "",
        confirmation: "",
        tickets: [],
        rules: [],
        real: true,
        currency: "USD",
        companyCurrency: "USD",
        amount,
        value,
        rate,
        department: "Sales",
        companyAmount: converted(amount),
        companyValue: converted(value),
        ...given,
      };
    };
    const hotel = {
      kind: "hotel",
      supplier: "liteapi",
      vendor: "Sample Inn",
      route: "LIS",
      department: null,
    };
    const inEuros = { ...hotel, currency: "EUR", rate: 1.25, rateSource: "ecb", costCentre: "7" };

    beforeAll(async () => {
      await office.engine.db.tripTransaction.createMany({
        data: [
          row("charge", 900_00, 900_00, { ledgerAccount: "6110", legalEntity: "Example Inc." }),
          row("fee", 50_00, 50_00),
          row("refund", -200_00, 200_00),
          row("fee", 0, 75_00),
          row("credit_given", 0, 300_00),
          row("credit_used", 0, 100_00),
          row("charge", 400_00, 400_00, inEuros),
          row("forfeit", 0, 400_00, inEuros),
          row("charge", 10_00, 10_00, {
            ...hotel,
            currency: "KYD",
            rate: 2,
            rateSource: "approximate",
          }),
          row("charge", 70_00, 70_00, { ...hotel, currency: "SSP", rate: null }),
        ],
      });
    });

    test("is totalled in the company's, with each sort of money apart and doubtful rates called out", async () => {
      const [totals, reports] = [
        await get<Totals>(`/reports/totals?${MONTH}`),
        await get<Reports>(`/reports?${MONTH}`),
      ];

      const all = {
        charges: 1420_00,
        fees: 50_00,
        refunds: -200_00,
        net: 1270_00,
        cancellationFees: 75_00,
        forfeits: 500_00,
        creditGiven: 300_00,
        creditUsed: 100_00,
        transactions: 10,
        withoutRate: 1,
        approximate: 1,
      };
      expect(totals).toEqual({
        by: "month",
        currency: "USD",
        rows: [{ name: "2026-06", ...all }],
        hasOthers: false,
        all,
      });
      expect(reports).toMatchObject({
        spendByMonth: [{ name: "2026-06", value: 1270_00 }],
        hasConverted: true,
        withoutRate: { transactions: 1, amounts: [{ amountMinorUnits: 70_00, currency: "SSP" }] },
        approximate: { transactions: 1, amounts: [{ amountMinorUnits: 10_00, currency: "KYD" }] },
        creditByAirline: [{ name: "Sample Air", value: 200_00 }],
      });
      expect((await csv(MONTH)).slice(-4)).toMatchObject([
        { Charged: "400.00", "Company amount": "500.00", Rate: "1.25", "Rate source": "ecb" },
        { Charged: "0.00", Value: "400.00", Type: "forfeit" },
        { "Company amount": "20.00", "Rate source": "approximate" },
        { Charged: "70.00", Currency: "SSP", "Company amount": "", Rate: "" },
      ]);
    });

    test.each([
      ["department", "Sales 75000, null 52000"],
      ["cost_centre", "null 77000, 7 50000"],
      ["legal_entity", "Example Inc. 90000, null 37000"],
      ["supplier", "duffel 75000, liteapi 52000"],
      ["vendor", "Sample Air 75000, Sample Inn 52000"],
      ["route", "ORD-SFO 75000, LIS 52000"],
      ["kind", "flight 75000, hotel 52000"],
      ["traveller", "null 127000"],
      ["answer:x'--", "null 127000"],
    ])("by %s", async (by, expected) => {
      const { rows } = await get<Totals>(`/reports/totals?${MONTH}&by=${by}`);
      expect(rows.map(({ name, net }) => `${name} ${net}`).join(", ")).toBe(expected);
    });

    test("only the rows that were written with no ledger account take today's", async () => {
      const { company } = office.engine;
      office.engine.company = { ...company, ledgerAccounts: { default: "6100", hotel: "6120" } };
      const [{ rows }, lines] = [
        await get<Totals>(`/reports/totals?${MONTH}&by=ledger_account`),
        await csv(MONTH),
      ];
      office.engine.company = company;

      expect(rows.map(({ name, net }) => `${name} ${net}`)).toEqual([
        "6110 90000",
        "6120 52000",
        "6100 -15000",
      ]);
      expect([...new Set(lines.map((line) => line["Ledger account"]))]).toEqual([
        "6110",
        "6100",
        "6120",
      ]);
    });

    test("an unknown grouping is refused with the known ones", async () => {
      expect(await (await signIn(office)).refusal("get", "/reports/totals?by=colour")).toMatch(
        /^400 by: Use one of month, /,
      );
    });
  });

  test("totals by an answer follow erasure and retention, and the amounts stay", async () => {
    // Given three trips for two projects, on the evening of 28 February in Honolulu
    await office.skip(Date.parse("2027-03-01T05:00Z") - office.nowMs());
    await office.applyPolicy(POLICY);
    async function travels(name: string, project: string): Promise<ChatPerson> {
      const person = await office.hire(name);
      const data = { legalEntity: "Example Inc." };
      await office.engine.db.person.update({ where: { email: person.email }, data });
      const on = await ask(person, FLIGHT, /policy asks for this/);
      await person.click(/^Answer/, { on, values: { "Project code": project } });
      await person.click(/^Book/, { on: await person.waitFor(/Flights within policy/) });
      await person.click(/^Confirm/);
      await office.settled();
      return person;
    }
    const ana = await travels("Ana Silva", "Kestrel 7");
    await travels("Bea Costa", "kestrel  7");
    await travels("Cy Young", "=Osprey");
    const FEBRUARY = "from=2027-02&to=2027-02";
    const by = async (what: string) =>
      (await get<Totals>(`/reports/totals?${FEBRUARY}&by=${what}`)).rows
        .map(({ name, transactions }) => `${name} ${transactions}`)
        .sort();
    const projects = async () =>
      (await csv(FEBRUARY)).map((line) => `${line.Traveller}: ${line.Project}`);

    expect(await get<Reports>("/reports")).toMatchObject({
      to: "2027-02",
      questions: ["purpose", "project"],
      questionLabels: { project: "Project code" },
      hasConverted: false,
      flights: 3,
    });
    expect((await get<Reports>(`/reports?${FEBRUARY}`)).compliance).toEqual([
      { month: "2027-02", booked: 3, inPolicy: 3 },
    ]);
    expect(await by("answer:project")).toEqual(["=Osprey 1", "Kestrel 7 2"]);
    expect(await projects()).toEqual([
      "Ana Silva: Kestrel 7",
      "Bea Costa: kestrel  7",
      "Cy Young: '=Osprey",
    ]);
    expect(await office.dump()).not.toMatch(/kestrel|osprey/i);

    expect(
      await ownData(office.context, (await findPerson(office.engine.db, ana.email))!),
    ).toMatchObject({
      person: { legalEntity: "Example Inc." },
      typed: expect.not.arrayContaining([expect.objectContaining({ tripId: null })]),
      inTheBooks: [
        { day: "2027-02-28", legalEntity: "Example Inc.", traveller: { name: "Ana Silva" } },
      ],
    });

    const tripPage = `/trips/${(await office.tripOf(ana)).id}`;
    expect(await get(tripPage)).toMatchObject({ questionLabels: { project: "Project code" } });

    // When one traveller is erased
    await office.skip(20 * 24 * HOUR);
    expect((await erasePerson(office.context, ana.email)).kind).toBe("erased");
    expect(await office.engine.db.transactionAnswers.count()).toBe(2);
    expect(await by("answer:project")).toEqual(["=Osprey 1", "kestrel  7 1", "null 1"]);
    expect(await by("traveller")).toEqual(["Bea Costa 1", "Cy Young 1", "Erased person 1"]);
    for (const page of [tripPage, `/reports/totals?${FEBRUARY}&by=traveller`])
      expect(JSON.stringify(await get(page))).not.toContain("erased.invalid");
    expect(await by("legal_entity")).toEqual(["Example Inc. 3"]);
    expect(await office.engine.db.person.count({ where: { legalEntity: "Example Inc." } })).toBe(2);

    // And then the retention period passes
    await applyRetention(office.context, office.nowMs());
    expect(
      await office.engine.db.transactionAnswers.count({ where: { answers: { not: null } } }),
    ).toBe(0);
    expect(await by("answer:project")).toEqual(["null 3"]);
    expect(await projects()).toEqual([": ", "Bea Costa: ", "Cy Young: "]);

    // And a new key leaves no hash that was made with the old one
    expect(await office.engine.db.transactionAnswers.count()).toBe(3);
    await changeKey(
      office.context.database,
      office.context.cipher,
      openCipher(randomBytes(32).toString("hex")),
    );
    expect(await office.engine.db.transactionAnswers.count()).toBe(0);
  });
});
