import { expect, test } from "vitest";
import { formatterIn } from "../../src/messages/formatter.js";
import { readRecord } from "../../src/messages/forms/agent-record.js";
import { usd } from "../trip/given.js";

test.each([
  ["a price within the limit, with its locator", false, { amount: "400", locator: "abc123" }, []],
  ["a price within the limit, with no locator", false, { amount: "400" }, ["locator"]],
  ["a price above the limit, not bought", false, { amount: "400.01" }, []],
  [
    "a price above the limit, yet with a locator",
    false,
    { amount: "400.01", locator: "ABC123" },
    ["locator"],
  ],
  ["a price in another currency", false, { amount: "300 EUR", locator: "ABC123" }, ["amount"]],
  ["a full refund", true, { amount: "400" }, []],
  ["a refund above the charge", true, { amount: "401" }, ["amount"]],
])("with a limit of 400 USD, an agent records %s", (_, isRefund, typed, wrongFields) => {
  const result = readRecord({ isRefund, limit: usd("400") }, typed, formatterIn("en"));

  expect("errors" in result ? Object.keys(result.errors) : []).toEqual(wrongFields);
});
