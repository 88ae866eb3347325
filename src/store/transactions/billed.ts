// The transactions that a statement could list: those that moved money.
import sql, { type Sql } from "sql-template-tag";
import { z } from "zod";
import { addDays, type LocalDate } from "../../travel/dates.js";
import type { Money } from "../../travel/money.js";
import { transactionSchema, type Transaction } from "../../trip/booking/transactions.js";
import type { Queryable } from "../db/database.js";
import { jsonb, query, rowOf } from "../db/sql.js";
import { isIn, type Period } from "./period.js";

export type BilledTransaction = Pick<Transaction, "id" | "type" | "source" | "tickets"> & {
  date: LocalDate;
  tripId: string | null;
  /** Rows that were learned of together, as an exchange's fare and fee are, share it. */
  event: string;
  vendor: string;
  supplier: string;
  confirmation: string;
  amount: Money;
  /** `amount` at the rate that was recorded with it. Null if none was known. */
  companyAmount: Money | null;
};

const { id, type, source, tickets } = transactionSchema.shape;
const billedRow: z.ZodType<BilledTransaction> = rowOf({
  id,
  type,
  source,
  tickets,
  date: z.string(),
  tripId: z.string().nullable(),
  event: z.string(),
  vendor: z.string(),
  supplier: z.string(),
  confirmation: z.string(),
  currency: z.string(),
  amountMinorUnits: z.int(),
  companyCurrency: z.string(),
  converted: z.int().nullable(),
}).transform(({ amountMinorUnits, currency, converted, companyCurrency, ...rest }) => ({
  ...rest,
  companyAmount:
    converted === null ? null : { amountMinorUnits: converted, currency: companyCurrency },
  amount: { amountMinorUnits, currency },
}));

/** A hotel may charge at check-out for a room that was booked a year before. */
const DAYS_BACK_BY_CODE = 400;

/**
 * Those from `from` to `to`, and earlier ones that any of `codes` names. Oldest first. The codes are
 * spelt as in `admin/statements/codes.ts`.
 */
export function billedTransactions(
  db: Queryable,
  wanted: Period & { codes: string[] },
): Promise<BilledTransaction[]> {
  const { from, to, codes, withSandbox } = wanted;
  const list = sql`SELECT jsonb_array_elements_text(${jsonb(codes)})`;
  const within = (first: LocalDate, last: LocalDate): Sql =>
    sql`${isIn({ from: first, to: last, withSandbox })} AND amount_minor_units <> 0`;
  return query(
    db,
    billedRow,
    sql`
      SELECT id, type, source, tickets, day AS date, trip_id, vendor, supplier, confirmation, currency,
             company_currency, company_amount_minor_units AS converted,
             amount_minor_units, concat_ws(' ', trip_id, order_key, at, currency) AS event
      FROM (
        SELECT * FROM trip_transaction WHERE ${within(from, to)}
        UNION ALL
        SELECT * FROM trip_transaction
        WHERE ${within(addDays(from, -DAYS_BACK_BY_CODE), addDays(from, -1))}
          AND (upper(regexp_replace(confirmation, '[^A-Za-z0-9]', '', 'g')) IN (${list})
               OR right(regexp_replace(tickets[1], '[^0-9]', '', 'g'), 10) IN (${list}))
      ) AS found
      ORDER BY at, seq`,
  );
}
