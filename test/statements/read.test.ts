// Statements in the shapes that banks and suppliers give them.
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { withoutCardNumbers } from "../../src/admin/statements/card-numbers.js";
import { withFieldNames } from "../../src/admin/statements/option-names.js";
import type { StatementOptions } from "../../src/admin/statements/options.js";
import { readStatement } from "../../src/admin/statements/read.js";
import { chargeSignOf, withChargesPositive } from "../../src/admin/statements/signs.js";
import { toDecimal, type Money } from "../../src/travel/money.js";
import { textRows, workbook } from "../spreadsheet/workbook.js";

const read = (file: string | Uint8Array, options: StatementOptions = {}) =>
  readStatement(typeof file === "string" ? Buffer.from(file) : file, options, {
    companyCurrency: "USD",
    today: "2027-04-01",
  });

const written = (amount: Money) => `${toDecimal(amount)} ${amount.currency}`;

/** Each line as "date amount", with charges above zero. */
async function linesOf(file: string | Uint8Array, options: StatementOptions = {}) {
  const { lines } = await read(file, options);
  return withChargesPositive(lines, options.charges ?? chargeSignOf(lines, [])).map(
    ({ date, amount, foreign }) =>
      `${date} ${written(amount)}${foreign ? ` (${written(foreign)})` : ""}`,
  );
}

describe("a charge of 1,412.50 and a refund of 80.00", () => {
  const expected = (code: string) => [`2027-03-02 1412.50 ${code}`, `2027-03-15 -80.00 ${code}`];

  test.each<[string, string, string | Uint8Array]>([
    [
      "with charges below zero and a type",
      "USD",
      `Transaction Date,Post Date,Description,Category,Type,Amount,Memo
03/02/2027,03/04/2027,UNITED,Travel,Sale,-1412.50,
03/15/2027,03/16/2027,HILTON,Travel,Return,80.00,`,
    ],
    [
      "in debit and credit columns, the credit with a sign",
      "USD",
      `Posted Date,Card No.,Description,Debit,Credit,Balance
2027-03-02,1234,UNITED,"$1,412.50",0.00,1412.50
2027-03-15,1234,HILTON,,-80.00,1332.50`,
    ],
    [
      "with parentheses, titles and totals",
      "USD",
      `Corporate card statement
Statement date,Total amount due
03/31/2027,"1,332.50"

Date,Merchant,Reference,Amount
"Mar 2, 2027",UNITED,1,"1,412.50"
Date,Merchant,Reference,Amount
"Mar 15, 2027",HILTON REFUND,2,($80.00)
Total,,,"1,332.50"
Minimum payment due,,,25.00`,
    ],
    [
      "with CR on credits alone",
      "GBP",
      `Date\tDetails\tAmount (£)\n02 Mar 27\tUNITED\t1,412.50\n15 Mar 27\tHILTON\t80.00CR`,
    ],
    [
      "with DR on debits alone",
      "GBP",
      `Currency: GBP\nDate,Details,Amount\n02/03/2027,UNITED,1412.50 DR\n15/03/2027,HILTON,80.00`,
    ],
    [
      "with a column that says which",
      "EUR",
      `Buchungstag;Verwendungszweck;Umsatz;Währung;Soll/Haben\n02.03.27;UNITED;1.412,50;EUR;S\n15.03.27;HILTON;80,00;EUR;H`,
    ],
    [
      "in German and Windows-1252, with the minus last",
      "EUR",
      iconv.encode(
        `Kreditkartenabrechnung;;\r\nKarte:;4111 1111 1111 1111\r\n\r\nBelegdatum;Wertstellung;Händler;Betrag (€)\r\n02.03.2027;04.03.2027;UNITED;1.412,50-\r\n15.03.2027;16.03.2027;Rückerstattung München;80,00+\r\n;;Neuer Saldo;1.332,50-`,
        "windows-1252",
      ),
    ],
    [
      "in Portuguese and UTF-16",
      "BRL",
      iconv.encode(
        `Data de Compra;Final do Cartão;Descrição;Valor\n02/03/2027;1234;LATAM;R$ 1.412,50\n15/03/2027;1234;Estorno hotel;-R$ 80,00\n;;Total da fatura;R$ 1.332,50`,
        "utf-16",
      ),
    ],
    [
      "from a supplier, with fare and tax beside the total",
      "USD",
      `Issue date,Travel date,Ticket number,Net amount,Tax amount,Total,Currency
2027-03-02T23:10:00Z,2027-05-01,0162345678901,1300,112.5,1412.5,USD
2027-03-15T08:00:00Z,2027-05-01,Refund 0162345678902,-70,-10,-80,USD`,
    ],
    [
      "in a workbook",
      "USD",
      workbook([
        { name: "Summary", xml: textRows([["Cardholder", "Ana Silva"]]) },
        {
          name: "Lines",
          xml: textRows([
            ["Card activity"],
            ["Date", "Description", "Amount"],
            ["2027-03-02", "UNITED", "1412.5"],
            ["2027-03-15", "HILTON refund", "-80"],
          ]),
        },
      ]),
    ],
  ])("%s", async (_, currency, file) => {
    expect(await linesOf(file)).toEqual(expected(currency));
  });
});

test.each([
  "Date,Description,Amount,Currency,Billed amount (USD)\n2027-03-02,LH,380.00,EUR,412.50\n2027-03-03,UA,9.00,USD,9.00",
  "Date,Description,Amount,Currency,Foreign amount\n2027-03-02,LH,412.50,EUR,380.00\n2027-03-03,UA,9.00,,",
  "Date,Description,Foreign currency,Amount,Exchange rate,Amount,Currency\n2027-03-02,LH,EUR,380.00,1.0855,412.50,USD\n2027-03-03,UA,,,,9.00,USD",
  "Belegdatum;Originalbetrag;Originalwährung;Buchungsbetrag;Buchungswährung\n02.03.27;380,00;EUR;412,50;USD\n03.03.27;0,00;;9,00;USD",
  "Data;Descrição;Valor (em €);Cotação;Valor (em US$)\n02.03.2027;LH;380,00;1,0855;412,50\n03.03.2027;UA;0;0;9,00",
  "Date,Description,Amount,Original amount\n2027-03-02,LH,412.50,EUR 380.00\n2027-03-03,UA,9.00,",
])("a foreign amount is kept apart from the billed one: %j", async (file) => {
  expect(await linesOf(file)).toEqual([
    "2027-03-02 412.50 USD (380.00 EUR)",
    "2027-03-03 9.00 USD",
  ]);
});

test("a ticket's details on rows of their own belong to the line above", async () => {
  const { lines, skipped } = await read(
    "Date,Description,Amount\n2027-03-02,UNITED,412.50\n,Ticket 0162345678901,\n,Total,412.50",
  );

  expect(lines.map(({ description }) => description)).toEqual(["UNITED · Ticket 0162345678901"]);
  expect(skipped).toEqual([{ row: 4, text: "Total · 412.50" }]);
});

test("a reversal in a debit column is a credit, and a declined payment is left out", async () => {
  const file = `Date,Description,Debit,Credit,Status
2027-03-02,UNITED,9.00,,Completed
2027-03-03,HILTON,7.00,,Declined
2027-03-04,UNITED,-9.00,,Completed`;

  expect(await linesOf(file)).toEqual(["2027-03-02 9.00 USD", "2027-03-04 -9.00 USD"]);
});

test.each(["created_at", "Created at", "Created", "Timestamp", "createdAt", "Created (UTC)"])(
  "%s is a column of dates",
  async (header) => {
    const file = `Created by,${header},amount\nAna,2027-03-01T06:30:30Z,9.00\nAna,2027-03-02 06:30:30,8.00`;

    expect(await linesOf(file)).toEqual(["2027-03-01 9.00 USD", "2027-03-02 8.00 USD"]);
  },
);

test("the payee and a booking's code are part of the description", async () => {
  const { lines } = await read(
    "Buchungstag;Buchungstext;Auftraggeber / Begünstigter;booking_reference;Referenz;Betrag\n" +
      "15.03.2027;Kartenzahlung;MediaMarkt München;QQQ111;77123;-185,14",
  );

  expect(lines).toMatchObject([
    { description: "Kartenzahlung · MediaMarkt München · QQQ111", bookingCode: "QQQ111" },
  ]);
});

test.each([
  ["Foreign Spend Amount: 437.36 EUROPEAN UNION EURO Commission Amount: 2.92", " (437.36 EUR)"],
  ["Foreign Spend Amount: 1.437,36 EUR", " (1437.36 EUR)"],
  ["Foreign Spend Amount: 12,000 JAPANESE YEN", " (12000 JPY)"],
  ["Foreign Spend Amount: 80.00 POUNDS STERLING", " (80.00 GBP)"],
  ["Foreign Spend Amount: 80.00 EGYPTIAN POUNDS", " (80.00 EGP)"],
  ["LUFTHANSA 437,36 EUR", " (437.36 EUR)"],
  ["LUFTHANSA EUR 437.36", " (437.36 EUR)"],
  ["Fare 400.00 EUR, tax 37.36 EUR", ""],
  ["Foreign Spend Amount: 80.00 PESOS", ""],
  ["484.02 USD", ""],
])("the foreign amount in %s is%s", async (details, foreign) => {
  const file = `Date,Description,Amount,Extended Details\n2027-03-01,AIRLINE,484.02,"Ticket\n${details}"`;

  expect(await linesOf(file)).toEqual([`2027-03-01 484.02 USD${foreign}`]);
});

test("the period in a title settles the order of day and month", async () => {
  const file = "Period 01/03/2027 to 31/03/2027\nDate,Description,Amount\n02/03/2027,UNITED,9.00";

  expect(await linesOf(file)).toEqual(["2027-03-02 9.00 USD"]);
});

test("a currency that the file does not name is the company's, and that is said", async () => {
  const file = "Date,Description,Amount\n2027-03-02,UNITED,9.00";

  expect((await read(file)).assumedCurrency).toBe("USD");
  expect((await read(file, { currency: "CAD" })).assumedCurrency).toBeNull();
  expect(await linesOf(file.replace("9.00", "$9.00"), { currency: "CAD" })).toEqual([
    "2027-03-02 9.00 CAD",
  ]);
});

test.each<[string, RegExp, StatementOptions, string]>([
  [
    "Date,Description,Amount\n02/03/2027,UNITED,9.00",
    /"02\/03\/2027" in row 2 could be 2027-03-02 or 2027-02-03.*--date-order dmy/,
    { dateOrder: "mdy" },
    "2027-02-03 9.00 USD",
  ],
  [
    "Date,Description,Amount\n2027-03-02,UNITED,-9.00\n2027-03-03,HILTON,4.00",
    /whether a charge is written as 100.00 or as -100.00.*--charges/,
    { charges: "negative" },
    "2027-03-02 9.00 USD",
  ],
  [
    "Data,Valor (US$),Valor (R$)\n2027-03-02,9.00,45.00",
    /Either "Valor \(US\$\)" \(B\) or "Valor \(R\$\)" \(C\).*--amount-column C/,
    { amountColumn: "C" },
    "2027-03-02 45.00 BRL (9.00 USD)",
  ],
  [
    "Date,Amount\n2027-03-02,9.00 kr",
    /"9.00 kr" in row 2 is in an unclear currency.*--currency/,
    { currency: "NOK" },
    "2027-03-02 9.00 NOK",
  ],
])("%j is not guessed at, and an option settles it", async (file, message, options, line) => {
  await expect(linesOf(file)).rejects.toThrow(message);
  expect((await linesOf(file, options))[0]).toBe(line);
  expect(await linesOf(file).catch((error: Error) => withFieldNames(error.message))).toMatch(
    /(Day first or Month first|positive or negative|such as \w+,) under "[\w ]+"\.$/i,
  );
});

test.each(
  (
    [
      ["", /empty/],
      ["2027-03-02,UNITED,9.00", /No row names both a date column and an amount column/],
      ["Date,Amount\nTotal,0.00", /No row below the header in row 1/],
      ["Date,Amount\n15/03,9.00", /Row 2 has an amount, but "15\/03" is no whole date/],
      ["Date,Amount\n2027-03-02,9.00\n,5.00\n2027-03-04,9.00", /Row 3 has an amount, but no date/],
      ["Date,Amount\n2027-02-30,9.00", /"2027-02-30" is no whole date/],
      ["Date,Amount\n2027-03-02,1.234", /"1.234" in row 2 could have thousands or decimals/],
      ["Date,Amount (EUR)\n2027-03-02,1.234\n2027-03-02,9.50", /thousands or decimals/],
      ["Date,Amount\n2027-03-02,4111111111111111", /"••••1111" in row 2 is not an amount/],
      ["Date,Amount,Memo\n2027-03-02,9.00,\n2027-03-03,1,412.50,", /Row 3 has more values/],
      ["Date,Amount,Currency\n2027-03-02,9.00,Gold", /"Gold" in row 2 is no one currency/],
      ["%PDF-1.7", /This is a PDF/],
      [`Date,Amount\n${"2027-03-02,1\n".repeat(50_001)}`, /limit of 50,000 lines/],
      ["x".repeat(10 * 1024 * 1024 + 1), /limit of 10 MB/],
    ] as const
  ).map(([file, message]) => ({ file, message })),
)("is refused: $message", async ({ file, message }) => {
  await expect(read(file)).rejects.toThrow(message);
});

test.each([
  ["Card 4111 1111 1111 1111 UNITED", "Card ••••1111 UNITED"],
  ["3782-822463-10005", "••••0005"],
  ["30569309025904", "••••5904"],
  ["UNITED 0162345678901", "UNITED 0162345678901"],
])("%s is shown as %s", (text, shown) => {
  expect(withoutCardNumbers(text)).toBe(shown);
});
