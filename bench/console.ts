// Measures the console's API over HTTP, against `wayleave serve` from dist/.
//
//   npm run bench:console -- URL [TRIPS]
//
// URL is a PostgreSQL server on which the benchmark may create and drop a database of its own.
// It exits with 1 if a page's median is over 300 ms, or the CSV outgrows the server's small heap.
import { execFileSync, spawn } from "node:child_process";
import { randomBytes, randomUUID } from "node:crypto";
import { once } from "node:events";
import os from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { listenOnLoopback } from "../src/tools/demo/loopback.js";
import { startSlack } from "../src/tools/demo/stand-ins/slack/server.js";
import { fill } from "./console-data.js";
import { machine, median } from "./measure.js";
import { connect } from "./postgres.js";

const CLI = fileURLToPath(new URL("../dist/app/cli.js", import.meta.url));
const ADMIN = "admin@example.com";
const RUNS = 11;
const TARGET_MS = 300;
const HEAP_MB = 192;

const [serverUrl, trips = "100000"] = process.argv.slice(2);
if (!serverUrl || !/^\d{4,8}$/.test(trips)) {
  console.error("Usage: npm run bench:console -- postgresql://user@host/postgres [TRIPS]");
  process.exit(2);
}

type Get = (path: string) => Promise<Response>;

async function signIn(env: Record<string, string>, url: string): Promise<Get> {
  const options = { env, cwd: os.tmpdir(), stdio: "pipe" } as const;
  const link = String(execFileSync(process.execPath, [CLI, "admin", "link", ADMIN], options));
  const response = await fetch(`${url}/admin/api/sign-in`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ token: new URL(link).hash.slice(1) }),
  });
  const headers = { Cookie: response.headers.get("Set-Cookie") ?? "" };
  return async (path) => {
    const answer = await fetch(`${url}/admin/api${path}`, { headers });
    if (!answer.ok) throw new Error(`${path} answered ${answer.status}.`);
    return answer;
  };
}

async function measurePages(get: Get) {
  // Only the engine's own trips have an audit chain.
  const found = await get("/trips?q=hana.novak&status=booked");
  const { trips: own } = (await found.json()) as { trips: [{ id: string }] };
  const longAgo = new Date(Date.now() - 300 * 86_400_000).toISOString().slice(0, 10);
  const paths = [
    ["/overview", "/attention", "/approvals", "/trips", `/trips/${own[0].id}`],
    ["/trips?q=jose+chicago", "/trips?q=person.4242@", "/trips?q=matches+nothing"],
    ["/trips?only=exceptions&status=declined", `/trips?to=${longAgo}`],
    ["/whereabouts", "/whereabouts?q=chicago", `/whereabouts?date=${longAgo}`],
    ["/reports", "/policy", "/people", "/people?q=nobody", "/activity"],
  ].flat();
  const results = [];
  for (const path of paths) {
    const times = [];
    let bytes = 0;
    for (let run = 0; run < RUNS; run++) {
      const startedMs = performance.now();
      bytes = (await (await get(path)).arrayBuffer()).byteLength;
      times.push(Math.round(performance.now() - startedMs));
    }
    results.push({ path, bytes, medianMs: median(times), slowestMs: Math.max(...times) });
  }
  console.table(results);
  if (results.some(({ medianMs }) => medianMs > TARGET_MS)) process.exitCode = 1;
}

/** The server's resident memory is read after every tenth of the trips' worth of rows. */
async function measureCsv(get: Get, pid: number) {
  const residentMb = () =>
    Math.round(Number(execFileSync("ps", ["-o", "rss=", "-p", `${pid}`])) / 1024);
  const memory = [residentMb()];
  const startedMs = performance.now();
  let [lines, bytes] = [0, 0];
  for await (const chunk of (await get("/reports/finance.csv")).body!) {
    bytes += chunk.length;
    lines += chunk.filter((byte: number) => byte === 10).length;
    if (lines >= (memory.length * Number(trips)) / 10) memory.push(residentMb());
  }
  const seconds = ((performance.now() - startedMs) / 1000).toFixed(1);
  console.log(`CSV: ${lines - 1} rows, ${(bytes / 1e6).toFixed(1)} MB in ${seconds} s`);
  console.log(`Resident MB meanwhile, with a ${HEAP_MB} MB heap: ${memory.join(" ")}`);
}

const postgres = await connect(serverUrl);
const slack = await startSlack({ people: [], nowMs: Date.now, newSecret: randomUUID });
const spare = await listenOnLoopback(() => {});
await spare.close();
const env = {
  ...slack.env(),
  DATABASE_URL: await postgres.newDatabase(),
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
  await fill(env, Number(trips));
  server = spawn(process.execPath, [`--max-old-space-size=${HEAP_MB}`, CLI, "serve"], {
    env,
    cwd: os.tmpdir(),
    stdio: ["ignore", "ignore", "inherit"],
  });
  while (!(await fetch(`${spare.url}/readyz`).catch(() => null))?.ok) {
    if (server.exitCode !== null) throw new Error("The server did not start.");
    await sleep(200);
  }
  const get = await signIn(env, spare.url);
  await measurePages(get);
  await measureCsv(get, server.pid!);
  console.log(`${machine()}, PostgreSQL ${await postgres.ask("SHOW server_version")}`);
} finally {
  if (server?.kill("SIGKILL")) await once(server, "exit");
  await slack.close();
  await postgres.close();
}
