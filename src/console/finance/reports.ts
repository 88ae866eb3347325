// The charts, and the CSV for finance.
import { z } from "zod";
import type { Bookkeeping } from "../../admin/finance/bookkeeping.js";
import { periodOf, reportMonths } from "../../admin/finance/months.js";
import { GROUPINGS, totalsReport, type Totals } from "../../admin/finance/totals.js";
import { transactionsFile } from "../../admin/finance/transactions-file.js";
import { spendReport, type Reports } from "../../admin/reports/spend.js";
import { currencySchema } from "../../travel/money.js";
import { Download, parseInput, type ApiRequest } from "../handler.js";

const monthSchema = z.string().regex(/^2\d{3}-(0[1-9]|1[0-2])$/, "Write a month like 2027-03.");
const periodSchema = z.object({ from: monthSchema.optional(), to: monthSchema.optional() });

const totalsSchema = z.object({
  by: z
    .union([z.enum(GROUPINGS), z.templateLiteral(["answer:", z.string().max(200)])], {
      error: `Use one of ${GROUPINGS.join(", ")}, or a question, as in answer:purpose.`,
    })
    .default("month"),
  currency: currencySchema.optional(),
});

export async function reports({ engine, query }: ApiRequest): Promise<Reports> {
  const period = await reportMonths(engine, parseInput(periodSchema, query));
  const { currency } = parseInput(z.object({ currency: z.string().optional() }), query);
  return spendReport(engine, period, currency);
}

export async function totals({ engine, query }: ApiRequest): Promise<Totals> {
  const months = await reportMonths(engine, parseInput(periodSchema, query));
  const { by, currency = (await engine.policies.current()).currency } = parseInput(
    totalsSchema,
    query,
  );
  return totalsReport(engine, { period: periodOf(engine, months), currency, by });
}

export async function financeCsv(
  { engine, query, audit }: ApiRequest,
  shown?: Bookkeeping["shown"],
): Promise<Download> {
  const { from, to } = await reportMonths(engine, parseInput(periodSchema, query));
  const { text } = await transactionsFile(engine, periodOf(engine, { from, to }), "csv", shown);
  await audit({ action: "exported_spend", detail: `${from} to ${to}` });
  return new Download(`wayleave-${from}-to-${to}.csv`, text);
}
