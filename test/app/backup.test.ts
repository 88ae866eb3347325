import { randomBytes, randomUUID } from "node:crypto";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { makeBackup } from "../../src/admin/backup.js";
import { setBudget } from "../../src/admin/budgets.js";
import { renewLink } from "../../src/delivery/email/mailboxes.js";
import { GATHER_MS } from "../../src/delivery/groups/lanes.js";
import { addGuest, guestsOf } from "../../src/store/people/guests.js";
import { changeKey } from "../../src/store/backup/rekey.js";
import { ownTables } from "../../src/store/backup/tables.js";
import { restoreBackup } from "../../src/store/backup/backup.js";
import { checkKey, openCipher } from "../../src/store/db/cipher.js";
import type { Database } from "../../src/store/db/database.js";
import { openQueue } from "../../src/store/queue/queue.js";
import { temporaryFolder } from "../support/cli.js";
import { DATABASE_KINDS, openTestDatabase, type DatabaseKind } from "../support/database.js";
import { ask, requestException } from "../support/journeys.js";
import { useOffice } from "../support/office.js";

const office = useOffice();
const newCipher = () => openCipher(randomBytes(32).toString("hex"));
beforeAll(() => checkKey(office.engine.db, office.context.cipher));

async function backUp() {
  await office.settled();
  const file = path.join(temporaryFolder(), "monday.backup");
  return makeBackup(office.context, { file });
}

async function emptyStorage(kind: DatabaseKind) {
  const database = await openTestDatabase(kind);
  const queue = await openQueue(database, office.log);
  onTestFinished(() => queue.stop().then(() => database.close()));
  return { database, queue, cipher: office.context.cipher };
}

async function contentsOf({ prisma }: Database) {
  const contents: Record<string, unknown> = {};
  for (const table of await ownTables(prisma)) {
    const kept = table === "memo" ? "WHERE key NOT LIKE 'restored%'" : "";
    // A restore forgets what each card shows, since it may have been edited after the backup.
    // It also marks each group as restored.
    const row =
      { card: "to_jsonb(t) - 'digest'", travel_group: "to_jsonb(t) #- '{state,wasRestored}'" }[
        table
      ] ?? "t";
    contents[table] = await prisma.$transaction(async (tx) => {
      await tx.$executeRaw`SET LOCAL timezone = 'UTC'`;
      const rows = await tx.$queryRawUnsafe<{ text: string }[]>(
        `SELECT (${row})::text AS text FROM "${table}" t ${kept}`,
      );
      return rows.map(({ text }) => text).toSorted();
    });
  }
  contents.timers = await prisma.$queryRaw`
    SELECT id::text, data, start_after FROM pgboss.job WHERE name = 'timer' AND state = 'created' ORDER BY id`;
  return contents;
}

/** A group with a member's trip that draws on a budget, an approval before shopping, and a guest. */
beforeAll(async () => {
  const { db } = office.engine;
  const max = await office.hire("Max Oduya");
  const ana = await office.hire("Ana Silva", { home: "ORD", manager: max });
  const sponsor = await db.person.update({
    where: { email: ana.email },
    data: { department: "Lab" },
  });
  await setBudget(office.context, {
    kind: "department",
    name: "Lab",
    year: "2027",
    amount: "5000",
  });
  const request = `Offsite in Denver, March 10 to 12, for ${ana.email} and me, no hotel`;
  await max.click(/^Invite/, { on: await ask(max, request, /2 people/) });
  for (const label of [/^Join/, /^Book/, /^Confirm/]) {
    await office.settled();
    await ana.click(label);
  }
  await office.skip(GATHER_MS);
  const guest = {
    id: randomUUID(),
    email: "jane@example.org",
    name: "Jane Doe",
    language: "en",
  } as const;
  await addGuest(db, guest, sponsor);
  await renewLink(office.engine, await office.engine.people.get(guest.id), "member");
  const grant = { personId: sponsor.id, endsOn: "2027-03-12", grantedAt: new Date(0), terms: {} };
  const event = { id: "msg_1", type: "trip.booked", at: new Date(0), data: { id: "WL-1" } };
  await db.webhookEvent.create({ data: event });
  await db.preApproval.create({ data: { id: "asked-first", ...grant } });
});

test.each(DATABASE_KINDS)(
  "every row and timer moves to the %s database, and only a whole backup does",
  async (kind) => {
    const { ana, max } = await office.team();
    await requestException(ana);
    await max.waitFor(/asks for your approval/);
    await office.skip(1000);
    const { file, trips } = await backUp();
    // What each person was last shown is the one thing that a restore forgets.
    await office.engine.db.account.updateMany({ data: { shownTripId: null, statusShownAt: null } });
    const before = await contentsOf(office.context.database);
    const target = await emptyStorage(kind);
    const whole = readFileSync(file);
    const variant = (bytes: Uint8Array) => (writeFileSync(`${file}.bad`, bytes), `${file}.bad`);
    const newer = gzipSync(
      gunzipSync(whole).toString().replace('"migrations":[', '"migrations":["9999",'),
    );

    for (const bytes of [
      whole.subarray(0, -4),
      whole.subarray(0, whole.length / 2),
      Buffer.from("hello"),
      Buffer.alloc(0),
    ])
      await expect(restoreBackup(target, variant(bytes))).rejects.toMatchObject({
        code: "backup_damaged",
      });
    await expect(restoreBackup(target, variant(newer))).rejects.toMatchObject({
      code: "backup_other_version",
    });
    await expect(restoreBackup({ ...target, cipher: newCipher() }, file)).rejects.toMatchObject({
      code: "wrong_secret_key",
    });
    expect(await restoreBackup(target, file)).toMatchObject({ trips, paused: trips });

    const { prisma } = target.database;
    expect(await contentsOf(target.database)).toEqual(before);
    expect(before.timers).not.toEqual([]);
    expect(Object.keys(before)).toEqual(
      expect.arrayContaining(["trip", "audit_record", "person", "sealed"]),
    );
    for (const table of [
      "travel_group",
      "group_member",
      "group_trip",
      "budget",
      "pot_draw",
      "pre_approval",
    ])
      expect(before[table], table).not.toHaveLength(0);
    expect(await guestsOf(prisma)).toMatchObject([{ name: "Jane Doe", department: "Lab" }]);
    expect(await prisma.sandboxOrder.count()).toBe(0);
    expect(statSync(file).mode & 0o777).toBe(0o600);
    const { seq } = await prisma.post.create({
      data: { lane: "", body: {}, createdAt: new Date() },
    });
    expect(await prisma.post.count({ where: { seq: { gte: seq } } })).toBe(1);
    await expect(restoreBackup(target, file)).rejects.toMatchObject({ code: "database_not_empty" });
    await expect(makeBackup(office.context, { file })).rejects.toMatchObject({
      code: "file_exists",
    });

    // A new key opens all that the old one did, and the old one is refused
    const [old, next] = [target.cipher, newCipher()];
    const opened = async (cipher: typeof old) => [
      (await prisma.sealed.findMany({ orderBy: { digest: "asc" } })).map(({ body }) =>
        cipher.open(body),
      ),
      (await prisma.person.findMany({ orderBy: { id: "asc" } })).map(
        ({ listed }) => listed && cipher.open(listed),
      ),
      (await prisma.travelGroup.findMany()).map(({ words }) => cipher.open(words!)),
    ];
    const plain = await opened(old);
    await expect(changeKey(target.database, newCipher(), next)).rejects.toMatchObject({
      code: "wrong_secret_key",
    });
    expect(await changeKey(target.database, old, next)).toBeGreaterThan(2);
    expect(await opened(next)).toEqual(plain);
    await checkKey(prisma, next);
    await expect(checkKey(prisma, old)).rejects.toMatchObject({ code: "wrong_secret_key" });
  },
);
