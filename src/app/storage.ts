import { randomBytes } from "node:crypto";
import { readFile, rename, writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Cipher, checkKey, hasKey, openCipher } from "../store/db/cipher.js";
import { type Database, openDatabase } from "../store/db/database.js";
import { flushFoldersAbove, flushIfAble } from "../store/db/embedded/durable-files.js";
import { openQueue, type Queue } from "../store/queue/queue.js";
import { hasCode } from "../store/db/store-error.js";
import type { Log } from "../travel/log.js";
import type { StorageContext } from "../admin/operation.js";
import { isServerListening } from "./operations/socket.js";
import { fillInTransactions } from "../engine/books/fill-in.js";
import { readCompanySettings } from "./settings/company.js";
import { type Environment, SettingsError } from "./settings/setting.js";
import { SecretKey, readStorageSettings } from "./settings/storage.js";

export type Storage = StorageContext & {
  queue: Queue;
  /** Lets running jobs finish, then closes the database. */
  close(): Promise<void>;
};

// Long enough for a stopping server to finish a purchase.
const LOCK_TIMEOUT_MS = 180_000;
const LOCK_NOTICE_MS = 5_000;

/**
 * Opens everything that the storage settings name. It waits for a short command or a stopping
 * server to let go of the embedded database; a running server makes it fail with `database_locked`.
 */
export async function openStorage(env: Environment, log: Log): Promise<Storage> {
  const settings = readStorageSettings(env);
  const company = readCompanySettings(env);
  const database =
    settings.kind === "postgres"
      ? await openDatabase(settings)
      : await openWhenFree(settings.dataDir, log);
  try {
    const cipher =
      settings.kind === "postgres"
        ? openCipher(settings.secretKey)
        : await embeddedCipher(database, settings.dataDir, settings.secretKey);
    await checkKey(database.prisma, cipher);
    await fillInTransactions({ database, cipher, log }, company);
    const queue = await openQueue(database, log);
    const close = (): Promise<void> => queue.stop().finally(() => database.close());
    return { database, cipher, queue, log, nowMs: () => Date.now(), close };
  } catch (error) {
    await database.close();
    throw error;
  }
}

async function openWhenFree(dataDir: string, log: Log): Promise<Database> {
  const startedMs = performance.now();
  let told = false;
  for (;;) {
    try {
      return await openDatabase({ dataDir });
    } catch (error) {
      if (hasCode(error, "EACCES", "EPERM", "EROFS", "ENOTDIR", "EEXIST")) {
        throw new SettingsError(
          "WAYLEAVE_DATA",
          "(.wayleave unless set) is not a folder that this user can write to",
          "Run as the folder's owner, or name another folder.",
        );
      }
      const waitedMs = performance.now() - startedMs;
      if (!hasCode(error, "database_locked") || waitedMs > LOCK_TIMEOUT_MS) throw error;
      if (await isServerListening(dataDir)) throw error;
      if (!told && waitedMs > LOCK_NOTICE_MS) {
        log.warn({}, "Waiting for another Wayleave process to finish with the embedded database");
        told = true;
      }
      await sleep(50);
    }
  }
}

async function embeddedCipher(
  database: Database,
  dataDir: string,
  givenKey: string | undefined,
): Promise<Cipher> {
  if (givenKey !== undefined) return openCipher(givenKey);
  const file = path.join(dataDir, "secret.key");
  const stored = await readFile(file, "utf8").catch((error: unknown) => {
    if (hasCode(error, "ENOENT")) return "";
    throw error;
  });
  const parsed = SecretKey.safeParse(stored.trim());
  if (parsed.success) {
    // It may have been copied here a moment ago.
    await flushIfAble(file);
    return openCipher(parsed.data);
  }
  if (await hasKey(database.prisma)) {
    throw new SettingsError(
      "WAYLEAVE_SECRET_KEY",
      "is not set, and secret.key in the data folder is missing or damaged",
      "This database is encrypted: set the key that it was first started with, or restore that file.",
    );
  }
  const key = randomBytes(32).toString("hex");
  await writeFile(`${file}.new`, `${key}\n`, { mode: 0o600, flush: true });
  await rename(`${file}.new`, file);
  await flushFoldersAbove(file);
  return openCipher(key);
}
