import { expect, test } from "vitest";
import { BUGS, plant } from "./planted-bugs.js";
import { run, waveOf } from "./running.js";

test("with no bug planted, the same scenarios break nothing", async () => {
  const report = await run([waveOf(...BUGS.flatMap(({ plots }) => plots))]);

  expect(report.violations).toEqual([]);
  expect(report.fired).toMatchObject({
    "lost-reply": 1,
    "hotel-fails-after-ticket": 1,
    "invented-hotel": 1,
    "duplicate-message": 1,
  });
});

test.for(BUGS)("$bug breaks invariant $invariant", async ({ bug, invariant, plots }) => {
  plant(bug);

  const report = await run([waveOf(...plots)], { seed: 7 });

  const violation = report.violations.find((one) => one.invariant === invariant);
  expect(violation, JSON.stringify(report.violations)).toMatchObject({ seed: 7 });
  expect(violation!.story[0]).toContain(plots[0]!.request);
  expect(violation!.story.join("\n")).toContain(`VIOLATION ${invariant}: ${violation!.what}`);
});
