import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { append, EMPTY_CHAIN } from "../../src/audit/chain.js";
import { digestOf } from "../../src/audit/digest.js";
import { entriesIn, messageEntrySchema } from "../../src/audit/entries.js";
import { auditJsonSchema, withChecksum, type AuditFile } from "../../src/audit/file.js";
import { verifyExport } from "../../src/audit/verify.js";
import { apply, requireTrip } from "../../src/engine/apply.js";
import { exportTrip } from "../../src/admin/trips/audit-export.js";
import { warnOfDamage } from "../../src/engine/recovery/damaged-trips.js";
import { listTrips } from "../../src/admin/reports/trips.js";
import { appendEntries } from "../../src/store/trips/audit-chains.js";
import { canonicalJson } from "../../src/travel/canonical.js";
import { runCli, temporaryFolder } from "../support/cli.js";
import { ask, book, choose, FLIGHT, REASON, requestException } from "../support/journeys.js";
import { useOffice } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";

const office = useOffice();

// oxlint-disable-next-line typescript/no-explicit-any -- a forger is not bound by our types
type Loose = any;

const copyOf = (value: unknown): Loose => JSON.parse(JSON.stringify(value));
const problemIn = (json: unknown, head?: string) => {
  const result = verifyExport(json, head);
  return result.ok ? null : result.problem;
};

async function exported(person: ChatPerson): Promise<AuditFile> {
  await office.skip(1000);
  return copyOf(await exportTrip(office.context, (await office.tripOf(person)).id));
}

describe("the export of an approved trip", () => {
  let file: AuditFile;
  let heads: string[];
  let ana: ChatPerson;
  let max: ChatPerson;

  /** What someone who knows the format would do: change it, then make every hash fit. */
  function forged(change: (copy: Loose) => void): AuditFile {
    const { checksum: _old, ...copy } = copyOf(file);
    change(copy);
    let head = EMPTY_CHAIN;
    const records = copy.records.flatMap(({ tripId, at, visibility, entry }: Loose) => {
      const added = append(tripId, head, Date.parse(at), [{ visibility, entry }]);
      head = added.head;
      return added.records;
    });
    return withChecksum({ ...copy, records, head });
  }
  const find = (copy: Loose, wanted: (entry: Loose) => boolean) =>
    copy.records.find(({ entry }: Loose) => wanted(entry));

  beforeAll(async () => {
    ({ ana, max } = await office.team());
    await requestException(ana);
    await office.skip(1000);
    await max.click(/^Approve$/, { on: await max.waitFor(REASON) });
    await ana.waitFor(/Your trip is booked/);
    file = await exported(ana);
    const { replies } = await office.auditOf(ana);
    heads = replies.map(({ text }) => /[\da-f]{64}/.exec(text)![0]);
  });

  test("it holds the request, every message, the offers left out, the policy and who decided", () => {
    const sealed = Object.values(file.sealed).map(({ value }) => value);
    expect(sealed).toEqual(expect.arrayContaining([FLIGHT, REASON]));
    const messages = entriesIn(file.records, messageEntrySchema);
    const toAna = messages.filter(({ to }) => to && file.people[to]?.email === ana.email);
    expect(toAna).toHaveLength(ana.messages().flatMap((now) => [...now.history, now]).length);
    expect(JSON.stringify(file.sealed[toAna[0]!.digest])).toContain("automated assistant");
    expect(JSON.stringify(file.listings)).toMatch(/"standing":"approvable"/);
    expect(Object.values(file.policies)[0]!.yaml).toContain("cabin");
    const answer = find(file, ({ decision }) => decision?.step === "answered").entry.decision;
    expect(file.people[answer.by]).toEqual({ name: "Max Oduya", email: max.email });
    expect(file.final!.status).toBe("booked");
    const times = file.records.map(({ at }) => at);
    expect(times).toEqual(times.toSorted());
  });

  test("it verifies against every posted head, whatever its spacing or key order", () => {
    expect(heads.length).toBeGreaterThan(1);
    for (const head of heads) expect(problemIn(file, head)).toBeNull();
    const result = verifyExport(JSON.parse(canonicalJson(file)));
    const verdicts = Object.values(file.listings).flatMap(({ entries }) => entries).length;
    expect(result).toMatchObject({ ok: true, notRerun: [], rerun: { verdicts } });
  });

  test("a change to any one value fails, and a changed record is named", () => {
    const replacement = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constantFrom("nudge", "delete"));
    const route = fc.array(fc.nat(), { minLength: 12, maxLength: 12 });
    const section = fc.oneof(fc.constant("records"), fc.constantFrom(...Object.keys(file)));
    const copy = copyOf(file);
    fc.assert(
      fc.property(section, route, replacement, (top, turns, value) => {
        let [parent, key] = [copy, top];
        for (const turn of turns) {
          const keys = typeof parent[key] === "object" ? Object.keys(parent[key] ?? {}) : [];
          if (keys.length === 0) break;
          [parent, key] = [parent[key], keys[turn % keys.length]!];
        }
        const old = parent[key];
        const nudged =
          typeof old === "number" ? old + 1 : typeof old === "string" ? `${old}0` : !old;
        const next = value === "nudge" ? nudged : value === "delete" ? undefined : value;
        fc.pre(JSON.stringify(next) !== JSON.stringify(old));
        parent[key] = next;
        const problem = problemIn(copy);
        parent[key] = old;
        expect(problem).not.toBeNull();
        if (top === "records")
          expect(problem).toMatchObject({
            code: "record_changed",
            record: (turns[0]! % file.records.length) + 1,
          });
      }),
      { numRuns: 120 },
    );
  });

  test("any record that is removed, added or moved is named", () => {
    const { records } = file;
    const withRecords = (changed: unknown[]) => problemIn({ ...file, records: changed });
    for (const [index, record] of records.entries()) {
      const seq = index + 1;
      const without = records.toSpliced(index, 1);
      expect(withRecords(without)).toMatchObject({ code: "record_removed", record: seq });
      expect(withRecords(records.toSpliced(seq, 0, record))).toMatchObject({
        code: "record_added",
        record: seq + 1,
      });
      expect(withRecords(records.with(index, null as Loose))).toMatchObject({
        code: "record_changed",
        record: seq,
      });
      if (seq < records.length)
        expect(withRecords([...without, record])).toMatchObject({
          code: "record_moved",
          record: seq,
        });
    }
  });

  test("a forger who recomputes every hash is caught by the re-run, or else by the posted head", () => {
    const approval = forged((copy) => {
      find(copy, ({ event }) => event?.type === "answer").entry.event.answer.by = "somebody-else";
    });
    expect(problemIn(approval)?.code).toBe("rerun_differs");

    const verdict = forged((copy) => {
      const { entry } = find(copy, ({ kind }) => kind === "listing");
      const listing = copy.listings[entry.id];
      listing.entries.findLast(
        (one: Loose) => one.verdict.standing !== "in_policy",
      ).verdict.standing = "in_policy";
      entry.digest = digestOf(listing);
    });
    expect(problemIn(verdict)?.message).toMatch(/verdict.*that its policy does not give/);

    const hidden = forged((copy) => {
      delete copy.sealed[find(copy, ({ event }) => event?.type === "reason").entry.event.reason];
    });
    expect(problemIn(hidden)?.message).toMatch(/sealed text of record \d+ was removed/);

    const unsent = forged((copy) => {
      const record = find(copy, ({ kind }) => kind === "message");
      copy.records.splice(record.seq - 1, 1);
      delete copy.sealed[record.entry.digest];
    });
    expect(problemIn(unsent)).toBeNull();
    expect(problemIn(unsent, heads.at(-1))?.code).toBe("unknown_head");
  });

  test("a file from another version of the machine has its chain checked, and says what was not re-run", () => {
    const old = forged((copy) => {
      for (const { entry } of copy.records) if (entry.kind === "event") entry.machine = 0;
    });
    expect(verifyExport(old)).toMatchObject({
      ok: true,
      rerun: { events: 0 },
      notRerun: [expect.stringMatching(/from record 3 on.*machine version 0/)],
    });
    old.records[4]!.at = "2020-01-01T00:00:00.000Z";
    expect(problemIn(old)).toMatchObject({ code: "record_changed", record: 5 });
  });

  test("a checkpoint cannot excuse this version's own events from the re-run", () => {
    const excused = forged((copy) => {
      find(copy, ({ event }) => event?.type === "answer").entry.event.answer.by = "somebody-else";
      const entry = { kind: "checkpoint", snapshot: copy.final.snapshot };
      copy.records.push({ ...copy.records.at(-1), visibility: "internal", entry });
    });

    expect(problemIn(excused)).toMatchObject({ code: "rerun_differs", record: excused.head.seq });
  });

  test("the command verifies a file with no database, and exits with 1 on a changed one", async () => {
    const cwd = temporaryFolder();
    writeFileSync(path.join(cwd, "trip.json"), `\ufeff${JSON.stringify(file, null, 4)}`, "utf16le");
    const input = JSON.stringify({ ...file, records: file.records.slice(0, -1) });
    const [good, bad] = await Promise.all([
      runCli(["audit", "verify", "trip.json", "--head", heads[0]!], { cwd }),
      runCli(["audit", "verify", "-"], { input }),
    ]);
    expect(good).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^Verified WL-[^]*vouches/),
    });
    expect(bad).toMatchObject({
      status: 1,
      stdout: `FAILED. Record ${file.records.length} was removed.\n`,
    });
  });

  test("the published schema is the one that files are checked by", () => {
    const published = readFileSync(
      new URL("../../docs/audit-export.schema.json", import.meta.url),
      "utf8",
    );
    expect(JSON.parse(published)).toEqual(auditJsonSchema());
  });

  test("the database refuses to update, delete or truncate records", async () => {
    for (const sql of [
      "UPDATE audit_record SET hash = ''",
      "DELETE FROM audit_record",
      "TRUNCATE audit_record",
    ])
      await expect(office.engine.db.$executeRawUnsafe(sql)).rejects.toThrow(/append-only/);
  });
});

test("a message that is sent in the middle of a step does not hold the step up, or fork the chain", async () => {
  const ana = await office.hire("Ana Silva");
  await choose(ana);
  const { engine } = office;
  const stale = await requireTrip(engine, (await exported(ana)).tripId);
  const note = { kind: "erased", why: "retention", digests: [] as string[] } as const;
  await appendEntries(engine, stale.id, [note]);

  const { kind } = await apply(engine, stale, {
    type: "confirm",
    round: stale.snapshot.trip.round,
  });

  expect(kind).toBe("applied");
  await ana.waitFor(/Your trip is booked/);
  expect(problemIn(await exported(ana))).toBeNull();
});

describe("a damaged trip", () => {
  const damage = (id: string, change: string) =>
    office.engine.db.$executeRawUnsafe(`UPDATE trip SET ${change} WHERE id = $1`, id);

  test("is rebuilt from its events, however it was damaged, and buys once", async () => {
    const ana = await office.hire("Ana Silva");
    const review = await choose(ana);
    const { id } = await office.tripOf(ana);
    const { snapshot } = await requireTrip(office.engine, id);
    const changes = [
      `snapshot = '"nonsense"'`,
      `snapshot = snapshot::jsonb - 'checksum'`,
      `snapshot = jsonb_set(snapshot::jsonb, '{trip,parts,0,total,amountMinorUnits}', '1')`,
      `snapshot = jsonb_set(snapshot::jsonb, '{state}', '"booked"')`,
      `status = 'booked'`,
    ];
    for (const change of changes) {
      await damage(id, change);
      expect((await requireTrip(office.engine, id)).snapshot).toEqual(snapshot);
      expect(await office.engine.db.trip.findUnique({ where: { id } })).toMatchObject({
        status: "choosing",
        snapshot: copyOf(snapshot),
      });
    }
    await damage(id, "snapshot = '{}'");
    await ana.click(/^Confirm/, { on: review });
    await ana.waitFor(/Your trip is booked/);
    await office.settled();
    const told = ana.messages().length;
    await damage(id, "snapshot = '{}'");

    expect((await office.tripOf(ana)).status).toBe("booked");
    expect((await office.ledgerOf(ana)).tickets).toHaveLength(1);
    expect(ana.messages()).toHaveLength(told);
  });

  test("that cannot be rebuilt needs attention, while lists and other trips carry on", async () => {
    const ana = await office.hire("Ana Silva");
    await ask(ana, FLIGHT);
    const { tripId: id, head } = await exported(ana);
    await damage(id, `snapshot = '{}', audit_head = '${"0".repeat(64)}'`);

    await book(ana, "ORD to DEN April 6 to 8, no hotel");
    await ana.waitFor(/Your trip is booked/);
    const stuck = await listTrips(office.engine.db, { status: "needs_attention" });
    expect(stuck).toMatchObject([{ id, state: "damaged", traveller: ana.email }]);
    await expect(requireTrip(office.engine, id)).rejects.toThrow(/cannot be rebuilt/);
    await warnOfDamage(office.engine);
    await office.settled();
    expect(
      office.admin.messages().filter(({ text }) => text.includes(`${id} is damaged`)),
    ).toHaveLength(1);
    expect(problemIn(copyOf(await exportTrip(office.context, id)))).toMatchObject({
      record: head.seq,
    });

    await damage(id, `audit_head = '${head.hash}'`);
    expect((await requireTrip(office.engine, id)).snapshot.state).toBe("choosing");
  });
});
