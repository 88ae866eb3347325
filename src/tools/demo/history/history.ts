// Makes the demo's past months by running the real engine, in a database of its own.
import { randomUUID } from "node:crypto";
import { openInbox } from "../../../conversation/inbox.js";
import type { Engine } from "../../../engine/engine.js";
import { startWorkers } from "../../../conversation/workers.js";
import type { Identity } from "../../../people/account.js";
import { readRoster } from "../../../people/import/roster.js";
import { importRoster } from "../../../store/people/directory.js";
import type { Job } from "../../../store/queue/job.js";
import type { Queue } from "../../../store/queue/queue.js";
import { sandboxLedger } from "../../../store/sandbox-ledger.js";
import { localDateAt } from "../../../travel/dates.js";
import { Workspace } from "../stand-ins/slack/workspace.js";
import { playTrip } from "./play-trip.js";
import { colleagues, colleaguesCsv } from "./colleagues.js";
import { SimulatedPast } from "./simulated-past.js";
import { planTrips } from "./trip-plans.js";

type Storage = Pick<Engine, "database" | "cipher" | "log" | "nowMs"> & { queue: Queue };

export type HistoryOptions = Omit<Storage, "queue"> & {
  timeZone: string;
  /** The product's own wiring. */
  openEngine(storage: Storage): Promise<Engine>;
};

/** Far above any that the running demo's sandbox will reach. */
const FIRST_ORDER_SERIAL = 500_000;

/** Returns the timers and jobs that are still to come. */
export async function makeHistory(options: HistoryOptions): Promise<Job[]> {
  const { database, timeZone } = options;
  const plans = planTrips(options.nowMs(), timeZone);
  const past = new SimulatedPast(plans[0]?.atMs ?? 0, slackIdentities(timeZone));
  const storage = { ...options, queue: past.queue, nowMs: () => past.nowMs };
  const platforms = new Map([["slack" as const, past.chat]]);
  const engine: Engine = {
    ...(await options.openEngine(storage)),
    rosters: platforms,
    admins: [],
    auditedOn: [],
    after: () => () => {},
    pause: async (ms) => void (past.nowMs += ms),
  };
  const none = { slack: null, teams: null };
  const office = { platforms, auditChannels: none, deskChannels: none };
  startWorkers(engine, past.queue, { ...office, deskLanguage: "en" });
  const today = localDateAt(past.nowMs, timeZone);
  const { roster } = await readRoster(Buffer.from(colleaguesCsv), { today });
  await importRoster(storage, roster, { dryRun: false, allowMassDeactivation: false });
  await engine.db
    .$queryRaw`SELECT setval('sandbox.booking_serial_seq', ${FIRST_ORDER_SERIAL}::int)`;

  const harness = { past, inbox: openInbox(engine), ledger: sandboxLedger(database) };
  for (const plan of plans) {
    await past.pass(plan.atMs - past.nowMs);
    await playTrip(harness, plan);
  }
  await past.pass(options.nowMs() - past.nowMs);
  await past.reread();
  return past.jobs;
}

/** With the ids that the stand-in Slack gives them, so that the running demo can reach them too. */
function slackIdentities(timeZone: string): Identity[] {
  const { users } = new Workspace({ people: colleagues, nowMs: () => 0, newSecret: randomUUID });
  return users.map(({ id: userId, email, name, locale, standing }) => ({
    platform: "slack",
    userId,
    address: { userId },
    emails: [email],
    name,
    locale,
    timeZone,
    standing,
  }));
}
