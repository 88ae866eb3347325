import { expect, test } from "vitest";
import { formatMoney, toDecimal } from "../../src/travel/money.js";
import { readAmount } from "../../src/travel/typed-amounts.js";

function read(typed: string, usual = "USD", locale = "en-US"): string {
  const reading = readAmount(typed, usual, locale);
  return reading.kind === "amount"
    ? `${toDecimal(reading.amount)} ${reading.amount.currency}`
    : Object.values(reading).join(" ");
}

test.each([
  "1500",
  "1500$",
  "$1,500",
  "1500 dollars",
  "1.5k",
  "1,5 mil",
  "US$ 1500",
  "1500 usd",

  "$1500 USD",
  "USD $1,500.00",
  "1 500",
  "1\u00a0500,00",
  "1'500",
  "１５００",
  "1500.",
  "1500.000",
])("%s is 1,500 dollars", (typed) => {
  expect(read(typed)).toBe("1500.00 USD");
});

test.each([
  ["2k", "2000.00 USD"],
  ["0", "0.00 USD"],
  ["$1,234.5", "1234.50 USD"],
  ["412,50", "412.50 USD"],
  ["1500 EUR", "1500.00 EUR"],
  ["R$ 3.000", "3000.00 BRL"],
  ["2 mil reais", "2000.00 BRL"],
  ["1.500,00 €", "1500.00 EUR"],
  ["45000 JPY", "45000 JPY"],
  ["45.000 yen", "45000 JPY"],
  ["$1500 CAD", "1500.00 CAD"],
  ["₹1,50,000", "150000.00 INR"],
  ["1.250 KWD", "1.250 KWD"],
  ["1500 KRW", "1500 KRW"],
  ["1.500", "unclear_separator 1500 1.50"],
  ["412.505", "unclear_separator 412505 412.50"],
  ["1,250 KWD", "unclear_separator 1250 1.250"],
  ["¥45000", "unclear_currency JPY"],
])("%s, where dollars are usual, is %s", (typed, expected) => {
  expect(read(typed)).toBe(expected);
});

test.each([
  ["3.000", "BRL", "pt-BR", "3000.00 BRL"],
  ["3.000", "USD", "pt-BR", "3000.00 USD"],
  ["3,000", "BRL", "pt-BR", "unclear_separator 3000 3,00"],
  ["1500 dollars", "BRL", "pt-BR", "unclear_currency USD"],
  ["1500 dólares", "BRL", "pt-BR", "1500.00 USD"],
  ["$1500", "CAD", "en-CA", "1500.00 CAD"],
  ["¥12,000", "JPY", "en-US", "12000 JPY"],
])("%s, where %s and %s are usual, is %s", (typed, usual, locale, expected) => {
  expect(read(typed, usual, locale)).toBe(expected);
});

test.each([
  "",
  "$",
  "-5",
  "(5)",
  "about 400",
  "1,23,4",
  "12.5 JPY",
  "€1500 USD",
  "1500 XYZ",
  "2m",
  "1.500k",
  "1,500,00",
  "100-200",
  "1e9",
  "10%",
  "15 00",
  "99999999999999999999",
])("%j is not an amount", (typed) => {
  expect(read(typed)).toBe("unreadable");
});

test.each(["en-US", "en-IN", "en-ZA", "pt-BR"])(
  "what Wayleave writes in %s reads back",
  (locale) => {
    for (const currency of ["USD", "BRL", "JPY", "KWD"]) {
      for (const amountMinorUnits of [0, 7, 1500, 33_640, 150_000, 1_234_567_890]) {
        const amount = { amountMinorUnits, currency };
        expect(readAmount(formatMoney(amount, locale), "EUR", locale)).toEqual({
          kind: "amount",
          amount,
        });
      }
    }
  },
);
