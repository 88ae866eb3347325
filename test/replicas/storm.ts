// Trips by the hundred on three replicas that are killed and frozen, and what must hold afterwards.
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { verifyExport } from "../../src/audit/verify.js";
import { slackIds } from "../../src/tools/demo/stand-ins/slack/workspace.js";
import { exportTrip } from "../../src/admin/trips/audit-export.js";
import { seededRandom } from "../../src/tools/simulator/world/random.js";
import { openCipher } from "../../src/store/db/cipher.js";
import { openDatabase } from "../../src/store/db/database.js";
import { sandboxLedger } from "../../src/store/sandbox-ledger.js";
import { listOrders } from "../../src/suppliers/sandbox/orders.js";
import { formatMoney } from "../../src/travel/money.js";
import { startCluster, type Cluster } from "./cluster.js";
import { openCrowd, wordsOf, type Journey } from "./crowd.js";

type Storm = { trips: number; atATime: number; tripsBetweenFaults: number; fsync?: boolean };
type Ended = Journey & { confirmation: string };

/** Longer than a job's lease, so a frozen replica wakes to find its work taken over. */
const FREEZE_MS = 13_000;
const FAULTS = ["kill", "database", "freeze", "kill", "freeze", "kill"] as const;

export async function weather({ trips, atATime, tripsBetweenFaults, fsync }: Storm) {
  const cluster = await startCluster({ replicas: 3, teams: trips, fsync });
  const crowd = openCrowd(cluster);
  const random = seededRandom("replicas");
  const fired = { kill: 0, freeze: 0, database: 0 };
  const ended: Ended[] = [];
  let started = 0;
  let fault = Promise.resolve();

  async function person() {
    while (started < trips) {
      const team = started++;
      if (team > 0 && team % tripsBetweenFaults === 0) {
        const kind = FAULTS[(team / tripsBetweenFaults - 1) % FAULTS.length]!;
        fault = fault.then(() => sleep(random.between(0, 500))).then(() => strike(kind));
      }
      const exception = team % 2 === 0;
      const journey = await crowd.request(team, { exception, hotel: team % 3 === 0 });
      if (exception) {
        const approve = await crowd.cardOf(journey);
        await Promise.all(team % 4 === 0 ? [approve(), approve()] : [approve()]);
      }
      ended.push({ ...journey, confirmation: await crowd.booked(journey) });
    }
  }

  async function strike(kind: (typeof FAULTS)[number]) {
    const replica = random.pick(cluster.replicas)!;
    fired[kind]++;
    if (kind === "kill") {
      await replica.run.kill("SIGKILL");
      await replica.start();
    } else if (kind === "freeze") {
      replica.run.child.kill("SIGSTOP");
      await sleep(FREEZE_MS);
      replica.run.child.kill("SIGCONT");
    } else {
      await cluster.postgres.stop();
      await sleep(1000);
      await cluster.postgres.start();
    }
  }

  await Promise.all(Array.from({ length: atATime }, person));
  await fault;
  await expectInvariants(cluster, ended);
  return { fired, timings: crowd.timings };
}

/** Judged from the supplier's ledger and from what people were shown. */
export async function expectInvariants(cluster: Cluster, ended: Ended[]): Promise<void> {
  const unsent = () => cluster.sql("SELECT lane, body FROM post WHERE done_at IS NULL LIMIT 3");
  await expect.poll(unsent, { interval: 250, timeout: 180_000 }).toEqual([]);
  expect(
    await cluster.sql("SELECT outcome FROM post WHERE outcome !~ '^(sent|unchanged)$'"),
  ).toEqual([]);
  expect(await cluster.sql("SELECT status, count(*)::int FROM trip GROUP BY 1")).toEqual([
    { status: "booked", count: ended.length },
  ]);

  const database = await openDatabase({ url: cluster.env.DATABASE_URL });
  const archive = {
    database,
    cipher: openCipher(cluster.env.WAYLEAVE_SECRET_KEY),
    nowMs: Date.now,
  };
  const threads = cluster.slack.workspace.messages
    .filter(({ channel, threadTs }) => channel === slackIds.auditChannel && threadTs === null)
    .map(wordsOf);
  try {
    const ledger = await listOrders(sandboxLedger(database), Date.now());
    expect(ledger).toHaveLength(ended.reduce((sum, { orders }) => sum + orders, 0));
    for (const { id, review, confirmation, orders: count } of ended) {
      const orders = ledger.filter(({ reference }) => reference.startsWith(id));
      expect(orders, id).toHaveLength(count);
      for (const { kind, status, tickets, charged, confirmation: code } of orders) {
        expect([status, tickets.length], id).toEqual(["confirmed", kind === "flight" ? 1 : 0]);
        expect(review).toContain(formatMoney(charged, "en"));
        expect(confirmation).toContain(code);
      }
      expect(threads.findLast((root) => root.includes(id))).toContain("Booked");
      const file = JSON.parse(JSON.stringify(await exportTrip(archive, id)));
      expect(verifyExport(file), id).toMatchObject({ ok: true, notRerun: [] });
    }
  } finally {
    await database.close();
  }
  expect(cluster.logs()).not.toMatch(/Silva|Oduya|example\.com|customer meeting/);
}
