// What the demo does beside its server: it prepares for its next start, and makes the past months.
import { readFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { keepSpare } from "../../../tools/demo/data-folder.js";
import { makeHistory } from "../../../tools/demo/history/history.js";
import { batchesOf, type Batch } from "../../../tools/demo/history/transfer.js";
import { openCipher } from "../../../store/db/cipher.js";
import { openDatabase } from "../../../store/db/database.js";
import { openQueue } from "../../../store/queue/queue.js";
import { hasCode } from "../../../store/db/store-error.js";
import { callServer } from "../../operations/socket.js";
import { openLog } from "../../log.js";
import { readServeSettings } from "../../settings/serve.js";
import { openEngine } from "../../wiring.js";

const dataDir = process.env.WAYLEAVE_DATA ?? "";

async function handOver(batch: Batch): Promise<unknown> {
  for (;;) {
    try {
      return await callServer(dataDir, "history load", batch);
    } catch (error) {
      // The visitor may be trying the restart switch.
      if (!hasCode(error, "no_server", "server_stopped")) throw error;
      await sleep(500);
    }
  }
}

const log = openLog("warn");
await keepSpare(dataDir, async (folder) => {
  const spare = await openDatabase({ dataDir: folder });
  await (await openQueue(spare, log)).stop();
  await spare.close();
});

const settings = readServeSettings(process.env);
const database = await openDatabase({ memory: true });
const jobs = await makeHistory({
  database,
  cipher: openCipher((await readFile(path.join(dataDir, "secret.key"), "utf8")).trim()),
  log,
  nowMs: Date.now,
  timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  openEngine: async (storage) => (await openEngine(storage, settings)).engine,
});
for await (const batch of batchesOf(database, jobs)) await handOver(batch);
await database.close();
