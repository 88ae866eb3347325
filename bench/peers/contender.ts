// One contender, in a process of its own. It runs the rounds that run.ts asks for.
import { createRequire } from "node:module";
import { cpuMs } from "../measure.js";
import { ledger } from "./ledger.js";

/** What a contender's module gives from `open(databaseUrl, mostTrips)`. */
export type Contender = {
  /** Takes one trip from its request to its ticket. The manager presses Approve `clicks` times at once. */
  trip(number: number, clicks: number): Promise<unknown>;
  /** Waits for whatever still runs after the travellers have their tickets. */
  settle?(): Promise<unknown>;
  close(): Promise<unknown>;
};
export type Round = { trips: number; clicks: number };
export type RoundResult = typeof ledger & { seconds: number; cpuMs: number };

const AT_A_TIME = 16;

// The product and the peers each have their own copy of the driver, once the peers' is installed.
const homes = [import.meta.url, new URL("../../package.json", import.meta.url)];
for (const { prototype } of new Set(homes.map((home) => createRequire(home)("pg").Client))) {
  const { query } = prototype;
  prototype.query = function (...given: unknown[]) {
    ledger.statements++;
    return query.apply(this, given);
  };
}

const [module, url, mostTrips] = process.argv.slice(2);
const contender: Contender = await (await import(`./${module}.js`)).open(url, Number(mostTrips));
let started = 0;

async function run({ trips, clicks }: Round): Promise<RoundResult> {
  Object.assign(ledger, { statements: 0, messages: 0, searches: 0, tickets: 0 });
  const [startedMs, usedMs] = [performance.now(), cpuMs()];
  const last = started + trips;
  const person = async () => {
    while (started < last) await contender.trip(started++, clicks);
  };
  await Promise.all(Array.from({ length: AT_A_TIME }, person));
  await contender.settle?.();
  return { ...ledger, seconds: (performance.now() - startedMs) / 1000, cpuMs: cpuMs() - usedMs };
}

process.on("message", (round: Round) => void run(round).then((result) => process.send!(result)));
process.on("disconnect", () => void contender.close().finally(() => process.exit()));
process.send!("ready");
