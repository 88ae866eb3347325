// GET /metrics, for Prometheus. No label holds a person, a trip or a place.
import { createHash, timingSafeEqual } from "node:crypto";
import express, { type Router } from "express";
import { Counter, Gauge, Histogram, Registry } from "prom-client";
import type { Inbox } from "../../delivery/channel.js";
import { platformSchema } from "../../people/account.js";
import { openCases, type AdminCase } from "../../store/trips/cases.js";
import { deliveryProblems } from "../../store/messages/delivery-problems.js";
import { backlogOf, type Backlog } from "../../store/messages/webhook-events.js";
import { diskAt, type Disk } from "../../store/db/embedded/disk-space.js";
import { QUEUE_NAMES } from "../../store/queue/job.js";
import { readVitals, type Vitals } from "../../store/reports/vitals.js";
import { errorFields } from "../../travel/log.js";
import { problemCauseSchema, type DeliveryProblem } from "../../messages/outbound.js";
import type { StorageContext } from "../../admin/operation.js";
import { watchSuppliers } from "./metrics-suppliers.js";
import type { SupplierSettings } from "../settings/suppliers.js";

export type Metrics = {
  /** Mount it ahead of the chat routes, which it times. */
  router: Router;
  /** For Slack's Socket Mode, where there is no HTTP request to time. */
  timedOnSocket(inbox: Inbox): Inbox;
  /** The same suppliers, with their calls counted. */
  counting(suppliers: SupplierSettings): SupplierSettings;
};

type Stored = Vitals & {
  cases: AdminCase[];
  deliveryProblems: DeliveryProblem[];
  webhooks: Backlog & { ageSeconds: number };
  isWritable: boolean;
  disk: Disk | null;
};

const CHAT_ROUTES = { "/slack/events": "slack", "/api/messages": "teams" };
const MICRO_USD = 1_000_000;

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** Without a token it is closed: behind a proxy, every caller would look local. */
export function openMetrics(context: StorageContext, token: string | null): Metrics {
  const registry = new Registry();
  const acknowledgements = new Histogram({
    name: "wayleave_acknowledgement_seconds",
    help: "Time to store and acknowledge a message or click. Slack allows 3 s.",
    labelNames: ["platform"],
    buckets: [0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 5, 10],
    registers: [registry],
  });
  const counter = (name: string, help: string, labelNames: string[]): Counter =>
    new Counter({ name: `wayleave_${name}_total`, help, labelNames, registers: [registry] });
  const unacknowledged = counter("unacknowledged", "Chat requests answered with an error.", [
    "platform",
    "status",
  ]);
  const calls = counter("supplier_calls", "Calls to suppliers.", ["supplier", "call"]);
  const errors = counter("supplier_errors", "Calls to suppliers that failed.", [
    "supplier",
    "error",
  ]);

  const router = express.Router();
  for (const [route, platform] of Object.entries(CHAT_ROUTES)) {
    router.post(route, (_request, response, next) => {
      const stop = acknowledgements.startTimer({ platform });
      // Not "finish", which never comes if the platform gives up waiting.
      response.once("close", () => {
        if (response.statusCode < 400) stop();
        else unacknowledged.inc({ platform, status: response.statusCode });
      });
      next();
    });
  }
  router.get("/metrics", async (request, response) => {
    response.type("text/plain").set("cache-control", "no-store");
    if (token === null) {
      response.status(404).send("Set WAYLEAVE_METRICS_TOKEN to turn metrics on.\n");
      return;
    }
    const given = /^Bearer +(.+)$/i.exec(request.get("authorization") ?? "")?.[1] ?? "";
    if (!timingSafeEqual(digest(given), digest(token))) {
      response.status(401).set("www-authenticate", "Bearer");
      response.send("Send WAYLEAVE_METRICS_TOKEN as a bearer token.\n");
      return;
    }
    const stored = gaugesOf(await vitalsOrNull(context));
    response.type(registry.contentType).send(await Registry.merge([registry, stored]).metrics());
  });

  const timed = <Result>(work: () => Promise<Result>): Promise<Result> => {
    const stop = acknowledgements.startTimer({ platform: "slack" });
    return work().finally(stop);
  };
  return {
    router,
    timedOnSocket: (inbox) => ({
      ...inbox,
      message: (incoming) => timed(() => inbox.message(incoming)),
      click: (incoming) => timed(() => inbox.click(incoming)),
    }),
    counting: (suppliers) => watchSuppliers(suppliers, calls, errors),
  };
}

async function vitalsOrNull({ database, log, nowMs }: StorageContext): Promise<Stored | null> {
  try {
    if (!(await database.ping())) return null;
    const vitals = await readVitals(database.prisma, nowMs());
    const backlog = await backlogOf(database.prisma);
    const ageSeconds = backlog.oldestAt ? (nowMs() - backlog.oldestAt.getTime()) / 1000 : 0;
    return {
      ...vitals,
      webhooks: { ...backlog, ageSeconds },
      cases: await openCases(database.prisma, nowMs()),
      deliveryProblems: await deliveryProblems(database.prisma),
      isWritable: (await database.writeRefusal()) === null,
      disk: database.dataDir === null ? null : diskAt(database.dataDir),
    };
  } catch (error) {
    log.warn(errorFields(error), "Could not read the metrics that are kept in the database");
    return null;
  }
}

/** Made for each scrape, so that no figure outlives the database's answer. */
function gaugesOf(vitals: Stored | null): Registry {
  const registry = new Registry();
  const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
    new Gauge({ name: `wayleave_${name}`, help, labelNames, registers: [registry] });
  gauge("database_up", "1 while the database answers.").set(vitals ? 1 : 0);
  if (!vitals) return registry;
  gauge("database_writable", "0 while it is full or read-only.").set(Number(vitals.isWritable));
  const free = gauge("disk_free_bytes", "Room left for the embedded database.");
  if (vitals.disk) free.set(vitals.disk.freeMb * 2 ** 20);
  else free.remove();

  const age = gauge("queue_age_seconds", "How long the oldest due job has waited.", "queue");
  const jobs = gauge("queue_jobs", "Jobs that are due and not yet started.", "queue");
  for (const queue of QUEUE_NAMES) {
    const waiting = vitals.queues.find(({ name }) => name === queue);
    age.set({ queue }, waiting?.ageSeconds ?? 0);
    jobs.set({ queue }, waiting?.jobs ?? 0);
  }
  const blocked = gauge("chat_blocked", "1 while messages wait for a reason.", "platform", "cause");
  for (const platform of platformSchema.options)
    for (const cause of problemCauseSchema.options) blocked.set({ platform, cause }, 0);
  for (const { platform, cause } of vitals.deliveryProblems) blocked.set({ platform, cause }, 1);
  const events = gauge("webhook_events", "Events that the receiver has not taken.", "state");
  events.set({ state: "waiting" }, vitals.webhooks.waiting);
  events.set({ state: "retrying" }, vitals.webhooks.retrying);
  events.set({ state: "given_up" }, vitals.webhooks.givenUp);
  gauge("webhook_age_seconds", "How old the oldest event still to be sent is.").set(
    vitals.webhooks.ageSeconds,
  );
  gauge("approvals_waiting", "Trips that wait for an approver.").set(vitals.waitingApprovals);
  gauge("trips_needing_attention", "Trips that an admin must settle.").set(vitals.needingAttention);
  gauge("open_cases", "Stray orders, leavers' bookings and missing rooms.").set(
    vitals.cases.length,
  );

  const spend = gauge("model_spend_usd", "What the model cost in the last hour or day.", "period");
  for (const [period, microUsd] of Object.entries(vitals.modelMicroUsd))
    spend.set({ period }, microUsd / MICRO_USD);
  const wanted = gauge("model_calls", "Times that the model was wanted in the last hour.");
  const fallbacks = gauge("model_fallbacks", "Those in which its answer was not used.", "reason");
  for (const { fallback, count } of vitals.modelCalls) {
    wanted.inc(count);
    if (fallback) fallbacks.set({ reason: fallback }, count);
  }

  const read = gauge("readings", "Typed requests, on trips opened in the last day.", "reader");
  const corrected = gauge(
    "readings_corrected",
    "Those whose place or date was replaced.",
    "reader",
  );
  for (const [reader, counts] of Object.entries(vitals.readings)) {
    read.set({ reader }, counts.read);
    corrected.set({ reader }, counts.corrected);
  }
  return registry;
}
