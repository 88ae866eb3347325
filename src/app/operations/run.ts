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
      if (settings.kind === "embedded") return await callServer(settings.dataDir, name, input);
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
      return asJson(
        await perform(table, storage, name, asJson(input)).finally(() => storage.close()),
      );
  }
}

/** The socket would do this, and a command must behave the same with and without a server. */
function asJson(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value ?? null));
}
