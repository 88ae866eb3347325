// Fills a database for the benchmarks: the demo's past trips, made by the real engine,
// and then copies of their rows, spread over a year, a large company and many routes.
import { randomBytes } from "node:crypto";
import { openLog } from "../src/app/log.js";
import { readServeSettings } from "../src/app/settings/serve.js";
import { readStorageSettings } from "../src/app/settings/storage.js";
import { openEngine } from "../src/app/wiring.js";
import { makeHistory } from "../src/tools/demo/history/history.js";
import { compileChecked } from "../src/policy/compile/compile.js";
import { policyStore } from "../src/store/policies.js";
import { openCipher, type Cipher } from "../src/store/db/cipher.js";
import { openDatabase, type Database } from "../src/store/db/database.js";
import { storedSnapshot } from "../src/store/trips/rows.js";

const PEOPLE = 10_000;
/**
 * The console loads an unfinished trip, so each copy of one gets a snapshot of its own, which is slow.
 * Copies of finished trips keep the original's: a command that loads one will find it damaged.
 */
const COPIES_OF_UNFINISHED = 100;

/**
 * With `withHistory`, each copy also has its audit records and listings, which are most of its size.
 * With `inOneMonth` they are all last month's, and each has its own encrypted name, purpose and project.
 */
export async function fill(
  env: Record<string, string>,
  trips: number,
  { withHistory = false, inOneMonth = false } = {},
): Promise<void> {
  const database = await openDatabase(readStorageSettings(env));
  const { prisma } = database;
  const run = (sql: string) => prisma.$executeRawUnsafe(sql);
  const cipher = openCipher(env.WAYLEAVE_SECRET_KEY!);
  const [latest, span] = inOneMonth ? ["date_trunc('month', now())", 28] : ["now()", 330];
  await makeHistory({
    database,
    cipher,
    log: openLog("warn"),
    nowMs: Date.now,
    timeZone: "UTC",
    openEngine: async (storage) => (await openEngine(storage, readServeSettings(env))).engine,
  });

  await run(`
    INSERT INTO person (id, email, name, in_directory, department, cost_centre, legal_entity)
    SELECT 'p' || n, 'person.' || n || '@example.com',
           CASE WHEN n % 5 = 0 THEN 'José ' ELSE 'Sam ' END || md5(n::text)::varchar(9),
           true, 'Department ' || n % 50, 'CC-' || n % 400, 'Entity ' || n % 12
    FROM generate_series(0, ${PEOPLE - 1}) n`);
  await run(`
    CREATE TABLE copy AS
    WITH finished AS (
      SELECT array_agg(trip_id) AS ids FROM trip_fact
      WHERE deadline IS NULL AND disrupted_until IS NULL AND status <> 'needs_attention'),
    unfinished AS (SELECT array_agg(id) AS ids FROM trip, finished WHERE id <> ALL (ids))
    SELECT 'WL-' || upper(lpad(to_hex(n), 8, '0')) AS id, 'p' || n * 7919 % ${PEOPLE} AS person,
           CASE WHEN n <= cardinality(u.ids) * ${COPIES_OF_UNFINISHED}
                THEN u.ids[1 + n % cardinality(u.ids)]
                ELSE f.ids[1 + n % cardinality(f.ids)] END AS original,
           ${latest} - n * interval '${span} days' / ${trips} AS at, n,
           'R' || n % 40 || '-S' || n / 40 % 50 AS route
    FROM generate_series(1, ${trips} - (SELECT count(*) FROM trip)::int) n, finished f, unfinished u`);

  const day = (days: number) => `to_char(c.at + interval '${days} days', 'YYYY-MM-DD')`;
  const copyRows = async (
    table: string,
    key: string,
    changes: Record<string, string>,
    isOrdered = true,
  ) => {
    const columns = await prisma.$queryRaw<{ name: string }[]>`
      SELECT column_name::text AS name FROM information_schema.columns
      WHERE table_schema = 'public' AND table_name = ${table} ORDER BY ordinal_position`;
    const values = columns.map(({ name }) => changes[name] ?? `t."${name}"`);
    await run(`
      INSERT INTO ${table} SELECT ${values.join()}
      FROM copy c JOIN ${table} t ON t.${key} = c.original JOIN person p ON p.id = c.person
      ${isOrdered ? "ORDER BY c.at" : ""}`);
  };
  const both = { trip_id: "c.id", traveller_id: "c.person", created_at: "c.at" };
  const placed = { ...both, route: "c.route", starts_on: day(14) };
  await copyRows("trip", "id", { ...both, id: "c.id" });
  await copyRows("trip_fact", "trip_id", {
    ...placed,
    words: "lower(c.id) || substr(t.words, 12)",
  });
  const flown = (position: number, days: number) => `(t.detail -> 'slices' -> ${position}) ||
    jsonb_build_object('departs', ${day(days)} || 'T09:00', 'arrives', ${day(days)} || 'T12:00')`;
  // One flight in 19 is one way, which is the hard case for Who is where.
  const isOneWay = "t.kind = 'flight' AND c.n % 19 = 0";
  await copyRows("order_fact", "trip_id", {
    ...placed,
    bought_at: "c.at",
    ends_on: `CASE WHEN ${isOneWay} THEN ${day(14)} ELSE ${day(17)} END`,
    detail: `t.detail || jsonb_build_object('slices', CASE
      WHEN jsonb_array_length(t.detail -> 'slices') < 2 THEN '[]'
      WHEN ${isOneWay} THEN jsonb_build_array(${flown(0, 14)})
      ELSE jsonb_build_array(${flown(0, 14)}, ${flown(1, 17)}) END)`,
  });
  const digestFor = (what: string) => `encode(sha256(('${what}' || c.id)::bytea), 'hex')`;
  await copyRows("trip_transaction", "trip_id", {
    ...placed,
    id: "gen_random_uuid()",
    seq: "nextval('trip_transaction_seq_seq')",
    at: "c.at",
    day: day(0),
    person_id: "c.person",
    department: "p.department",
    cost_centre: "p.cost_centre",
    legal_entity: "p.legal_entity",
    currency: "(ARRAY['USD', 'USD', 'EUR', 'BRL'])[1 + c.n % 4]",
    ...(inOneMonth && {
      traveller: digestFor("traveller"),
      purpose: digestFor("purpose"),
      answers: digestFor("answers"),
      policy_version: `'${await askForProjects(database)}'`,
    }),
  });
  if (inOneMonth) await sealAnswers(database, cipher);
  if (withHistory) {
    await copyRows("audit_record", "trip_id", { trip_id: "c.id" }, false);
    await copyRows("listing", "trip_id", { trip_id: "c.id", id: "c.id || t.id" }, false);
  }
  await run(`
    INSERT INTO search_record (trip_id, supplier, kind, outcome, micro_usd, at)
    SELECT id, 'sandbox', 'flight', 'called', 10000, at FROM copy, generate_series(1, 2) ORDER BY at`);
  await run(`
    INSERT INTO model_call
      (at, task, model, prompt_version, sent, input_tokens, output_tokens, micro_usd, duration_ms)
    SELECT at, 'read', 'sample', 'v1', true, 900, 80, 200, 700 FROM copy ORDER BY at`);

  const unfinished = await prisma.$queryRaw<
    { id: string; original: string; revision: number; snapshot: string }[]
  >`
    SELECT t.id, original, revision, snapshot::text FROM copy JOIN trip t USING (id)
    WHERE status IN ('awaiting_approval', 'needs_attention')`;
  for (const { id, original, revision, snapshot } of unfinished) {
    const { checksum: _old, ...own } = JSON.parse(snapshot.replaceAll(original, id));
    await prisma.trip.update({ where: { id }, data: { snapshot: storedSnapshot(own, revision) } });
  }
  await run("DROP TABLE copy");
  await run("VACUUM ANALYZE");
  await database.close();
}

/** Returns the policy's version. */
async function askForProjects(database: Database): Promise<string> {
  const yaml =
    "name: Projects\ncurrency: USD\nquestions: { project: {} }\nrules: { cabin: { max_cabin: economy } }";
  const policy = compileChecked({ yaml });
  await policyStore(database).apply(policy, Date.now());
  return policy.version;
}

/** No two trips have the same purpose, which is the hardest case for a total by it. */
async function sealAnswers({ prisma }: Database, cipher: Cipher): Promise<void> {
  const copies = await prisma.$queryRaw<{ id: string; person: string; n: number }[]>`
    SELECT id, person, n FROM copy WHERE id IN (SELECT trip_id FROM trip_transaction)`;
  while (copies.length > 0) {
    const rows = copies.splice(0, 1_000).flatMap(({ id, person, n }) =>
      Object.entries({
        traveller: { name: `Sam ${person}`, email: `${person}@example.com`, nameOnBooking: null },
        purpose: `Workshop number ${n}`,
        answers: { project: `PRJ-${n % 300}` },
      }).map(([what, value]) => {
        const sealed = cipher.seal({ salt: randomBytes(16).toString("base64url"), value });
        return { name: what + id, person, body: Buffer.from(sealed).toString("base64") };
      }),
    );
    await prisma.$executeRaw`
      INSERT INTO sealed (digest, person_id, body)
      SELECT encode(sha256(name::bytea), 'hex'), person, decode(body, 'base64')
      FROM json_to_recordset(${JSON.stringify(rows)}::text::json) AS given(name text, person text, body text)`;
  }
}
