// How long Slack waits for an acknowledgement while the embedded database does its longest jobs.
// [TRIPS=50000] npm run bench -- embedded
import { randomBytes } from "node:crypto";
import { statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { ANA } from "../test/e2e/serving.js";
import { runCli, startCli, temporaryFolder } from "../test/support/cli.js";
import { freePort } from "../test/support/postgres.js";
import { startStandIns } from "../test/support/stand-ins.js";
import { fill } from "./console-data.js";
import { machine, median } from "./measure.js";

const TRIPS = Number(process.env.TRIPS ?? 50_000);
const PEOPLE = 10_000;
const SAY_EVERY_MS = 250;

test(`${TRIPS} trips`, { timeout: 3_600_000 }, async () => {
  const chat = await startStandIns({ slack: [ANA] });
  onTestFinished(() => chat.close());
  const [cwd, port] = [temporaryFolder(), await freePort()];
  const env = {
    ...chat.env(),
    WAYLEAVE_DATA: path.join(cwd, "data"),
    WAYLEAVE_SECRET_KEY: randomBytes(32).toString("hex"),
    WAYLEAVE_FLIGHTS: "sandbox",
    WAYLEAVE_HOTELS: "sandbox",
    WAYLEAVE_ECB_URL: "off",
    WAYLEAVE_REQUESTS_A_MINUTE: "1000",
    HOST: "127.0.0.1",
    PORT: String(port),
  };
  await fill(env, TRIPS, { withHistory: true });
  const server = startCli(["serve"], { env, cwd });
  onTestFinished(() => server.kill().then(() => undefined));
  await expect.poll(() => server.output.stderr).toContain("Wayleave is ready");
  chat.pointAt(`http://127.0.0.1:${port}`);
  const ana = chat.slack.person(ANA.email);

  const results: object[] = [];
  async function measure(during: string, work: Promise<unknown>): Promise<void> {
    const state = { isDone: false, startedMs: performance.now() };
    const ending = work.finally(() => (state.isDone = true));
    const waits: number[] = [];
    while (!state.isDone) {
      const sentMs = performance.now();
      await ana.say("help");
      waits.push(Math.round(performance.now() - sentMs));
      await sleep(SAY_EVERY_MS);
    }
    await ending;
    const seconds = Math.round((performance.now() - state.startedMs) / 1000);
    const [medianMs, slowestMs] = [median(waits), Math.max(...waits)];
    results.push({ during, seconds, messages: waits.length, medianMs, slowestMs });
  }
  async function wayleave(...args: string[]): Promise<void> {
    const { status, stderr } = await runCli(args, { env, cwd });
    expect(status, stderr).toBe(0);
  }
  const people = Array.from({ length: PEOPLE }, (_, n) => `person.${n}@example.com,Sam Lee,`);
  writeFileSync(path.join(cwd, "people.csv"), ["email,name,manager", ...people].join("\n"));

  await measure("nothing", sleep(15_000));
  await measure("backup", wayleave("backup", "all.backup"));
  await measure(
    `people import, ${PEOPLE}`,
    wayleave("people", "import", "people.csv", "--allow-mass-deactivation"),
  );
  await measure("a minute, with upkeep", sleep(61_000));

  console.table(results);
  const megabytes = Math.round(statSync(path.join(cwd, "all.backup")).size / 1e6);
  console.log(`A backup of ${megabytes} MB. ${machine()}`);
});
