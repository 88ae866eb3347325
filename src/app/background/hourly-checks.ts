// What a server does by the clock rather than for a trip. Each is safe to do on every replica.
import { raiseLeaversTrips } from "../../engine/recovery/leavers.js";
import { commit } from "../../engine/commit.js";
import type { Engine } from "../../engine/engine.js";
import { toAdmins } from "../../delivery/lanes.js";
import { reconcile } from "../../engine/recovery/reconcile.js";
import { warnOfDamage } from "../../engine/recovery/damaged-trips.js";
import { openKeyValueStore } from "../../store/key-value.js";
import { purgeSearches } from "../../store/spending/search-ledger.js";
import { applyRetention } from "../../store/trips/retention.js";
import { DAY_MS, HOUR_MS } from "../../travel/dates.js";
import { errorFields } from "../../travel/log.js";
import { refreshRates } from "./ecb-rates.js";
import type { ServeSettings } from "../settings/serve.js";

const FIRST_RUN_MS = 10_000;

export function startChores(
  engine: Engine,
  { ecbUrl, retentionDays }: Pick<ServeSettings, "ecbUrl" | "retentionDays">,
): { stop(): Promise<void> } {
  let running = Promise.resolve();
  const run = (): void => {
    running = running.then(async () => {
      for (const chore of [
        () => warnOfStaleTables(engine, ecbUrl),
        () => reconcile(engine),
        () => raiseLeaversTrips(engine),
        () => warnOfDamage(engine),
        () => purgeSearches(engine.db, engine.nowMs()),
        () => forgetOldText(engine, retentionDays),
      ]) {
        await chore().catch((error: unknown) =>
          engine.log.error(errorFields(error), "An hourly check failed"),
        );
      }
    });
  };
  const timers = [setTimeout(run, FIRST_RUN_MS), setInterval(run, HOUR_MS)];
  return {
    stop() {
      timers.forEach(clearTimeout);
      return running;
    },
  };
}

async function forgetOldText(engine: Engine, days: number | null): Promise<void> {
  const trips = days === null ? 0 : await applyRetention(engine, engine.nowMs() - days * DAY_MS);
  if (trips > 0) engine.log.info({ trips }, "Erased what had outlived the retention period");
}

async function warnOfStaleTables(engine: Engine, url: string | null): Promise<void> {
  const { policies, log } = engine;
  const lines = await refreshRates({ policies, url, log, nowMs: engine.nowMs() });
  const lastMs = Number(await openKeyValueStore(engine.db, "alerted").get("tables"));
  if (lines.length === 0 || engine.nowMs() - lastMs < DAY_MS) return;
  await commit(engine, {
    posts: toAdmins(engine, (email) => ({ kind: "warning", email, lines })),
    also: (tx) => openKeyValueStore(tx, "alerted").set("tables", engine.nowMs()),
  });
}
