import { createHash, randomUUID } from "node:crypto";
import { setImmediate as breathe } from "node:timers/promises";
import type { EditRecords, HandEdit } from "../../people/edits/fields.js";
import {
  coverageOf,
  editsInDownload,
  endedEdits,
  undoneEdits,
  type Coverage,
} from "../../people/edits/imports.js";
import type { Roster } from "../../people/import/entry.js";
import type { ImportResult } from "../../people/import/report.js";
import type { DirectoryPerson } from "../../people/person.js";
import { planImport, type Plan } from "../../people/import/plan.js";
import type { Preview } from "../../people/import/preview.js";
import type { Admins } from "../../people/import/safeguards.js";
import type { Cipher } from "../db/cipher.js";
import { allowPauses, type Database, type Queryable } from "../db/database.js";
import type { Prisma } from "../generated/client.js";
import { handEdits, saveEdits, saveLastImport } from "./edits.js";
import { followUp } from "./follow-up.js";
import { listedSchema } from "./people.js";
import { linkManagers } from "../scim/managers.js";
import { knownEmails } from "../scim/users.js";
import type { Queue } from "../queue/queue.js";

type Storage = {
  database: Database;
  cipher: Cipher;
  queue: Pick<Queue, "add" | "finishing" | "wake">;
  nowMs?: () => number;
};

export type ImportOptions = Admins & {
  dryRun: boolean;
  allowMassDeactivation: boolean;
  /** A dry run's `previewId`. The import then does exactly what that showed, or nothing. */
  previewId?: string | undefined;
  /** The file is the directory's own download, which says nothing of what HR's next one will do. */
  isDownload?: boolean;
  /** Makes a newcomer's id. They are random by default. */
  newId?: () => string;
};

const STALE_PREVIEW = {
  code: "stale_preview",
  rows: [],
  message:
    "The directory has changed since this preview, so nothing was imported. Preview the file again.",
};

const BY_HAND = {
  code: "own_download",
  rows: [],
  message:
    "This is Wayleave's own download, so its changes count as edits by hand. An HR import may undo them.",
};

const PAGE_SIZE = 2_000;
/** Small, because Prisma keeps the parameters of its last hundred statements in memory. */
const BATCH_SIZE = 250;
const INDEX_PAYS_AT_ROWS = 8 * BATCH_SIZE;
const IMPORT_TIMEOUT_MS = 15 * 60_000;

/** A copy, because `randomUUID` returns a chain of some twenty small strings. */
const newId = (): string => Buffer.from(randomUUID()).toString();

/** Applies a roster whole, or not at all. */
export async function importRoster(
  { database, cipher, queue, nowMs = Date.now }: Storage,
  roster: Roster,
  { dryRun, previewId: shownId, isDownload = false, ...options }: ImportOptions,
): Promise<ImportResult> {
  let isJobQueued = false;
  const result = await database.prisma.$transaction(
    async (tx) => {
      await allowPauses(tx);
      // Holds off another import, SCIM and a newcomer from chat while the plan stands. Reading goes on.
      if (!dryRun) await tx.$executeRaw`LOCK TABLE person IN SHARE ROW EXCLUSIVE MODE`;
      const edits = await handEdits(tx, cipher);
      const scimEmails = await knownEmails(tx);
      const atMs = nowMs();
      // Not through a variable, which would keep the old directory in memory beside the new one.
      const plan = await readDirectory(tx, cipher).then((stored) =>
        besideEdits(planImport(roster, stored, { newId, scimEmails, ...options }), stored, edits, {
          roster,
          isDownload,
          atMs,
        }),
      );
      const { preview, warnings } = plan;
      const previewId = dryRun || shownId !== undefined ? digestOf(roster, preview) : null;
      const problems =
        shownId === undefined || shownId === previewId ? plan.problems : [STALE_PREVIEW];
      const outcome = { preview, problems, warnings, previewId };
      if (dryRun || problems.length > 0) return { ...outcome, applied: false };

      await writePlan(tx, cipher, plan);
      await saveEdits(tx, cipher, plan.records);
      if (plan.coverage) await saveLastImport(tx, { ...plan.coverage, atMs });
      if (plan.writes.length > 0) {
        await followUp(tx, queue);
        isJobQueued = true;
      }
      return { ...outcome, applied: true };
    },
    { timeout: IMPORT_TIMEOUT_MS },
  );
  if (isJobQueued) queue.wake(["timer"]);
  return result;
}

/** Adds a warning for each hand edit that the plan undoes. */
function besideEdits(
  plan: Plan,
  stored: DirectoryPerson[],
  edits: HandEdit[],
  { roster, isDownload, atMs }: { roster: Roster; isDownload: boolean; atMs: number },
): Plan & { coverage: Coverage | null; records: EditRecords } {
  const before = new Map(stored.map((person) => [person.id, person]));
  const after = new Map(before);
  for (const person of plan.writes) after.set(person.id, person);
  const warnings = [...plan.warnings, ...undoneEdits(edits, before, after)];
  if (isDownload) {
    const records = editsInDownload(plan.writes, before, edits, atMs);
    if (records.made.length > 0) warnings.push(BY_HAND);
    return { ...plan, warnings, coverage: null, records };
  }
  const coverage = coverageOf(roster, after);
  const records = { made: [], ended: endedEdits(edits, coverage, after) };
  return { ...plan, warnings, coverage, records };
}

/** With the roster, because a preview names a changed personal detail without its value. */
function digestOf({ entries }: Roster, { added, changed, removed }: Preview): string {
  const hash = createHash("sha256");
  for (const list of [entries, added, changed, removed]) {
    hash.update(`${list.length}:`);
    for (const item of list) hash.update(JSON.stringify(item));
  }
  return hash.digest("hex");
}

/** Everyone, leavers and people from chat included, unless `only` narrows it. */
export async function readDirectory(
  tx: Queryable,
  cipher: Cipher,
  only: Prisma.PersonWhereInput = {},
): Promise<DirectoryPerson[]> {
  const people: DirectoryPerson[] = [];
  const shared = sharing();
  for (;;) {
    const page = await tx.person.findMany({
      where: { AND: only, id: { gt: people.at(-1)?.id ?? "" } },
      orderBy: { id: "asc" },
      take: PAGE_SIZE,
      omit: { stated: true, language: true, usualOrigin: true, admittedBy: true, sponsorId: true },
    });
    for (const row of page) people.push(personOf(row, cipher, shared));
    if (page.length < PAGE_SIZE) return people;
    await breathe();
  }
}

type Share = <Value extends string | string[] | null>(value: Value) => Value;

/** Gives the first of equal values each time, so that a department is held once, not once a head. */
function sharing(): Share {
  const known = new Map<string, unknown>();
  return (value) => {
    const key = JSON.stringify(value);
    if (!known.has(key)) known.set(key, value);
    return known.get(key) as typeof value;
  };
}

/** Field by field: V8 stores a spread object in three times the space. */
function personOf(
  row: Omit<DirectoryPerson, "details" | "country"> & { listed: Uint8Array | null },
  cipher: Cipher,
  shared: Share,
): DirectoryPerson {
  const details = row.listed ? listedSchema.parse(cipher.open(row.listed)) : {};
  const country = shared(details.country ?? null);
  delete details.country;
  return {
    id: row.id,
    email: row.email,
    aliases: shared(row.aliases),
    name: row.name,
    managerId: shared(row.managerId),
    inDirectory: row.inDirectory,
    provisioned: row.provisioned,
    active: row.active,
    employeeId: row.employeeId,
    department: shared(row.department),
    costCentre: shared(row.costCentre),
    legalEntity: shared(row.legalEntity),
    grade: shared(row.grade),
    groups: shared(row.groups),
    homeAirport: shared(row.homeAirport),
    country,
    locale: shared(row.locale),
    details,
  };
}

export async function writePlan(
  tx: Queryable,
  cipher: Cipher,
  plan: Pick<Plan, "writes" | "readdressedIds" | "mergers">,
): Promise<void> {
  if (plan.readdressedIds.length > 0) {
    await tx.$executeRaw`
      UPDATE person SET email = id
      WHERE id IN (SELECT jsonb_array_elements_text(${JSON.stringify(plan.readdressedIds)}::text::jsonb))`;
  }
  for (let start = 0; start < plan.writes.length; start += BATCH_SIZE) {
    // A connection that planned the manager's key check on a tiny table would go on scanning it.
    if (start === INDEX_PAYS_AT_ROWS) await tx.$executeRaw`ANALYZE person`;
    await upsert(tx, cipher, plan.writes.slice(start, start + BATCH_SIZE));
    // The embedded database answers in microtasks, which would starve the server's requests.
    await breathe();
  }
  for (const { fromId, intoId } of plan.mergers) {
    await tx.account.updateMany({ where: { personId: fromId }, data: { personId: intoId } });
  }
  await linkManagers(tx);
}

/** Prisma has no bulk upsert. Columns that people set for themselves are not touched. */
async function upsert(tx: Queryable, cipher: Cipher, people: DirectoryPerson[]): Promise<void> {
  const rows = people.map(({ details, country, ...person }) => {
    const listed = { ...details, country: country ?? undefined };
    const isKnown = Object.values(listed).some((value) => value !== undefined);
    return {
      ...person,
      listed: isKnown ? Buffer.from(cipher.seal(listed)).toString("base64") : null,
    };
  });
  await tx.$executeRaw`
    INSERT INTO person (id, email, aliases, name, manager_id, in_directory, active, employee_id,
      department, cost_centre, legal_entity, grade, groups, home_airport, locale, listed_details)
    SELECT id, email, aliases, name, "managerId", "inDirectory", active, "employeeId",
      department, "costCentre", "legalEntity", grade, groups, "homeAirport", locale, decode(listed, 'base64')
    FROM json_to_recordset(${JSON.stringify(rows)}::text::json) AS given(id text, email text,
      aliases text[], name text, "managerId" text, "inDirectory" boolean, active boolean,
      "employeeId" text, department text, "costCentre" text, "legalEntity" text, grade text,
      groups text[], "homeAirport" text, locale text, listed text)
    ON CONFLICT (id) DO UPDATE SET email = excluded.email, aliases = excluded.aliases,
      name = excluded.name, manager_id = excluded.manager_id, in_directory = excluded.in_directory,
      active = excluded.active, employee_id = excluded.employee_id,
      department = excluded.department, cost_centre = excluded.cost_centre, grade = excluded.grade,
      legal_entity = excluded.legal_entity, groups = excluded.groups,
      home_airport = excluded.home_airport, locale = excluded.locale, listed_details = excluded.listed_details`;
}
