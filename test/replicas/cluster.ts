// Several `wayleave serve` processes on one PostgreSQL, behind a Slack that delivers to any of them.
import { randomBytes, randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import path from "node:path";
import pg from "pg";
import { expect, onTestFinished } from "vitest";
import { startFaultySlack } from "../support/stand-ins/faults.js";
import { runCli, startCli, temporaryFolder, type RunningCli } from "../support/cli.js";
import { freePort, startPostgres } from "../support/postgres.js";

export type Replica = {
  url: string;
  run: RunningCli;
  start(): Promise<void>;
};
export type Cluster = Awaited<ReturnType<typeof startCluster>>;

type Options = { replicas: number; teams: number; env?: Record<string, string>; fsync?: boolean };

export const travellerOf = (team: number) => `traveller${team}@example.com`;
export const managerOf = (team: number) => `manager${team}@example.com`;

/** Each team is a traveller and their manager. Everything ends with the test. */
export async function startCluster({ replicas: count, teams, env: more, fsync }: Options) {
  const postgres = await startPostgres({ fsync });
  const numbers = Array.from({ length: teams }, (_, team) => team);
  const slack = await startFaultySlack({
    nowMs: Date.now,
    newSecret: randomUUID,
    triggerLifeMs: Infinity,
    people: [],
  });
  const cwd = temporaryFolder();
  const env = {
    ...slack.env(),
    DATABASE_URL: await postgres.newUrl(),
    WAYLEAVE_SECRET_KEY: randomBytes(32).toString("hex"),
    WAYLEAVE_FLIGHTS: "sandbox",
    WAYLEAVE_HOTELS: "sandbox",
    WAYLEAVE_ECB_URL: "off",
    HOST: "127.0.0.1",
    ...more,
  };
  const runs: RunningCli[] = [];
  onTestFinished(async () => {
    await Promise.all(runs.map((run) => run.kill()));
    await slack.close();
    await postgres.remove();
  });

  async function startReplica(port: number): Promise<Replica> {
    const replica = {
      url: `http://127.0.0.1:${port}`,
      async start() {
        const run = startCli(["serve"], { env: { ...env, PORT: String(port) }, cwd });
        runs.push((replica.run = run));
        const isOver = () => run.child.exitCode !== null;
        await expect
          .poll(() => isOver() || run.output.stderr.includes("Wayleave is ready"), { interval: 10 })
          .toBe(true);
        // As a supervisor would, when it started while the database was away.
        if (isOver()) {
          expect(run.output.stderr).toMatch(/database|DATABASE_URL/);
          await replica.start();
        }
      },
    } as Replica;
    await replica.start();
    return replica;
  }

  async function wayleave(...args: string[]) {
    const { status, stdout, stderr } = await runCli([...args, "--json"], { env, cwd });
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  }

  const rows = numbers.flatMap((team) => [
    `${managerOf(team)},Max Oduya,,,,`,
    `${travellerOf(team)},Ana Silva,${managerOf(team)},1988-04-17,female,+13125550142`,
  ]);
  writeFileSync(
    path.join(cwd, "people.csv"),
    ["email,name,manager,date_of_birth,gender,phone", ...rows].join("\n"),
  );
  const ports: number[] = [];
  while (ports.length < count) ports.push(await freePort());
  const [replicas] = await Promise.all([
    Promise.all(ports.map(startReplica)),
    wayleave("people", "import", "people.csv"),
  ]);

  return {
    slack,
    postgres,
    replicas,
    env,
    wayleave,
    logs: () => runs.map(({ output }) => output.stderr).join(""),
    async sql(text: string, values?: unknown[]) {
      const client = new pg.Client(env.DATABASE_URL).on("error", () => undefined);
      await client.connect();
      return (await client.query(text, values).finally(() => client.end())).rows;
    },
  };
}
