// Checks and clean-ups that a server runs every hour. Each is safe to run on every replica at once.
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import { fingerprintAnswers } from "../../admin/finance/totals.js";
import { eraseFormerGuests } from "../../admin/privacy/guests.js";
import { isSince } from "../../store/transactions/period.js";
import type { Jobs, Runtime } from "../../delivery/ports.js";
import { raiseLeaversTrips } from "../../engine/recovery/leavers.js";
import type { Engine } from "../../engine/engine.js";
import { reconcile } from "../../engine/recovery/reconcile.js";
import { warnOfDamage } from "../../engine/recovery/damaged-trips.js";
import { purgeSearches } from "../../store/spending/search-ledger.js";
import { applyRetention } from "../../store/trips/retention.js";
import { DAY_MS, HOUR_MS } from "../../travel/dates.js";
import { errorFields } from "../../travel/log.js";
import { warnAdminsDaily } from "./daily-warning.js";
import { refreshRates } from "./ecb-rates.js";
import { watchWebhooks } from "./webhook-watch.js";
import type { ServeSettings } from "../settings/serve.js";
import { remindOfCredit } from "../../engine/savings/credit-reminders.js";

const FIRST_RUN_MS = 10_000;

/** Returns the function that stops them. */
export function startHourlyChecks(
  engine: Engine,
  { ecbUrl, retentionDays }: Pick<ServeSettings, "ecbUrl" | "retentionDays">,
): () => Promise<void> {
  const stopping = new AbortController();
  let fingerprintedUntilMs = 0;
  let running = Promise.resolve();
  const run = (): void => {
    running = running.then(async () => {
      for (const check of [
        () => watchWebhooks(engine),
        () => warnOfStaleTables(engine, ecbUrl),
        () => reconcile(engine),
        () => raiseLeaversTrips(engine),
        () => warnOfDamage(engine),
        () => remindOfCredit(engine),
        () => purgeSearches(engine.db, engine.nowMs()),
        () => eraseFormerGuests(engine),
        () => forgetOldText(engine, retentionDays),
        async () => {
          const startedMs = engine.nowMs();
          await fingerprintAnswers(engine, isSince(fingerprintedUntilMs), stopping.signal);
          fingerprintedUntilMs = startedMs - HOUR_MS;
        },
      ]) {
        await check().catch((error: unknown) =>
          engine.log.error(errorFields(error), "An hourly check failed"),
        );
      }
    });
  };
  const timers = [setTimeout(run, FIRST_RUN_MS), setInterval(run, HOUR_MS)];
  return () => {
    stopping.abort();
    timers.forEach(clearTimeout);
    return running;
  };
}

async function forgetOldText(ports: Stores & Runtime & Jobs, days: number | null): Promise<void> {
  const trips = days === null ? 0 : await applyRetention(ports, ports.nowMs() - days * DAY_MS);
  if (trips > 0) ports.log.info({ trips }, "Erased what had outlived the retention period");
}

async function warnOfStaleTables(engine: Engine, url: string | null): Promise<void> {
  const { policies, log } = engine;
  const lines = await refreshRates({ policies, url, log, nowMs: engine.nowMs() });
  if (lines.length > 0)
    await warnAdminsDaily(engine, "tables", (email) => ({ kind: "warning", email, lines }));
}
