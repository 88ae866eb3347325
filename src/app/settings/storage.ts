import path from "node:path";
import { z } from "zod";
import { type Environment, SettingsError, readSetting } from "./setting.js";

export type StorageSettings =
  | { kind: "postgres"; url: string; directUrl: string | undefined; secretKey: string }
  /** Without a key, the one in the data folder is used, and made if need be. */
  | { kind: "embedded"; dataDir: string; secretKey: string | undefined };

const MAKE_A_KEY = "Make one with: openssl rand -hex 32";

export const SecretKey: z.ZodString = z.string().regex(/^[0-9a-f]{64}$/i);

// Not z.url(): a socket address such as postgresql://me@/db?host=/run has no host.
const PostgresUrl = z
  .string()
  .refine((text) => /^postgres(ql)?:\/\//.test(text) && URL.canParse(text.replace("@/", "@host/")));

export function readStorageSettings(env: Environment): StorageSettings {
  const url = readSetting(
    env,
    "DATABASE_URL",
    PostgresUrl,
    "Write it as postgresql://user:password@host:5432/database, percent-encoding any symbols in " +
      "the password, or remove it to use the embedded database.",
  );
  const directUrl = readSetting(
    env,
    "DIRECT_URL",
    PostgresUrl,
    "Write it as DATABASE_URL is written, or remove it.",
  );
  const secretKey = readSetting(
    env,
    "WAYLEAVE_SECRET_KEY",
    SecretKey,
    `It must be 64 hex digits. ${MAKE_A_KEY}`,
  );
  if (url === undefined) {
    if (directUrl !== undefined) {
      throw new SettingsError(
        "DATABASE_URL",
        "is not set, but DIRECT_URL is",
        "Set both, or remove DIRECT_URL to use the embedded database.",
      );
    }
    const folder = readSetting(env, "WAYLEAVE_DATA", z.string(), "Name a folder.") ?? ".wayleave";
    return { kind: "embedded", dataDir: path.resolve(folder), secretKey };
  }
  if (secretKey === undefined) {
    throw new SettingsError(
      "WAYLEAVE_SECRET_KEY",
      "is not set",
      `With DATABASE_URL it is needed to encrypt personal data, so keep it safe. ${MAKE_A_KEY}`,
    );
  }
  return { kind: "postgres", url, directUrl, secretKey };
}
