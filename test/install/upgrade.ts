// An installed Wayleave, started on the data folder of the first release.
import { mkdirSync } from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { contentsOf, STORED_KEY, unpacked, writeDataDir } from "../release/stored.js";
import { run } from "./terminal.js";

const RELEASE = "0.1.0";

export async function expectToOpenFirstRelease(cwd: string): Promise<void> {
  const dataDir = path.join(cwd, ".wayleave");
  mkdirSync(dataDir, { recursive: true });
  await writeDataDir(dataDir, unpacked(RELEASE, "database.sql"));
  const place = { cwd, env: { WAYLEAVE_SECRET_KEY: STORED_KEY } };
  const { trips } = contentsOf(RELEASE);
  const { id } = trips.find(({ name }) => name === "a booking")!;

  // Or one of npm's own warnings would come before the JSON.
  const listed = JSON.parse(await run("npx wayleave trips list --json 2>/dev/null", place));
  const verdict = await run(
    `npx wayleave audit export ${id} >trip.json && npx wayleave audit verify trip.json --json 2>/dev/null`,
    place,
  );

  expect(listed).toHaveLength(trips.length);
  expect(listed).toContainEqual(expect.objectContaining({ id, status: "booked" }));
  expect(verdict).toMatch(/"ok": ?true/);
}
