// Runs the same trip on Wayleave and its peers, in turns, on the PostgreSQL in DATABASE_URL.
//
//   npm run bench:peers -- [--json] [--rounds 3] [--trips 96] [--only wayleave,dbos]
import { fork, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import { parseArgs } from "node:util";
import { median } from "../measure.js";
import { connect } from "../postgres.js";
import type { Round, RoundResult } from "./contender.js";

/** Each contender's module, in the two rows. Wayleave does the same in both. */
const BARE = {
  wayleave: "wayleave",
  dbos: "dbos/bare",
  langgraph: "langgraph/bare",
  floor: "floor",
};
const SAME_WORK = {
  wayleave: "wayleave",
  dbos: "dbos/same-work",
  langgraph: "langgraph/same-work",
};
const WARM_UP_TRIPS = 64;
const DOUBLE_CLICKS = 50;
const here = (file: string) => new URL(file, import.meta.url);

type Result = RoundResult & { commits: number };
type Running = {
  rounds: Result[];
  doubled?: Result;
  run(round: Round): Promise<Result>;
  stop(): Promise<void>;
};

function refuse(message: string): never {
  console.error(message);
  process.exit(1);
}

const { values } = parseArgs({
  options: {
    json: { type: "boolean" },
    rounds: { type: "string", default: "3" },
    trips: { type: "string", default: "96" },
    only: { type: "string", default: Object.keys(BARE).join() },
  },
});
const [rounds, trips] = [Number(values.rounds), Number(values.trips)];
const names = values.only.split(",");
const chosen = (row: Record<string, string>) =>
  Object.entries(row).filter(([name]) => names.includes(name));
if (![rounds, trips].every((count) => Number.isInteger(count) && count > 0))
  refuse("--rounds and --trips take whole numbers above zero.");
if (names.some((name) => !Object.hasOwn(BARE, name)))
  refuse(`--only takes any of ${Object.keys(BARE).join(", ")}.`);
if (!process.env.DATABASE_URL)
  refuse("Set DATABASE_URL to a PostgreSQL server, as a user who may create databases.");

if (!fs.existsSync(here("node_modules/.package-lock.json"))) {
  console.error("Installing the peers' packages into bench/peers. This happens once.");
  const install = "npm install --no-package-lock --ignore-scripts --no-audit --no-fund";
  const { status } = spawnSync(install, { cwd: here("."), shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(1);
}

const server = await connect(process.env.DATABASE_URL);
for (const setting of ["fsync", "synchronous_commit"]) {
  if ((await server.ask(`SHOW ${setting}`)) === "off") refuse(`Turn ${setting} on: it is off.`);
}
/** Only a transaction that writes takes an id. */
const commitsSoFar = async () =>
  Number(await server.ask("SELECT pg_snapshot_xmax(pg_current_snapshot())"));

const running = new Map<string, Running>();

async function start(module: string): Promise<void> {
  const mostTrips = WARM_UP_TRIPS + rounds * trips + DOUBLE_CLICKS;
  const child = fork(
    here("contender.ts"),
    [module, await server.newDatabase(), String(mostTrips)],
    {
      // LangChain sends traces to its vendor when the environment says so.
      env: { PATH: process.env.PATH },
      stdio: ["ignore", 2, 2, "ipc"],
    },
  );
  const exited = once(child, "exit");
  const answer = async (): Promise<RoundResult> => {
    const [message] = await Promise.race([once(child, "message"), exited.then(() => [])]);
    if (!message) throw new Error(`${module} stopped.`);
    return message;
  };
  const contender: Running = {
    rounds: [],
    async run(round) {
      const before = await commitsSoFar();
      child.send(round);
      return { ...(await answer()), commits: (await commitsSoFar()) - before };
    },
    async stop() {
      if (child.connected) child.disconnect();
      await exited;
    },
  };
  running.set(module, contender);
  await answer();
  await contender.run({ trips: WARM_UP_TRIPS, clicks: 1 });
}

function figuresOf(row: Record<string, string>) {
  const each = (figure: (one: Running) => number) =>
    Object.fromEntries(
      chosen(row).map(([name, module]) => [
        name,
        Math.round(10 * figure(running.get(module)!)) / 10,
      ]),
    );
  const perTrip = (field: keyof Result) =>
    each((one) => median(one.rounds.map((round) => round[field] / trips)));
  return {
    tripsPerSecond: each((one) => median(one.rounds.map(({ seconds }) => trips / seconds))),
    commitsPerTrip: perTrip("commits"),
    statementsPerTrip: perTrip("statements"),
    cpuMsPerTrip: perTrip("cpuMs"),
    messagesPerTrip: perTrip("messages"),
    flightSearchesPerTrip: perTrip("searches"),
    ticketsFor50DoubleClicks: each(({ doubled }) => doubled!.tickets),
  };
}

async function stopAll(): Promise<void> {
  for (const one of running.values()) await one.stop();
  running.clear();
}

/** One row at a time, since both rows' pools together would pass PostgreSQL's usual 100 connections. */
async function measure(row: Record<string, string>) {
  for (const [, module] of chosen(row)) await start(module);
  for (let round = 1; round <= rounds; round++) {
    console.error(`Round ${round} of ${rounds}`);
    for (const [module, one] of running) {
      const result = await one.run({ trips, clicks: 1 });
      if (result.tickets !== trips) throw new Error(`${module} issued ${result.tickets} tickets.`);
      one.rounds.push(result);
    }
  }
  for (const one of running.values())
    one.doubled = await one.run({ trips: DOUBLE_CLICKS, clicks: 2 });

  const figures = figuresOf(row);
  await stopAll();
  return figures;
}

try {
  const bare = await measure(BARE);
  const same = await measure(SAME_WORK);
  if (values.json) {
    const { tripsPerSecond: sameWork, ...sameWorkDetails } = same;
    const machine = {
      cores: os.availableParallelism(),
      cpu: os.cpus()[0]?.model,
      node: process.version,
      postgres: await server.ask("SHOW server_version"),
    };
    console.log(JSON.stringify({ ...bare, sameWork, sameWorkDetails, rounds, trips, machine }));
  } else {
    console.log("The peers do the same work as Wayleave");
    console.table(same);
    console.log("The peers do only the bare steps");
    console.table(bare);
  }
} finally {
  await stopAll();
  await server.close();
}
