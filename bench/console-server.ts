// Runs `wayleave serve` from dist/ on a filled database, with an admin signed in to its console.
import { execFileSync, spawn } from "node:child_process";
import { randomBytes, randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { listenOnLoopback } from "../src/tools/demo/loopback.js";
import { startSlack } from "../src/tools/demo/stand-ins/slack/server.js";
import { machine, median } from "./measure.js";
import { connect } from "./postgres.js";

export const CLI = fileURLToPath(new URL("../dist/app/cli.js", import.meta.url));
export const HEAP_MB = 192;
const ADMIN = "admin@example.com";
const RUNS = 11;
const TARGET_MS = 300;

export type Get = (route: string) => Promise<Response>;
export type RunningConsole = { get: Get; env: Record<string, string>; pid: number };

async function signIn(env: Record<string, string>, url: string): Promise<Get> {
  const options = { env, cwd: os.tmpdir(), stdio: "pipe" } as const;
  const link = String(execFileSync(process.execPath, [CLI, "admin", "link", ADMIN], options));
  const response = await fetch(`${url}/admin/api/sign-in`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ token: new URL(link).hash.slice(1) }),
  });
  const headers = { Cookie: response.headers.get("Set-Cookie") ?? "" };
  return async (route) => {
    const answer = await fetch(`${url}/admin/api${route}`, { headers });
    if (!answer.ok) throw new Error(`${route} answered ${answer.status}.`);
    return answer;
  };
}

/** Sets the exit status to 1 if a median is over the target. */
export async function timeAnswers(get: Get, routes: string[]): Promise<void> {
  const results = [];
  for (const route of routes) {
    const times = [];
    let bytes = 0;
    for (let run = 0; run < RUNS; run++) {
      const startedMs = performance.now();
      bytes = (await (await get(route)).arrayBuffer()).byteLength;
      times.push(Math.round(performance.now() - startedMs));
    }
    results.push({ route, bytes, medianMs: median(times), slowestMs: Math.max(...times) });
  }
  console.table(results);
  if (results.some(({ medianMs }) => medianMs > TARGET_MS)) process.exitCode = 1;
}

/** With no `serverUrl`, on the embedded database. */
export async function withConsole(
  serverUrl: string | undefined,
  fill: (env: Record<string, string>) => Promise<void>,
  measure: (running: RunningConsole) => Promise<void>,
): Promise<void> {
  const postgres = serverUrl ? await connect(serverUrl) : null;
  const folder = mkdtempSync(path.join(os.tmpdir(), "wayleave-bench-"));
  const slack = await startSlack({ people: [], nowMs: Date.now, newSecret: randomUUID });
  const spare = await listenOnLoopback(() => {});
  await spare.close();
  const env = {
    ...slack.env(),
    ...(postgres ? { DATABASE_URL: await postgres.newDatabase() } : { WAYLEAVE_DATA: folder }),
    WAYLEAVE_SECRET_KEY: randomBytes(32).toString("hex"),
    WAYLEAVE_FLIGHTS: "sandbox",
    WAYLEAVE_HOTELS: "sandbox",
    WAYLEAVE_ADMINS: ADMIN,
    WAYLEAVE_ECB_URL: "off",
    HOST: "127.0.0.1",
    PORT: String(spare.port),
  };
  let server;
  try {
    await fill(env);
    server = spawn(process.execPath, [`--max-old-space-size=${HEAP_MB}`, CLI, "serve"], {
      env,
      cwd: folder,
      stdio: ["ignore", "ignore", "inherit"],
    });
    while (!(await fetch(`${spare.url}/readyz`).catch(() => null))?.ok) {
      if (server.exitCode !== null) throw new Error("The server did not start.");
      await sleep(200);
    }
    await measure({ get: await signIn(env, spare.url), env, pid: server.pid! });
    const version = await postgres?.ask("SHOW server_version");
    console.log(`${machine()}, ${version ? `PostgreSQL ${version}` : "the embedded database"}`);
  } finally {
    if (server?.kill("SIGKILL")) await once(server, "exit");
    await slack.close();
    await postgres?.close();
    rmSync(folder, { recursive: true });
  }
}
