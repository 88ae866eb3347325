import type { Command } from "commander";
import { z } from "zod";
import { defineCommand, inert, print, printJson, Refusal, runCommand } from "../command.js";

export const privacyExport = defineCommand({
  name: "privacy export",
  input: z.object({ email: z.string() }),
  async run(context, { email }) {
    const [{ findPerson }, { ownData }] = await Promise.all([
      import("../../admin/erasure.js"),
      import("../../admin/own-data.js"),
    ]);
    const person = await findPerson(context.database.prisma, email);
    if (!person) throw nobody(email);
    return ownData(context, person);
  },
});

export const privacyErase = defineCommand({
  name: "privacy erase",
  input: z.object({ email: z.string(), dryRun: z.boolean() }),
  async run(context, { email, dryRun }) {
    const { erasePerson } = await import("../../admin/erasure.js");
    const result = await erasePerson(context, email, { dryRun });
    if (result.kind === "unknown") throw nobody(email);
    if (result.kind === "unfinished") {
      throw new Refusal(
        "unfinished_trips",
        `Nothing was erased: they travel on, arrange or must approve ${result.trips.join(", ")}. Try again once each has ended, been cancelled or passed to another approver.`,
      );
    }
    const { kind: _erased, ...report } = result;
    return { dryRun, ...report };
  },
});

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
    .action(async (email: string) => printJson(await runCommand(privacyExport, { email })));

  privacy
    .command("erase")
    .description("show what erasing a person would remove and leave; with --yes, erase them")
    .argument("<email>")
    .option("-y, --yes", "erase them; this cannot be undone")
    .action(async (email: string, options: { json?: boolean; yes?: boolean }) => {
      const report = await runCommand(privacyErase, { email, dryRun: !options.yes });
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

function nobody(email: string): Refusal {
  return new Refusal(
    "no_such_person",
    `Wayleave knows nobody as "${inert(email)}". "wayleave people list" gives the addresses.`,
  );
}
