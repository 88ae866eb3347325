import { statSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { callServer } from "../../src/app/operations/socket.js";
import { openStorage } from "../../src/app/storage.js";
import { temporaryFolder } from "../support/cli.js";
import { POSTGRES_MISSING, newPostgresUrl } from "../support/database.js";
import { recordingLog } from "../support/recording-log.js";
import { startStorageProcess, whenReady } from "../support/storage-process.js";

async function remember(env: Record<string, string>): Promise<{ notes: number; pid: number }> {
  const { status, stdout, stderr } = await startStorageProcess(["command", "hi"], env).exited;
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

describe("on the embedded database", () => {
  test("commands started together wait for each other", async () => {
    const env = { WAYLEAVE_DATA: temporaryFolder() };

    const answers = await Promise.all([remember(env), remember(env)]);

    expect(new Set(answers.map(({ notes }) => notes))).toEqual(new Set([1, 2]));
  });

  test("a command runs in the server while there is one, and by itself after a kill", async () => {
    // Given a server, on a path too long for a socket
    const dataDir = path.join(temporaryFolder(), "a-long-name-".repeat(12));
    const env = { WAYLEAVE_DATA: dataDir };
    const server = await whenReady(startStorageProcess(["server"], env));

    // Then only its owner can reach it, commands go through it, and a second server is refused
    expect(statSync(path.join(dataDir, "run")).mode & 0o777).toBe(0o700);
    expect(statSync(path.join(dataDir, "run/commands.sock")).mode & 0o777).toBe(0o600);
    expect(await remember(env)).toMatchObject({ notes: 1, pid: server.child.pid });
    await expect(openStorage(env, recordingLog())).rejects.toThrow("Another Wayleave process");

    // When it is killed
    await server.kill();

    // Then its lock and socket are in nobody's way, and what it wrote is there
    await expect(callServer(dataDir, "remember", {})).rejects.toMatchObject({ code: "no_server" });
    expect(await remember(env)).toMatchObject({ notes: 2, at: "1970-01-01T00:00:00.000Z" });
  });

  test("the server takes large inputs, passes on refusals and survives faults", async () => {
    const dataDir = temporaryFolder();
    const server = await whenReady(startStorageProcess(["server"], { WAYLEAVE_DATA: dataDir }));
    const call = (input: unknown, name = "remember") => callServer(dataDir, name, input);

    await expect(call({ text: "refuse" })).rejects.toMatchObject({
      code: "not_today",
      message: "Not today. Try tomorrow.",
    });
    await expect(call({ text: 7 })).rejects.toThrow(/cannot use its input. text: /);
    await expect(call({}, "constructor")).rejects.toMatchObject({ code: "unknown_command" });
    await expect(call({ text: "crash" })).rejects.toMatchObject({ code: "unexpected" });
    expect(await call({ text: "é".repeat(25_000_000) })).toMatchObject({ length: 25_000_000 });
    expect(JSON.parse(server.output.stderr)).toMatchObject({ level: "error", error: "Error" });
    expect(server.output.stderr).not.toContain("ada@example.com");
  });
});

test.skipIf(POSTGRES_MISSING)("on PostgreSQL a command connects for itself", async () => {
  const env = { DATABASE_URL: await newPostgresUrl(), WAYLEAVE_SECRET_KEY: "ab".repeat(32) };

  expect(await remember(env)).toMatchObject({ notes: 1 });
});
