// One replica's latency, memory and start, with 10,000 and 100,000 trips parked.
// [RATE=50] [SECONDS=60] [PARKED=10000,100000] npm run bench -- load
import { expect, test } from "vitest";
import { startCluster } from "../test/replicas/cluster.js";
import { openCrowd } from "../test/replicas/crowd.js";
import { parkCopies } from "./load/parked.js";
import { AS_THE_IMAGE, REQUESTS_A_TRIP, runTraffic } from "./load/traffic.js";
import { machine } from "./measure.js";

const PARKED = (process.env.PARKED ?? "10000,100000").split(",").map(Number);
const requestsASecond = Number(process.env.RATE ?? 50);
const trips = Math.ceil((Number(process.env.SECONDS ?? 60) * requestsASecond) / REQUESTS_A_TRIP);
const WARM_UP_TRIPS = 30;

test("under load", { timeout: 3_600_000 }, async () => {
  const teams = 1 + PARKED.length * (1 + WARM_UP_TRIPS + trips);
  const cluster = await startCluster({ replicas: 1, teams, fsync: true, env: AS_THE_IMAGE });
  const crowd = openCrowd(cluster);
  const [replica] = cluster.replicas;
  let team = 0;
  const run = (count: number, rate: number) =>
    runTraffic(cluster, crowd, {
      firstTeam: (team += count) - count,
      trips: count,
      requestsASecond: rate,
    });
  const original = await crowd.request(team++, { exception: true });
  await crowd.cardOf(original);
  const figures: Record<number, object> = {};

  for (const [nth, parked] of PARKED.entries()) {
    const first = await crowd.request(team++, { exception: true });
    const approve = await crowd.cardOf(first);
    await parkCopies(cluster, original.id, PARKED[nth - 1] ?? 0, parked);

    await replica!.run.kill("SIGKILL");
    const killedMs = performance.now();
    await replica!.start();
    const readyMs = performance.now();
    await approve();
    expect(await crowd.booked(first)).toContain("Flight confirmation");
    const restart = [readyMs, performance.now()].map((ms) => Math.round(ms - killedMs)).join(" / ");

    await run(WARM_UP_TRIPS, requestsASecond);
    figures[parked] = {
      "restart ms, ready / booked": restart,
      ...(await run(trips, requestsASecond)),
    };
  }
  console.log(figures, machine());
});
