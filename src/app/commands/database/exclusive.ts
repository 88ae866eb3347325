// Restoring a backup and changing the key. Both refuse to run while a server uses the database.
import { existsSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { changeKey } from "../../../store/backup/rekey.js";
import { isAlone } from "../../../store/backup/tables.js";
import { restoreBackup } from "../../../store/backup/backup.js";
import { openCipher, type Cipher } from "../../../store/db/cipher.js";
import { openDatabase, type Database } from "../../../store/db/database.js";
import { openQueue } from "../../../store/queue/queue.js";
import { hasCode } from "../../../store/db/store-error.js";
import { openLog } from "../../log.js";
import { Refusal } from "../../../admin/refusal.js";
import { requireSetting, SettingsError, type Environment } from "../../settings/setting.js";
import { readStorageSettings, SecretKey, type StorageSettings } from "../../settings/storage.js";

export async function restore(env: Environment, file: string): ReturnType<typeof restoreBackup> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new Refusal("no_such_file", `There is no file ${file}. Name one from wayleave backup.`);
  return alone(env, async (database, cipher) => {
    const queue = await openQueue(database, openLog("warn"));
    return restoreBackup({ database, queue, cipher }, file).finally(() => queue.stop());
  });
}

export async function rotateKey(env: Environment): Promise<number> {
  const fix = "It must be 64 hex digits. Make one with: openssl rand -hex 32";
  const next = openCipher(requireSetting(env, "WAYLEAVE_NEW_SECRET_KEY", SecretKey, fix));
  return alone(env, (database, cipher) => changeKey(database, cipher, next));
}

async function alone<Result>(
  env: Environment,
  work: (database: Database, cipher: Cipher) => Promise<Result>,
): Promise<Result> {
  const settings = readStorageSettings(env);
  const cipher = openCipher(keyIn(settings));
  const inUse = new Refusal(
    "database_in_use",
    "Wayleave is running on this database. Nothing was changed. Stop every server, and run this again.",
  );
  const database = await openDatabase(settings).catch((error: unknown) => {
    throw hasCode(error, "database_locked") ? inUse : error;
  });
  try {
    if (!(await isAlone(database))) throw inUse;
    return await work(database, cipher);
  } finally {
    await database.close();
  }
}

function keyIn(settings: StorageSettings): string {
  if (settings.kind === "postgres") return settings.secretKey;
  const file = path.join(settings.dataDir, "secret.key");
  const key = settings.secretKey ?? (existsSync(file) ? readFileSync(file, "utf8").trim() : "");
  if (SecretKey.safeParse(key).success) return key;
  throw new SettingsError(
    "WAYLEAVE_SECRET_KEY",
    "is not set",
    "Set the key that the data is encrypted with. If it was never set, it is in secret.key in the old data folder.",
  );
}
