// A transaction as the commands print it and the API gives it. A row of the CSV is drawn from it.
import { z } from "zod";
import { moneySchema } from "../../travel/money.js";
import { partKindSchema } from "../../travel/offers.js";
import { TRANSACTION_TYPES } from "../../trip/booking/transactions.js";

const text = z.string();
const maybe = text.nullable();

export const exportedTransactionSchema = z.object({
  id: text.describe("A transaction never changes its id or its amounts."),
  at: z.iso.datetime(),
  type: z.enum(TRANSACTION_TYPES),
  tripId: maybe.describe("Null for an order that no trip accounts for."),
  amount: moneySchema.describe("What it adds to the company's bill: negative for a refund."),
  value: moneySchema.describe("Its size, even if no money moved."),
  tax: moneySchema.nullable(),
  companyAmount: moneySchema.nullable().describe("`amount`, in the policy's currency then."),
  rate: z.number().nullable(),
  rateDate: maybe,
  rateSource: maybe,
  ledgerAccount: maybe,
  day: z.iso.date().describe("In the company's time zone."),
  boughtOn: z.iso.date().describe("The day of its order's first transaction."),
  source: text.describe("Whose word it rests on: supplier, agent, admin or self_reported."),
  traveller: maybe.describe("An email. This and `name` are null once they are erased."),
  name: maybe,
  department: maybe,
  costCentre: maybe,
  legalEntity: maybe,
  answers: z.record(text, text).describe("The trip's purpose, and the policy's questions."),
  kind: partKindSchema,
  supplier: text,
  vendor: text.describe("The airline or the hotel."),
  confirmation: text,
  tickets: z.array(text),
  status: text.describe("The order's, once this had happened."),
  route: text,
  startsOn: text,
  endsOn: text,
  inPolicy: z.boolean().nullable(),
  rules: z.array(text).describe("The policy's rules that the order breaks."),
  co2Kg: z.int().nullable(),
  sandbox: z.boolean().describe("No real money moved."),
});
export type ExportedTransaction = z.infer<typeof exportedTransactionSchema>;
