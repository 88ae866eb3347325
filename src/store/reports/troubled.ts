// Finds the few booked trips whose booking is worth loading to say what is wrong with it.
import sql from "sql-template-tag";
import { z } from "zod";
import type { Queryable } from "../db/database.js";
import { execute, textArray } from "../db/sql.js";

/** Those of these trips that a supplier has disrupted, or that a purchase has left half-made. */
export async function troubledAmong(db: Queryable, ids: string[]): Promise<string[]> {
  const found = sql`SELECT id FROM trip WHERE id = ANY (${textArray(ids)}) AND status <> 'cancelled'
    AND coalesce(snapshot #>> '{trip,disruption}', snapshot #>> '{trip,missing}') IS NOT NULL`;
  return z.array(z.string()).parse(await execute(db, found));
}
