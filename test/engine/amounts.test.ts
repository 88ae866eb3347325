// Amounts as people type them, in each place that takes one.
import { describe, expect, test } from "vitest";
import { settleTrip } from "../../src/admin/trips/settle-trip.js";
import { localDateAt } from "../../src/travel/dates.js";
import { failToCancel } from "../console/visitor.js";
import { requestException } from "../support/journeys.js";
import { ADMIN, useOffice } from "../support/office.js";
import type { Outcome } from "../support/stand-ins.js";

const office = useOffice();

const complaint = ({ errors, note }: Outcome): string => Object.values(errors).join() || note!;

describe.each(["slack", "teams"] as const)("approving up to an amount in %s", (on) => {
  async function approveUpTo(amount: string) {
    const { ana, max } = await office.team("slack", on);
    await requestException(ana);
    const outcome = await max.click(/^Approve up to/, { values: { amount } });
    const ceiling = async () =>
      (await office.snapshotOf(ana)).trip.approvals[0]?.slots[0]?.answer?.upTo;
    return { max, outcome, ceiling };
  }

  test("another currency is converted aloud, or refused where there is no rate", async () => {
    const date = localDateAt(office.nowMs(), "UTC");
    await office.engine.policies.saveRates({ date, perEuro: { USD: 1.1 } });
    const { max, outcome, ceiling } = await approveUpTo("R$ 3.000");
    expect(complaint(outcome)).toContain("from BRL to USD. Type the amount in USD.");

    await max.submit({ amount: "1.500,00 €" });
    expect(max.form()?.text).toContain("1,500.00 EUR is 1,650.00 USD, at the rate of Mon, Feb 1.");
    expect(await ceiling()).toBeUndefined();

    await max.submit({});
    expect(await ceiling()).toEqual({ amountMinorUnits: 1650_00, currency: "USD" });
  });

  test("a wild ceiling and an unclear separator are asked about, and can be put right", async () => {
    const { max, ceiling } = await approveUpTo("15000000");
    expect(max.form()?.text).toMatch(/far above the total.*up to 15,000,000.00 USD\?/);

    await max.submit({ amount: "1500000" });
    expect(max.form()?.text).toContain("up to 1,500,000.00 USD?");
    expect(complaint(await max.submit({ amount: "1.500" }))).toContain("Is that 1500 or 1.50?");
    expect(await ceiling()).toBeUndefined();

    await max.submit({ amount: "2k" });
    expect(await ceiling()).toEqual({ amountMinorUnits: 2000_00, currency: "USD" });
  });
});

test("a booking that is recorded in yen is in yen", async () => {
  const ana = await office.hire("Ana Silva");
  await ana.say("record a booking");
  const flight = { from: "HND", to: "ITM", depart: "2027-03-10", flights0: "NH21 11:00 12:05" };
  const unlike = await ana.click(/^Record a flight/, {
    values: { ...flight, total: "45000 JPY", currency: "EUR" },
  });
  expect(complaint(unlike)).toContain("The price is in JPY, but Currency says EUR.");

  await ana.submit({ ...flight, total: "45000 JPY", currency: "USD" });
  const { trip } = await office.snapshotOf(ana);
  expect(trip.parts).toMatchObject([{ total: { amountMinorUnits: 45_000, currency: "JPY" } }]);
});

test("an admin's refund is read as typed, and only in the currency that was charged", async () => {
  const ana = await office.hire("Ana Silva");
  const id = await failToCancel(office, ana);
  const refund = (amount: string) =>
    settleTrip(office.engine, id, ADMIN, { how: "refund", amount });

  expect(await refund("100 EUR")).toContain("the order was charged in USD");
  expect(await refund("1.000")).toContain("Is that 1000 or 1.00?");
  expect(await refund("$100,50")).toBeNull();
  expect((await ana.waitFor(/\) is cancelled/)).text).toContain("100.50 USD refunded");
});
