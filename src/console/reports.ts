// The charts, the CSV for finance, and who is where.
import { z } from "zod";
import { financeCsvLines } from "../admin/reports/finance-csv.js";
import { reportPeriod, spendReport, type Reports } from "../admin/reports/spend.js";
import { whoIsWhere, type Whereabouts } from "../admin/reports/whereabouts.js";
import { localDateSchema } from "../travel/dates.js";
import { Download, parseInput, type ApiRequest } from "./handler.js";

const monthSchema = z.string().regex(/^2\d{3}-(0[1-9]|1[0-2])$/, "Write a month like 2027-03.");
const periodSchema = z.object({ from: monthSchema.optional(), to: monthSchema.optional() });

const searchSchema = z.object({
  date: localDateSchema.optional(),
  q: z.string().max(200).default(""),
});

export async function reports({ engine, query }: ApiRequest): Promise<Reports> {
  const period = await reportPeriod(engine, parseInput(periodSchema, query));
  const { currency } = parseInput(z.object({ currency: z.string().optional() }), query);
  return spendReport(engine, period, currency);
}

export async function financeCsv({ engine, query, audit }: ApiRequest): Promise<Download> {
  const { from, to } = await reportPeriod(engine, parseInput(periodSchema, query));
  const lines = await financeCsvLines(engine, { from, to });
  await audit({ action: "exported_spend", detail: `${from} to ${to}` });
  return new Download(`wayleave-${from}-to-${to}.csv`, lines);
}

export function whereabouts({ engine, query }: ApiRequest): Promise<Whereabouts> {
  return whoIsWhere(engine, parseInput(searchSchema, query));
}
