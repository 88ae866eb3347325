// How many seeded trips the simulator needs to find each planted bug by chance. That varies with
// every change to the product. The tests find each in a scenario written for it.
import { expect, test } from "vitest";
import { BUGS, plant } from "../test/simulator/planted-bugs.js";
import { seededWaves } from "../src/tools/simulator/waves.js";
import { brokenIn, run } from "../test/simulator/running.js";

test.for(BUGS)(
  "the default run finds $bug by itself",
  { timeout: 1_800_000 },
  async ({ bug, invariant }) => {
    plant(bug);
    let found = false;
    function* untilFound() {
      for (const wave of seededWaves(1, 500)) if (!found) yield wave;
    }

    const report = await run(untilFound(), {
      onTrip(_, { world }) {
        found = world.findings.some((finding) => finding.invariant === invariant);
      },
    });

    console.log(`${bug}: found within ${report.trips} trips`);
    expect(brokenIn(report)).toContain(invariant);
  },
);
