// The demo's server process: `serve`, with a clock that can skip ahead and a way to load past trips.
import { z } from "zod";
import { operation } from "../../../admin/operation.js";
import { skippableClock } from "../../../store/queue/skippable-clock.js";
import { loadBatch, batchSchema } from "../../../tools/demo/history/transfer.js";
import { serve } from "../../server.js";
import { readSupplierSettings } from "../../settings/suppliers.js";
import { readDemoClock } from "./demo-clock.js";

const aheadMs = readDemoClock(process.env, readSupplierSettings(process.env)) ?? 0;

await serve(process.env, (storage) => {
  const clock = skippableClock(storage, aheadMs);
  const skip = operation(z.object({ toMs: z.int() }), async (_context, { toMs }) => {
    await clock.skipTo(toMs);
    return { aheadMs: clock.aheadMs() };
  });
  return {
    storage: { ...storage, queue: clock.queue, nowMs: clock.nowMs },
    operations: {
      "clock skip": async () => skip,
      "history load": async () => operation(batchSchema, loadBatch),
    },
  };
});
