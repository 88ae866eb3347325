// A trip as the commands print it and the API gives it. The descriptions go into the OpenAPI file.
import { z } from "zod";
import { currencySchema } from "../../travel/money.js";
import { STATUSES } from "../../trip/statuses.js";

const text = z.string();
const time = z.iso.datetime();

const amountSchema = z.object({
  amount: text.describe('A decimal, such as "349.00".'),
  currency: currencySchema,
});
export type Amount = z.infer<typeof amountSchema>;

export const tripSummarySchema = z.object({
  id: text,
  status: z.enum(STATUSES),
  unchecked: z
    .literal(true)
    .optional()
    .describe("It is as a backup has it, and has not been compared with the suppliers."),
  trouble: text
    .optional()
    .describe("That a supplier has cancelled or moved a part, or that one is missing."),
  traveller: text.describe("An email."),
  state: text.describe("Its place in the state machine. Programs should go by `status`."),
  route: z.array(text).describe("Its places, in order."),
  startsOn: z.iso.date().nullable(),
  createdAt: time,
});
export type TripSummary = z.infer<typeof tripSummarySchema>;

export const tripReportSchema = tripSummarySchema.extend({
  path: z.array(text).describe("The states that it has waited in, in order."),
  waitingFor: z.array(text).describe("The emails of the approvers whose answer is wanted now."),
  deadline: time.nullable(),
  nextTimer: z
    .object({ at: time, what: z.enum(["reminder", "escalation", "deadline"]) })
    .nullable(),
  arranger: text.nullable().describe("An email, when somebody else arranged it."),
  selfReported: z.boolean(),
  orders: z.array(
    z.object({
      kind: text,
      supplier: text,
      reference: text,
      status: text,
      confirmation: text,
      tickets: z.array(text),
      total: amountSchema,
      charged: amountSchema,
      credit: amountSchema.nullable().describe("Airline credit given instead of a refund."),
    }),
  ),
  strays: z
    .array(z.object({ supplier: text, status: text, confirmation: text, charged: amountSchema }))
    .describe("Orders that a supplier made for this trip, but that are not part of its booking."),
  unanswered: text
    .nullable()
    .describe("The reference of a supplier call whose outcome is not known yet."),
  story: z.array(z.object({ at: time, line: text })).describe("Every step, with its times in UTC."),
  audit: z.object({ records: z.int(), head: text, intact: z.boolean() }),
});
export type TripReport = z.infer<typeof tripReportSchema>;
