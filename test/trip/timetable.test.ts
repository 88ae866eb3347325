import fc from "fast-check";
import { expect, test } from "vitest";
import { localTimeAt } from "../../src/travel/dates.js";
import { deadlineFor, remindersFor } from "../../src/trip/approval/timetable.js";

const HOUR = 3_600_000;
const CHICAGO = "America/Chicago";

test("the deadline is the earliest of the policy's limit, the hold and departure, with time left to act", () => {
  const limits = { nowMs: 0, policyMs: 24 * HOUR, startsAtMs: 100 * HOUR, supplierMs: Infinity };

  expect(deadlineFor(limits)).toBe(24 * HOUR);
  expect(deadlineFor({ ...limits, supplierMs: 6 * HOUR })).toBe(6 * HOUR - HOUR / 3);
  expect(deadlineFor({ ...limits, startsAtMs: 5 * HOUR })).toBe(3 * HOUR);
});

test("a request made on Friday evening wakes nobody at the weekend when there is time", () => {
  const friday = Date.parse("2027-02-06T00:00Z");
  const { remindAtMs, escalateAtMs } = remindersFor(friday, friday + 120 * HOUR, CHICAGO);

  expect([remindAtMs, escalateAtMs].map((atMs) => localTimeAt(atMs, CHICAGO))).toEqual([
    "2027-02-08T09:00",
    "2027-02-09T12:00",
  ]);
});

test("the reminder always comes before the escalation, and both before the deadline", () => {
  const start = fc.integer({ min: Date.parse("2027-01-01"), max: Date.parse("2028-01-01") });
  const zone = fc.constantFrom(CHICAGO, "Asia/Tokyo", "UTC");
  fc.assert(
    fc.property(
      start,
      fc.integer({ min: 60_000, max: 300 * HOUR }),
      zone,
      (nowMs, spanMs, timeZone) => {
        const { remindAtMs, escalateAtMs } = remindersFor(nowMs, nowMs + spanMs, timeZone);
        return nowMs < remindAtMs && remindAtMs < escalateAtMs && escalateAtMs < nowMs + spanMs;
      },
    ),
  );
});
