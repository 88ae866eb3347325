// `npm run store-release`: parks the trips and stores them under this package's version.
import { existsSync, readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { exportTrip } from "../../src/admin/trips/audit-export.js";
import { writeBackup } from "../../src/store/backup/backup.js";
import { checkKey } from "../../src/store/db/cipher.js";
import { openDatabase } from "../../src/store/db/database.js";
import { MACHINE_VERSION, tripMachine } from "../../src/trip/machine.js";
import { newPostgresUrl } from "../support/database.js";
import { startMailServer } from "../support/mail.js";
import { useOffice } from "../support/office.js";
import { useReceiver } from "../webhooks/receiver.js";
import { leaveCompany } from "./company.js";
import { AGENT, PARKED, settingsFor } from "./parked.js";
import { backupOf, store, STORED_KEY, type StoredTrip } from "./stored.js";

/** A trip is in these only while a job runs or retries, or it has ended for good. */
const NOT_WAITING = [
  "searching",
  "pairing",
  "estimating",
  "checking",
  "reviewing.quoting",
  "reviewing.extras",
  "routing",
  "protecting",
  "pricing",
  "cancelling.quoting",
  "cancelled",
];

const { version } = JSON.parse(readFileSync("package.json", "utf8"));
if (existsSync(backupOf(version)))
  throw new Error(`Release ${version} is stored already. Raise the version in package.json.`);

const url = await newPostgresUrl();
const mail = await startMailServer();
afterAll(() => mail.close());
const receiver = useReceiver();
const office = useOffice({
  env: (chat) => ({ ...settingsFor(chat), ...mail.env, ...receiver.env() }),
  storage: async () => ({ database: await openDatabase({ url }), key: STORED_KEY }),
});

test("a trip is parked in every waiting state, and stored", { timeout: 600_000 }, async () => {
  const states = Object.entries(tripMachine.states).flatMap(([outer, { states: inner }]) =>
    Object.keys(inner).length > 0 ? Object.keys(inner).map((name) => `${outer}.${name}`) : outer,
  );
  const parkedIn = Object.values(PARKED).map(({ state }) => state);
  expect(new Set([...parkedIn, ...NOT_WAITING])).toEqual(new Set(states));

  await checkKey(office.engine.db, office.context.cipher);
  office.chat.slack.enrol(AGENT);
  // Every webhook is left for the later release to deliver.
  receiver.answer = () => 503;
  const trips: StoredTrip[] = [];
  const checks: (() => Promise<void>)[] = [];
  for (const [name, { state, traveller, park }] of Object.entries(PARKED)) {
    const max = await office.hire("Max Oduya", { on: trips.length % 2 ? "teams" : "slack" });
    const ana = await office.hire("Ana Silva", { manager: max, ...traveller });
    await park({ office, ana, max });
    trips.push({
      name,
      id: (await office.tripOf(ana)).id,
      traveller: ana.email,
      manager: max.email,
    });
    await office.sandboxRecovers();
    checks.push(async () => {
      expect((await office.snapshotOf(ana)).state, `${name}\n${ana.transcript()}`).toBe(state);
    });
  }
  const kept = await leaveCompany(office, mail);
  await office.skip(1000);
  for (const check of checks) await check();

  // Three that between them have a hold, its undo, look-ups and an agent's word.
  const exported = trips.filter(({ name }) =>
    ["expired", "needsAttention", "undoing"].includes(PARKED[name]!.state),
  );
  const audit = await Promise.all(exported.map(({ id }) => exportTrip(office.context, id)));
  const madeAtMs = Date.now();
  const aheadMs = office.nowMs() - madeAtMs;
  const contents = { machineVersion: MACHINE_VERSION, madeAtMs, aheadMs, trips, kept };
  store(version, { url, chat: office.chat, contents, audit });
  await writeBackup(office.context.database, backupOf(version), madeAtMs);
});
