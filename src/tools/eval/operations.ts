// What `wayleave eval` reads from the database.
import { z } from "zod";
import { operation } from "../../admin/operation.js";
import { modelLedger } from "../../store/spending/model-ledger.js";
import { everyName } from "../../store/spending/model-names.js";
import { DAY_MS } from "../../travel/dates.js";
import { casesFromTraces } from "./export.js";
import { summariseUsage, type UsageReport } from "./usage.js";

const period = z.object({ days: z.int().min(1).max(400) });

export const exportTraces = operation(
  period.extend({ limit: z.int().min(1).max(100_000), traceDays: z.int().min(0).nullable() }),
  async ({ database, cipher, nowMs }, { days, limit, traceDays }) => {
    const ledger = modelLedger(database, cipher);
    // Traces may have expired while no server was running.
    await ledger.sweep(nowMs(), traceDays);
    const calls = await ledger.traces(nowMs() - days * DAY_MS, limit);
    return casesFromTraces(calls, await everyName(database, cipher));
  },
);

export const modelUsage = operation(
  period,
  async ({ database, cipher, nowMs }, { days }): Promise<UsageReport> => {
    const ledger = modelLedger(database, cipher);
    const rows = await ledger.usage(nowMs() - days * DAY_MS);
    return { days, ...summariseUsage(rows), ...(await ledger.spent(nowMs())) };
  },
);
