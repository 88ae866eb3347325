import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { isServerListening } from "../../src/app/operations/socket.js";
import { freshDataFolder, keepSpare } from "../../src/tools/demo/data-folder.js";
import { listenOnLoopback } from "../../src/tools/demo/loopback.js";
import { runCli, temporaryFolder } from "../support/cli.js";
import { startDemoCli } from "./running-demo.js";

test("a taken port is named, with the fix, before any data is touched", async () => {
  const taken = await listenOnLoopback(() => {});
  onTestFinished(() => taken.close());
  const cwd = temporaryFolder();

  const { status, stderr } = await runCli(["demo"], { cwd, env: { PORT: String(taken.port) } });

  expect(status).toBe(1);
  expect(stderr).toContain(
    `Port ${taken.port} is already in use. Choose another: wayleave demo --port`,
  );
  expect(readdirSync(cwd)).toEqual([]);
});

test.each(["http", "70000", "3.5"])("--port %s is wrong usage", async (port) => {
  const { status, stderr } = await runCli(["demo", "--port", port]);

  expect(status).toBe(2);
  expect(stderr).toContain("Use a number from 1 to 65535");
});

test("the demo ignores the caller's settings, and its server dies with it even after kill -9", async () => {
  // Given settings, in both places, that would stop the server if it saw them
  const cwd = temporaryFolder();
  writeFileSync(path.join(cwd, ".env"), "WAYLEAVE_SECRET_KEY=short\n");
  const env = { DATABASE_URL: "not a database", WAYLEAVE_DATA: path.join(cwd, "real") };

  const demo = await startDemoCli({ cwd, env });
  try {
    expect((await fetch(`${demo.url}/readyz`)).status).toBe(200);
    expect(readdirSync(cwd).toSorted()).toEqual([".env", ".wayleave-demo"]);
    expect(await isServerListening(demo.dataDir)).toBe(true);
  } finally {
    await demo.kill("SIGKILL");
  }

  await expect.poll(() => isServerListening(demo.dataDir)).toBe(false);
});

test("a new demo starts afresh, but leaves a running demo's data alone", async () => {
  const cwd = temporaryFolder();
  const first = await freshDataFolder(cwd, 3000);
  const database = path.join(first.dataDir, "database");
  writeFileSync(database, "trips");

  const second = await freshDataFolder(cwd, 3001);
  expect(path.basename(second.dataDir)).toBe(".wayleave-demo-3001");
  expect(existsSync(database)).toBe(true);

  await Promise.all([first.close(), second.close()]);
  await (await freshDataFolder(cwd, 3000)).close();
  expect(existsSync(database)).toBe(false);
});

test("the empty database that one demo keeps is the next one's, and is used once", async () => {
  const cwd = temporaryFolder();
  const first = await freshDataFolder(cwd, 3000);
  const database = path.join(first.dataDir, "database");
  writeFileSync(database, "trips");
  await keepSpare(first.dataDir, async (folder) => {
    mkdirSync(folder);
    writeFileSync(path.join(folder, "database"), "empty");
  });
  await first.close();

  await (await freshDataFolder(cwd, 3000)).close();
  expect(readFileSync(database, "utf8")).toBe("empty");
  await (await freshDataFolder(cwd, 3000)).close();
  expect(existsSync(database)).toBe(false);
});
