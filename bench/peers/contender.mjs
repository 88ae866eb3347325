// One contender, in a process of its own. It runs the rounds that run.mjs asks for.
import { createRequire } from "node:module";
import { ledger } from "./suppliers.mjs";

const AT_A_TIME = 16;

let statements = 0;
// The product and the peers each have their own copy of the driver.
for (const home of [import.meta.url, new URL("../../package.json", import.meta.url)]) {
  const { prototype } = createRequire(home)("pg").Client;
  const { query } = prototype;
  prototype.query = function (...given) {
    statements++;
    return query.apply(this, given);
  };
}

const [name, url, mostTrips] = process.argv.slice(2);
const engine = await (await import(`./${name}.mjs`)).open(url, Number(mostTrips));
let started = 0;

async function round({ trips, clicks }) {
  const before = { ...ledger, statements, cpu: process.cpuUsage(), atMs: performance.now() };
  const last = started + trips;
  const person = async () => {
    while (started < last) await engine.approve(await engine.park(started++), Array(clicks).fill());
  };
  await Promise.all(Array.from({ length: AT_A_TIME }, person));
  await engine.settle?.();
  const { user, system } = process.cpuUsage(before.cpu);
  return {
    seconds: (performance.now() - before.atMs) / 1000,
    cpuMs: (user + system) / 1000,
    statements: statements - before.statements,
    searches: ledger.searches - before.searches,
    tickets: ledger.tickets - before.tickets,
  };
}

process.on("message", (order) => void round(order).then((result) => process.send(result)));
process.on("disconnect", () => void engine.close().finally(() => process.exit()));
process.send("ready");
