import type { Command } from "commander";
import { inert } from "../../admin/plain-text.js";
import { runOperation } from "../operations/operations.js";
import { print, printJson } from "../terminal.js";

const EXAMPLES = `
Examples:
  wayleave privacy export ana@example.com > ana.json
  wayleave privacy erase ana@example.com
  wayleave privacy erase ana@example.com --yes`;

export function register(program: Command): void {
  const privacy = program
    .command("privacy")
    .description("give a person their data, or erase them")
    .addHelpText("afterAll", EXAMPLES);

  privacy
    .command("export")
    .description("print what Wayleave holds about a person, as JSON that is fit to hand to them")
    .argument("<email>")
    .action(async (email: string) => printJson(await runOperation("privacy export", { email })));

  privacy
    .command("erase")
    .description("show what erasing a person would remove and leave; with --yes, erase them")
    .argument("<email>")
    .option("-y, --yes", "erase them; this cannot be undone")
    .action(async (email: string, options: { json?: boolean; yes?: boolean }) => {
      const report = await runOperation("privacy erase", { email, dryRun: !options.yes });
      const { dryRun, erased, redacting, remains } = report;
      print(options, report, () =>
        [
          `${dryRun ? "This would erase" : "Erased"} ${inert(email)}: their details, accounts and model traces, and ${erased.sealed} stored texts and messages.`,
          `A running server ${dryRun ? "would" : "will"} redact ${redacting} of the bot's messages.`,
          "",
          "What remains:",
          ...remains.map((line) => `- ${line}`),
          ...(dryRun ? ["", "Nothing was changed. Add --yes to erase them."] : []),
        ].join("\n"),
      );
    });
}
