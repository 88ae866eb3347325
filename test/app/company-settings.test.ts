import { expect, test } from "vitest";
import { readCompanySettings } from "../../src/app/settings/company.js";
import { ledgerAccountFor } from "../../src/trip/booking/ledger-accounts.js";

const mapped = (text: string) =>
  readCompanySettings({ WAYLEAVE_LEDGER_ACCOUNTS: text }).ledgerAccounts;

test("a kind with a type wins over a type, that over a kind, and that over the default", () => {
  const accounts = mapped("Default = 0610; hotel=Travel:Hotels & meals, fee=6190,flight.fee=6191,");

  expect([
    ledgerAccountFor(accounts, { kind: "flight", type: "fee" }),
    ledgerAccountFor(accounts, { kind: "hotel", type: "fee" }),
    ledgerAccountFor(accounts, { kind: "hotel", type: "refund" }),
    ledgerAccountFor(accounts, { kind: "flight", type: "charge" }),
    ledgerAccountFor(mapped(" "), { kind: "flight", type: "charge" }),
  ]).toEqual(["6191", "6190", "Travel:Hotels & meals", "0610", null]);
});

test.each([
  ["6100", "has no known kind or type in pair 1"],
  ["default=6100, flights=6110", "has no known kind or type in pair 2"],
  ["default=6100, fee.hotel=6110", "has no known kind or type in pair 2"],
  ["default=6100, hotel=6120, Hotel=6130", "gives hotel twice"],
  ["default=6100 hotel=6120", "needs one account for default"],
  ["default=6100, hotel=", "needs one account for hotel"],
  ["default=@SUM(A1)", "needs one account for default"],
  ["flight=6110, hotel=6120", "has no default account"],
])("the mapping %s is refused", (text, problem) => {
  expect(() => mapped(text)).toThrow(`WAYLEAVE_LEDGER_ACCOUNTS ${problem}`);
});
