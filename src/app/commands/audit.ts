import { InvalidArgumentError, type Command } from "commander";
import { inert } from "../../admin/plain-text.js";
import type { Verification } from "../../audit/verify.js";
import { runOperation } from "../operations/operations.js";
import { print, printJson } from "../terminal.js";
import { readExport } from "./audit-file.js";

const EXAMPLES = `
Examples:
  wayleave audit export WL-7K2Q9XMD > trip.json
  wayleave audit verify trip.json
  wayleave audit schema > audit-export.schema.json
  wayleave audit verify trip.json --head <the hash in the audit thread>`;

export function register(program: Command): void {
  const audit = program
    .command("audit")
    .description("export a trip's whole record, and check such a file")
    .addHelpText("afterAll", EXAMPLES);

  audit
    .command("export")
    .description("print one trip's record as a JSON file; it holds personal details")
    .argument("<id>", "the id at the foot of the trip's messages")
    .action(async (id: string) => printJson(await runOperation("audit export", { id })));

  audit
    .command("verify")
    .description("check an export's chain and re-run its decisions; it needs no database")
    .argument("<file>", 'an export, or "-" for standard input')
    .option("--head <hash>", "a chain head from the trip's audit thread", hash)
    .action(async (path: string, options: { json?: boolean; head?: string }) => {
      const { verifyExport } = await import("../../audit/verify.js");
      const result = verifyExport(await readExport(path), options.head);
      print(options, result, describe);
      if (!result.ok) process.exitCode = 1;
    });

  audit
    .command("schema")
    .description("print the JSON Schema of an export")
    .action(async () => printJson((await import("../../audit/file.js")).auditJsonSchema()));
}

function hash(typed: string): string {
  const found = /\b[\da-f]{64}\b/i.exec(typed)?.[0];
  if (found) return found.toLowerCase();
  throw new InvalidArgumentError('Give all 64 hex digits that follow "Chain head" in the thread.');
}

function describe(result: Verification): string {
  if (!result.ok) return `FAILED. ${inert(result.problem.message)}`;
  const { tripId, records, head, vouchedThrough, rerun, erased, notRerun } = result;
  const vouched =
    vouchedThrough === null
      ? "A chain that was rewritten from end to end would pass too: give --head to rule that out."
      : `The posted head vouches for records 1 to ${vouchedThrough} of ${records}.`;
  return [
    `Verified ${inert(tripId)}: ${records} records, head ${head}.`,
    ...(rerun.fromRecord === null
      ? []
      : [
          `Re-ran ${rerun.events} events and ${rerun.verdicts} verdicts from record ${rerun.fromRecord} on, with the same results.`,
        ]),
    ...(erased > 0 ? [`${erased} sealed values were erased, as the chain records.`] : []),
    ...notRerun.map((line) => `Not re-run. ${line}`),
    vouched,
  ].join("\n");
}
