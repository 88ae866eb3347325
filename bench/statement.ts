// Measures statement matching, from the file's bytes to the report, against 100,000 transactions.
//
//   npm run bench:file -- bench/statement.ts
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { reconcile } from "../src/admin/statements/reconcile.js";
import { readCompanySettings } from "../src/app/settings/company.js";
import { readStorageSettings } from "../src/app/settings/storage.js";
import { openDatabase } from "../src/store/db/database.js";
import { policyStore } from "../src/store/policies.js";
import { machine } from "./measure.js";

const folder = mkdtempSync(path.join(os.tmpdir(), "wayleave-bench-"));
const env = { WAYLEAVE_DATA: folder, WAYLEAVE_SECRET_KEY: randomBytes(32).toString("hex") };
const database = await openDatabase(readStorageSettings(env));
const db = database.prisma;

// Half are January's and half are March's. All cost the same, which is the hardest case.
await db.$executeRaw`
  INSERT INTO trip_transaction (id, at, day, type, source, order_key, kind, supplier, vendor, route,
    starts_on, ends_on, confirmation, tickets, real, rules, currency, amount_minor_units,
    value_minor_units, company_currency)
  SELECT n, day::timestamptz, day, 'charge', 'supplier', n, 'flight', 'duffel', 'United Airlines', '',
    '', '', 'C' || 100000 + n, ARRAY['016' || 2000000000 + n], true, '{}', 'USD', 41250, 41250, 'USD'
  FROM generate_series(0, 99999) AS n,
    to_char(CASE WHEN n < 50000 THEN date '2027-03-01' ELSE date '2027-01-01' END + n % 28, 'YYYY-MM-DD') AS day`;

function statementOf(lineCount: number): Buffer {
  const lines = Array.from({ length: lineCount }, (_, n) => {
    const code = [`016${2_000_000_000 + n}`, `C${100_000 + n}`, ""][n % 3];
    return `03/${String(3 + (n % 28)).padStart(2, "0")}/2027,UNITED ${code} HOUSTON,R${n},-412.50`;
  });
  return Buffer.from(["Date,Description,Reference,Amount", ...lines].join("\n"));
}

const ports = {
  db,
  policies: policyStore(database),
  company: readCompanySettings({}),
  nowMs: Date.now,
};
try {
  for (const lineCount of [500, 12_500, 25_000, 50_000]) {
    const file = statementOf(lineCount);
    const [startedMs, before] = [performance.now(), process.cpuUsage()];
    const { summary } = await reconcile(ports, file, { withSandbox: false });
    const { user, system } = process.cpuUsage(before);
    if (summary[0]?.count !== lineCount)
      throw new Error(`Only ${summary[0]?.count} lines matched.`);
    const seconds = (ms: number) => (ms / 1000).toFixed(1);
    console.log(
      `${lineCount} lines: ${seconds(performance.now() - startedMs)} s, ` +
        `${seconds((user + system) / 1000)} s of processor time`,
    );
  }
  console.log(`${machine()}, the embedded database`);
} finally {
  await database.close();
  rmSync(folder, { recursive: true });
}
