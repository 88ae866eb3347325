import { pipeline } from "node:stream/promises";
import { LongAnswer } from "../../admin/operation.js";
import { hasCode } from "../../store/db/store-error.js";
import { readStorageSettings } from "../settings/storage.js";
import { callServer, perform, type OperationTable } from "./socket.js";

/** Only one process can open the embedded database, so a server that has it runs the operation. */
export async function runHereOrInServer(
  table: OperationTable,
  name: string,
  input: unknown,
): Promise<unknown> {
  const settings = readStorageSettings(process.env);
  for (let attempt = 1; ; attempt++) {
    try {
      if (settings.kind === "embedded")
        return await callServer(settings.dataDir, name, input).then(received);
    } catch (error) {
      if (!hasCode(error, "no_server")) throw error;
    }
    const { openStorage } = await import("../storage.js");
    const { openLog } = await import("../log.js");
    const storage = await openStorage(process.env, openLog("warn")).catch((error: unknown) => {
      // A server came up in the meantime: ask it instead.
      if (hasCode(error, "database_locked") && attempt === 1) return null;
      throw error;
    });
    if (storage)
      return perform(table, storage, name, asJson(input))
        .then(received)
        .then(asJson)
        .finally(() => storage.close());
  }
}

async function received(output: unknown): Promise<unknown> {
  if (!(output instanceof LongAnswer)) return output;
  await pipeline(output.text, process.stdout, { end: false });
  return output.summary;
}

/** The socket would do this, and a command must behave the same with and without a server. */
function asJson(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value ?? null));
}
