// Steady traffic over HTTP: trips start on a timetable, whether or not earlier ones have ended.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Cluster } from "../../test/replicas/cluster.js";
import type { Crowd } from "../../test/replicas/crowd.js";
import { quantile } from "../measure.js";

/** The message, "Request an exception", "Request approval", the reason, and "Approve". */
export const REQUESTS_A_TRIP = 5;

/** What the Dockerfile sets. */
export const AS_THE_IMAGE = { NODE_OPTIONS: "--max-semi-space-size=16" };

type Traffic = { firstTeam: number; trips: number; requestsASecond: number };

function percentiles(valuesMs: number[]): string {
  return [0.5, 0.99].map((share) => Math.round(quantile(valuesMs, share))).join(" / ");
}

/** From /proc, so on Linux only. */
function usageOf({ replicas }: Cluster): { residentMb: number; cpuMs: number } {
  const fields = readFileSync(`/proc/${replicas[0]!.run.child.pid}/stat`, "utf8").split(" ");
  return {
    residentMb: Math.round((Number(fields[23]) * 4096) / 1e6),
    cpuMs: 10 * (Number(fields[13]) + Number(fields[14])),
  };
}

export async function runTraffic(
  cluster: Cluster,
  crowd: Crowd,
  { firstTeam, trips, requestsASecond }: Traffic,
) {
  const { timings } = crowd;
  const bookingsMs: number[] = [];
  const before = usageOf(cluster);
  timings.acksMs.length = timings.waitsMs.length = 0;

  async function trip(team: number) {
    const journey = await crowd.request(team, { exception: true });
    const approve = await crowd.cardOf(journey);
    const clickedMs = performance.now();
    await Promise.all([
      approve(),
      crowd.booked(journey).then(() => bookingsMs.push(performance.now() - clickedMs)),
    ]);
  }

  const startedMs = performance.now();
  const running: Promise<void>[] = [];
  for (let nth = 0; nth < trips; nth++) {
    await sleep(startedMs + (nth * REQUESTS_A_TRIP * 1000) / requestsASecond - performance.now());
    running.push(trip(firstTeam + nth));
  }
  await Promise.all(running);
  const after = usageOf(cluster);
  return {
    "requests/s":
      Math.round((10_000 * timings.acksMs.length) / (performance.now() - startedMs)) / 10,
    "ack ms, p50 / p99": percentiles(timings.acksMs),
    "approve to booked ms, p50 / p99": percentiles(bookingsMs),
    "CPU ms a trip": Math.round((after.cpuMs - before.cpuMs) / trips),
    "memory MB": after.residentMb,
  };
}
