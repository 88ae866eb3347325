import { existsSync } from "node:fs";
import path from "node:path";
import { setFlagsFromString } from "node:v8";
import { gzipSync } from "node:zlib";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { ImportOptions } from "../../admin/people.js";
import { table } from "../../admin/plain-text.js";
import { FIELDS, isField } from "../../people/import/columns/fields.js";
import type { ImportReport } from "../../people/import/report.js";
import type { ColumnChoice } from "../../people/import/columns/table.js";
import { MAX_FILE_BYTES } from "../../spreadsheet/sheet.js";
import { runOperation } from "../operations/operations.js";
import { SettingsError } from "../settings/setting.js";
import { readStorageSettings } from "../settings/storage.js";
import { note, print, withProgress, type JsonFlag } from "../terminal.js";
import { readTable } from "./table-file.js";

type ImportFlags = Partial<ImportOptions> & JsonFlag;

const IMPORT_HELP = `
The file lists the whole company: whoever is missing from it is deactivated.

Fields for --map:
  ${FIELDS.join(", ").replace(/(.{60,}?,) /g, "$1\n  ")}

Examples:
  wayleave people import export.xlsx --dry-run
  wayleave people import export.csv --map manager="Approver" --map grade=F --map phone=`;

export function register(program: Command): void {
  const people = program
    .command("people")
    .description("load, list and export the directory")
    .addHelpText(
      "after",
      "\nExamples:\n  wayleave people import export.xlsx --dry-run\n  wayleave people list",
    );
  people
    .command("import")
    .description("load the directory from an HR export, all or nothing")
    .argument("<file>", "CSV or xlsx, as the HR system exports it")
    .option("--dry-run", "show what would change, and save nothing")
    .option("--map <field=column>", "take this column, by header or letter; repeatable", addChoice)
    .option("--sheet <name>", "the worksheet to read, where several list people")
    .addOption(new Option("--date-order <order>", "how to read 03/04/1990").choices(["dmy", "mdy"]))
    .option("--allow-unknown-managers", "import people whose manager is not in the file, with none")
    .option(
      "--active-status <status>",
      "an unknown status that means employed; repeatable",
      addStatus,
    )
    .option(
      "--leaver-status <status>",
      "an unknown status that means a leaver; repeatable",
      addStatus,
    )
    .option(
      "--allow-mass-deactivation",
      "go ahead though a country, a department or a tenth would leave",
    )
    .addHelpText("after", IMPORT_HELP)
    .action(runImport);
  people
    .command("list")
    .description("show the directory, without personal details")
    .option("--all", "with leavers, and people known only from chat")
    .addHelpText("after", "\nExample:\n  wayleave people list --all")
    .action(runList);
  people
    .command("release")
    .description("hand people back from the identity provider (SCIM) to the people file")
    .argument("[email]", "the person's address")
    .option("--all", "everyone, after provisioning has stopped")
    .addHelpText("after", "\nExample:\n  wayleave people release ana@example.com")
    .action(runRelease);
  people
    .command("export")
    .description("print the directory as a CSV that imports again, without personal details")
    .addHelpText("after", "\nExample:\n  wayleave people export > people.csv")
    .action(async (flags: JsonFlag) => {
      const file = await runOperation("people export", {});
      if (flags.json) print(flags, file, () => "");
      else process.stdout.write(file.csv);
    });
}

function addChoice(text: string, earlier: ColumnChoice[] = []): ColumnChoice[] {
  // A comma starts another choice only before a field, since headers hold commas too.
  const choices = text.split(new RegExp(`, ?(?=(?:${FIELDS.join("|")})=)`)).map((choice) => {
    const [, name = "", column = ""] = /^([^=]*)=(.*)$/s.exec(choice) ?? [];
    const field = name.trim().toLowerCase().replace(/[ -]/g, "_").replace("center", "centre");
    if (isField(field)) return { field, column: column.trim() };
    throw new InvalidArgumentError(`Write field=Column, with one of: ${FIELDS.join(", ")}.`);
  });
  return [...earlier, ...choices];
}

function addStatus(status: string, earlier: string[] = []): string[] {
  return [...earlier, status];
}

async function runImport(file: string, flags: ImportFlags): Promise<void> {
  // On a large machine V8 lets garbage grow to three times the live data before it collects.
  setFlagsFromString("--heap-growing-percent=20");
  const { describeFinding, describeImport } = await import("../../people/import/report.js");
  const report =
    flags.dryRun && !(await hasDirectory())
      ? await checkAlone(await readTable(file, MAX_FILE_BYTES), flags)
      : await withProgress("Importing", async () =>
          runOperation("people import", {
            ...flags,
            fileGzipBase64: gzipSync(await readTable(file, MAX_FILE_BYTES), { level: 1 }).toString(
              "base64",
            ),
          }),
        );
  print(flags, report, () => describeImport(file, report));
  if (report.problems.length === 0) return;
  if (flags.json) note(report.problems.slice(0, 20).map(describeFinding).join("\n"));
  process.exitCode = 1;
}

async function checkAlone(bytes: Buffer, flags: ImportFlags): Promise<ImportReport> {
  const { readRoster } = await import("../../people/import/roster.js");
  const { reportAlone } = await import("../../people/import/report.js");
  return reportAlone(
    await readRoster(bytes, { ...flags, today: new Date().toISOString().slice(0, 10) }),
  );
}

async function hasDirectory(): Promise<boolean> {
  let settings;
  try {
    settings = readStorageSettings(process.env);
  } catch (error) {
    if (!(error instanceof SettingsError)) throw error;
    note(`The file is checked alone. ${error.message}`);
    return false;
  }
  if (settings.kind === "embedded") return existsSync(path.join(settings.dataDir, "database"));
  const { probeDirectory } = await import("../../store/db/directory-probe.js");
  const state = await probeDirectory(settings.url);
  if (state === "unreachable") note("The file is checked alone: DATABASE_URL cannot be reached.");
  return state === "present";
}

async function runList(flags: { all?: boolean; json?: boolean }): Promise<void> {
  const people = await runOperation("people list", { all: flags.all ?? false });
  print(flags, people, () => {
    if (people.length === 0)
      return "Nobody yet. Load the directory with: wayleave people import FILE";
    return table([
      ["EMAIL", "NAME", "MANAGER", "DEPARTMENT", "GRADE", "GROUPS", ""],
      ...people.map((one) => [
        one.email,
        one.name,
        one.manager,
        one.department,
        one.grade,
        one.groups.join(", "),
        one.active ? (one.inDirectory ? "" : "not in the directory") : "left",
      ]),
    ]);
  });
}

async function runRelease(
  email: string | undefined,
  flags: JsonFlag & { all?: boolean },
  command: Command,
): Promise<void> {
  if ((email === undefined) !== (flags.all ?? false))
    command.error("Give one person's email, or --all.");
  const result = await runOperation("people release", { email: email ?? null });
  print(
    flags,
    result,
    () => `Released: ${result.released}. The next import may change or deactivate them.`,
  );
}
