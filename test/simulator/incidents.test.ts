// Each file in incidents/ was made by "wayleave simulate --incident". See docs/reliability.md.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { exportTrip } from "../../src/admin/trips/audit-export.js";
import { incidentSchema, rerun } from "../../src/tools/simulator/incident.js";
import { CIPHER } from "../../src/tools/simulator/wayleave.js";
import { runCli } from "../support/cli.js";
import { BOTH, run, waveOf } from "./running.js";

const FOLDER = new URL("incidents/", import.meta.url);

test.for(readdirSync(FOLDER))("the machine does what %s expects", (name) => {
  const incident = incidentSchema.parse(JSON.parse(readFileSync(new URL(name, FOLDER), "utf8")));

  expect(rerun(incident)).toEqual(incident.steps.map((step) => step.expect));
});

test("an export becomes a test that names nobody, and that fails if the trip goes otherwise", async () => {
  // Given the export of a trip whose room was lost after the ticket
  let exported = "";
  const scriptedFaults = [{ fault: "hotel-fails-after-ticket", times: 1 }];
  await run([waveOf({ request: BOTH, movesLeft: 3, scriptedFaults })], {
    async onTrip({ tripId }, { database, world: { nowMs } }) {
      exported = JSON.stringify(await exportTrip({ database, cipher: CIPHER, nowMs }, tripId!));
    },
  });

  const made = await runCli(["simulate", "--incident", "-"], { input: exported });

  expect(made.status, made.stderr).toBe(0);
  for (const personal of ["Sample", "@example.com", BOTH]) {
    expect(exported).toContain(personal);
    expect(made.stdout).not.toContain(personal);
  }
  const incident = incidentSchema.parse(JSON.parse(made.stdout));
  const expected = incident.steps.map((step) => step.expect);
  expect(expected).toContainEqual(["undoing", "sends: flight cancel, attempt 1"]);
  expect(rerun(incident)).toEqual(expected);
  const unconfirmed = incident.steps.filter(({ event }) => event.type !== "confirm");
  expect(rerun({ ...incident, steps: unconfirmed })).toContainEqual(["refused"]);

  const altered = exported.replace('"sold_out"', '"rejected"');
  const refused = await runCli(["simulate", "--incident", "-"], { input: altered });
  expect(refused).toMatchObject({ status: 1, stdout: "" });
  expect(refused.stderr).toMatch(/Record \d+ was changed/);
});
