// One replica under steady traffic for an hour, in six parts: RATE=20 npm run bench -- soak
import { loadavg } from "node:os";
import { expect, test } from "vitest";
import { startCluster } from "../test/replicas/cluster.js";
import { openCrowd } from "../test/replicas/crowd.js";
import { AS_THE_IMAGE, REQUESTS_A_TRIP, runTraffic } from "./load/traffic.js";

const PARTS = 6;
const requestsASecond = Number(process.env.RATE ?? 20);
const seconds = 60 * Number(process.env.MINUTES ?? 60);
const trips = Math.ceil((seconds * requestsASecond) / REQUESTS_A_TRIP / PARTS);

test("soak", { timeout: 2000 * seconds + 600_000 }, async () => {
  const cluster = await startCluster({
    replicas: 1,
    teams: PARTS * trips,
    fsync: true,
    env: AS_THE_IMAGE,
  });
  const crowd = openCrowd(cluster);
  const { workspace, faults } = cluster.slack;

  for (let part = 0; part < PARTS; part++) {
    const old = workspace.messages.length;
    const traffic = { firstTeam: part * trips, trips, requestsASecond };
    const figures = await runTraffic(cluster, crowd, traffic);
    console.log({ part: part + 1, ...figures, "load average": loadavg()[1] });
    // Or the stand-in, which looks through all its messages for each edit, would be what slows.
    for (const message of workspace.messages.splice(0, old)) message.history = message.blocks = [];
    faults.calls.length = 0;
  }
  expect(await cluster.sql("SELECT status, count(*)::int FROM trip GROUP BY 1")).toEqual([
    { status: "booked", count: PARTS * trips },
  ]);
});
