// A per-diem table, as it is stored with a policy's version.
import { localDateSchema } from "../../travel/dates.js";
import { moneySchema } from "../../travel/money.js";
import { z } from "zod";

const seasonSchema = z.object({
  /** Both MM-DD, or both full dates. */
  from: z.string(),
  to: z.string(),
  lodging: moneySchema,
  meals: moneySchema.nullable(),
});

const areaSchema = z.object({
  country: z.string(),
  state: z.string().nullable(),
  /** As the table has it, such as "Boston / Cambridge". Null for everywhere that is not listed. */
  name: z.string().nullable(),
  /** GSA's words for what the area takes in, such as "Suffolk, city of Cambridge". */
  defined: z.string(),
  seasons: z.array(seasonSchema),
  /**
   * The airports and metros that `name` means, where the place data calls them something else, as
   * for "München". Settled when the file is read, so that a stored version keeps its verdicts.
   */
  codes: z.array(z.string()).optional(),
});
export type Area = z.infer<typeof areaSchema>;

export const perDiemTableSchema = z.object({
  /** Null for a table that names no year. */
  covers: z.object({ from: localDateSchema, to: localDateSchema }).nullable(),
  areas: z.array(areaSchema),
});
export type PerDiemTable = z.infer<typeof perDiemTableSchema>;
