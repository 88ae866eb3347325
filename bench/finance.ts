// Measures Reports and the exports on one month of over 100,000 transactions.
//
//   npm run bench:finance -- [URL]
//
// URL is a PostgreSQL server on which the benchmark may create and drop a database of its own. Without
// one it uses the embedded database, where the command's output comes through the server.
// It exits with 1 if a median is over 300 ms, or an export outgrows a small heap.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import os from "node:os";
import { GROUPINGS, type Totals } from "../src/admin/finance/totals.js";
import { fill } from "./console-data.js";
import { CLI, HEAP_MB, timeAnswers, withConsole, type RunningConsole } from "./console-server.js";

const TRIPS = 80_000;
const TRANSACTIONS = 100_000;
const COMMAND_HEAP_MB = 96;

const now = new Date();
const lastDay = new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth(), 0))
  .toISOString()
  .slice(0, 10);
const month = lastDay.slice(0, 7);
const MONTH = `from=${month}&to=${month}`;

const secondsSince = (startedMs: number) => ((performance.now() - startedMs) / 1000).toFixed(1);
const residentMb = (pid: number) =>
  Math.round(Number(execFileSync("ps", ["-o", "rss=", "-p", `${pid}`])) / 1024);

/** Each process's resident memory is read after every 15,000 rows. */
async function readExport(
  name: string,
  file: AsyncIterable<Uint8Array>,
  pids: Record<string, number>,
) {
  const memory = Object.entries(pids).map(([whose, pid]) => ({ whose, pid, mb: [] as number[] }));
  const startedMs = performance.now();
  let [lines, bytes, readings] = [0, 0, 0];
  for await (const chunk of file) {
    bytes += chunk.length;
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) lines++;
    if (lines < (readings + 1) * 15_000 || lines > TRANSACTIONS - 5_000) continue;
    readings++;
    for (const { pid, mb } of memory) mb.push(residentMb(pid));
  }
  if (lines < TRANSACTIONS) throw new Error(`${name} has only ${lines} lines.`);
  console.log(
    `${name}: ${lines} lines, ${(bytes / 1e6).toFixed(1)} MB in ${secondsSince(startedMs)} s`,
  );
  for (const { whose, mb } of memory) console.log(`  Resident MB of the ${whose}: ${mb.join(" ")}`);
}

async function measure({ get, env, pid }: RunningConsole): Promise<void> {
  const startedMs = performance.now();
  const first = await get(`/reports/totals?${MONTH}&by=answer:project`);
  const { all } = (await first.json()) as Totals;
  console.log(`${all.transactions} transactions in ${month}.`);
  console.log(
    `Hashing all their answers, which a server does hourly, took ${secondsSince(startedMs)} s.`,
  );

  const groupings = [...GROUPINGS, "answer:project", "answer:purpose"];
  await timeAnswers(get, [
    `/reports?${MONTH}`,
    ...groupings.map((by) => `/reports/totals?${MONTH}&by=${by}`),
  ]);

  console.log(
    `The server's heap is limited to ${HEAP_MB} MB, and the command's to ${COMMAND_HEAP_MB} MB.`,
  );
  await readExport("The console's CSV", (await get(`/reports/finance.csv?${MONTH}`)).body!, {
    server: pid,
  });
  for (const format of [[], ["--json"]]) {
    const args = [
      "report",
      "transactions",
      "--from",
      `${month}-01`,
      "--to",
      lastDay,
      "--include-sandbox",
    ];
    const command = spawn(
      process.execPath,
      [`--max-old-space-size=${COMMAND_HEAP_MB}`, CLI, ...args, ...format],
      {
        env,
        cwd: os.tmpdir(),
        stdio: ["ignore", "pipe", "inherit"],
      },
    );
    const exited = once(command, "exit");
    const pids = { command: command.pid!, ...(!env.DATABASE_URL && { server: pid }) };
    await readExport(`The command's ${format[0] ? "JSON" : "CSV"}`, command.stdout, pids);
    if ((await exited)[0] !== 0) throw new Error("The command failed.");
  }
}

await withConsole(process.argv[2], (env) => fill(env, TRIPS, { inOneMonth: true }), measure);
