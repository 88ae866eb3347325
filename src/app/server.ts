// One HTTP server for both platforms, and the workers behind it.
import express from "express";
import { TokenRejected } from "../delivery/channel.js";
import { startWorkers } from "../engine/workers.js";
import { warmUpReader } from "../language/read.js";
import { errorFields } from "../travel/log.js";
import { startChores } from "./background/hourly-checks.js";
import { serveCommands } from "./operations/socket.js";
import { readDemoClock, withDemoClock } from "./commands/tools/demo-clock.js";
import { watchDisk } from "./background/disk-watch.js";
import { listen, stopListening } from "./http/listening.js";
import { openLog } from "./log.js";
import { Refusal } from "../admin/refusal.js";
import { readServeSettings } from "./settings/serve.js";
import type { Environment } from "./settings/setting.js";
import { readStorageSettings } from "./settings/storage.js";
import { openStorage, type Storage } from "./storage.js";
import { wire, type Wired } from "./wiring.js";

export type Running = {
  /** Takes no more requests or jobs, and lets a running purchase finish. */
  stop(): Promise<void>;
  /** Resolves if the server cannot go on, and must be stopped and started again. */
  crashed: Promise<Error>;
};

/** What a restart held up comes first. */
const WARM_UP_AFTER_MS = 2_000;

export async function startServer(env: Environment): Promise<Running> {
  // Every setting is checked before anything is opened or created.
  readStorageSettings(env);
  const settings = readServeSettings(env);
  const demoAheadMs = readDemoClock(env, settings.suppliers);
  const log = openLog();
  const { storage, clockCommands } = withDemoClock(await openStorage(env, log), demoAheadMs);
  const closers: (() => Promise<unknown>)[] = [];
  const stop = async (): Promise<void> => {
    for (const close of closers.splice(0).toReversed()) await close();
    await storage.close();
  };

  try {
    const commands = await serveCommands(storage, clockCommands);
    closers.push(() => commands.close());
    const wired = await wire(storage, settings);
    closers.push(() => Promise.all(wired.adapters.map((adapter) => adapter.stop())));
    closers.push(() => storage.queue.stop());
    // Together, so that an hourly check which is waiting for a supplier does not keep a port open.
    const sources: (() => Promise<void>)[] = [];
    closers.push(() => Promise.all(sources.map((close) => close())));
    const server = await listen(routes(storage, wired), settings);
    sources.push(() => stopListening(server));
    if (settings.console.listen) {
      const app = express().disable("x-powered-by").use(wired.consoleRouter);
      const admin = await listen(app, settings.console.listen, "WAYLEAVE_ADMIN_");
      sources.push(() => stopListening(admin));
    }
    startWorkers(wired.engine, storage.queue, wired.courier);
    sources.push(startChores(wired.engine, settings).stop);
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
  return { stop, crashed: storage.database.crashed };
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

export function routes(
  { database }: Pick<Storage, "database">,
  { routers }: Wired,
): express.Express {
  const app = express().disable("x-powered-by");
  for (const router of routers) app.use(router);
  app.get("/healthz", (_, response) => void response.json({ status: "ok" }));
  app.get("/readyz", async (_, response) => {
    let status = "ready";
    if (!(await database.ping())) status = "the database is not answering";
    else if (await database.writeRefusal()) status = "the database is full or read-only";
    response.status(status === "ready" ? 200 : 503).json({ status });
  });
  return app;
}
