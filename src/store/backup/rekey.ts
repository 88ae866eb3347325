// Encrypts everything again under a new key. That is every `bytea` column not named `compressed`.
import { ownTables, pagesOf, WHOLE_DATABASE_TIMEOUT_MS } from "./tables.js";
import { checkKey, rebindKey, type Cipher } from "../db/cipher.js";
import type { Database } from "../db/database.js";

/** One transaction, so the database is wholly under one key or the other. Returns how many values. */
export function changeKey({ prisma }: Database, old: Cipher, next: Cipher): Promise<number> {
  const resealed = (hex: string): string =>
    Buffer.from(next.seal(old.open(Buffer.from(hex, "hex")))).toString("hex");
  return prisma.$transaction(
    async (tx) => {
      await checkKey(tx, old);
      // First, so that a server which starts meanwhile waits here and is then refused.
      await rebindKey(tx, next);
      // Made with the old key. They are made again when they are needed.
      await tx.transactionAnswers.deleteMany();
      const tables = await ownTables(tx);
      const columns = await tx.$queryRaw<{ table: string; column: string }[]>`
        SELECT table_name::text AS table, column_name::text AS column FROM information_schema.columns
        WHERE table_schema = 'public' AND data_type = 'bytea' AND column_name <> 'compressed'`;
      let values = 0;
      for (const { table, column } of columns.filter((each) => tables.includes(each.table))) {
        const query = `SELECT ctid::text AS place, encode("${column}", 'hex') AS hex
                       FROM public."${table}" WHERE "${column}" IS NOT NULL`;
        for await (const page of pagesOf<{ place: string; hex: string }>(tx, query)) {
          values += await tx.$executeRawUnsafe(
            `UPDATE public."${table}" AS stored SET "${column}" = decode(given.hex, 'hex')
             FROM json_to_recordset($1::text::json) AS given(place tid, hex text)
             WHERE stored.ctid = given.place`,
            JSON.stringify(page.map(({ place, hex }) => ({ place, hex: resealed(hex) }))),
          );
        }
      }
      return values;
    },
    { timeout: WHOLE_DATABASE_TIMEOUT_MS },
  );
}
