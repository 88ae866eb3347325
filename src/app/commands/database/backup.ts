import { existsSync } from "node:fs";
import path from "node:path";
import type { Command } from "commander";
import { z } from "zod";
import { hasCode } from "../../../store/db/store-error.js";
import { defineCommand, print, Refusal, runCommand, withProgress } from "../../command.js";

export const backup = defineCommand({
  name: "backup",
  // A server that runs this is on the same machine, as the same user.
  input: z.object({ file: z.string().refine((file) => path.isAbsolute(file)) }),
  async run({ database, nowMs }, { file }) {
    if (existsSync(file)) throw new Refusal("file_exists", `${file} exists. Name a new file.`);
    const { writeBackup } = await import("../../../store/backup/backup.js");
    const contents = await writeBackup(database, file, nowMs()).catch((error: unknown) => {
      if (!hasCode(error, "ENOENT", "EACCES", "EROFS", "ENOTDIR", "ENOSPC")) throw error;
      throw new Refusal(
        "cannot_write",
        `Cannot write ${file}. Name a writable folder that has room.`,
      );
    });
    return { file, ...contents };
  },
});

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
    .action(async (file: string, options: { json?: boolean }) => {
      const made = await withProgress("Backing up", () =>
        runCommand(backup, { file: path.resolve(file) }),
      );
      print(
        options,
        made,
        () =>
          `Wrote ${made.trips} trips (${made.rows} rows, ${made.jobs} jobs and timers) to ${made.file}.\n` +
          "Restoring it needs the secret key, which is not in the file.",
      );
    });
}
