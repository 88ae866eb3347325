// Measures `wayleave people import`, from dist/, as a whole command: start, file, plan and commit.
//
//   npm run bench:people -- URL [SIZE...]
//
// URL is a PostgreSQL server on which the benchmark may create and drop databases of its own.
import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { textRows, workbook } from "../test/spreadsheet/workbook.js";
import { machine } from "./measure.js";
import { connect } from "./postgres.js";

const CLI = fileURLToPath(new URL("../dist/app/cli.js", import.meta.url));
const REPORT_USAGE = `data:text/javascript,process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))`;
const SYLLABLES = "ba ce di fo gu la me ni po ru sa té vi xo zu an".split(" ");

const word = (number: number) => {
  const letters = number.toString(16).replace(/./g, (digit) => SYLLABLES[parseInt(digit, 16)]!);
  return letters.charAt(0).toUpperCase() + letters.slice(1);
};
const nameOf = (n: number) => [word(16 + (n % 200)), word(256 + n)];

/** Invented people, eight to a manager. Managers go by name, the slowest way, and come last. */
function company(size: number, year: number): string[][] {
  const header = (
    "Employee ID,First Name,Last Name,Work Email,Reports To,Status,Department,Cost Center,Grade," +
    "Groups,Home Airport,Locale,Country,Date of Birth,Gender,Mobile Phone,Job Title,Location," +
    "Hire Date,Notes"
  ).split(",");
  const rows = Array.from({ length: size }, (_, n) => [
    String(n).padStart(7, "0"),
    ...nameOf(n),
    `person.${n}@example.com`,
    n === 0 ? "" : nameOf(Math.floor((n - 1) / 8)).join(" "),
    "Active",
    `Department ${n % 50}`,
    `CC-${year}-${n % 400}`,
    `P${n % 7}`,
    `region-${n % 9};unit-${n % 30}`,
    ["ORD", "SFO", "GRU", "LHR"][n % 4]!,
    ["en-US", "pt-BR"][n % 2]!,
    "US",
    `${1 + (n % 12)}/${1 + (n % 28)}/${1960 + (n % 40)}`,
    "FM"[n % 2]!,
    `(312) 555-${String(n % 10_000).padStart(4, "0")}`,
    `Senior Specialist ${n % 90}`,
    `Office ${n % 25}`,
    `${1 + (n % 12)}/15/${2000 + (n % 25)}`,
    "",
  ]);
  return [header, ...rows.toReversed()];
}

const asCsv = (rows: string[][]) => rows.map((row) => row.join(",")).join("\r\n");

const asXlsx = (rows: string[][]) => workbook([{ name: "Staff", xml: textRows(rows) }]);

function measure(env: NodeJS.ProcessEnv, contents: string | Uint8Array, expected: string) {
  fs.writeFileSync(path.join(folder, "people"), contents);
  const startedMs = performance.now();
  const { stdout, stderr } = spawnSync(
    process.execPath,
    ["--import", REPORT_USAGE, CLI, "people", "import", "people"],
    { cwd: folder, env, encoding: "utf8" },
  );
  const seconds = (performance.now() - startedMs) / 1000;
  if (!stdout.includes(expected) || stdout.includes("Warnings")) throw new Error(stdout + stderr);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr.trim().split("\n").at(-1)!);
  return {
    seconds: Number(seconds.toFixed(1)),
    "CPU seconds": Number(((userCPUTime + systemCPUTime) / 1e6).toFixed(1)),
    "peak MB": Math.round((maxRSS * 1024) / 1e6),
  };
}

const [serverUrl, ...sizes] = process.argv.slice(2);
if (!serverUrl) throw new Error("Usage: npm run bench:people -- URL [SIZE...]");
const server = await connect(serverUrl);
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "wayleave-bench-"));
const results: object[] = [];

const newInstallation = async () => ({
  DATABASE_URL: await server.newDatabase(),
  WAYLEAVE_SECRET_KEY: randomBytes(32).toString("hex"),
});

try {
  for (const people of sizes.length > 0 ? sizes.map(Number) : [25_000, 50_000, 100_000]) {
    const all = people.toLocaleString("en-US");
    const [first, second] = [await newInstallation(), await newInstallation()];
    const runs = {
      "CSV, all new": measure(first, asCsv(company(people, 1)), `${all} added`),
      "CSV, all changed": measure(first, asCsv(company(people, 2)), `${all} changed`),
      "xlsx, all new": measure(second, asXlsx(company(people, 1)), `${all} added`),
    };
    for (const [kind, figures] of Object.entries(runs)) results.push({ people, kind, ...figures });
  }
} finally {
  fs.rmSync(folder, { recursive: true });
  await server.close();
}
console.table(results);
console.log(machine());
