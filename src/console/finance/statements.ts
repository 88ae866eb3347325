// Matches an uploaded statement with the books.
import { statementOptionsSchema } from "../../admin/statements/options.js";
import { reconcile, type StatementReport } from "../../admin/statements/reconcile.js";
import { booksForReal } from "../../suppliers/ports.js";
import { parseInput, type ApiRequest } from "../handler.js";

export function matchStatement({ engine, query, body }: ApiRequest): Promise<StatementReport> {
  const options = parseInput(statementOptionsSchema, query);
  const file = Buffer.isBuffer(body) ? body : Buffer.alloc(0);
  return reconcile(engine, file, { ...options, withSandbox: !booksForReal(engine) });
}
