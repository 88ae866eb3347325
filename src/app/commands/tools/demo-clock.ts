// How the demo lets its server skip time and take in a past. No other server has these commands.
import { z } from "zod";
import { loadParcel, parcelSchema } from "../../../tools/demo/history/transfer.js";
import { skippableClock } from "../../../store/queue/skippable-clock.js";
import { defineCommand, type DatabaseCommand } from "../../command.js";
import { readSetting, SettingsError, type Environment } from "../../settings/setting.js";
import { readStorageSettings } from "../../settings/storage.js";
import type { Storage } from "../../storage.js";
import type { SupplierSettings } from "../../settings/suppliers.js";

const SETTING = "WAYLEAVE_DEMO_CLOCK";
const FIX = 'Remove it: only "wayleave demo" sets it.';

/** How many milliseconds ahead the clock starts. Null for the real clock. */
export function readDemoClock(env: Environment, suppliers: SupplierSettings): number | null {
  const aheadMs = readSetting(env, SETTING, z.string().regex(/^\d{1,13}$/), FIX);
  if (aheadMs === undefined) return null;
  const allSandbox = [...suppliers.flights, ...suppliers.hotels].every(
    ({ name }) => name === "sandbox",
  );
  if (!allSandbox || suppliers.agency.length > 0 || readStorageSettings(env).kind !== "embedded") {
    throw new SettingsError(SETTING, "works only with the sandbox and the embedded database", FIX);
  }
  return Number(aheadMs);
}

export function withDemoClock(
  storage: Storage,
  aheadMs: number | null,
): { storage: Storage; clockCommands: DatabaseCommand[] } {
  if (aheadMs === null) return { storage, clockCommands: [] };
  const clock = skippableClock(storage, aheadMs);
  const skip = defineCommand({
    name: "clock skip",
    input: z.object({ toMs: z.int() }),
    async run(_context, { toMs }) {
      await clock.skipTo(toMs);
      return { aheadMs: clock.aheadMs() };
    },
  });
  const load = defineCommand({ name: "history load", input: parcelSchema, run: loadParcel });
  return {
    storage: { ...storage, queue: clock.queue, nowMs: clock.nowMs },
    clockCommands: [skip, load],
  };
}
