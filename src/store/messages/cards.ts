// Posted messages that are kept up to date.
import sql, { type Sql } from "sql-template-tag";
import { z } from "zod";
import {
  addressSchema,
  platformSchema,
  type Address,
  type Platform,
} from "../../people/account.js";
import { insert, save } from "../db/atomic-write.js";
import type { Transaction } from "../db/database.js";
import { query, rowOf } from "../db/sql.js";

export type Card = {
  tripId: string;
  name: string;
  platform: Platform;
  accountId: string | null;
  message: Address;
  digest: string;
  toldSeq: number;
};

const cardRow: z.ZodType<Card> = rowOf({
  tripId: z.string(),
  name: z.string(),
  platform: platformSchema,
  accountId: z.string().nullable(),
  message: addressSchema,
  digest: z.string(),
  toldSeq: z.int(),
});

/** Each copy's name is this and its number. */
export function approvalCardPrefix(approvalId: number, personId: string): string {
  return `approval:${approvalId}:${personId}:`;
}

export function loadCards(db: Transaction, tripId: string, name: string): Promise<Card[]> {
  return query(db, cardRow, sql`SELECT * FROM card WHERE trip_id = ${tripId} AND name = ${name}`);
}

/** The cards whose names start with this. */
export function loadCopies(db: Transaction, tripId: string, prefix: string): Promise<Card[]> {
  const copies = sql`SELECT * FROM card WHERE trip_id = ${tripId} AND starts_with(name, ${prefix})`;
  return query(db, cardRow, copies);
}

export function keepCard(card: Card): Sql[] {
  return insert("card", [card], ["tripId", "name", "platform"]);
}

export async function saveCard(db: Transaction, card: Card): Promise<void> {
  await save(db, { writes: keepCard(card) });
}
