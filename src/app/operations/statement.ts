import { z } from "zod";
import { operation } from "../../admin/operation.js";
import { statementOptionsSchema } from "../../admin/statements/options.js";
import { reconcile } from "../../admin/statements/reconcile.js";
import { policyStore } from "../../store/policies.js";
import { readCompanySettings } from "../settings/company.js";

export const reportStatement = operation(
  statementOptionsSchema.extend({ fileBase64: z.string(), withSandbox: z.boolean() }),
  ({ database, nowMs }, { fileBase64, ...options }) => {
    const company = readCompanySettings(process.env);
    const ports = { db: database.prisma, policies: policyStore(database), company, nowMs };
    return reconcile(ports, Buffer.from(fileBase64, "base64"), options);
  },
);
