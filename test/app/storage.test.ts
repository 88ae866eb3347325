import { readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { readStorageSettings } from "../../src/app/settings/storage.js";
import { openStorage } from "../../src/app/storage.js";
import { lockFolder } from "../../src/store/db/embedded/lock.js";
import { temporaryFolder } from "../support/cli.js";
import { POSTGRES_MISSING, newPostgresUrl } from "../support/database.js";
import { recordingLog } from "../support/recording-log.js";

const [KEY, OTHER_KEY] = ["ab".repeat(32), "cd".repeat(32)];
const log = recordingLog();

describe("storage settings", () => {
  test("with nothing set, or only blanks, the embedded database is in .wayleave", () => {
    const expected = { kind: "embedded", dataDir: path.resolve(".wayleave") };

    expect(readStorageSettings({})).toEqual(expected);
    expect(
      readStorageSettings({ DATABASE_URL: "", WAYLEAVE_DATA: " ", WAYLEAVE_SECRET_KEY: "" }),
    ).toEqual(expected);
  });

  test.each([
    "postgres://me:p%40ss@127.0.0.1:5432/travel?sslmode=require",
    "postgresql://me@/travel?host=/run/postgresql",
    "postgresql:///travel",
  ])("%s is a database address", (url) => {
    expect(readStorageSettings({ DATABASE_URL: url, WAYLEAVE_SECRET_KEY: KEY })).toEqual({
      kind: "postgres",
      url,
      secretKey: KEY,
    });
  });

  test.each([
    [{ DATABASE_URL: "mysql://me:hunter2@127.0.0.1/db" }, /^DATABASE_URL is not valid. Write it/],
    [{ DATABASE_URL: "postgres://me:hunter2#@127.0.0.1/db" }, /percent-encoding/],
    [{ DATABASE_URL: "postgres://me:hunter2@127.0.0.1/db" }, /^WAYLEAVE_SECRET_KEY is not set/],
    [{ DIRECT_URL: "postgres://me:hunter2@127.0.0.1/db" }, /^DATABASE_URL is not set, but DIRECT/],
    [{ WAYLEAVE_SECRET_KEY: "hunter2" }, /^WAYLEAVE_SECRET_KEY is not valid.*openssl rand/],
  ])("%o is refused with its fix, and without its value", (env, message) => {
    expect(() => readStorageSettings(env)).toThrow(message);
    expect(() => readStorageSettings(env)).not.toThrow("hunter2");
  });
});

test("the embedded database makes its own key once, and starts with no other", async () => {
  const WAYLEAVE_DATA = path.join(temporaryFolder(), "new/data");
  const keyFile = path.join(WAYLEAVE_DATA, "secret.key");
  const first = await openStorage({ WAYLEAVE_DATA }, log);
  const sealed = first.cipher.seal("Ada Example");
  await first.close();
  expect(statSync(keyFile).mode & 0o777).toBe(0o600);

  await expect(
    openStorage({ WAYLEAVE_DATA, WAYLEAVE_SECRET_KEY: OTHER_KEY }, log),
  ).rejects.toMatchObject({ code: "wrong_secret_key" });

  renameSync(keyFile, `${keyFile}.moved`);
  await expect(openStorage({ WAYLEAVE_DATA }, log)).rejects.toThrow("restore that file");

  const WAYLEAVE_SECRET_KEY = readFileSync(`${keyFile}.moved`, "utf8");
  const again = await openStorage({ WAYLEAVE_DATA, WAYLEAVE_SECRET_KEY }, log);
  onTestFinished(() => again.close());
  expect(again.cipher.open(sealed)).toBe("Ada Example");
});

test.skipIf(POSTGRES_MISSING)("of two replicas with different keys, only one starts", async () => {
  const DATABASE_URL = await newPostgresUrl();

  const starts = await Promise.allSettled(
    [KEY, OTHER_KEY].map(async (WAYLEAVE_SECRET_KEY) => {
      await (await openStorage({ DATABASE_URL, WAYLEAVE_SECRET_KEY }, log)).close();
    }),
  );

  expect(starts.filter(({ status }) => status === "rejected")).toMatchObject([
    { reason: { code: "wrong_secret_key" } },
  ]);
});

test("a start waits for a short command to finish with the embedded database", async () => {
  const WAYLEAVE_DATA = temporaryFolder();
  const command = await lockFolder(WAYLEAVE_DATA);

  const opening = openStorage({ WAYLEAVE_DATA }, log);
  expect(await Promise.race([opening, sleep(500, "waiting")])).toBe("waiting");
  await command.release();

  const storage = await opening;
  onTestFinished(() => storage.close());
  expect(await storage.database.ping()).toBe(true);
});

test("a data folder that is really a file is refused by its setting's name", async () => {
  const WAYLEAVE_DATA = path.join(temporaryFolder(), "file");
  writeFileSync(WAYLEAVE_DATA, "");

  await expect(openStorage({ WAYLEAVE_DATA }, log)).rejects.toMatchObject({
    setting: "WAYLEAVE_DATA",
  });
});
