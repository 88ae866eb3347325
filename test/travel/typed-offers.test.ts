import { expect, test } from "vitest";
import { readSlice } from "../../src/travel/typed-offers.js";

const leg = { origin: "CHI", destination: "LHR", date: "2027-03-10", cabin: null };
const flown = (typed: string) =>
  readSlice(typed, leg)?.segments.map(
    ({ departs, arrives }) =>
      `${departs.airport} ${departs.localTime} ${arrives.airport} ${arrives.localTime}`,
  );

test("an overnight flight lands the next day, whether or not that was typed", () => {
  for (const typed of ["BA296 20:30 10:15", "ba 296 8:30pm - 10:15am +1"]) {
    expect(flown(typed)).toEqual(["ORD 2027-03-10T20:30 LHR 2027-03-11T10:15"]);
  }
});

test("a connection leaves from where the flight before it landed", () => {
  expect(flown("B6 12 MDW 09:30 JFK 12:40, BA178 18:00 06:10")).toEqual([
    "MDW 2027-03-10T09:30 JFK 2027-03-10T12:40",
    "JFK 2027-03-10T18:00 LHR 2027-03-11T06:10",
  ]);
});

test.each([
  ["HND", "LAX", "NH106 00:50 17:50", "2027-03-09T17:50", 10 * 60],
  ["HND", "LAX", "NH106 00:50 17:50-1", "2027-03-09T17:50", 10 * 60],
  ["HND", "LAX", "nh106 12:50am-5:50pm (−1 day)", "2027-03-09T17:50", 10 * 60],
  ["HND", "LAX", "NH126 21:05 14:05", "2027-03-10T14:05", 10 * 60],
  ["LAX", "SYD", "QF12 22:30 08:30", "2027-03-12T08:30", 15 * 60],
  ["SYD", "LHR", "QF1 16:00 06:00", "2027-03-11T06:00", 25 * 60],
  ["ORD", "DEN", "UA21 11:30-1:10pm", "2027-03-10T13:10", 160],
])("from %s to %s, %s lands at %s", (origin, destination, typed, localTime, durationMinutes) => {
  expect(readSlice(typed, { ...leg, origin, destination })).toMatchObject({
    durationMinutes,
    segments: [{ arrives: { localTime } }],
  });
});

test("a day that would land a flight before it left is refused, and not moved", () => {
  expect(readSlice("BA296 20:30 10:15-1", leg)).toBeNull();
});

test("a connection's days may all be counted from the first flight's", () => {
  expect(flown("AF137 17:30 CDG 08:35+1, AF1680 11:00+1 11:25+1")?.[1]).toBe(
    "CDG 2027-03-11T11:00 LHR 2027-03-11T11:25",
  );
});

test("a flight with no times has no duration, so that no rule can time it", () => {
  expect(readSlice("BA296", leg)?.durationMinutes).toBe(0);
});

test.each([
  "the late one",
  "BA296 25:00 10:15",
  "BA296 20:30",
  "BA296 20:30 CDG 10:15",
  "BA296 20:30 10:15 maybe",
])("%s is not guessed at", (typed) => {
  expect(readSlice(typed, leg)).toBeNull();
});
