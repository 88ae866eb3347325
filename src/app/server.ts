// One HTTP server for both platforms, and the workers behind it.
import { setFlagsFromString } from "node:v8";
import express from "express";
import { TokenRejected } from "../delivery/channel.js";
import { startWorkers } from "../conversation/workers.js";
import { warmUpReader } from "../language/read.js";
import { errorFields } from "../travel/log.js";
import { startHourlyChecks } from "./background/hourly-checks.js";
import { serveOperations, type OperationTable } from "./operations/socket.js";
import { OPERATIONS } from "./operations/operations.js";
import { watchDisk } from "./background/disk-watch.js";
import { listen, stopListening } from "./http/listening.js";
import { logConsole, openLog } from "./log.js";
import { Refusal } from "../admin/refusal.js";
import { readServeSettings } from "./settings/serve.js";
import type { Environment } from "./settings/setting.js";
import { readStorageSettings } from "./settings/storage.js";
import { openStorage, type Storage } from "./storage.js";
import { wire, type Wired } from "./wiring.js";

/** Lets the demo replace the clock and add operations. */
type Adapt = (storage: Storage) => { storage: Storage; operations: OperationTable };

/** Jobs that waited through a restart get the processor first. */
const WARM_UP_AFTER_MS = 2_000;

/** Runs until a signal or a database crash. It then lets running jobs, such as a purchase, finish. */
export async function serve(
  env: Environment,
  adapt: Adapt = (storage) => ({ storage, operations: {} }),
): Promise<void> {
  // On a large machine V8 lets garbage grow to three times the live data before it collects.
  setFlagsFromString("--heap-growing-percent=40");
  const log = openLog();
  logConsole(log);
  // Every setting is checked before anything is opened or created.
  readStorageSettings(env);
  const settings = readServeSettings(env);
  const { storage, operations } = adapt(await openStorage(env, log));
  const closers: (() => Promise<unknown>)[] = [];
  const stop = async (): Promise<void> => {
    for (const close of closers.splice(0).toReversed()) await close();
    await storage.close();
  };

  try {
    const commands = await serveOperations({ ...OPERATIONS, ...operations }, storage);
    closers.push(() => commands.close());
    const wired = await wire(storage, settings, env);
    closers.push(() => Promise.all(wired.adapters.map((adapter) => adapter.stop())));
    closers.push(() => storage.queue.stop());
    // These stop in parallel, so that an hourly check waiting on a supplier keeps no port open.
    const sources: (() => Promise<void>)[] = [];
    closers.push(() => Promise.all(sources.map((close) => close())));
    const server = await listen(routes(storage, wired), settings);
    sources.push(() => stopListening(server));
    if (settings.console.listen) {
      const app = newApp(wired).use(wired.consoleRouter);
      const admin = await listen(app, settings.console.listen, "WAYLEAVE_ADMIN_");
      sources.push(() => stopListening(admin));
    }
    startWorkers(wired.engine, storage.queue, wired.channels);
    sources.push(startHourlyChecks(wired.engine, settings));
    const { dataDir } = storage.database;
    if (dataDir !== null) sources.push(watchDisk(wired.engine, dataDir));

    const warming = setTimeout(() => void warmUp(wired), WARM_UP_AFTER_MS);
    closers.push(async () => clearTimeout(warming));
    const address = server.address();
    const port = typeof address === "object" ? (address?.port ?? null) : null;
    const platforms = wired.adapters.map(({ platform }) => platform.name).join();
    log.info({ port, platforms, database: storage.database.kind }, "Wayleave is ready");
    if (settings.admins.length === 0)
      log.warn({}, "WAYLEAVE_ADMINS is not set, so nobody is messaged when a trip needs attention");
  } catch (error) {
    await stop();
    throw error instanceof TokenRejected ? new Refusal(error.code, error.message) : error;
  }

  // Each handler is used once, so a second signal stops the process at once.
  const signalled = new Promise<null>((resolve) => {
    for (const signal of ["SIGTERM", "SIGINT"]) process.once(signal, () => resolve(null));
  });
  const crash = await Promise.race([signalled, storage.database.crashed]);
  if (crash) log.error({}, crash.message);
  log.info({}, "Stopping once the running jobs have finished");
  await stop();
  if (crash) throw crash;
}

/** Loads what the first traveller would otherwise wait for. */
async function warmUp({ adapters, engine }: Wired): Promise<void> {
  warmUpReader();
  for (const adapter of adapters) {
    await adapter.warmUp?.().catch((error: unknown) => {
      engine.log.error(errorFields(error), "A chat platform's SDK could not be loaded");
    });
  }
}

function newApp({ trustedProxies }: Wired): express.Express {
  return express().disable("x-powered-by").set("trust proxy", trustedProxies);
}

export function routes({ database }: Pick<Storage, "database">, wired: Wired): express.Express {
  const app = newApp(wired);
  for (const router of wired.routers) app.use(router);
  app.get("/healthz", (_, response) => void response.json({ status: "ok" }));
  app.get("/readyz", async (_, response) => {
    let status = "ready";
    if (!(await database.ping())) status = "the database is not answering";
    else if (await database.writeRefusal()) status = "the database is full or read-only";
    response.status(status === "ready" ? 200 : 503).json({ status });
  });
  return app;
}
