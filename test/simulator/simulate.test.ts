import { expect, test } from "vitest";
import { batch, BATCH_SIZE } from "../../src/tools/simulator/batch.js";
import { seededWave, seededWaves, startOf, waveOfTrip } from "../../src/tools/simulator/waves.js";
import type { Scenario } from "../../src/tools/simulator/world/world.js";
import { DAY_MS } from "../../src/travel/dates.js";
import { runCli } from "../support/cli.js";
import { run, waveOf } from "./running.js";

test("a seeded slice keeps every promise, and its second wave goes the same way alone", async () => {
  const stories = new Map<number, string[]>();
  const onTrip = ({ number, story }: Scenario) => void stories.set(number, story);

  const report = await run(seededWaves(1, 20), { onTrip });
  const alone = await runCli(["simulate", "--seed", "1", "--trip", "14", "--json"]);

  expect(report.violations).toEqual([]);
  expect(report.trips).toBe(20);
  // The default run promises 200 of each in 500 trips.
  expect(report.faults).toBeGreaterThanOrEqual(8);
  expect(report.booked).toBeGreaterThanOrEqual(8);
  expect(JSON.parse(alone.stdout)).toMatchObject({ trips: 10, story: stories.get(14) });
}, 600_000);

test("another process runs the same seed the same way at every step", async () => {
  const { fingerprint } = await run(seededWaves(3, 2), { seed: 3 });

  const retry = await runCli(["simulate", "--seed", "3", "--trips", "2", "--json"]);

  expect(retry.status, retry.stderr).toBe(0);
  expect(JSON.parse(retry.stdout)).toMatchObject({ trips: 2, violations: [], fingerprint });
});

test("a wave that runs for months does not leave the next one asking for past days", async () => {
  const late = waveOf({ request: "ORD to SFO on 2027-07-20 one way", startsAfterMs: 150 * DAY_MS });
  const next = {
    ...waveOf({ request: "ORD to SFO on 2027-04-20 one way", number: 2 }),
    number: 1,
    startsAtMs: startOf(1),
  };

  expect(await run([late, next])).toMatchObject({ booked: 2, violations: [] });
});

// Each of these once had a violation. A change to the desk can alter what a seed draws, so each
// cause also has a test of its own.
test.for([
  { seed: 1, trip: 481, what: "model calls on both sides of the hour" },
  { seed: 2, trip: 67, what: "a fare that rises twice under book-now" },
  { seed: 2, trip: 79, what: "a trip that is priced again and again" },
  { seed: 5, trip: 292, what: "another that searches past its limit" },
  { seed: 11, trip: 351, what: "a small change to the option that a manager offered" },
  { seed: 11, trip: 195, what: "a lost connection just after an edit was refused" },
])("seed $seed, trip $trip: $what", async ({ seed, trip }) => {
  const report = await run([seededWave(seed, waveOfTrip(trip))], { seed });

  expect(report.violations).toEqual([]);
});

test("another seed gives other trips, and the same seed the same", () => {
  const requestsOf = (seed: number) => seededWave(seed, 3).scenarios.map(({ request }) => request);

  expect(requestsOf(1)).toEqual(requestsOf(1));
  expect(requestsOf(1)).not.toEqual(requestsOf(2));
});

test("the batch has 200 scenarios, and one of them alone is the same as in the whole", () => {
  const all = batch().flatMap(({ scenarios }) => scenarios);

  expect([BATCH_SIZE, all.length]).toEqual([200, 200]);
  expect(batch([137]).flatMap(({ scenarios }) => scenarios)).toEqual([all[136]]);
});

test("the batch's table tells a booking from an honest failure and from a hand-over", async () => {
  // An undisturbed flight, a ticket that cannot be voided, and an empty balance
  const report = await run(batch([1, 94, 161]));

  expect(report.violations).toEqual([]);
  expect(report.outcomes).toMatchObject({ booked: 1, handedOver: 1, notBooked: 1 });
  // A search for each flight and one for the room
  expect(report).toMatchObject({ searches: 4, searchUsdPerTrip: 4.33 });
});

test.for([
  ["--trips", "0"],
  ["--seed", "x"],
  ["--batch", "--trips", "5"],
])("simulate %s %s is wrong usage", async (args) => {
  expect(await runCli(["simulate", ...args])).toMatchObject({ status: 2, stdout: "" });
});
