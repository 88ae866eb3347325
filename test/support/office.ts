// The whole product in this process: real SDKs, database, queue and sandbox, and a clock that can skip.
import { randomBytes } from "node:crypto";
import { afterAll, afterEach, beforeAll, expect, vi } from "vitest";
import { readServeSettings } from "../../src/app/settings/serve.js";
import { routes } from "../../src/app/server.js";
import { wire } from "../../src/app/wiring.js";
import { listenOnLoopback } from "../../src/tools/demo/loopback.js";
import { requireTrip } from "../../src/engine/apply.js";
import { fillInTransactions } from "../../src/engine/books/fill-in.js";
import { listTrips, reportOn } from "../../src/admin/reports/trips.js";
import { startWorkers } from "../../src/conversation/workers.js";
import { readRoster } from "../../src/people/import/roster.js";
import { compileChecked } from "../../src/policy/compile/compile.js";
import { starterPolicy } from "../../src/policy/starter.js";
import { openCipher } from "../../src/store/db/cipher.js";
import { decompress } from "../../src/store/db/compression.js";
import type { Database } from "../../src/store/db/database.js";
import { importRoster } from "../../src/store/people/directory.js";
import { QUEUE_NAMES } from "../../src/store/queue/job.js";
import { openQueue } from "../../src/store/queue/queue.js";
import { sandboxLedger } from "../../src/store/sandbox-ledger.js";
import { skippableClock } from "../../src/store/queue/skippable-clock.js";
import { disrupt } from "../../src/suppliers/sandbox/disruptions.js";
import { armFault, clearFaults, type FaultRequest } from "../../src/suppliers/sandbox/faults.js";
import { listOrders } from "../../src/suppliers/sandbox/orders.js";
import { openTestDatabase, type DatabaseKind } from "./database.js";
import { recordingLog } from "./recording-log.js";
import { startStandIns, type ChatPerson, type RosterEntry, type StandIns } from "./stand-ins.js";

/** A Monday morning in Chicago. */
const OPENS_AT = Date.parse("2027-02-01T15:00Z");
export const HOUR = 3_600_000;
export const ADMIN = "ada@example.com";

const PUBLIC_URL = "https://travel.example.com";

export type Platform = "slack" | "teams";
export type Hire = Partial<RosterEntry> & {
  /** Where they have an account. In Teams they have the app, and have never written to it. */
  on?: Platform | "nowhere";
  manager?: ChatPerson;
  groups?: string;
  home?: string;
  country?: string;
  withoutDetails?: boolean;
  unlisted?: boolean;
};
export type Office = Awaited<ReturnType<typeof openOffice>>;
type Options = {
  database?: DatabaseKind;
  env?: (chat: StandIns) => Record<string, string>;
  /** In place of a new database. `aheadMs` is how far its clock is ahead of the real one. */
  storage?: (chat: StandIns) => Promise<{ database: Database; key: string; aheadMs?: number }>;
};

/** One office for the tests of a file. Each test hires its own people. */
export function useOffice(options: Options = {}): Office {
  const office = {} as Office;
  beforeAll(async () => void Object.assign(office, await openOffice(options)));
  afterEach(() => office.tidy());
  afterAll(() => office.close());
  return office;
}

export async function openOffice({ database: kind = "embedded", env: moreEnv, storage }: Options) {
  const chat = await startStandIns({ slack: [{ email: ADMIN, name: "Ada Admin" }] });
  const env = { ...chat.env(), ...moreEnv?.(chat) };
  // The Microsoft sign-in library takes its endpoint from the process, and nowhere else.
  for (const [name, value] of Object.entries(chat.teams.env())) vi.stubEnv(name, value);

  const given = await storage?.(chat);
  const database = given?.database ?? (await openTestDatabase(kind));
  const { prisma } = database;
  const log = recordingLog();
  const clock = skippableClock(
    { database, queue: await openQueue(database, log), nowMs: Date.now },
    given?.aheadMs ?? OPENS_AT - Date.now(),
  );
  const { queue, nowMs } = clock;
  const context = {
    database,
    cipher: openCipher(given?.key ?? randomBytes(32).toString("hex")),
    queue,
    log,
    nowMs,
  };
  const allEnv = {
    WAYLEAVE_FLIGHTS: "sandbox",
    WAYLEAVE_HOTELS: "sandbox",
    WAYLEAVE_ADMINS: ADMIN,
    WAYLEAVE_PUBLIC_URL: PUBLIC_URL,
    WAYLEAVE_ECB_URL: "off",
    ...env,
    TEAMS_AUDIT_CHANNEL: "",
  };
  const settings = readServeSettings(allEnv);
  await fillInTransactions(context, settings.company);
  const wired = await wire(context, settings, allEnv);
  const server = await listenOnLoopback(routes(context, wired));
  chat.pointAt(server.url);
  startWorkers(wired.engine, queue, wired.channels);

  const ledger = sandboxLedger(database);
  const suppliers = wired.engine.suppliers;
  const directory = new Map<string, string>();
  let hired = 0;

  async function importDirectory() {
    const header = "email,name,manager,date_of_birth,gender,phone,groups,home airport,country";
    const file = Buffer.from([header, ...directory.values()].join("\n"));
    const { roster, problems } = await readRoster(file, { today: "2027-02-01" });
    expect(problems).toEqual([]);
    await importRoster(context, roster, { dryRun: false, allowMassDeactivation: true });
  }

  /** Resolves once no job is running or due. Timers and back-offs are left for `skip`. */
  async function settled() {
    await vi.waitFor(
      async () => {
        const busy = await prisma.$queryRaw<{ name: string; state: string }[]>`
          SELECT name, state::text FROM pgboss.job
          WHERE state IN ('active', 'retry') OR (state = 'created' AND start_after <= now())`;
        const waiting = busy.filter(({ state }) => state !== "active").map(({ name }) => name);
        queue.wake(QUEUE_NAMES.filter((name) => waiting.includes(name)));
        expect(
          busy,
          JSON.stringify(log.lines.filter(({ level }) => level !== "info").slice(-3)),
        ).toEqual([]);
      },
      { timeout: Number(process.env.WAYLEAVE_TEST_PATIENCE_MS ?? 60_000), interval: 50 },
    );
  }

  async function skip(ms: number) {
    await settled();
    await clock.skipTo(nowMs() + ms);
    await settled();
  }

  async function tripsOf({ email }: ChatPerson) {
    await settled();
    const found = (await listTrips(prisma, {})).filter(({ traveller }) => traveller === email);
    return Promise.all(found.map(async ({ id }) => (await reportOn(prisma, id, nowMs()))!));
  }

  async function hire(
    name: string,
    {
      on = "slack",
      manager,
      groups = "",
      home = "",
      country = "",
      withoutDetails,
      unlisted,
      ...account
    }: Hire = {},
  ) {
    const email = `${name.toLowerCase().replace(/[^a-z].*/, "")}${++hired}@example.com`;
    if (!unlisted) {
      const details = withoutDetails ? ",," : "1988-04-17,female,+13125550142";
      directory.set(
        email,
        [email, name, manager?.email ?? "", details, groups, home, country].join(),
      );
      await importDirectory();
    }
    if (on === "nowhere") return chat.slack.person(email);
    const person = chat[on].enrol({ email, name, timeZone: "America/Chicago", ...account });
    const { messages } = chat.teams.standIn.tenant;
    await person.install();
    await settled();
    // A test begins with an empty chat on either platform, so Teams' welcome is taken away.
    const welcome = on === "teams" ? person.messages()[0]?.id : undefined;
    if (welcome)
      messages.splice(
        messages.findIndex(({ id }) => id === welcome),
        1,
      );
    return person;
  }

  return {
    chat,
    log,
    engine: wired.engine,
    channels: wired.channels,
    url: server.url,
    admin: chat.slack.person(ADMIN),
    hire,
    settled,
    /** Types, and gives the messages that came of it. */
    async answersTo(person: ChatPerson, text: string) {
      await settled();
      const before = person.messages().length;
      await person.say(text);
      await settled();
      const messages = person.messages();
      const answers = messages.slice(before).map((message) => message.text);
      return { last: messages.at(-1)!, text: answers.join("\n") };
    },
    skip,
    tripsOf,
    async team(travellerOn: Platform = "slack", managerOn: Platform = "teams") {
      const max = await hire("Max Oduya", { on: managerOn });
      return { max, ana: await hire("Ana Silva", { on: travellerOn, manager: max }) };
    },
    /** Takes someone out of the directory. Their reports get `successor`. */
    async dismiss({ email }: ChatPerson, successor?: ChatPerson) {
      directory.delete(email);
      for (const [key, row] of directory)
        directory.set(key, row.replace(`,${email},`, `,${successor?.email ?? ""},`));
      await importDirectory();
      await settled();
    },
    /** Changes someone's row in the directory. */
    async relist(
      { email }: ChatPerson,
      change: { name?: string; phone?: string; manager?: ChatPerson | null; groups?: string },
    ) {
      const row = directory.get(email)!.split(",");
      if (change.name !== undefined) row[1] = change.name;
      if (change.phone !== undefined) row[5] = change.phone;
      if (change.manager !== undefined) row[2] = change.manager?.email ?? "";
      if (change.groups !== undefined) row[6] = change.groups;
      directory.set(email, row.join());
      await importDirectory();
      await settled();
    },
    /** Their newest trip. */
    tripOf: async (person: ChatPerson) => (await tripsOf(person))[0]!,
    snapshotOf: async (person: ChatPerson) =>
      (await requireTrip(wired.engine, (await tripsOf(person))[0]!.id)).snapshot,
    /** What the supplier's own ledger holds for them, as "flight confirmed". */
    async ledgerOf(person: ChatPerson) {
      const ids = (await tripsOf(person)).map(({ id }) => id);
      const orders = (await listOrders(ledger, nowMs())).filter(({ reference }) =>
        ids.some((id) => reference.startsWith(id)),
      );
      return {
        orders,
        summary: orders.map(({ kind: part, status }) => `${part} ${status}`),
        tickets: orders.flatMap(({ tickets }) => tickets),
      };
    },
    async auditOf(person: ChatPerson) {
      await skip(1000);
      const [trip] = await tripsOf(person);
      return chat.slack.audit().find(({ root }) => root.text.includes(trip!.id))!;
    },
    /** Every row of every table, job tables included, as text. */
    async dump() {
      await settled();
      const tables = await prisma.$queryRaw<{ name: string }[]>`
        SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables
        WHERE schemaname NOT IN ('pg_catalog', 'information_schema')`;
      const rows = await Promise.all(
        tables.map(({ name }) => prisma.$queryRawUnsafe(`SELECT t::text AS row FROM ${name} t`)),
      );
      const compressed = await prisma.$queryRaw<{ compressed: Uint8Array }[]>`
        SELECT compressed FROM listing WHERE compressed IS NOT NULL
        UNION ALL SELECT compressed FROM shared_search WHERE compressed IS NOT NULL`;
      return JSON.stringify([rows, compressed.map((row) => decompress(row.compressed))]);
    },
    sandboxFails: (fault: FaultRequest["fault"], more: Omit<FaultRequest, "fault"> = {}) =>
      armFault(ledger, { fault, ...more }),
    /** The airline cancels or moves a flight, or the hotel a room. */
    disrupt: (what: Parameters<typeof disrupt>[1]) => disrupt(ledger, what, nowMs()),
    /** Follows a link in a card. */
    open: (url: string) => fetch(url.replace(PUBLIC_URL, server.url)),
    context,
    nowMs,
    sandboxRecovers: () => clearFaults(ledger, {}),
    applyPolicy: (yaml: string) => wired.engine.policies.apply(compileChecked({ yaml }), nowMs()),
    async tidy() {
      chat.slack.recover();
      chat.teams.recover();
      await settled();
      await clearFaults(ledger, { fares: true });
      await wired.engine.policies.apply(starterPolicy(), nowMs());
      wired.engine.suppliers = suppliers;
    },
    async close() {
      await server.close();
      await queue.stop();
      await Promise.all(wired.adapters.map((adapter) => adapter.stop()));
      await chat.close();
      await database.close();
      vi.unstubAllEnvs();
    },
  };
}
