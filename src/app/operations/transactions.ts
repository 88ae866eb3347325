import { z } from "zod";
import { transactionsFile } from "../../admin/finance/transactions-file.js";
import { operation } from "../../admin/operation.js";
import { policyStore } from "../../store/policies.js";
import { ALL_TIME } from "../../store/transactions/period.js";
import { openVault } from "../../store/trips/sealed.js";
import { localDateSchema } from "../../travel/dates.js";
import { readCompanySettings } from "../settings/company.js";

export const reportTransactions = operation(
  z.object({
    from: localDateSchema.default(ALL_TIME.from),
    to: localDateSchema.default(ALL_TIME.to),
    withSandbox: z.boolean(),
    format: z.enum(["csv", "json"]),
  }),
  ({ database, cipher }, { format, ...period }) => {
    const ports = {
      db: database.prisma,
      vault: openVault(database.prisma, cipher),
      policies: policyStore(database),
      company: readCompanySettings(process.env),
    };
    return transactionsFile(ports, period, format);
  },
);
