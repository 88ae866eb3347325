import fc from "fast-check";
import { expect, test } from "vitest";
import { kindOf } from "../../src/admin/statements/line-kinds.js";
import { matchLines } from "../../src/admin/statements/match.js";
import type { StatementLine } from "../../src/admin/statements/read.js";
import { chargeSignOf } from "../../src/admin/statements/signs.js";
import { noteOn } from "../../src/admin/statements/wording.js";
import type { BilledTransaction } from "../../src/store/transactions/billed.js";
import { addDays } from "../../src/travel/dates.js";

const usd = (dollars: number) => ({ amountMinorUnits: dollars * 100, currency: "USD" });
const march = (day: number) => addDays("2027-02-28", day);

function booked(id: string, day: number, dollars: number, more: Partial<BilledTransaction> = {}) {
  const known = {
    id,
    event: id,
    tripId: `WL-TRIP000${id}`,
    date: march(day),
    amount: usd(dollars),
  };
  const rest = { type: "charge", source: "supplier", vendor: "United Airlines" } as const;
  const paid = { supplier: "duffel", companyAmount: null };
  return { ...known, ...rest, ...paid, confirmation: "", tickets: [], ...more };
}

function line(day: number, description: string, dollars: number, more = {}): StatementLine {
  const read = {
    row: 1,
    references: "",
    bookingCode: "",
    kind: kindOf([description]),
    hasSide: false,
  };
  return { ...read, date: march(day), description, amount: usd(dollars), foreign: null, ...more };
}

/** As "matched A by ticket". */
function outcomes(lines: StatementLine[], transactions: BilledTransaction[]): string[] {
  return matchLines(lines, transactions).map((match) =>
    [
      match.status,
      match.transactions.map(({ id }) => id).join("+"),
      "by" in match && `by ${match.by}`,
    ]
      .filter(Boolean)
      .join(" "),
  );
}

const TICKET = { tickets: ["0162345678901"], confirmation: "K7Q2ZP" };

test.each([
  ["UNITED 0162345678901 HOUSTON TX", "ticket"],
  ["UNITED0162345678901", "ticket"],
  ["TKT 016-2345678901", "ticket"],
  ["UNITED 01623456789015", "ticket"],
  ["162345678901", "ticket"],
  ["united.com*k7q2zp", "confirmation"],
  ["Order WL-TRIP000A-F1-1", "trip"],
  ["UNITED", "amount_and_date"],
])("%s matches by %s", (description, by) => {
  expect(outcomes([line(4, description, 400)], [booked("A", 2, 400, TICKET)])).toEqual([
    `matched A by ${by}`,
  ]);
});

test("a match on amount and date alone says so, and needs the dates to be close", () => {
  const lines = [line(1, "SHOP", 1), line(9, "SHOP", 2), line(10, "SHOP", 3), line(0, "SHOP", 4)];
  const matches = matchLines(
    lines,
    [1, 2, 3, 4].map((sum) => booked(`${sum}`, 2, sum)),
  );

  expect(matches.map(({ status }) => status)).toEqual([
    "possible",
    "possible",
    "no_trip",
    "no_trip",
  ]);
  expect(noteOn(matches[0]!)).toBe("By amount and date alone.");
});

test("two equal amounts are told apart by a code, even one that only the later line has", () => {
  const ours = [booked("A", 2, 400, TICKET), booked("B", 2, 400, { confirmation: "HT-55120" })];

  expect(outcomes([line(3, "UNITED", 400), line(2, "REF HT-55120", 400)], ours)).toEqual([
    "matched A by amount_and_date",
    "matched B by confirmation",
  ]);
});

test("with no code, they are told apart by the seller's name", () => {
  const ours = [booked("A", 2, 400, { vendor: "The Alder" }), booked("B", 2, 400)];

  expect(outcomes([line(3, "ALDER HOTEL", 400), line(2, "UNITED", 400)], ours)).toEqual([
    "matched A by amount_and_date",
    "matched B by amount_and_date",
  ]);
});

test("where there is a choice, the nearest dates are paired", () => {
  const twoLines = [line(8, "SHOP", 400), line(2, "SHOP", 400)];
  const twoTransactions = [booked("A", 1, 400), booked("B", 5, 400)];

  expect(outcomes(twoLines, [booked("A", 2, 400)])[0]).toBe("no_trip");
  expect(outcomes([line(6, "SHOP", 400)], twoTransactions)[0]).toContain("possible B");
});

test("somebody else's ticket at the same price has no trip", () => {
  expect(outcomes([line(2, "UNITED 0169999999999", 400)], [booked("A", 2, 400, TICKET)])).toEqual([
    "no_trip",
  ]);
});

test.each([
  ["MediaMarkt München · Drucker", "United Airlines", "possible"],
  ["BOOKSHOP · UNITED STATES", "United Airlines", "possible"],
  ["AIR CANADA", "Air France", "possible"],
  ["AIR FRANCE", "Air France", "matched"],
  ["DUFFEL*FLIGHTS", "Air France", "matched"],
  ["UNITED · PNR QQQ111", "United Airlines", "no_trip"],
  ["UNITED · Booking reference: ABCDEF", "United Airlines", "no_trip"],
  ["UNITED · Confirmation pending", "United Airlines", "matched"],
])("%s, with the amount and date of a ticket on %s, is %s", (description, vendor, status) => {
  const ours = [booked("A", 2, 400, { ...TICKET, vendor })];

  expect(matchLines([line(2, description, 400)], ours)[0]!.status).toBe(status);
});

test("another booking's code in its own column rules out every booking that has a code", () => {
  const lines = [line(2, "Order payment · QQQ111", 400, { bookingCode: "QQQ111" })];

  expect(outcomes(lines, [booked("A", 2, 400, TICKET)])).toEqual(["no_trip"]);
  expect(outcomes(lines, [booked("A", 2, 400)])).toEqual(["possible A by amount_and_date"]);
});

test("a card in the company's currency is compared with the recorded company amount", () => {
  const euros = (sum: number) => ({ amountMinorUnits: sum * 100, currency: "EUR" });
  const ours = [booked("A", 2, 0, { ...TICKET, amount: euros(400), companyAmount: usd(440) })];
  const noteFor = (one: StatementLine) => noteOn(matchLines([one], ours)[0]!);

  expect(noteFor(line(3, "0162345678901", 440))).toBe(
    "By ticket number. Wayleave's 400.00 EUR is 440.00 USD at the recorded rate.",
  );
  expect(noteFor(line(3, "0162345678901", 451))).toBe(
    "Same ticket number, but 11.00 USD (2.5%) more than Wayleave's 400.00 EUR, which is 440.00 USD at the recorded rate.",
  );
  expect(noteFor(line(3, "0162345678901", 440, { foreign: euros(390) }))).toBe(
    "Same ticket number, but 10.00 EUR less than Wayleave's 400.00 EUR.",
  );
  expect(outcomes([line(3, "UNITED", 440)], ours)).toEqual(["matched A by amount_and_date"]);
  expect(chargeSignOf([line(3, "UNITED", -440)], ours)).toBe("negative");
});

test("a line whose code and amount point to different trips differs from the code's", () => {
  const ours = [booked("A", 2, 400, TICKET), booked("B", 2, 425)];

  const [match] = matchLines([line(3, "UNITED K7Q2ZP", 425)], ours);

  expect(match).toMatchObject({
    status: "differs",
    transactions: [{ id: "A" }],
    difference: usd(25),
  });
  expect(noteOn(match!)).toBe(
    "Same confirmation code, but 25.00 USD more than Wayleave's 400.00 USD.",
  );
});

test("a ticket that is billed twice matches once", () => {
  const twice = [line(2, "UNITED 0162345678901", 400), line(3, "UNITED 0162345678901", 400)];

  const matches = matchLines(twice, [booked("A", 2, 400, TICKET)]);

  expect(matches.map(({ status }) => status)).toEqual(["matched", "differs"]);
  expect(matches[1]).toMatchObject({ why: "extra", tripId: "WL-TRIP000A", transactions: [] });
});

test("an exchange's fare and fee are one line or two, and a refund is never a charge", () => {
  const change = { ...TICKET, event: "exchange" };
  const ours = [
    booked("A", 2, 60, change),
    booked("B", 2, 25, change),
    booked("C", 5, -85, TICKET),
  ];

  expect(outcomes([line(6, "K7Q2ZP", 85), line(6, "K7Q2ZP", -80)], ours)).toEqual([
    "matched A+B by confirmation",
    "differs C by confirmation",
  ]);
  expect(outcomes([line(3, "UNITED", 25), line(3, "UNITED", 60), line(3, "UA", 85)], ours)).toEqual(
    ["matched B by amount_and_date", "matched A by amount_and_date", "no_trip"],
  );
});

test("a purchase in euros matches by its foreign amount, and without one cannot be compared", () => {
  const euros = { amountMinorUnits: 380_00, currency: "EUR" };
  const ours = [booked("A", 2, 0, { ...TICKET, amount: euros })];

  expect(outcomes([line(3, "LH", 412, { foreign: euros })], ours)).toEqual([
    "possible A by amount_and_date",
  ]);
  expect(noteOn(matchLines([line(3, "K7Q2ZP", 412)], ours)[0]!)).toContain(
    "Wayleave has 380.00 EUR, in another currency",
  );
});

test("paying off the card, interest and balances are no purchases, whatever their amounts", () => {
  const ours = [booked("A", 2, -400), booked("B", 2, 12)];
  const banks = [
    line(3, "PAYMENT - THANK YOU", -400),
    line(3, "Pagamento de fatura", -400),
    line(3, "Ausgleich Kreditkarte", -400),
    line(3, "Interest charge on purchases", 12),
    line(3, "IOF compra internacional", 12),
    line(3, "Previous balance", 12),
    line(3, "Balance top-up", -400),
    line(3, "Abschluss", 12),
    line(3, "Kontoführungsgebühr", 12),
  ];
  const shops = ["Card payment to UNITED", "TOTAL WINE", "NEW BALANCE #12 BOSTON", "PINTEREST"];

  expect(new Set(outcomes(banks, ours))).toEqual(new Set(["not_a_purchase"]));
  expect(
    new Set(
      outcomes(
        shops.map((name) => line(3, name, 7)),
        ours,
      ),
    ),
  ).toEqual(new Set(["no_trip"]));
});

test("the books show which sign a charge has, unless they fit either", () => {
  const lines = [line(3, "UNITED", -400), line(4, "SHOP", 9)];

  expect(chargeSignOf(lines, [booked("A", 2, 400)])).toBe("negative");
  expect(chargeSignOf(lines, [booked("A", 2, -400)])).toBe("positive");
  expect(() => chargeSignOf(lines, [booked("A", 2, 400), booked("B", 2, -400)])).toThrow(
    /--charges/,
  );
});

test("when every transaction is billed within a week, each is on exactly one line", () => {
  const purchase = fc.record({
    day: fc.nat(20),
    late: fc.nat(7),
    dollars: fc.integer({ min: 1, max: 3 }),
  });
  fc.assert(
    fc.property(fc.array(purchase, { maxLength: 40, size: "max" }), (purchases) => {
      const ours = purchases
        .toSorted((a, b) => a.day - b.day)
        .map(({ day, dollars }, nth) => booked(`${nth}`, day, dollars));
      const lines = purchases.map(({ day, late, dollars }) => line(day + late, "SHOP", dollars));

      const taken = matchLines(lines, ours).flatMap(({ transactions }) => transactions);

      expect([taken.length, new Set(taken).size]).toEqual([ours.length, ours.length]);
    }),
    { seed: 2027, numRuns: 200 },
  );
});
