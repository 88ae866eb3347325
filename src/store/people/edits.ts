// Which fields were last set by hand, and what the last import set.
import { z } from "zod";
import { EDITABLE_FIELDS, type EditRecords, type HandEdit } from "../../people/edits/fields.js";
import { coverageSchema } from "../../people/edits/imports.js";
import type { Cipher } from "../db/cipher.js";
import type { Queryable } from "../db/database.js";
import { openKeyValueStore } from "../key-value.js";

const valueSchema = z.union([z.string(), z.array(z.string()), z.boolean(), z.null()]);
const wasSchema = z.object({ value: valueSchema });

const lastImportSchema = coverageSchema.extend({ atMs: z.number() });
export type LastImport = z.infer<typeof lastImportSchema>;

/** Everyone's, unless a person is named. */
export async function handEdits(
  db: Queryable,
  cipher: Cipher,
  personId?: string,
): Promise<HandEdit[]> {
  const rows = await db.personEdit.findMany({
    where: { personId },
    orderBy: [{ personId: "asc" }, { field: "asc" }],
  });
  return rows.map((row) => ({
    personId: row.personId,
    field: z.enum(EDITABLE_FIELDS).parse(row.field),
    was: wasSchema.parse(cipher.open(row.was)).value,
    atMs: row.editedAt.getTime(),
  }));
}

export async function saveEdits(
  tx: Queryable,
  cipher: Cipher,
  { made, ended }: EditRecords,
): Promise<void> {
  await dropEdits(tx, [...made, ...ended]);
  if (made.length === 0) return;
  await tx.personEdit.createMany({
    data: made.map(({ personId, field, was, atMs }) => ({
      personId,
      field,
      was: cipher.seal({ value: was }),
      editedAt: new Date(atMs),
    })),
  });
}

async function dropEdits(tx: Queryable, edits: HandEdit[]): Promise<void> {
  if (edits.length === 0) return;
  const keys = JSON.stringify(edits.map(({ personId: id, field }) => ({ id, field })));
  await tx.$executeRaw`
    DELETE FROM person_edit WHERE (person_id, field) IN (
      SELECT id, field FROM json_to_recordset(${keys}::text::json) AS given(id text, field text))`;
}

/** Null when none has been made since this record was first kept. */
export async function lastImport(db: Queryable): Promise<LastImport | null> {
  return lastImportSchema.nullable().parse(await openKeyValueStore(db, "people").get("import"));
}

export async function hasImported(db: Queryable): Promise<boolean> {
  return (await db.memo.count({ where: { key: "people:import" } })) > 0;
}

/** Null forgets it. */
export function saveLastImport(tx: Queryable, record: LastImport | null): Promise<void> {
  return openKeyValueStore(tx, "people").set("import", record);
}
