import { z } from "zod";
import { ALL_TIME } from "../../store/transactions/period.js";
import { exportedTransactionSchema } from "../../admin/finance/transaction-shape.js";
import { pageOfTransactions } from "../../admin/finance/transactions-file.js";
import { badInput } from "../http/errors.js";
import { dayInput, flagInput } from "../input.js";
import { listRoute, timeKey } from "../paging.js";
import type { Route } from "../route.js";

export const TRANSACTION_ROUTES: Route[] = [
  listRoute(
    {
      path: "/transactions",
      operationId: "listTransactions",
      summary: "List charges, refunds, fees, forfeits and credits, oldest first",
      name: "Transaction",
      item: exportedTransactionSchema,
      key: z.tuple([timeKey, z.int()]),
      filters: {
        from: dayInput.optional().describe("The first day, in the company's time zone."),
        to: dayInput.optional().describe("The last day."),
        includeSandbox: flagInput.describe("Adds what the sandbox and test modes booked."),
      },
    },
    ({ engine }, { from = ALL_TIME.from, to = ALL_TIME.to, includeSandbox, limit, after }) => {
      if (from > to) throw badInput(`from (${from}) is after to (${to}). Swap them.`);
      const period = { from, to, withSandbox: includeSandbox };
      return pageOfTransactions(engine, period, { limit, after });
    },
  ),
];
