// What people have said about how, and whether, to reach them.
import sql from "sql-template-tag";
import { z } from "zod";
import { platformSchema, type Platform } from "../../people/account.js";
import type { Absence } from "../../people/person.js";
import type { Queryable } from "../db/database.js";
import { dateColumn, query, rowOf } from "../db/sql.js";

export type Preferences = { platform: Platform | null; absence: Absence | null };

export const preferenceRow = rowOf({
  platform: platformSchema.nullable().catch(null),
  awayFrom: dateColumn.nullable(),
  awayUntil: dateColumn.nullable(),
  delegateId: z.string().nullable(),
}).nullable();

export async function preferencesOf(db: Queryable, personId: string): Promise<Preferences> {
  const theirs = sql`SELECT * FROM preference WHERE person_id = ${personId}`;
  return preferencesIn((await query(db, preferenceRow, theirs))[0] ?? null);
}

export function preferencesIn(row: z.infer<typeof preferenceRow>): Preferences {
  const { awayFrom, awayUntil, delegateId = null } = row ?? {};
  return {
    platform: row?.platform ?? null,
    absence:
      awayFrom && awayUntil
        ? { fromMs: awayFrom.getTime(), untilMs: awayUntil.getTime(), delegateId }
        : null,
  };
}

export async function preferPlatform(
  db: Queryable,
  personId: string,
  platform: Platform | null,
): Promise<void> {
  await db.preference.upsert({
    where: { personId },
    create: { personId, platform },
    update: { platform },
  });
}

export async function saveAbsence(
  db: Queryable,
  personId: string,
  absence: Absence | null,
): Promise<void> {
  const away = {
    awayFrom: absence && new Date(absence.fromMs),
    awayUntil: absence && new Date(absence.untilMs),
    delegateId: absence?.delegateId ?? null,
  };
  await db.preference.upsert({ where: { personId }, create: { personId, ...away }, update: away });
}
