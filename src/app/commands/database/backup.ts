import { counted } from "../policy/report-text.js";
import path from "node:path";
import type { Command } from "commander";
import { runOperation } from "../../operations/operations.js";
import { print, withProgress, type JsonFlag } from "../../terminal.js";

const HELP = `
The backup holds everything but the sandbox's ledger and the secret key, which you must keep too.
It can be made while Wayleave runs. See docs/operations.md.

Example:
  wayleave backup wayleave-monday.backup`;

export function register(program: Command): void {
  program
    .command("backup")
    .description("write all data, parked trips and their timers included, to one file")
    .argument("<file>", "a file that does not exist yet")
    .addHelpText("after", HELP)
    .action(async (file: string, options: JsonFlag) => {
      const made = await withProgress("Backing up", () =>
        runOperation("backup", { file: path.resolve(file) }),
      );
      print(
        options,
        made,
        () =>
          `Wrote ${counted(made.trips, "trip")} (${made.rows} rows, ${made.jobs} jobs and timers) to ${made.file}.\n` +
          "Restoring it needs the secret key, which is not in the file.",
      );
    });
}
