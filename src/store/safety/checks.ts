// The questions "Are you safe?", and each person's answer. The writes are for an atomic change.
import sql, { type Sql } from "sql-template-tag";
import { z } from "zod";
import { safetyAnswerSchema, type SafetyAnswer } from "../../people/safety.js";
import { insert, IS_CURRENT, IS_SAVED, type AtomicWrite } from "../db/atomic-write.js";
import type { Cipher } from "../db/cipher.js";
import type { Queryable } from "../db/database.js";
import { instant, jsonb, textArray } from "../db/sql.js";
import type { SafetyAnswer as AnswerRow, SafetyCheck as CheckRow } from "../generated/client.js";

type Ports = { db: Queryable; cipher: Cipher };

export type Check = Omit<CheckRow, "note"> & { note: string | null };
export type Asked = Omit<AnswerRow, "answer" | "said"> & {
  answer: SafetyAnswer | null;
  /** They have no answer, since their last words may have been a call for help. */
  isUnclear: boolean;
  said: string[];
};
type Key = Pick<Asked, "checkId" | "personId">;

function opened(cipher: Cipher, { note, ...check }: CheckRow): Check {
  return { ...check, note: note && z.string().parse(cipher.open(note)) };
}

/** Newest first. */
export async function findChecks(
  { db, cipher }: Ports,
  where: { id?: string; askedBy?: string },
  page: { skip?: number; take?: number } = {},
): Promise<Check[]> {
  const orderBy = [{ askedAt: "desc" }, { id: "asc" }] as const;
  const rows = await db.safetyCheck.findMany({ where, orderBy: [...orderBy], ...page });
  return rows.map((row) => opened(cipher, row));
}

/** The latest to be asked first. */
export async function findAsked(
  { db, cipher }: Ports,
  { sinceMs = 0, ...key }: Partial<Key> & { sinceMs?: number },
): Promise<Asked[]> {
  const rows = await db.safetyAnswer.findMany({
    where: { ...key, askedAt: { gte: new Date(sinceMs) } },
    orderBy: [{ askedAt: "desc" }, { checkId: "asc" }],
  });
  return rows.map(({ answer, said, ...row }) => ({
    ...row,
    answer: answer === "unclear" ? null : safetyAnswerSchema.nullable().parse(answer),
    isUnclear: answer === "unclear",
    said: said ? z.array(z.string()).parse(cipher.open(said)) : [],
  }));
}

export async function countAnswers(
  db: Queryable,
  checkIds: string[],
): Promise<(Pick<AnswerRow, "checkId" | "answer" | "delivery"> & { count: number })[]> {
  const groups = await db.safetyAnswer.groupBy({
    by: ["checkId", "answer", "delivery"],
    where: { checkId: { in: checkIds } },
    _count: true,
  });
  return groups.map(({ _count: count, ...group }) => ({ ...group, count }));
}

/** A "duplicate" if there is a check with this id. */
export function addCheck(
  cipher: Cipher,
  { id, askedBy, askedAt, round, places, fromDay, toDay, note }: Check,
  people: Pick<Asked, "personId" | "tripId" | "place">[],
): AtomicWrite {
  const asked = { checkId: id, askedAt, round, delivery: "waiting" };
  return {
    once: sql`INSERT INTO safety_check (id, asked_by, asked_at, round, places, from_day, to_day, note)
              SELECT ${id}, ${askedBy}, ${instant(askedAt.getTime())}, ${round}::int, ${textArray(places)},
                     ${fromDay}, ${toDay}, ${note === null ? null : cipher.seal(note)}::bytea
              WHERE ${IS_CURRENT} ON CONFLICT DO NOTHING RETURNING id`,
    writes: insert(
      "safety_answer",
      people.map((person) => ({ ...asked, ...person })),
    ),
  };
}

/** A "duplicate" if this round has been begun already. */
export function beginRound(checkId: string, round: number, nowMs: number): AtomicWrite {
  return {
    once: sql`UPDATE safety_check SET round = ${round}::int
              WHERE id = ${checkId} AND round = ${round - 1}::int AND ${IS_CURRENT} RETURNING id`,
    writes: [
      sql`UPDATE safety_answer SET round = ${round}::int, asked_at = ${instant(nowMs)}, delivery = 'waiting'
          WHERE check_id = ${checkId} AND (answer IS NULL OR answer = 'unclear') AND ${IS_SAVED}`,
    ],
  };
}

const rowFor = ({ checkId, personId }: Key): Sql =>
  sql`check_id = ${checkId} AND person_id = ${personId} AND ${IS_SAVED}`;

export function setDelivery(asked: Key & { round: number }, delivery: "sent" | "unreachable"): Sql {
  return sql`UPDATE safety_answer SET delivery = ${delivery}
             WHERE ${rowFor(asked)} AND round = ${asked.round}::int`;
}

/** Finds a row only if none of these answers of one person's has changed since it was read. */
export function lockAnswers(personId: string, rows: Asked[]): Sql {
  const revisions = jsonb(Object.fromEntries(rows.map((row) => [row.checkId, row.revision])));
  return sql`SELECT FROM (
               SELECT FROM safety_answer
               WHERE person_id = ${personId} AND revision = (${revisions} ->> check_id)::int
               ORDER BY check_id FOR UPDATE) AS unchanged
             HAVING count(*) = ${rows.length}::int`;
}

/** With `given`, it is a new answer, of which that many admins are to be told. */
export function saveAnswer(
  cipher: Cipher,
  row: Key & Pick<Asked, "said">,
  given: { answer: SafetyAnswer | "unclear"; atMs: number; alerts: number } | null,
): Sql {
  const answer = given
    ? sql`, answer = ${given.answer}, answered_at = ${instant(given.atMs)}, told_at = NULL,
          untold = ARRAY(SELECT generate_series(0, ${given.alerts - 1}::int))`
    : sql``;
  const said = row.said.length > 0 ? cipher.seal(row.said) : null;
  return sql`UPDATE safety_answer SET revision = revision + 1, said = ${said}::bytea ${answer}
             WHERE ${rowFor(row)}`;
}

/** An alert about an answer that has since been replaced changes nothing. */
export function endAlert(
  alert: Key & { position: number; atMs: number },
  toldAtMs: number | null,
): Sql {
  return sql`UPDATE safety_answer SET untold = array_remove(untold, ${alert.position}::int),
               told_at = coalesce(told_at, ${toldAtMs === null ? sql`NULL` : instant(toldAtMs)})
             WHERE ${rowFor(alert)} AND answered_at = ${instant(alert.atMs)}::timestamptz(3)`;
}
