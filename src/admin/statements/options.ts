// A statement's limits, and what can be said about a file that leaves something in doubt.
import { z } from "zod";
import { localDateSchema } from "../../travel/dates.js";

export const MAX_STATEMENT_BYTES: number = 10 * 1024 * 1024;
export const MAX_STATEMENT_LINES = 50_000;
export const MAX_STATEMENT_DAYS = 400;

export const statementOptionsSchema = z.object({
  dateOrder: z.enum(["dmy", "mdy"]).optional(),
  /** The sign that a charge has in the file. */
  charges: z.enum(["positive", "negative"]).optional(),
  /** For amounts that name none. */
  currency: z
    .string()
    .trim()
    .toUpperCase()
    .refine((code) => Intl.supportedValuesOf("currency").includes(code), "Give a code such as USD.")
    .optional(),
  amountColumn: z.string().optional(),
  sheet: z.string().optional(),
  /** The statement's period, where its first and last lines do not show it. */
  from: localDateSchema.optional(),
  to: localDateSchema.optional(),
});
export type StatementOptions = z.infer<typeof statementOptionsSchema>;
